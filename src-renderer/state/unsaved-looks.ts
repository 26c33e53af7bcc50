import type { Options } from '../../src-shared/games/controls.js';
import { call } from '../workbench.js';
import { reportSaveFailure, usePreferences } from './preferences.js';

/** A dragged slider changes an option every frame, and each save rewrites the settings file. */
const SAVE_INTERVAL_MS = 250;

let pendingChanges: Record<string, Record<string, Options>> = {};
let throttleTimer: ReturnType<typeof setTimeout> | undefined;

/** By the subject's name. */
export function getUnsavedLooks(source: string): Record<string, Options> {
  return usePreferences.getState().unsavedLooks?.[source] ?? {};
}

/** Keeps `changes` in the settings, so that they survive a change of source and a restart. Empty ones remove the entry. */
export function storeUnsavedLook(source: string, subjectName: string, changes: Options): void {
  const { [subjectName]: previous = {}, ...others } = getUnsavedLooks(source);
  if (JSON.stringify(previous) === JSON.stringify(changes)) return;
  const bySubject = Object.keys(changes).length > 0 ? { ...others, [subjectName]: changes } : others;
  usePreferences.setState(({ unsavedLooks }) => ({ unsavedLooks: { ...unsavedLooks, [source]: bySubject } }));
  pendingChanges[source] = { ...pendingChanges[source], [subjectName]: changes };
  if (throttleTimer === undefined) flushPendingChanges();
}

function flushPendingChanges(): void {
  clearTimeout(throttleTimer);
  throttleTimer = undefined;
  if (Object.keys(pendingChanges).length === 0) return;
  call('savePreferences', { unsavedLooks: pendingChanges }).catch(reportSaveFailure);
  pendingChanges = {};
  throttleTimer = setTimeout(flushPendingChanges, SAVE_INTERVAL_MS);
}

addEventListener('beforeunload', flushPendingChanges);
