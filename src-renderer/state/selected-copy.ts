import type { Inspection } from '../../src-shared/api.js';
import type { Selection } from '../../src-shared/requests.js';
import { call } from '../workbench.js';
import { replaceSelection, selectionOf, useNavigation } from './navigation.js';
import { useSource } from './source.js';

/** The present index of the copy that `selection` names. Undefined if that copy no longer exists. */
export function findCopyIndex(
  { copy = 0, layerId }: Selection,
  { layerIds = [], copies }: Inspection,
): number | undefined {
  if (layerId === undefined) return copy === 0 || copy < copies.length ? copy : undefined;
  // An archive can hold a name twice.
  const index = layerIds[copy] === layerId ? copy : layerIds.indexOf(layerId);
  return index < 0 ? undefined : index;
}

/** Binds a hidden copy to its layer, and updates its index, which changes as layers and files come and go. */
async function updateSelectedCopy(): Promise<void> {
  const selection = selectionOf(useNavigation.getState());
  if (!selection || (!selection.copy && selection.layerId === undefined)) return;
  // The viewer reports a selection that cannot be inspected.
  const inspection = await call('inspect', { name: selection.name }).catch(() => undefined);
  if (!inspection) return;
  const copy = findCopyIndex(selection, inspection);
  const layerId = selection.layerId ?? (copy === undefined ? undefined : inspection.layerIds?.[copy]);
  if (layerId !== undefined && (layerId !== selection.layerId || (copy ?? 0) !== (selection.copy ?? 0))) {
    replaceSelection(selection, { name: selection.name, copy, layerId });
  }
}

export function trackSelectedCopy(): () => void {
  const unsubscribers = [
    useNavigation.subscribe((now, before) => selectionOf(now) !== selectionOf(before) && void updateSelectedCopy()),
    useSource.subscribe(({ session }, before) => session && session !== before.session && void updateSelectedCopy()),
  ];
  return () => unsubscribers.forEach((unsubscribe) => unsubscribe());
}
