import { bigEndian } from '../../../../bytes/big-endian.js';
import { ByteReader } from '../../../../bytes/byte-reader.js';
import type { Origin } from '../../../../diagnostics/diagnostic.js';
import { rawText } from '../mpq/raw-names.js';

/** The first nine bytes of a blob's key, one character for each. */
export type BlobKey = string;
export const KEY_SIZE = 9;

export interface BlobPlace {
  /** The number of its `data.NNN`. */
  readonly archive: number;
  readonly offset: number;
  readonly storedSize: number;
}

const VERSION = 7;
const PAGE_SIZE = 512;
const UPDATE_SIZE = 24;
/** In the last bytes of a newer record: the blob was deleted, or is not all there. */
const GONE: ReadonlySet<number> = new Set([3, 6, 7]);

export function keyFromHex(hex: string): BlobKey {
  return rawText(Uint8Array.from(hex.match(/../g)?.slice(0, KEY_SIZE) ?? [], (pair) => parseInt(pair, 16)));
}

/** Adds the blobs of one `.idx` file to `places`. */
export function readLocalIndex(bytes: Uint8Array, source: Origin, places: Map<BlobKey, BlobPlace>): void {
  const reader = new ByteReader(bytes, source);
  const version = reader.seek(8).u16('version');
  if (version !== VERSION) throw reader.error(`index version ${version} is not supported`, 8);
  const [sizeBytes, placeBytes, keyBytes, offsetBits = 0] = reader.skip(2).take(4, 'field sizes');
  if (sizeBytes !== 4 || placeBytes !== 5 || keyBytes !== KEY_SIZE) throw reader.error('unknown field sizes', 12);
  const readEntry = (from: ByteReader): [BlobKey, BlobPlace] => {
    const key = rawText(from.take(KEY_SIZE, 'key'));
    const place = bigEndian(from, 5, 'location');
    const span = 2 ** offsetBits;
    return [key, { archive: Math.floor(place / span), offset: place % span, storedSize: from.u32('size') }];
  };

  const size = reader.seek(32).u32('size of the entries');
  for (const entries = reader.skip(4).block(size, 'entries'); entries.remaining > 0;) places.set(...readEntry(entries));

  // Newer records follow in pages, after padding. One that is in use has a checksum.
  for (let page = Math.ceil(reader.offset / PAGE_SIZE) * PAGE_SIZE; page < bytes.length; page += PAGE_SIZE) {
    const records = reader.seek(page).block(Math.min(PAGE_SIZE, reader.remaining), 'page');
    while (records.remaining >= UPDATE_SIZE) {
      const checksum = records.u32('checksum');
      const [key, place] = readEntry(records);
      const status = records.u16('status') & 255;
      if (checksum === 0 && place.storedSize === 0) break;
      if (GONE.has(status)) places.delete(key);
      else places.set(key, place);
    }
  }
}
