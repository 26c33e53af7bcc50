import { FormatError } from './bytes/format-error.js';
import type { Origin } from './diagnostics/diagnostic.js';

const MIB = 1 << 20;

/** What no file may exceed, whatever it claims. docs/limits.md sets each beside what real files need. */
export const LIMITS = {
  /** Of a file that is decoded. It is below the longest text that JavaScript holds. */
  fileBytes: 500 * MIB,
  unpackedBytes: 512 * MIB,
  /** Of a stream that does not state its size, which shows only by unpacking it. */
  unstatedBytes: 64 * MIB,
  /** The reference decoder's limit. */
  zstdWindowBytes: 128 * MIB,
  imageSide: 16_384,
  /** A JPEG can hold a block in one bit, and takes three times the memory of its pixels. */
  jpegSide: 8192,
  /** Each costs a pass over every block. */
  jpegScans: 256,
  /** Of structs, lists, folders and shapes within each other. */
  nesting: 200,
  /** Records may be shared, but a file that stands for many times its own size is built to exhaust memory. */
  reuse: 16,
  pathBytes: 1024,
  tableBytes: 128 * MIB,
  tableLineLength: 1_000_000,
  tableRows: 500_000,
  /** Of a text that is split into lines, each of which takes memory however short it is. */
  textLines: 5_000_000,
  tableColumns: 4096,
  tableCells: 20_000_000,
  /** Skins name their nodes in 16 bits. */
  sceneNodes: 65_535,
  nodeDepth: 1000,
  /** Vertices and triangles' corners together. */
  sceneSize: 30_000_000,
  /** Larger than any place in a model, and small enough that products of it stay finite. */
  measurement: 1e9,
  emitterParticles: 1500,
  /** Shared evenly among the emitters. */
  sceneParticles: 65_535,
  clipKeys: 2_000_000,
  exportKeys: 10_000_000,
} as const;

/** For the end of a message. */
export function overLimit(bytes: number): string {
  return `over the limit of ${bytes / MIB} MiB`;
}

export function checkFileSize(size: number, source: Origin): void {
  if (size > LIMITS.fileBytes) throw new FormatError(source, `its ${size} bytes are ${overLimit(LIMITS.fileBytes)}`);
}
