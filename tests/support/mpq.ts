import { deflateSync } from 'node:zlib';

// Writes MPQ archives by the format's description, with none of the reader's code.

export interface MemberSpec {
  readonly content: string | Uint8Array;
  /** By default zlib. */
  readonly packing?: 'none' | 'one piece';
  readonly key?: 'plain' | 'adjusted';
  /** The one sector as it is stored, its method's byte first. */
  readonly sector?: Uint8Array;
  readonly extraFlags?: number;
  readonly locale?: number;
  /** In place of the name that it is given under, so that a name can be stored twice. */
  readonly name?: string;
}

export type Members = Record<string, string | Uint8Array | MemberSpec>;

export interface ArchiveOptions {
  /** Of the names. With `latin1`, each character stands for one byte. */
  readonly encoding?: BufferEncoding;
  /** By default every member. False leaves the listfile out. */
  readonly listed?: readonly string[] | false;
  /** What comes before the archive, padded to a multiple of 512 bytes. */
  readonly before?: Uint8Array;
  readonly isFull?: boolean;
}

const SECTOR_SIZE = 512;
const table = new Uint32Array(1280);
for (let i = 0, x = 0x100001; i < 256; i++) {
  for (let j = 0; j < 10; j++) {
    x = (125 * x + 3) % 0x2aaaab;
    table[256 * (j >> 1) + i]! |= (x & 0xffff) << (j & 1 ? 0 : 16);
  }
}

function hash(name: string, kind: number, encoding: BufferEncoding = 'utf8') {
  let [a, b] = [0x7fed7fed, 0xeeeeeeee];
  for (const byte of Buffer.from(
    name.replace(/[a-z]/g, (letter) => letter.toUpperCase()),
    encoding,
  )) {
    a = (table[256 * kind + byte]! ^ (a + b)) >>> 0;
    b = (byte + a + 33 * b + 3) >>> 0;
  }
  return a;
}

function encrypt(bytes: Uint8Array, firstKey: number) {
  const out = Buffer.from(bytes);
  for (let at = 0, key = firstKey >>> 0, seed = 0xeeeeeeee; at + 4 <= out.length; at += 4) {
    seed = (seed + table[1024 + (key & 255)]!) >>> 0;
    const plain = out.readUInt32LE(at);
    out.writeUInt32LE((plain ^ (key + seed)) >>> 0, at);
    key = (((~key << 21) + 0x11111111) | (key >>> 11)) >>> 0;
    seed = (plain + 33 * seed + 3) >>> 0;
  }
  return out;
}

export const words = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);

function pack(plain: Uint8Array) {
  const packed = Buffer.concat([Buffer.of(2), deflateSync(plain)]);
  return packed.length < plain.length ? packed : plain;
}

function store(name: string, spec: MemberSpec, position: number) {
  const content = Buffer.from(spec.content);
  const nameKey = hash(name.split('\\').at(-1)!, 3);
  const key = spec.key === 'adjusted' ? (nameKey + position) ^ content.length : nameKey;
  const hide = (bytes: Uint8Array, step: number) => (spec.key ? encrypt(bytes, key + step) : bytes);
  const size = spec.packing === 'one piece' ? content.length : SECTOR_SIZE;
  const sectors = Array.from({ length: Math.ceil(content.length / size) }, (_, index) => {
    const plain = content.subarray(index * size, (index + 1) * size);
    return hide(spec.sector ?? (spec.packing === 'none' ? plain : pack(plain)), index);
  });
  const offsets = [(sectors.length + 1) * 4];
  for (const sector of sectors) offsets.push(offsets.at(-1)! + sector.length);
  const bytes = Buffer.concat(spec.packing ? sectors : [hide(words(...offsets), -1), ...sectors]);
  const packing = { none: 0, 'one piece': 0x1000200, zlib: 0x200 }[spec.packing ?? 'zlib'];
  const hiding = { none: 0, plain: 0x10000, adjusted: 0x30000 }[spec.key ?? 'none'];
  return {
    bytes,
    block: [position, bytes.length, content.length, 0x80000000 | packing | hiding | (spec.extraFlags ?? 0)],
  };
}

/** Names have backslashes, as in the game. */
export function writeMpq(
  members: Members,
  { listed = Object.keys(members), before, isFull, encoding }: ArchiveOptions = {},
) {
  const list: Members = listed
    ? { '(listfile)': { content: Buffer.from(listed.join('\r\n'), encoding), key: 'adjusted' } }
    : {};
  const all = Object.entries({ ...members, ...list });
  const slotCount = 2 ** Math.ceil(Math.log2(all.length + 1));
  const slots = new Uint32Array(slotCount * 4).fill(isFull ? 0xfffffffe : 0xffffffff);
  const blocks: number[] = [];
  const data: Uint8Array[] = [];
  let position = 32;
  for (const [index, [label, member]] of all.entries()) {
    const spec: MemberSpec = typeof member === 'string' || member instanceof Uint8Array ? { content: member } : member;
    const name = spec.name ?? label;
    const { bytes, block } = store(name, spec, position);
    data.push(bytes);
    blocks.push(...block);
    position += bytes.length;
    let slot = hash(name, 0, encoding) % slotCount;
    while (slots[slot * 4 + 3]! < 0xfffffffe) slot = (slot + 1) % slotCount;
    slots.set([hash(name, 1, encoding), hash(name, 2, encoding), spec.locale ?? 0, index], slot * 4);
  }
  const blocksAt = position + slotCount * 16;
  return Buffer.concat([
    before ? Buffer.concat([before], Math.ceil(before.length / 512) * 512) : Buffer.of(),
    Buffer.from('MPQ\x1a'),
    words(32, blocksAt + all.length * 16, 0, position, blocksAt, slotCount, all.length),
    ...data,
    encrypt(words(...slots), 0xc3af3770),
    encrypt(words(...blocks), 0xec83b3a3),
  ]);
}

export function writeMap(members: Members, options: ArchiveOptions = {}) {
  return writeMpq(members, { before: Buffer.from('HM3W\0\0\0\0A map of our own\0'), ...options });
}

export function importList(...imports: [flag: number, path: string][]) {
  const entries = imports.map(([flag, path]) => Buffer.concat([Buffer.of(flag), Buffer.from(`${path}\0`)]));
  return Buffer.concat([words(1, imports.length), ...entries]);
}

/** The start of a map's terrain, which names its tileset. */
export const terrain = (tileset: string) => Buffer.concat([Buffer.from('W3E!'), words(11), Buffer.from(tileset)]);
