import { ByteReader } from '../../../../bytes/byte-reader.js';
import type { CodePage } from '../../../../bytes/code-pages.js';
import { FormatError } from '../../../../bytes/format-error.js';
import type { Origin, Diagnostic } from '../../../../diagnostics/diagnostic.js';
import { Cursor, type Link } from './cursor.js';
import { type Header, readHeader, refuseUnsupported } from './header.js';
import type { Block, Nif, Unread } from './nif.js';
import { type Body, readerFor } from './registry.js';
import { hasZeroPrefix } from './versions.js';

const TYPE_NAME = /^[\w:]{1,80}$/;

/** Reads a `.nif` or `.kf`. Where a block stops it, those before that block are given, with the reason in `damage`. */
export function readNif(bytes: Uint8Array, source: Origin, codePage?: CodePage): Nif {
  const reader = new ByteReader(bytes, source);
  const header = readHeader(reader, codePage);
  refuseUnsupported(header, source);
  const cursor = new Cursor(bytes, source, header).seek(reader.offset);
  const blocks: Block[] = [];
  const damage: Diagnostic[] = [];
  try {
    while (blocks.length < header.blockCount) {
      const block = readBlock(cursor, header, blocks.length);
      if (block.kind === 'unread' && block.problem) damage.push(block.problem);
      blocks.push(block);
    }
    return { source, header, blocks, roots: cursor.links('roots'), damage };
  } catch (error) {
    if (!(error instanceof FormatError) || blocks.length === 0) throw error;
    const { diagnostic } = error;
    const message = `${diagnostic.message}. Only ${blocks.length} of ${header.blockCount} blocks were read`;
    damage.push(blocks.length === header.blockCount ? diagnostic : { ...diagnostic, message });
    return { source, header, blocks, roots: guessRoots(blocks), damage };
  }
}

function readBlock(cursor: Cursor, header: Header, index: number): Block {
  const type = header.blockTypes?.[index] ?? cursor.sizedString(`type of block ${index}`);
  if (!header.blockTypes && !TYPE_NAME.test(type)) throw cursor.error(`block ${index} does not start with a type`);
  if (hasZeroPrefix(header.version, type)) cursor.pass(4, `start of block ${index}`);
  const { offset } = cursor;
  const size = header.blockSizes?.[index];
  const label = `block ${index} (${type})`;
  const body = size === undefined ? readUnsized(cursor, type, label) : readSized(cursor, header, type, label, size);
  return Object.assign(body, { index, type, offset, size: cursor.offset - offset });
}

function readUnsized(cursor: Cursor, type: string, label: string): Body {
  const read = readerFor(type);
  if (!read) throw cursor.error(`${label} is of an unknown type, and this version gives no size to skip it by`);
  try {
    return read(cursor);
  } catch (error) {
    throw within(label, cursor.source, error);
  }
}

function readSized(cursor: Cursor, header: Header, type: string, label: string, size: number): Body | Unread {
  const start = cursor.offset;
  cursor.pass(size, label);
  const read = readerFor(type);
  if (!read) return { kind: 'unread' };
  try {
    return read(new Cursor(cursor.bytes.subarray(0, cursor.offset), cursor.source, header).seek(start));
  } catch (error) {
    return { kind: 'unread', problem: within(label, cursor.source, error).diagnostic };
  }
}

/** Adds the block to a reader's complaint. */
function within(label: string, source: Origin, error: unknown): FormatError {
  if (!(error instanceof FormatError)) throw error;
  const { code, location, data, message } = error.diagnostic;
  return new FormatError(source, message, { code, data, location: { ...location, path: label } });
}

/** For want of the footer: the nodes that are no other's child, or else the first block. */
function guessRoots(blocks: readonly Block[]): Link[] {
  const children = new Set(blocks.flatMap((block) => (block.kind === 'node' ? block.children : [])));
  const roots = blocks.filter((block) => block.kind === 'node' && !children.has(block.index));
  return roots.length > 0 ? roots.map(({ index }) => index) : [0];
}
