import { hasTag } from '../../../bytes/byte-reader.js';
import type { CodePage } from '../../../bytes/code-pages.js';
import { baseName } from '../../../names.js';
import { rangedFile } from '../../disk.js';
import { listedBy, namesIn, type EntryTable, type Layer, type LayerHost } from '../../layer.js';
import { markTruncatedEntries } from '../../truncated-layer.js';
import { hashedName, memberSize, readArchiveTable, readMember } from '../formats/archives/archive.js';
import { memberOf, UNNAMED_FOLDER, getMemberEnd } from '../formats/archives/table.js';

export function archiveLayer(
  host: LayerHost,
  path: string,
  kind: string,
  label = baseName(path),
  codePage: CodePage = 1252,
): Layer {
  const file = rangedFile(host.disk, path, baseName(path));
  const table = host.table(path, () => readArchiveTable(file, codePage), { part: String(codePage) });
  const sizes = new Map<number, number>();

  function sizeOf(entry: number): number {
    const member = memberOf(table, entry);
    try {
      return memberSize(file, member);
    } catch {
      // The damage is reported when it is read.
      return member.size;
    }
  }

  const layer: Layer = {
    ...listedBy(table, { label, kind, path }),
    locate(entry) {
      if (!sizes.has(entry)) sizes.set(entry, sizeOf(entry));
      return { file: path, size: sizes.get(entry)! };
    },
    read: (entry, source) => readMember({ ...file, name: source }, memberOf(table, entry)),
    findUnlisted: hasTag(table.names, UNNAMED_FOLDER) ? findByHash(table) : undefined,
  };
  return markTruncatedEntries(layer, file.size, (entry) => getMemberEnd(table, entry));
}

function findByHash(table: EntryTable): (name: string) => number | undefined {
  const entries = new Map(namesIn(table).map((name, entry) => [name, entry]));
  return (name) => entries.get(hashedName(name, memberOf(table, 0)));
}
