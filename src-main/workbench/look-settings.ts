import type { Preferences } from '../../src-shared/requests.js';

const MAX_SAVED_LOOK_COUNT = 1000;

/**
 * Merges the `savedLooks` and `unsavedLooks` of `changes` into the stored ones. A page sends only the entries that it
 * changed, so that it cannot erase those of another window or tab.
 */
export function mergeLookSettings(changes: Preferences, readStored: () => Preferences): Preferences {
  const { savedLooks, unsavedLooks } = changes;
  if (!savedLooks && !unsavedLooks) return changes;
  const stored = readStored();
  const merged = { ...changes };
  if (savedLooks) {
    const otherLooks = (stored.savedLooks ?? []).filter(({ file }) => !savedLooks.some((look) => look.file === file));
    merged.savedLooks = [...savedLooks, ...otherLooks].slice(0, MAX_SAVED_LOOK_COUNT);
  }
  if (unsavedLooks) {
    const bySource = { ...stored.unsavedLooks };
    for (const [source, bySubject] of Object.entries(unsavedLooks)) {
      bySource[source] = omitEmptyValues({ ...bySource[source], ...bySubject });
    }
    merged.unsavedLooks = omitEmptyValues(bySource);
  }
  return merged;
}

function omitEmptyValues<Value extends object>(record: Record<string, Value>): Record<string, Value> {
  return Object.fromEntries(Object.entries(record).filter(([, value]) => Object.keys(value).length > 0));
}
