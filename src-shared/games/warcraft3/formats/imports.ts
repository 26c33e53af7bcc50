import { ByteReader, untilNul } from '../../../bytes/byte-reader.js';
import type { TextEncoding } from '../../../bytes/code-pages.js';
import type { Origin } from '../../../diagnostics/diagnostic.js';
import { decodeName, DEFAULT_ENCODING } from './name-encoding.js';

export const IMPORT_FOLDERS = ['war3mapImported\\', 'war3campImported\\'];

/** Flags that mark a path as lacking the folder for imports. */
const SHORT_FLAGS: ReadonlySet<number> = new Set([0, 5, 8]);

export interface Import {
  readonly flag: number;
  /** As it is written. */
  readonly path: string;
  /** The paths that it may stand for, the one that its flag means first. Tools get the flag wrong. */
  readonly candidates: readonly string[];
}

/** The editor's list of imported files. */
export function readImportList(bytes: Uint8Array, source: Origin, encoding: TextEncoding = DEFAULT_ENCODING): Import[] {
  const reader = new ByteReader(bytes, source);
  const count = reader.skip(4).u32('import count');
  const imports: Import[] = [];
  while (imports.length < count) {
    const flag = reader.u8(`import ${imports.length + 1} of ${count}`);
    const stored = untilNul(bytes.subarray(reader.offset));
    reader.skip(stored.length + 1);
    const path = decodeName(stored, encoding);
    const inFolders = IMPORT_FOLDERS.map((folder) => folder + path);
    imports.push({ flag, path, candidates: SHORT_FLAGS.has(flag) ? [...inFolders, path] : [path, ...inFolders] });
  }
  return imports;
}
