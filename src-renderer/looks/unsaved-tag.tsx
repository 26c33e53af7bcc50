import type { ReactNode } from 'react';
import { useNavigation } from '../state/navigation.js';
import { usePreferences } from '../state/preferences.js';

export function useHasUnsavedChanges(subjectName: string): boolean {
  const source = useNavigation((state) => state.source);
  return usePreferences(({ unsavedLooks }) => Object.hasOwn(unsavedLooks?.[source] ?? {}, subjectName));
}

/** Exports use a subject's changes, so those that were kept from an earlier run must be visible. */
export function UnsavedTag({ subjectName }: { subjectName: string }): ReactNode {
  return useHasUnsavedChanges(subjectName) ? (
    <span className="tag accent" title="Its look has unsaved changes, which are kept until you save or reset them">
      unsaved
    </span>
  ) : undefined;
}
