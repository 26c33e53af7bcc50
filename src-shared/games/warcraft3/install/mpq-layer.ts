import type { TextEncoding } from '../../../bytes/code-pages.js';
import { FormatError } from '../../../bytes/format-error.js';
import type { RangedFile } from '../../../bytes/ranged-file.js';
import { baseName, stemOf } from '../../../names.js';
import { rangedFile } from '../../disk.js';
import { encodeNames, listedBy, type EntryTable, type Layer, type LayerHost } from '../../layer.js';
import { markTruncatedEntries } from '../../truncated-layer.js';
import { Archive, type Member } from '../formats/mpq/archive.js';
import { discoverMembers } from '../formats/mpq/discovery.js';
import { openMember, readMember } from '../formats/mpq/member.js';
import { decodeRawName, encodeRawName } from '../formats/mpq/raw-names.js';
import { resourceName, UNNAMED_FOLDER } from '../paths.js';

/** An entry's values in the table. */
const FIELDS = 8;
const BLOCK = 6;
const STATE = 7;
const NAMED = 1;
const HAS_KEY = 2;
const LOST = 4;

export interface MpqLayer extends Layer {
  /** The archive that is one of its members. */
  nested(entry: number, name: string, kind: string): MpqLayer;
}

export function mpqLayer(host: LayerHost, path: string, kind: string, encoding: TextEncoding): MpqLayer {
  return layerOver(host, path, rangedFile(host.disk, path, baseName(path)), kind, encoding);
}

function layerOver(host: LayerHost, path: string, file: RangedFile, kind: string, encoding: TextEncoding): MpqLayer {
  const label = String(file.name);
  let archive: Archive | undefined;
  const tables = (): Archive => (archive ??= new Archive(file));
  const table = host.table(path, () => readTable(tables(), label, encoding), { part: `${encoding} ${label}` });
  const { count, fields } = table;

  /** Members that were asked for by name, which gave their keys. */
  const learnt = new Map<number, Member>();
  const memberOf = (entry: number): Member => {
    const [position = 0, storedSize = 0, size = 0, flags = 0, sectorShift = 0, key] = fields.subarray(entry * FIELDS);
    const hasKey = fields[entry * FIELDS + STATE]! & HAS_KEY;
    return learnt.get(entry) ?? { position, storedSize, size, flags, sectorShift, key: hasKey ? key : undefined };
  };
  const namelessByBlock = new Map<number | undefined, number>();
  for (let entry = 0; entry < count; entry++) {
    if (!(fields[entry * FIELDS + STATE]! & NAMED)) namelessByBlock.set(fields[entry * FIELDS + BLOCK], entry);
  }

  function findUnlisted(name: string): number | undefined {
    const raw = encodeRawName(name, encoding);
    const block = raw === undefined ? undefined : tables().blockOf(raw);
    const entry = namelessByBlock.get(block);
    if (entry !== undefined) learnt.set(entry, tables().member(block!, raw));
    return entry;
  }

  const layer: Layer = {
    ...listedBy(table, { label, kind, path }),
    locate: (entry) => ({ file: path, size: fields[entry * FIELDS + 2]! }),
    read: (entry, source) => readMember(file, memberOf(entry), source),
    findUnlisted: namelessByBlock.size > 0 ? findUnlisted : undefined,
  };
  const getLostEntryEnd = (entry: number): number =>
    fields[entry * FIELDS + STATE]! & LOST ? fields[entry * FIELDS]! + fields[entry * FIELDS + 1]! : 0;
  return {
    ...markTruncatedEntries(layer, file.size, getLostEntryEnd),
    nested: (entry, name, innerKind) =>
      layerOver(host, path, openMember(file, memberOf(entry), `${label}/${name}`), innerKind, encoding),
  };
}

function readTable(archive: Archive, label: string, encoding: TextEncoding): EntryTable {
  const members = discoverMembers(archive);
  // Nameless members of different archives must not hide each other.
  const folder = `${UNNAMED_FOLDER}/${stemOf(label)}`;
  const fields = new Uint32Array(members.length * FIELDS);
  const names = members.map(({ name, block, kind, member }, entry) => {
    const { position, storedSize, size, flags, sectorShift, key } = member;
    const isLost =
      storedSize > 0 &&
      position + storedSize > archive.file.size &&
      (archive.isTruncated || (name !== undefined && endsBeyondFile(archive.file, member)));
    const state = (name === undefined ? 0 : NAMED) | (key === undefined ? 0 : HAS_KEY) | (isLost ? LOST : 0);
    fields.set([position, storedSize, size, flags, sectorShift, key ?? 0, block, state], entry * FIELDS);
    const path = name ? decodeRawName(name, encoding) : `${folder}/block-${String(block).padStart(4, '0')}.${kind}`;
    return resourceName(path);
  });
  return { names: encodeNames(names), count: members.length, fields, files: [], warnings: [] };
}

/** Protectors overstate stored sizes, which the game ignores, so only a read of the last byte tells. */
function endsBeyondFile(file: RangedFile, member: Member): boolean {
  try {
    openMember(file, member, file.name).read(Math.max(0, member.size - 1), 1);
    return false;
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    return error.diagnostic.code === 'truncated-file';
  }
}
