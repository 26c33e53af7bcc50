import { create } from 'zustand';
import { LOOK_ENDING } from '../../src-shared/look-file.js';
import { markOptionsSaved } from '../state/navigation.js';
import { usePreferences } from '../state/preferences.js';
import { useSource } from '../state/source.js';
import { showError } from '../state/toasts.js';
import { call } from '../workbench.js';

/** `revision` increments when the list of saved looks changes. */
export const useSavedLooks = create(() => ({ revision: 0 }));

/** Call it after `subjectName` was saved to `file`, in any format. */
export function recordSavedLook(subjectName: string, file: string): void {
  markOptionsSaved(subjectName);
  addSavedLook(file);
}

/** A look that was opened by its path is listed from then on. */
export function recordOpenedLook(file: string): void {
  if (!usePreferences.getState().savedLooks?.some((look) => look.file === file)) addSavedLook(file);
}

/** Adds `file` to the list of saved looks, if it is one. */
function addSavedLook(file: string): void {
  const request = useSource.getState().session?.request;
  if (!file.toLowerCase().endsWith(LOOK_ENDING)) return;
  const look = { file, source: request?.source, module: request?.module };
  usePreferences.setState(({ savedLooks = [] }) => ({
    savedLooks: [look, ...savedLooks.filter((each) => each.file !== file)],
  }));
  call('savePreferences', { savedLooks: [look] }).then(
    () => useSavedLooks.setState(({ revision }) => ({ revision: revision + 1 })),
    showError,
  );
}
