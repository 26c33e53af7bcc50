import { bigEndian } from '../../../../bytes/big-endian.js';
import { ByteReader } from '../../../../bytes/byte-reader.js';
import type { Origin } from '../../../../diagnostics/diagnostic.js';
import { LIMITS } from '../../../../limits.js';
import { decodeRawName, rawText } from '../mpq/raw-names.js';
import { KEY_SIZE, type BlobKey } from './local-index.js';

export interface ListedFile {
  /** With forward slashes. */
  readonly path: string;
  /** The blobs that make it up, in order. */
  readonly spans: readonly { readonly key: BlobKey; readonly size: number }[];
}

const SEPARATOR = 0;
const VALUE = 0xff;
const FOLDER = 2 ** 31;
const MOST_SPANS = 224;

/** A directory of a storage: a tree of pieces of names, whose leaves lead to blobs. */
export function readTvfs(bytes: Uint8Array, source: Origin): ListedFile[] {
  const reader = new ByteReader(bytes, source);
  reader.expectTag('TVFS');
  const version = reader.u8('version');
  if (version !== 1) throw reader.error(`TVFS version ${version} is not supported`, 4);
  const tableAt = (at: number, field: string): ByteReader => {
    const offset = bigEndian(reader.seek(at), 4, field);
    const size = bigEndian(reader, 4, field);
    return reader.seek(offset).block(size, field);
  };
  const spanTable = tableAt(20, 'span table');
  const containers = tableAt(28, 'container table');
  const offsetSize = [0xff, 0xffff, 0xffffff, Infinity].findIndex((most) => containers.bytes.length <= most) + 1;

  const files: ListedFile[] = [];
  function addFile(path: string, offset: number): void {
    const count = spanTable.seek(offset).u8('span count');
    if (count < 1 || count > MOST_SPANS) return;
    const spans = Array.from({ length: count }, () => {
      const size = bigEndian(spanTable.skip(4), 4, 'span length');
      containers.seek(bigEndian(spanTable, offsetSize, 'container offset'));
      return { key: rawText(containers.take(KEY_SIZE, 'key')), size };
    });
    files.push({ path: decodeRawName(path), spans });
  }

  function readFolder(folder: ByteReader, start: string, depth: number): void {
    if (depth > LIMITS.nesting) throw folder.error(`its folders are nested more than ${LIMITS.nesting} deep`);
    const skips = (byte: number): boolean => folder.bytes[folder.offset] === byte && Boolean(folder.skip(1));
    for (let path = start; folder.remaining > 0;) {
      if (skips(SEPARATOR)) path += '/';
      if (folder.bytes[folder.offset] !== VALUE) path += rawText(folder.take(folder.u8('name length'), 'name'));
      if (path.length > LIMITS.pathBytes) throw folder.error(`a path is longer than ${LIMITS.pathBytes} bytes`);
      const endsFolder = skips(SEPARATOR);
      const hasValue = skips(VALUE);
      if (endsFolder || !hasValue) path += '/';
      if (!hasValue) continue;
      const value = bigEndian(folder, 4, 'entry');
      if (value < FOLDER) addFile(path, value);
      else readFolder(folder.block(value - FOLDER - 4, 'folder'), path, depth + 1);
      path = start;
    }
  }

  readFolder(tableAt(12, 'path table'), '', 0);
  return files;
}
