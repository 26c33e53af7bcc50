import { codeOf, tagOf } from '../track-tags.js';
import type { Cursor } from './cursor.js';

/** In the order that the game's own exporter writes them. */
export const CHUNK_TAGS = [
  'VERS',
  'MODL',
  'SEQS',
  'GLBS',
  'SNDS',
  'MTLS',
  'TEXS',
  'TXAN',
  'GEOS',
  'GEOA',
  'BONE',
  'LITE',
  'HELP',
  'ATCH',
  'PIVT',
  'PREM',
  'PRE2',
  'CORN',
  'RIBB',
  'CAMS',
  'EVTS',
  'CLID',
  'FAFX',
  'BPOS',
] as const;
export type ChunkTag = (typeof CHUNK_TAGS)[number];

/** How much of the end of the header's path can hold a watermark. */
export const WATERMARK_SIZE = 8;

const KNOWN = new Map<number, string>(CHUNK_TAGS.map((tag) => [codeOf(tag), tag]));

export interface Chunk {
  readonly tag: string;
  readonly start: number;
  readonly end: number;
}

/** Divides the file. After a wrong size, a chunk is taken to end where the next known one starts. */
export function findChunks(cursor: Cursor): Chunk[] {
  const size = cursor.end;
  const wordAt = (at: number): number => cursor.peek(at - cursor.at);
  const endOf = (at: number): number => at + 8 + (wordAt(at + 4) >>> 0);
  const isKnownAt = (at: number): boolean => at + 8 <= size && KNOWN.has(wordAt(at));
  const isTagAt = (at: number): boolean => /^[\w ]{4}$/.test(tagOf(wordAt(at)));
  // A track's header looks like a chunk's, so an unknown chunk must be followed by something plausible.
  const isChunkAt = (at: number): boolean =>
    isKnownAt(at) || (isTagAt(at) && endOf(at) <= size && (endOf(at) + 8 > size || isTagAt(endOf(at))));
  const nextKnown = (from: number): number => {
    let at = from;
    while (at < size && !(isKnownAt(at) && endOf(at) <= size)) at++;
    return at;
  };

  const chunks: Chunk[] = [];
  let at = cursor.at;
  while (at < size) {
    if (!isChunkAt(at)) {
      const next = nextKnown(at);
      cursor.warn(`${next - at} bytes that are no chunk were left out`, at);
      at = next;
      continue;
    }
    const tag = KNOWN.get(wordAt(at)) ?? tagOf(wordAt(at));
    const start = at + 8;
    let end = endOf(at);
    if (end > size || (end < size && !isChunkAt(end))) {
      const next = nextKnown(start);
      // Stray bytes after the last chunk are not a part of it.
      if (next < size || end > size) {
        if (next < size) cursor.warn(`${tag} claims ${end - start} bytes, but has ${next - start}`, at);
        else
          cursor.warn(
            `the file is truncated: its ${tag} chunk has ${next - start} of ${end - start} bytes`,
            at,
            'truncated-file',
          );
        end = next;
      }
    }
    chunks.push({ tag, start, end });
    at = end;
  }
  return chunks;
}
