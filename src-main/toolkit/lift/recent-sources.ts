import type { SourceRequest } from '../../../src-shared/requests.js';
import type { Home } from '../../places.js';
import { PreferenceFile } from '../../workbench/preferences.js';

/** The sources that the window has opened, the newest first. */
export function readRecentSources(home: Home): SourceRequest[] {
  return new PreferenceFile(home.settings).read().values.recent?.map(({ request }) => request) ?? [];
}
