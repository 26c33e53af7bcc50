import type { Origin } from '../diagnostics/diagnostic.js';
import { createCorruptionError } from './format-error.js';

interface Code {
  readonly mask: number;
  /** By the next bits of the stream: a symbol times 16, plus the length of its code. */
  readonly entries: Uint16Array;
}

/** Takes each symbol's code length as a hexadecimal digit. Codes are given out shortest first, and stored inverted. */
function codeOf(digits: string): Code {
  const lengths = Array.from(digits, (digit) => parseInt(digit, 16));
  const longest = Math.max(...lengths);
  const entries = new Uint16Array(1 << longest);
  for (let length = 1, code = 0; length <= longest; length++, code <<= 1) {
    for (let symbol = lengths.indexOf(length); symbol >= 0; symbol = lengths.indexOf(length, symbol + 1), code++) {
      let stored = 0;
      for (let bit = 0; bit < length; bit++) stored = (stored << 1) | ((~code >> bit) & 1);
      for (let at = stored; at < entries.length; at += 1 << length) entries[at] = (symbol << 4) | length;
    }
  }
  return { mask: entries.length - 1, entries };
}

/** The format's three fixed codes. */
const LENGTHS = codeOf('2333444555566677');
const DISTANCES = codeOf('2445555666666666666666777777777777777777777777778888888888888888');
const LITERAL_DIGITS =
  'bcccccccc87cc7ccccccccccccdccccc4a8caca87789767876777787788cb79b' +
  'c676657886b967667b66679899b8b9c8c566656665b756556a55558788abbccc' +
  'ddddddddddddddddddddddddddddddddddddddddddddddddcccccccccccccccc' +
  'ccccccccccccccccccccccccccccccccdcdddcdddcddddcdddcccddddddddddd';
let literalCode: Code | undefined;

const END = 519;

/** PKWARE's Data Compression Library format, which is not the method of the same name in ZIP files. */
export function explode(packed: Uint8Array, size: number, source: Origin): Uint8Array {
  const damaged = (problem: string): Error => createCorruptionError(source, `damaged PKWARE data: ${problem}`);
  const [literalKind = 0, windowBits = 0] = packed;
  if (literalKind > 1 || windowBits < 4 || windowBits > 6) throw damaged('its header is not valid');
  if (size > packed.length * END) throw damaged(`${packed.length} bytes cannot unpack to ${size}`);
  const literals = literalKind === 1 ? (literalCode ??= codeOf(LITERAL_DIGITS)) : undefined;

  let position = 16;
  const peek = (): number => {
    const at = position >>> 3;
    return ((packed[at] ?? 0) | ((packed[at + 1] ?? 0) << 8) | ((packed[at + 2] ?? 0) << 16)) >> (position & 7);
  };
  const take = (count: number): number => {
    const value = peek() & ((1 << count) - 1);
    position += count;
    return value;
  };
  const decode = ({ entries, mask }: Code): number => {
    const entry = entries[peek() & mask]!;
    position += entry & 15;
    return entry >> 4;
  };

  const bytes = new Uint8Array(size);
  let filled = 0;
  while (filled < size && position < packed.length * 8) {
    if (take(1) === 0) {
      bytes[filled++] = literals ? decode(literals) : take(8);
      continue;
    }
    const symbol = decode(LENGTHS);
    const length = symbol < 2 ? 3 - symbol : symbol < 8 ? symbol + 2 : 8 + (1 << (symbol - 7)) + take(symbol - 7);
    if (length === END) break;
    const lowBits = length === 2 ? 2 : windowBits;
    const distance = (decode(DISTANCES) << lowBits) + take(lowBits) + 1;
    if (distance > filled) throw damaged('it refers to bytes before its start');
    for (const end = Math.min(size, filled + length); filled < end; filled++) bytes[filled] = bytes[filled - distance]!;
  }
  if (position > packed.length * 8) throw damaged('it is cut short');
  if (filled < size) throw damaged(`${filled} of ${size} bytes unpacked`);
  return bytes;
}
