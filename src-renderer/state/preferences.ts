import { create } from 'zustand';
import type { Preferences } from '../../src-shared/requests.js';
import { call } from '../workbench.js';
import { showError } from './toasts.js';

export const usePreferences = create<Preferences>(() => ({}));

let hasFailed = false;

export function savePreferences(changes: Preferences): void {
  usePreferences.setState(changes);
  call('savePreferences', changes).catch(reportSaveFailure);
}

/** Nearly every click saves something, so a read-only disk is reported once. */
export function reportSaveFailure(error: unknown): void {
  if (!hasFailed) showError(error);
  hasFailed = true;
}
