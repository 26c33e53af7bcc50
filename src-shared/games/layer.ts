import { decodeUtf8, encodeUtf8, type CodePage } from '../bytes/code-pages.js';
import type { DiagnosticCode } from '../diagnostics/codes.js';
import type { Diagnostic, Origin } from '../diagnostics/diagnostic.js';
import { baseName } from '../names.js';
import type { Disk } from './disk.js';
import { withLayer } from './source-diagnostics.js';

/** Ends each name in a name list. */
export const NAME_END = 0x0a;

export interface EntryPlace {
  /** The file on disk that holds the bytes. */
  readonly file: string;
  readonly size: number;
  /** Why it has no content, if that is known without reading. Its size is then 0. */
  readonly unavailable?: string;
  /** The cause of `unavailable`, where the layer reports that once for all its entries. */
  readonly unavailableCode?: DiagnosticCode;
}

/** One archive or folder. Entries go by their position in `names`; of two with one name, the first wins. */
export interface Layer {
  readonly label: string;
  /** The game's word for this place in its order, such as `override`. */
  readonly kind: string;
  readonly path: string;
  readonly storage: 'folder' | 'archive';
  /** Lower-case UTF-8 names, each followed by NAME_END. One block, as there can be millions. */
  readonly names: Uint8Array;
  readonly count: number;
  readonly warnings: readonly Diagnostic[];
  locate(entry: number): EntryPlace;
  /** `source` names the entry, for messages. */
  read(entry: number, source: Origin): Uint8Array;
  /** The entry that answers to a name which `names` lacks, as in an archive that keeps only hashes of its names. */
  readonly findUnlisted?: (name: string) => number | undefined;
}

/** A layer not yet read. One that fails to open is reported, and the others go on. */
export interface LayerPlan {
  readonly label: string;
  open(): Layer;
}

/** An archive's table of contents, in the form that is cached. */
export interface EntryTable {
  readonly names: Uint8Array;
  readonly count: number;
  /** The same number of values for each entry. What they mean is up to the format. */
  readonly fields: Uint32Array;
  /** Other files that the entries lie in. */
  readonly files: readonly string[];
  readonly warnings: readonly Diagnostic[];
}

interface TableScope {
  /** Tells apart the tables of one file, such as those of the archives inside it. */
  readonly part?: string;
  /** Other files that the table is made from. */
  readonly alsoFrom?: readonly string[];
}

export interface LayerHost {
  readonly disk: Disk;
  /** The game's stated code page, for a layer that converts text files to the game's formats. */
  readonly codePage?: CodePage;
  /** The table of the file at `path`. `read` runs only if none is cached for the file as it is now. */
  table(path: string, read: () => EntryTable, scope?: TableScope): EntryTable;
}

/** A layer's `names`, from names that are in lower case already. */
export function encodeNames(names: readonly string[]): Uint8Array {
  return encodeUtf8(names.map((name) => `${name.replaceAll('\n', '_')}\n`).join(''));
}

export function namesIn({ names, count }: Pick<Layer, 'names' | 'count'>): string[] {
  return decodeUtf8(names).split('\n', count);
}

/** All of an archive's layer that its table tells. The format adds how to find and read an entry. */
export function listedBy(
  { names, count, warnings }: EntryTable,
  place: Pick<Layer, 'label' | 'kind' | 'path'>,
): Omit<Layer, 'locate' | 'read'> {
  return { ...place, storage: 'archive', names, count, warnings: withLayer(warnings, place.label) };
}

/** The files directly in a folder, or those given, by their paths below it with forward slashes. */
export function folderLayer(
  disk: Disk,
  path: string,
  kind: string,
  label = baseName(path),
  only?: readonly string[],
): Layer {
  const files = only ?? disk.list(path).flatMap(({ name, isFolder }) => (isFolder || name[0] === '.' ? [] : [name]));
  const fileOf = (entry: number): string => disk.resolve(path, files[entry]!);
  return {
    label,
    kind,
    path,
    storage: 'folder',
    names: encodeNames(files.map((name) => name.toLowerCase())),
    count: files.length,
    warnings: [],
    locate(entry) {
      const file = fileOf(entry);
      const size = disk.stat(file)?.size;
      return size === undefined ? { file, size: 0, unavailable: `${file} is gone` } : { file, size };
    },
    read: (entry) => disk.read(fileOf(entry)),
  };
}
