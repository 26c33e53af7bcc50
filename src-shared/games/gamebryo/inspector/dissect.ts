import { ByteReader } from '../../../bytes/byte-reader.js';
import { decodeText, type CodePage } from '../../../bytes/code-pages.js';
import { FormatError } from '../../../bytes/format-error.js';
import type { DiagnosticCode } from '../../../diagnostics/codes.js';
import { createWarning, type Origin, type Diagnostic } from '../../../diagnostics/diagnostic.js';
import { counted, someOf } from '../../../names.js';
import type { Block, BlockId } from '../../structure.js';
import { isNif, readSizedString } from '../formats/nif/header.js';
import { hasZeroPrefix, v, type Versions, versionText } from '../formats/nif/versions.js';
import { linkBlocks, type BlockLink, type ReadBlock } from './block-links.js';
import { decode, type Decoded, type Stream } from './decoder.js';
import { Dialect } from './dialect.js';
import { parseVersion, type Lookup } from './expression.js';
import type { NifSchema, RecordType } from './schema.js';
import { follow, itemsOf, linksIn, memberOf, numberOf, textOf, type Member, type RecordValue } from './values.js';

const OLDEST = v(3, 3, 0, 13);
const TYPE_NAME = /^[\w:]{1,80}$/;

/** A file read by a schema alone, with no help from the built-in readers. */
export interface Dissection {
  readonly stream: Stream;
  readonly versions: Versions;
  readonly blocks: readonly Block[];
  readonly roots: readonly number[];
  readonly isWhole: boolean;
  readonly warnings: readonly Diagnostic[];
  /** Reads it again, as only the outline is kept. */
  recordOf(block: BlockId): RecordValue | undefined;
}

export function dissect(bytes: Uint8Array, source: Origin, schema: NifSchema, codePage?: CodePage): Dissection {
  const { stream, header, versions } = readHeader(bytes, source, schema, codePage);
  const { version } = versions;
  const listOf = (name: string): number[] => itemsOf(follow(header, [name])).map((item) => Number(numberOf(item)));
  const count = Number(numberOf(follow(header, ['Num Blocks'])));
  if (count > bytes.length) throw new ByteReader(bytes, source).createCountError(count, 'blocks', count);
  // A data stream's type carries its usage after a control character.
  const typeNames = itemsOf(follow(header, ['Block Types'])).map((item) => textOf(item)?.split('\x01')[0]);
  const types = listOf('Block Type Index').map((index) => typeNames[index & 0x7fff] ?? `type ${index & 0x7fff}`);
  const sizes = listOf('Block Size');
  const reader = new ByteReader(bytes, source).seek(header.size);

  const blocks: ReadBlock[] = [];
  const warnings: Diagnostic[] = [];
  const warn = (code: DiagnosticCode, message: string): void => {
    warnings.push(createWarning(code, message, { origin: source }));
  };
  const unknown = new Set<string>();
  let isLost = false;

  function typeOf(name: string): RecordType | undefined {
    const type = schema.types.get(name);
    return type?.kind === 'block' ? type : undefined;
  }

  function readBlock(index: number): ReadBlock {
    const type = types[index] ?? readSizedString(reader, `type of block ${index}`);
    if (types.length === 0 && !TYPE_NAME.test(type)) throw reader.error(`block ${index} does not start with a type`);
    if (hasZeroPrefix(version, type)) reader.take(4, `start of block ${index}`);
    const [offset, stated] = [reader.offset, sizes[index]];
    const definition = typeOf(type);
    const decoded =
      definition && decode(stream, definition, offset, Math.min(offset + (stated ?? Infinity), bytes.length));
    const fault = decoded && findFault(decoded, source, stated);
    const problem = decoded ? fault?.message : 'The schema does not describe this type';
    if (!decoded) unknown.add(type);
    else if (fault) warnings.push(withPath(fault, `block ${index} (${type})`));
    const size = stated ?? (problem ? undefined : decoded?.record.size);
    isLost = size === undefined || size > reader.remaining;
    reader.skip(size ?? 0);
    const links = decoded?.record.members.flatMap(linksOf) ?? [];
    const naming = type.endsWith('Property') ? ['Name'] : ['Name', 'File Name'];
    const name = naming.map((field) => textOf(follow(decoded?.record, [field]))).find(Boolean);
    return { index, type, name, offset, size, links, problem };
  }

  try {
    for (let index = 0; index < count; index++) {
      blocks.push(readBlock(index));
      if (isLost) break;
    }
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    warnings.push(error.diagnostic);
    isLost = true;
  }
  if (unknown.size > 0)
    warn(
      'unknown-block-type',
      `${String(schema.source)} does not describe ${someOf([...unknown])}. Choose a newer schema`,
    );
  if (blocks.length < count)
    warn('unread-blocks', `${counted(count - blocks.length, 'block')} after that cannot be found`);

  const footer = isLost
    ? undefined
    : decode(stream, schema.types.get('Footer') as RecordType, reader.offset, bytes.length);
  const spare = footer ? reader.remaining - footer.record.size : 0;
  if (footer?.fault) warnings.push(withPath(footer.fault.diagnostic, 'footer'));
  else if (spare > 0) warn('unread-bytes', `${counted(spare, 'byte follows', 'bytes follow')} the footer`);

  return {
    stream,
    versions,
    blocks: linkBlocks(blocks, types),
    roots: footer && !footer.fault ? Array.from(linksIn(footer.record), ({ number }) => Number(number)) : [0],
    isWhole: warnings.length === 0,
    warnings,
    recordOf(id) {
      if (typeof id !== 'number') return id === 'header' ? header : footer?.record;
      const { type = '', offset, size = Infinity } = blocks[id] ?? {};
      const definition = typeOf(type);
      return definition && decode(stream, definition, offset!, Math.min(offset! + size, bytes.length)).record;
    },
  };
}

function linksOf({ rule, value }: Member): BlockLink[] {
  const owning = rule.name === 'Children' ? 'seat' : 'child';
  return Array.from(linksIn(value), ({ number, meaning }) => ({
    to: Number(number),
    role: meaning === 'child' ? owning : 'pointer',
  }));
}

function findFault({ record, fault }: Decoded, origin: Origin, size = record.size): Diagnostic | undefined {
  if (fault) return fault.diagnostic;
  if (record.size === size) return undefined;
  return createWarning('unread-bytes', `the fields leave ${counted(size - record.size, 'byte')} unread`, { origin });
}

function withPath(diagnostic: Diagnostic, path: string): Diagnostic {
  return { ...diagnostic, location: { ...diagnostic.location, path } };
}

function readHeader(
  bytes: Uint8Array,
  source: Origin,
  schema: NifSchema,
  codePage?: CodePage,
): { stream: Stream; header: RecordValue; versions: Versions } {
  const lineEnd = bytes.subarray(0, 128).indexOf(10);
  if (!isNif(bytes) || lineEnd < 0) throw new FormatError(source, 'not a NIF file: its first line is not a NIF’s');
  // Every field depends on the version, so it is taken before the schema is asked. The oldest have it only as text.
  const named = parseVersion(/[\d.]+$/.exec(decodeText(bytes.subarray(0, lineEnd)))?.[0] ?? '');
  const reader = new ByteReader(bytes, source).seek(lineEnd + 1);
  const version = named !== undefined && named <= v(3, 1, 0, 0) ? named : reader.u32('version');
  if (version < OLDEST) {
    throw new FormatError(
      source,
      `NIF version ${versionText(version)} is not supported; the oldest is ${versionText(OLDEST)}`,
    );
  }
  const isLittle = version < v(20, 0, 0, 3) || reader.u8('byte order') !== 0;

  const members: Member[] = [];
  const valueOf: Lookup = ([name, ...rest]) =>
    name === 'Version' ? version : numberOf(follow(memberOf(members, name!), rest));
  const streamWith = (strings: string[]): Stream => ({
    bytes,
    source,
    codePage,
    isLittle,
    strings,
    dialect: new Dialect(schema, version, valueOf),
  });
  const { record: header, fault } = decode(
    streamWith([]),
    schema.types.get('Header') as RecordType,
    0,
    bytes.length,
    members,
  );
  if (fault) throw fault;
  const bsVersion = Number(valueOf(['BS Header', 'BS Version']) || valueOf(['User Version 2']));
  return {
    stream: streamWith(itemsOf(follow(header, ['Strings'])).map((item) => textOf(item) ?? '')),
    header,
    versions: { version, userVersion: Number(valueOf(['User Version'])), bsVersion },
  };
}
