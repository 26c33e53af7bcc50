import { checkDeflatedSize, checkUnpackedSize, inflateZlib } from '../../../../bytes/compression.js';
import { explode } from '../../../../bytes/explode.js';
import { FormatError } from '../../../../bytes/format-error.js';
import { readRange, type RangedFile } from '../../../../bytes/ranged-file.js';
import type { Origin } from '../../../../diagnostics/diagnostic.js';
import type { Member } from './archive.js';
import { decrypt, keysBetween, wordsOf } from './cipher.js';

const IMPLODED = 0x100;
const COMPRESSED = 0x200;
const PACKED = IMPLODED | COMPRESSED;
const ENCRYPTED = 0x10000;
const ONE_PIECE = 0x1000000;

const ZLIB = 0x02;
const PKWARE = 0x08;
const LZMA = 0x12;
const METHOD_BITS = Object.entries({
  Huffman: 0x01,
  zlib: ZLIB,
  PKWARE,
  bzip2: 0x10,
  sparse: 0x20,
  'mono ADPCM': 0x40,
  'stereo ADPCM': 0x80,
});

const sectorSizeOf = ({ sectorShift }: Member): number => 512 * 2 ** sectorShift;
const offsetsSizeOf = (member: Member): number => (Math.ceil(member.size / sectorSizeOf(member)) + 1) * 4;

/** Reads only the sectors that a range needs, so that an archive can be opened inside another. */
export function openMember(archive: RangedFile, member: Member, name: Origin): RangedFile {
  const file = { ...archive, name };
  let layout: Layout | undefined;
  let last: { index: number; bytes: Uint8Array } | undefined;
  return {
    name,
    size: member.size,
    read(offset, length) {
      const wanted = Math.min(length, member.size - offset);
      if (wanted <= 0) return new Uint8Array();
      checkUnpackedSize(wanted, name);
      if (!(member.flags & (PACKED | ENCRYPTED)))
        return readRange(file, member.position + offset, wanted, 'data').bytes;
      if (member.flags & ENCRYPTED && member.key === undefined) {
        throw new FormatError(name, 'it is encrypted with its name, which the archive does not give');
      }
      const { sectorSize, offsets } = (layout ??= layoutOf(file, member));
      let bytes: Uint8Array | undefined;
      for (let index = Math.floor(offset / sectorSize), filled = 0; filled < wanted; index++) {
        if (last?.index !== index) last = { index, bytes: readSector(file, member, index, sectorSize, offsets) };
        const piece = last.bytes.subarray(offset + filled - index * sectorSize).subarray(0, wanted - filled);
        // After the first sector, so that a method which is not supported is named as that.
        if (!bytes) checkDeflatedSize(wanted, archive.size, name);
        (bytes ??= new Uint8Array(wanted)).set(piece, filled);
        filled += piece.length;
      }
      return bytes!;
    },
  };
}

export function readMember(archive: RangedFile, member: Member, name: Origin): Uint8Array {
  return openMember(archive, member, name).read(0, member.size);
}

interface Layout {
  readonly sectorSize: number;
  /** Where each sector starts, and the last ends. Sectors that are not packed need none. */
  readonly offsets?: ArrayLike<number>;
}

function layoutOf(file: RangedFile, member: Member): Layout {
  const { flags, position, size, storedSize, key = 0 } = member;
  if (!(flags & PACKED)) return { sectorSize: flags & ONE_PIECE ? size : sectorSizeOf(member) };
  const readOffsets = (length: number): Uint32Array => {
    const { bytes } = readRange(file, position, length, 'sector offsets');
    return wordsOf(flags & ENCRYPTED ? decrypt(bytes, key - 1) : bytes);
  };
  // The game does not know this flag, so protectors set it on members that have sectors all the same.
  if (flags & ONE_PIECE && (storedSize < 4 || readOffsets(4)[0] !== offsetsSizeOf(member))) {
    return { sectorSize: size, offsets: [0, storedSize] };
  }
  return { sectorSize: sectorSizeOf(member), offsets: readOffsets(offsetsSizeOf(member)) };
}

function readSector(
  file: RangedFile,
  { position, size: whole, flags, key = 0 }: Member,
  index: number,
  sectorSize: number,
  offsets?: ArrayLike<number>,
): Uint8Array {
  const size = Math.min(sectorSize, whole - index * sectorSize);
  checkUnpackedSize(size, file.name);
  const start = offsets ? offsets[index]! : index * sectorSize;
  const storedSize = offsets ? Math.min(size, (offsets[index + 1]! - start) >>> 0) : size;
  const { bytes } = readRange(file, (position + start) >>> 0, storedSize, `sector ${index}`);
  const plain = flags & ENCRYPTED ? decrypt(bytes, key + index) : bytes;
  if (storedSize === size) return plain;
  if (!(flags & COMPRESSED)) return explode(plain, size, file.name);
  const method = plain[0];
  if (method === ZLIB) return inflateZlib(plain.subarray(1), size, file.name);
  if (method === PKWARE) return explode(plain.subarray(1), size, file.name);
  throw new FormatError(file.name, refusalOf(method, index));
}

function refusalOf(method: number | undefined, sector: number): string {
  if (method === undefined) return `sector ${sector} is empty`;
  const names = method === LZMA ? ['LZMA'] : METHOD_BITS.flatMap(([name, bit]) => (method & bit ? name : []));
  const known = names.length > 0 && !(method & 0x04) ? names.join(' with ') : 'an unknown method';
  return `it is compressed by ${known} (0x${method.toString(16).padStart(2, '0')}), which is not supported`;
}

/** How files open that may be encrypted without being packed: their first word, and a test of their second. */
const OPENINGS: readonly [first: number, isSecond: (word: number, size: number) => boolean][] = [
  [0x584c444d, (word) => word === 0x53524556], // MDLX, VERS
  [0x31504c42, (word) => word <= 1], // BLP1
  [0x20534444, (word) => word === 124], // DDS
  [0x46464952, (word, size) => word === size - 8], // RIFF
  [0x57334d48, (word) => word === 0], // HM3W
];

/** Works out the key of a member with no name from what its first bytes must be. Failing that, it stays without. */
export function withRecoveredKey(file: RangedFile, member: Member): Member {
  const { flags, position, size, storedSize } = member;
  if (!(flags & ENCRYPTED)) return member;
  const start = file.read(position, flags & PACKED ? Math.min(offsetsSizeOf(member), 64) : 8);
  if (start.length < 8) return member;
  const keysFor = (first: number, fits: (words: Uint32Array) => boolean): number[] =>
    keysBetween(wordsOf(start)[0]!, first).filter((key) => fits(wordsOf(decrypt(start, key))));

  if (!(flags & PACKED)) {
    const [key] = OPENINGS.flatMap(([first, isSecond]) => keysFor(first, (words) => isSecond(words[1]!, size)));
    return { ...member, key };
  }
  const longest = Math.min(sectorSizeOf(member), size, storedSize);
  const rises = (offsets: Uint32Array): boolean =>
    offsets.every((offset, at) => at === 0 || (offset > offsets[at - 1]! && offset - offsets[at - 1]! <= longest));
  // A table of checksums adds one offset.
  const [key] = [0, 4].flatMap((extra) => keysFor(offsetsSizeOf(member) + extra, rises));
  return key === undefined ? member : { ...member, key: (key + 1) >>> 0 };
}
