import { ResourceOrigin } from '../../../diagnostics/diagnostic.js';
import { baseName } from '../../../names.js';
import { rangedFile } from '../../disk.js';
import { listedBy, namesIn, type Layer, type LayerHost } from '../../layer.js';
import { markTruncatedEntries } from '../../truncated-layer.js';
import { readErfTable } from '../formats/erf.js';
import { getEntryEnd, readEntry, sizeOfEntry } from '../formats/stored-entry.js';

export const ERF_EXTENSIONS: ReadonlySet<string> = new Set(['hak', 'mod', 'nwm', 'erf', 'sav']);

export function erfLayer(host: LayerHost, path: string, kind: string): Layer {
  const label = baseName(path);
  const file = rangedFile(host.disk, path, label);
  const table = host.table(path, () => readErfTable(file));
  const layer: Layer = {
    ...listedBy(table, { label, kind, path }),
    locate: (entry) => ({ file: path, size: sizeOfEntry(table, entry) }),
    read: (entry, source) => readEntry({ ...file, name: source }, table, entry),
  };
  return markTruncatedEntries(layer, file.size, (entry) => getEntryEnd(table, entry));
}

/** Reads one resource from a layer that is not in a catalog yet. */
export function readFromLayer(layer: Layer, name: string): Uint8Array | undefined {
  const entry = namesIn(layer).indexOf(name);
  return entry < 0 ? undefined : layer.read(entry, new ResourceOrigin(name, layer.label));
}
