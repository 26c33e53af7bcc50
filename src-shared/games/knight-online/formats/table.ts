import type { CodePage } from '../../../bytes/code-pages.js';
import type { Origin } from '../../../diagnostics/diagnostic.js';
import { LIMITS } from '../../../limits.js';
import { N3Reader } from './blocks.js';
import { EncryptedError } from './encrypted.js';

type Cell = number | string;
export type Row = readonly Cell[];

/** `.tbl`. Columns have no names, and the first holds each row's id. */
export interface Table {
  readonly types: readonly number[];
  readonly rows: readonly Row[];
}

export const TEXT_TYPE = 7;

const CELL_READERS: Readonly<Record<number, (reader: N3Reader, field: string) => Cell>> = {
  1: (reader, field) => reader.i8(field),
  2: (reader, field) => reader.u8(field),
  3: (reader, field) => reader.i16(field),
  4: (reader, field) => reader.u16(field),
  5: (reader, field) => reader.i32(field),
  6: (reader, field) => reader.u32(field),
  [TEXT_TYPE]: (reader, field) => reader.text(field),
  8: (reader, field) => shortest(reader.f32(field)),
  9: (reader, field) => reader.f64(field),
};

export function readTable(bytes: Uint8Array, source: Origin, codePage?: CodePage): Table {
  const reader = new N3Reader(unscramble(bytes), source, codePage);
  const refusal = (): Error =>
    new EncryptedError(source, "the table's encryption is not supported: the known cipher gives no sensible columns");
  const length = reader.i32('number of columns');
  if (length < 1 || length > LIMITS.tableColumns) throw refusal();
  const types = Array.from({ length }, () => {
    const type = reader.i32('type of column');
    if (!CELL_READERS[type]) throw refusal();
    return type;
  });
  const rows = Array.from({ length: reader.count('rows', length) }, (_, row) => {
    const field = `row ${row}`;
    return types.map((type) => CELL_READERS[type]!(reader, field));
  });
  return { types, rows };
}

function unscramble(bytes: Uint8Array): Uint8Array {
  let key = 0x0816;
  return Uint8Array.from(bytes, (stored) => {
    const plain = stored ^ (key >> 8);
    key = ((stored + key) * 0x6081 + 0x1608) & 0xffff;
    return plain;
  });
}

/** 0.1 as it was typed, and not 0.10000000149. */
function shortest(value: number): number {
  return (
    [6, 7, 8].map((digits) => Number(value.toPrecision(digits))).find((short) => Math.fround(short) === value) ?? value
  );
}
