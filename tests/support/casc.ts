import { createHash } from 'node:crypto';
import { deflateSync } from 'node:zlib';
import { words } from './mpq.js';

// Writes a CASC installation by the format's description, with none of the reader's code.

export interface BlobSpec {
  /** One for each span. */
  readonly parts: readonly string[];
  readonly frames?: 'one plain' | 'one packed' | 'encrypted';
  readonly index?: 'absent' | 'in a later page';
}

/** A name that ends in a colon holds a directory of its own. */
export interface Tree {
  readonly [path: string]: string | Uint8Array | BlobSpec | Tree;
}

const FRAME_SIZE = 64;

function big(value: number, size: number) {
  const bytes = Buffer.alloc(size);
  bytes.writeUIntBE(value, 0, size);
  return bytes;
}

const md5 = (bytes: Uint8Array) => createHash('md5').update(bytes).digest();
const tagged = (tag: string, ...parts: Uint8Array[]) => Buffer.concat([Buffer.from(tag), ...parts]);

function blte(content: Buffer, kind: BlobSpec['frames']) {
  if (kind === 'one packed') return tagged('BLTE', big(0, 4), tagged('Z', deflateSync(content)));
  if (kind) return tagged('BLTE', big(0, 4), tagged(kind === 'encrypted' ? 'E' : 'N', content));
  const frames = Array.from({ length: Math.ceil(content.length / FRAME_SIZE) }, (_, index) => {
    const plain = content.subarray(index * FRAME_SIZE, (index + 1) * FRAME_SIZE);
    const stored = index % 2 ? tagged('N', plain) : tagged('Z', deflateSync(plain));
    return { stored, row: Buffer.concat([big(stored.length, 4), big(plain.length, 4), md5(stored)]) };
  });
  const header = [big(12 + frames.length * 24, 4), Buffer.of(15), big(frames.length, 3)];
  return tagged('BLTE', ...header, ...frames.map(({ row }) => row), ...frames.map(({ stored }) => stored));
}

const piece = (name: string) => Buffer.concat([Buffer.of(name.length), Buffer.from(name)]);
const folder = (start: Buffer, body: Buffer) =>
  Buffer.concat([start, Buffer.of(255), big(2 ** 31 + body.length + 4, 4), body]);

/** Spells paths in each way that the format allows, in turn. */
function pathEntry(path: string, value: number, turn: number) {
  const folders = path.split('/');
  const name = folders.pop()!;
  const leaf = (text: string) => Buffer.concat([piece(text), Buffer.of(255), big(value, 4)]);
  if (turn % 3 === 0) return Buffer.concat([...folders.map(piece), leaf(name)]);
  const inner = folder(piece(name.slice(0, 2)), leaf(name.slice(2)));
  return folders.reduceRight(
    (body, part) =>
      turn % 3 === 1
        ? folder(Buffer.concat([piece(part), Buffer.of(0)]), body)
        : folder(piece(part), Buffer.concat([Buffer.of(0), body])),
    inner,
  );
}

class Storage {
  readonly archives = [Buffer.of(), Buffer.of()];
  readonly records: { bucket: number; entry: Buffer; isLater: boolean }[] = [];
  readonly directories: Buffer[] = [];

  addBlob(content: Buffer, { frames, index }: Partial<BlobSpec> = {}) {
    const encoded = blte(content, frames);
    const key = md5(encoded);
    const stored = Buffer.concat([key.toReversed(), words(encoded.length + 30), Buffer.alloc(10), encoded]);
    if (index !== 'absent') {
      const archive = this.records.length % 2;
      const place = big(archive * 2 ** 30 + this.archives[archive]!.length, 5);
      const mixed = key.subarray(0, 9).reduce((sum, byte) => sum ^ byte);
      const entry = Buffer.concat([key.subarray(0, 9), place, words(stored.length)]);
      this.records.push({ bucket: (mixed & 15) ^ (mixed >> 4), entry, isLater: index !== undefined });
      this.archives[archive] = Buffer.concat([this.archives[archive]!, stored]);
    }
    return { key, size: content.length, storedSize: stored.length };
  }

  addDirectory(tree: Tree): ReturnType<Storage['addBlob']> {
    const files = Object.entries(tree).map(([path, value]) => {
      if (path.endsWith(':')) return { path: path.slice(0, -1), blobs: [this.addDirectory(value as Tree)] };
      if (typeof value === 'string' || value instanceof Uint8Array)
        return { path, blobs: [this.addBlob(Buffer.from(value))] };
      const spec = value as BlobSpec;
      return { path, blobs: spec.parts.map((part) => this.addBlob(Buffer.from(part), spec)) };
    });
    const blobs = files.flatMap((file) => file.blobs);
    const containers = Buffer.concat(blobs.flatMap(({ key, storedSize }) => [key.subarray(0, 9), big(storedSize, 4)]));
    let spans = Buffer.of();
    const entries = files.map((file, turn) => {
      const entry = pathEntry(file.path, spans.length, turn);
      let offset = 0;
      const rows = file.blobs.flatMap((blob) => [
        big((offset += blob.size) - blob.size, 4),
        big(blob.size, 4),
        big(blobs.indexOf(blob) * 13, containers.length > 255 ? 2 : 1),
      ]);
      spans = Buffer.concat([spans, Buffer.of(file.blobs.length), ...rows]);
      return entry;
    });
    const tables = [folder(Buffer.of(), Buffer.concat(entries)), spans, containers];
    let end = 38;
    const places = tables.flatMap(({ length }) => [big((end += length) - length, 4), big(length, 4)]);
    const blob = this.addBlob(tagged('TVFS', Buffer.of(1, 38, 9, 9), big(0, 4), ...places, big(8, 2), ...tables));
    this.directories.unshift(blob.key);
    return blob;
  }

  index(bucket: number) {
    const entriesOf = (later: boolean) =>
      this.records.flatMap((record) => (record.bucket === bucket && record.isLater === later ? [record.entry] : []));
    const entries = Buffer.concat(entriesOf(false));
    const header = Buffer.concat([words(16, 0), Buffer.of(7, 0, bucket, 0, 4, 5, 9, 30)], 32);
    const sorted = Buffer.concat([header, words(entries.length, 0), entries], 4096);
    const page = entriesOf(true).flatMap((entry) => [words(0x80000001), entry, Buffer.of(0, 0)]);
    return Buffer.concat([sorted, ...page], 4096 + 512);
  }
}

export function cascInstall(tree: Tree, product = 'w3'): Record<string, string | Uint8Array> {
  const storage = new Storage();
  storage.addDirectory(tree);
  const lines = storage.directories.map((key, at) => `vfs-${at || 'root'} = ${'0'.repeat(32)} ${key.toString('hex')}`);
  const config = ['# Build Configuration', ...lines, 'vfs-root-size = 1 1'].join('\n');
  const key = md5(Buffer.from(config)).toString('hex');
  const indices = Array.from({ length: 16 }, (_, bucket) => [
    [`Data/data/0${bucket.toString(16)}00000009.idx`, 'an older generation'],
    [`Data/data/0${bucket.toString(16)}0000000a.idx`, storage.index(bucket)],
  ]);
  return {
    '.build.info': [
      'Branch!STRING:0|Active!DEC:1|Build Key!HEX:16|Tags!STRING:0|Version!STRING:0|Product!STRING:0',
      `us|0|${'f'.repeat(32)}|Windows enUS text?|1.31.0.1|${product}`,
      `eu|1|${key}|Windows EU? deDE speech?:Windows EU? deDE text?|2.0.1.22498|${product}`,
    ].join('\n'),
    [`Data/config/${key.slice(0, 2)}/${key.slice(2, 4)}/${key}`]: config,
    'Data/data/data.000': storage.archives[0]!,
    'Data/data/data.001': storage.archives[1]!,
    ...Object.fromEntries(indices.flat()),
  };
}
