import { updateCrc } from '../../../bytes/crc.js';

/**
 * For Havok materials and the names in a BA2: the CRC of the name in lower case, at a byte a letter. Unlike the usual
 * one, it starts from 0 and is not inverted at the end.
 */
export function hashName(name: string): number {
  const lower = name.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  return updateCrc(
    0,
    Array.from(lower, (letter) => letter.charCodeAt(0)),
  );
}
