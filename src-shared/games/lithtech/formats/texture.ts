import { hasTag } from '../../../bytes/byte-reader.js';
import type { Origin } from '../../../diagnostics/diagnostic.js';
import { readDds } from '../../../image/dds.js';
import type { StoredImage } from '../../../image/image.js';

const PREFIX_SIZE = 12;

/** A DDS, which Condemned may put a header of its own in front of. */
export function readTexture(bytes: Uint8Array, source: Origin): StoredImage {
  return readDds(hasTag(bytes, 'TEXR') ? bytes.subarray(PREFIX_SIZE) : bytes, source);
}
