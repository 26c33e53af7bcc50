import { ByteWriter } from '../../../bytes/byte-writer.js';
import { MAX_RESREF_LENGTH } from '../formats/resource-types.js';
import type { NamedBytes } from './erf-writer.js';
import { toResourceKey } from './resource-key.js';

const KEY_HEADER_SIZE = 64;
const KEY_BIF_ENTRY_SIZE = 12;
const BIF_HEADER_SIZE = 20;
const BIF_ENTRY_SIZE = 16;
const HARD_DISK = 1;

const resourceId = (bif: number, slot: number): number => ((bif << 20) | slot) >>> 0;

/** A key and its BIFs. Each `path` counts from the installation's root, such as `data/models.bif`, and names its BIF. */
export function writeKey(bifs: readonly { path: string; files: readonly NamedBytes[] }[]): {
  key: Uint8Array;
  bifs: NamedBytes[];
} {
  const written = bifs.map(({ path, files }, index) => ({ name: path, bytes: writeBif(index, files) }));

  const namesOffset = KEY_HEADER_SIZE + bifs.length * KEY_BIF_ENTRY_SIZE;
  const table = new ByteWriter();
  const names = new ByteWriter();
  for (const { name, bytes } of written) {
    const start = names.length;
    names.chars(name.replaceAll('/', '\\'));
    table.u32(bytes.length).u32(namesOffset + start);
    table.u16(names.length - start).u16(HARD_DISK);
  }

  const key = new ByteWriter().chars('KEY V1  ');
  key.u32(bifs.length).u32(bifs.reduce((count, { files }) => count + files.length, 0));
  key.u32(KEY_HEADER_SIZE).u32(namesOffset + names.length);
  key.zeros(KEY_HEADER_SIZE - key.length);
  key.bytes(table.toBytes()).bytes(names.toBytes());
  bifs.forEach(({ files }, bif) => {
    files.forEach(({ name }, slot) => {
      const { resref, type } = toResourceKey(name);
      key.chars(resref, MAX_RESREF_LENGTH).u16(type).u32(resourceId(bif, slot));
    });
  });
  return { key: key.toBytes(), bifs: written };
}

function writeBif(index: number, files: readonly NamedBytes[]): Uint8Array {
  const out = new ByteWriter().chars('BIFFV1  ').u32(files.length).u32(0).u32(BIF_HEADER_SIZE);
  let offset = BIF_HEADER_SIZE + files.length * BIF_ENTRY_SIZE;
  files.forEach(({ name, bytes }, slot) => {
    out.u32(resourceId(index, slot)).u32(offset).u32(bytes.length).u32(toResourceKey(name).type);
    offset += bytes.length;
  });
  for (const { bytes } of files) out.bytes(bytes);
  return out.toBytes();
}
