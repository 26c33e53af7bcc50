import { ByteReader, untilNul } from '../../../bytes/byte-reader.js';
import { decodeText } from '../../../bytes/code-pages.js';
import { readRange, type RangedFile } from '../../../bytes/ranged-file.js';
import { viewOf } from '../../../bytes/view.js';
import type { Origin } from '../../../diagnostics/diagnostic.js';
import { withForwardSlashes } from '../../../names.js';
import type { EntryTable } from '../../layer.js';
import { EntryNames } from './entry-names.js';
import { INVALID_TYPE, MAX_RESREF_LENGTH } from './resource-types.js';

const BIF_RECORD_SIZE = 12;
const KEY_FIELDS = 2;

export interface KeyEntry {
  readonly type: number;
  /** An index into the table's `files`. */
  readonly bif: number;
  readonly slot: number;
}

/** Whether the version is E1, which has longer records and may be compressed. */
function readIsExtended(reader: ByteReader): boolean {
  const version = reader.chars(4, 'version');
  if (version !== 'V1  ' && version !== 'E1  ') {
    throw reader.error(`version ${JSON.stringify(version)} is not supported`, 4);
  }
  return version === 'E1  ';
}

export function readKeyTable(bytes: Uint8Array, source: Origin): EntryTable {
  const reader = new ByteReader(bytes, source);
  reader.expectTag('KEY ');
  const recordSize = readIsExtended(reader) ? 42 : 22;
  const [bifCount = 0, count = 0, bifsAt = 0, recordsAt = 0] = reader.u32s(4, 'header');

  const bifs = reader.seek(bifsAt).block(bifCount * BIF_RECORD_SIZE, `${bifCount} BIF records`);
  const files = Array.from({ length: bifCount }, (_, index) => {
    const nameAt = bifs.seek(index * BIF_RECORD_SIZE + 4).u32('BIF name offset');
    const name = reader.seek(nameAt).take(bifs.u16('BIF name length'), 'BIF name');
    return withForwardSlashes(decodeText(untilNul(name.subarray(0, 260))));
  });

  const records = reader.seek(recordsAt).take(count * recordSize, `${count} resource records`);
  const names = new EntryNames(count);
  const fields = new Uint32Array(count * KEY_FIELDS);
  copyEntries(records, recordSize, names, fields);
  return { ...names.finish(), fields, files };
}

function copyEntries(records: Uint8Array, recordSize: number, names: EntryNames, fields: Uint32Array): void {
  const view = viewOf(records);
  for (let index = 0, at = 0; at < records.length; index++, at += recordSize) {
    const type = view.getUint16(at + MAX_RESREF_LENGTH, true);
    if (type === INVALID_TYPE) continue;
    fields[names.count * KEY_FIELDS] = type;
    fields[names.count * KEY_FIELDS + 1] = view.getUint32(at + MAX_RESREF_LENGTH + 2, true);
    names.add(records, at, type, index);
  }
}

export function keyEntry({ fields }: EntryTable, entry: number): KeyEntry {
  const id = fields[entry * KEY_FIELDS + 1]!;
  return { type: fields[entry * KEY_FIELDS]!, bif: id >>> 20, slot: id & 0xfffff };
}

/** A BIF has no names: its entries go by slot. */
export function readBifTable(file: RangedFile): EntryTable {
  const header = readRange(file, 0, 20, 'header');
  header.expectTag('BIFF');
  const isExtended = readIsExtended(header);
  const [count = 0, , tableAt = 0] = header.u32s(3, 'header');
  const width = isExtended ? 6 : 4;
  const records = readRange(file, tableAt, count * width * 4, `${count} entries`).u32s(count * width, 'entries');

  const fieldCount = isExtended ? 4 : 2;
  const fields = new Uint32Array(count * fieldCount);
  for (let from = 0, to = 0; to < fields.length; from += width, to += fieldCount) {
    fields[to] = records[from + 1]!;
    fields[to + 1] = records[from + 2]!;
    if (!isExtended) continue;
    fields[to + 2] = records[from + 4]!;
    fields[to + 3] = records[from + 5]!;
  }
  return { names: new Uint8Array(), count, fields, files: [], warnings: [] };
}
