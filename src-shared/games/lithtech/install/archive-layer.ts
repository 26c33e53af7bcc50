import type { CodePage } from '../../../bytes/code-pages.js';
import { FormatError } from '../../../bytes/format-error.js';
import type { RangedFile } from '../../../bytes/ranged-file.js';
import { baseName, extensionOf } from '../../../names.js';
import { rangedFile } from '../../disk.js';
import { encodeNames, listedBy, type EntryTable, type Layer, type LayerHost } from '../../layer.js';
import { markTruncatedEntries } from '../../truncated-layer.js';
import { isArchive, readArchive, readMember, type Member } from '../formats/archive.js';
import { resourceName } from '../paths.js';

/** An entry's values in the table: three 64-bit numbers in halves, its compression and its byte order. */
const FIELDS = 8;
const HALF = 2 ** 32;

export function archiveLayer(host: LayerHost, path: string, kind: string, codePage: CodePage): Layer {
  const label = baseName(path);
  const file = rangedFile(host.disk, path, label);
  const table = host.table(path, () => readTable(file, codePage), { part: String(codePage) });
  const { fields } = table;
  const memberOf = (entry: number): Member => {
    const field = (at: number): number => fields[entry * FIELDS + at]!;
    const long = (at: number): number => field(at) + field(at + 1) * HALF;
    return { offset: long(0), storedSize: long(2), size: long(4), compression: field(6), isBigEndian: field(7) === 1 };
  };
  const layer: Layer = {
    ...listedBy(table, { label, kind, path }),
    locate: (entry) => ({ file: path, size: memberOf(entry).size }),
    read: (entry, source) => readMember(file, memberOf(entry), source),
  };
  return markTruncatedEntries(layer, file.size, (entry) => {
    const { offset, storedSize } = memberOf(entry);
    return storedSize === 0 ? 0 : offset + storedSize;
  });
}

export const FOREIGN = 'this kind of container is not supported: only Arch00 archives are';

/** A container of another kind, as opposed to a damaged Arch00. */
export function isForeign(file: RangedFile): boolean {
  return extensionOf(String(file.name)) !== 'arch00' && !isArchive(file.read(0, 4));
}

function readTable(file: RangedFile, codePage: CodePage): EntryTable {
  if (isForeign(file)) throw new FormatError(file.name, FOREIGN);
  const members = readArchive(file, codePage).filter(({ path }) => resourceName(path) !== '');
  const fields = new Uint32Array(members.length * FIELDS);
  const names = members.map(({ path, offset, storedSize, size, compression, isBigEndian }, entry) => {
    const halves = [offset, storedSize, size].flatMap((value) => [value % HALF, Math.floor(value / HALF)]);
    fields.set([...halves, compression, Number(isBigEndian)], entry * FIELDS);
    return resourceName(path);
  });
  return { names: encodeNames(names), count: members.length, fields, files: [], warnings: [] };
}
