import type { Preferences } from '../../../src-shared/requests.js';
import { mentionsOfSource, type Mention } from './request-paths.js';

/**
 * Those of the settings that hold paths, less each entry with a path that does not pass. The next run trusts what
 * these name, so a page must not be able to put just anything there.
 */
export function rememberedPaths(settings: Preferences, passes: (mention: Mention) => boolean): Preferences {
  const { recent, lastSource, lastSelection, toolFolders, savedLooks } = settings;
  const isWritable = (text: string): boolean => passes({ text, use: 'write' });
  const kept: Preferences = {};
  if (recent) kept.recent = recent.filter(({ request }) => mentionsOfSource(request).every(passes));
  if (lastSource !== undefined) {
    kept.lastSource = lastSource && mentionsOfSource(lastSource).every(passes) ? lastSource : null;
  }
  if (lastSelection !== undefined) {
    kept.lastSelection = lastSelection && passes({ text: lastSelection.name, use: 'name' }) ? lastSelection : null;
  }
  if (savedLooks) kept.savedLooks = savedLooks.filter(({ file }) => passes({ text: file, use: 'read' }));
  if (toolFolders) {
    kept.toolFolders = Object.fromEntries(Object.entries(toolFolders).filter(([, folder]) => isWritable(folder)));
  }
  for (const key of FOLDER_KEYS) if (settings[key] && isWritable(settings[key])) kept[key] = settings[key];
  return kept;
}

const FOLDER_KEYS = ['exportFolder', 'pictureFolder', 'lookFolder'] as const;
const PATH_KEYS: ReadonlySet<string> = new Set([
  ...FOLDER_KEYS,
  'recent',
  'lastSource',
  'lastSelection',
  'toolFolders',
  'savedLooks',
  // Never kept from a page, which has `chooseSchema` for it.
  'schemas',
]);

export function splitSettings(settings: Preferences): { paths: Preferences; others: Preferences } {
  const part = (hasPaths: boolean): Preferences =>
    Object.fromEntries(Object.entries(settings).filter(([key]) => PATH_KEYS.has(key) === hasPaths));
  return { paths: part(true), others: part(false) };
}
