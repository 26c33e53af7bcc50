import { type ByteReader, hasTag, untilNul } from '../../../../bytes/byte-reader.js';
import { decodeText, type CodePage } from '../../../../bytes/code-pages.js';
import { FormatError } from '../../../../bytes/format-error.js';
import type { Origin } from '../../../../diagnostics/diagnostic.js';
import { BS, v, type Versions, versionText } from './versions.js';

export interface Header extends Versions {
  /** What the file's strings are decoded as. The default is 1252. */
  readonly codePage?: CodePage;
  /** The first line of the file. */
  readonly banner: string;
  readonly blockCount: number;
  /** The author and the exporter's remarks, in Bethesda's files. */
  readonly credits: readonly string[];
  /** One for each block. Before 5.0.0.1 each block starts with its type instead. */
  readonly blockTypes?: readonly string[];
  /** One for each block, from 20.2.0.5. */
  readonly blockSizes?: Uint32Array;
  readonly strings: readonly string[];
}

const SIGNATURES = ['NetImmerse File Format', 'Gamebryo File Format'];
/** Two games garble the first line and the number, in files that are otherwise of these versions. */
const DISGUISES = [
  { signature: 'NDSNIF', version: v(20, 2, 0, 8) },
  { signature: 'NS\n2R', version: v(10, 1, 0, 0) },
];
const LONGEST_BANNER = 128;
const OLDEST = v(3, 3, 0, 13);
const NEWEST = v(20, 2, 0, 8);
const STARFIELD = 170;

export function isNif(bytes: Uint8Array): boolean {
  return SIGNATURES.some((signature) => hasTag(bytes, signature)) || disguisedVersion(bytes) !== undefined;
}

function disguisedVersion(bytes: Uint8Array): number | undefined {
  return DISGUISES.find(({ signature }) => hasTag(bytes, signature))?.version;
}

/** Leaves the reader at the first block. It takes versions whose blocks we cannot read: see `refuseUnsupported`. */
export function readHeader(reader: ByteReader, codePage?: CodePage): Header {
  const banner = readBanner(reader);
  // The oldest files go on with lines of text, and have their version in the first alone.
  const early = /Version ([0-2]\.[\d.]+|3\.[01][\d.]*)$/.exec(banner)?.[1];
  if (early) throw new FormatError(reader.source, tooOld(early));
  const stated = reader.u32('version');
  const version = disguisedVersion(reader.bytes) ?? stated;
  if (version >= v(20, 3, 1, 0)) throw new FormatError(reader.source, tooNew(version));
  if (version >= v(20, 0, 0, 3) && reader.u8('byte order') === 0) {
    throw new FormatError(reader.source, 'this is a big-endian NIF, made for a console, which is not supported');
  }
  const userVersion = version >= v(10, 0, 1, 8) ? reader.u32('user version') : 0;
  const blockCount = reader.u32('block count');
  if (blockCount > reader.remaining) throw reader.createCountError(blockCount, 'blocks', blockCount);
  const isBethesdas = hasBethesdaHeader(version, userVersion);
  const bsVersion = isBethesdas ? reader.u32('Bethesda version') : 0;
  const credits = isBethesdas ? readCredits(reader, bsVersion, codePage) : [];
  const blockTypes = version >= v(5, 0, 0, 1) ? readBlockTypes(reader, blockCount) : undefined;
  const blockSizes = version >= v(20, 2, 0, 5) ? reader.u32s(blockCount, 'block sizes') : undefined;
  const strings = version >= v(20, 1, 0, 1) ? readStringTable(reader, codePage) : [];
  if (version >= v(5, 0, 0, 6)) reader.take(reader.u32('group count') * 4, 'groups');
  return { codePage, banner, version, userVersion, bsVersion, blockCount, credits, blockTypes, blockSizes, strings };
}

export function refuseUnsupported({ version, bsVersion }: Versions, source: Origin): void {
  if (version < OLDEST) throw new FormatError(source, tooOld(versionText(version)));
  if (version > NEWEST) throw new FormatError(source, tooNew(version));
  if (bsVersion <= BS.fallout76) return;
  const name = `NIF version ${versionText(version)} with BS version ${bsVersion}`;
  const game = bsVersion >= STARFIELD ? ' (Starfield)' : '';
  throw new FormatError(source, `${name}${game} is not supported; the latest is BS version 155 (Fallout 76)`);
}

/** A length of four bytes, then the text. */
export function readSizedString(reader: ByteReader, field: string, codePage?: CodePage): string {
  return textOf(reader.take(reader.u32(field), field), codePage);
}

export function textOf(bytes: Uint8Array, codePage?: CodePage): string {
  return bytes.length === 0 ? '' : decodeText(untilNul(bytes), codePage);
}

function tooOld(version: string): string {
  return `NIF version ${version} is not supported; the oldest is ${versionText(OLDEST)}`;
}

function tooNew(version: number): string {
  return `NIF version ${versionText(version)} is not supported; the latest is ${versionText(NEWEST)}`;
}

function readBanner(reader: ByteReader): string {
  if (!isNif(reader.bytes)) {
    throw reader.error(`not a NIF file: it starts with neither "${SIGNATURES.join('" nor "')}"`);
  }
  const end = reader.bytes.subarray(0, LONGEST_BANNER).indexOf(0x0a);
  if (end < 0) throw reader.error('the first line of the header has no end');
  return reader.chars(end + 1, 'first line').trim();
}

function hasBethesdaHeader(version: number, user: number): boolean {
  if (version === v(10, 0, 1, 2)) return true;
  if (user < 3) return false;
  if (version === v(20, 2, 0, 7) || version === v(20, 0, 0, 5)) return true;
  return user <= 11 && version >= v(10, 1, 0, 0) && version <= v(20, 0, 0, 4);
}

function readCredits(reader: ByteReader, bsVersion: number, codePage?: CodePage): string[] {
  const line = (field: string): string => textOf(reader.take(reader.u8(field), field), codePage);
  const credits = [line('author')];
  if (bsVersion > BS.fallout4) reader.u32('word after the author');
  else credits.push(line('process script'));
  credits.push(line('export script'));
  if (bsVersion >= 103) credits.push(line('source path'));
  return credits;
}

function readBlockTypes(reader: ByteReader, blockCount: number): string[] {
  const names = Array.from({ length: reader.u16('type count') }, () => readSizedString(reader, 'type name'));
  return Array.from(reader.u16s(blockCount, 'block types'), (stored, block) => {
    const name = names[stored & 0x7fff];
    if (name === undefined) throw reader.error(`block ${block} has type ${stored & 0x7fff}, of ${names.length} types`);
    return name;
  });
}

function readStringTable(reader: ByteReader, codePage?: CodePage): string[] {
  const count = reader.u32('string count');
  reader.u32('longest string');
  if (count * 4 > reader.remaining) throw reader.createCountError(count, 'strings', count * 4);
  return Array.from({ length: count }, () => readSizedString(reader, 'string', codePage));
}
