import type { Target } from '../../src-shared/requests.js';
import { hasOpeningOptions, setOpeningOptions } from '../state/navigation.js';
import { showError } from '../state/toasts.js';
import { call } from '../workbench.js';

/**
 * Has the game say how a subject opens, such as a part worn on a body. Nothing waits for it: the answer comes ahead of
 * the first preview, which it then replaces unseen, and the workbench assembles once for both.
 */
export function askForOpeningOptions(target: Target): void {
  if (hasOpeningOptions(target.name)) return;
  call('openingOptions', target).then((options) => options && setOpeningOptions(target.name, options), showError);
}
