import { decodeTextFile, splitLines } from '../../../bytes/code-pages.js';
import { extensionOf } from '../../../names.js';
import type { Lack } from '../../checks.js';
import type { Resources } from '../../resources.js';
import { isCompiled } from '../formats/mdl/mdl.js';
import { toResref } from '../formats/resource-types.js';

// The readers do not count lines. A file is indexed only once it has a finding.

/** The line numbers of a text MDL, an MTR or a TXI. Names are in lower case. A compiled model has none. */
export interface LineIndex {
  /** Of the geometry's nodes, by name. */
  readonly nodes: ReadonlyMap<string, readonly number[]>;
  /** Of the first line that defines or refers to a name, by `getNameKey`. */
  readonly names: ReadonlyMap<string, number>;
  readonly sizeInMemory: number;
}

export type NameKind = 'node' | 'event' | 'animation' | 'classification' | 'supermodel' | 'model' | 'texture';

const TEXT_EXTENSIONS: ReadonlySet<string> = new Set(['mdl', 'mtr', 'txi']);
const BYTES_PER_NAME = 100;
/** A keyword, and the word after it that is a name. The keywords in the first group have one other word in between. */
const NAMING_LINE =
  /^\s*(?:(node|event|setsupermodel)\s+\S+|(newanim|classification|refmodel|chunkname|bitmap|materialname|texture\d*|envmaptexture|bumpyshinytexture))\s+"?([^\s"]+)/i;
/** Any other keyword names a texture or a material. */
const KINDS_BY_KEYWORD: Readonly<Record<string, NameKind>> = {
  node: 'node',
  event: 'event',
  newanim: 'animation',
  classification: 'classification',
  setsupermodel: 'supermodel',
  refmodel: 'model',
  chunkname: 'model',
};

export function getNameKey(kind: NameKind, name: string): string {
  return `${kind} ${name.toLowerCase()}`;
}

export function readLineIndex(bytes: Uint8Array): LineIndex {
  const nodes = new Map<string, number[]>();
  const names = new Map<string, number>();
  let isInAnimation = false;
  for (const [index, text] of isCompiled(bytes) ? [] : splitLines(decodeTextFile(bytes)).entries()) {
    const match = NAMING_LINE.exec(text);
    if (!match) continue;
    const kind = KINDS_BY_KEYWORD[(match[1] ?? match[2]!).toLowerCase()] ?? 'texture';
    const name = match[3]!.toLowerCase();
    isInAnimation ||= kind === 'animation';
    if (kind === 'node' && !isInAnimation) nodes.getOrInsertComputed(name, () => []).push(index + 1);
    names.getOrInsert(getNameKey(kind, name), index + 1);
    // A missing model is reported under the name that the game looks for.
    if (kind === 'model' || kind === 'supermodel')
      names.getOrInsert(getNameKey(kind, `${toResref(name)}.mdl`), index + 1);
  }
  return { nodes, names, sizeInMemory: names.size * BYTES_PER_NAME };
}

export function findReferenceLine(resources: Resources, { name, role, asker }: Lack): number | undefined {
  if (!TEXT_EXTENSIONS.has(extensionOf(asker))) return undefined;
  const kind = role === 'model' || role === 'supermodel' ? role : 'texture';
  const reference = role === 'material' ? name.replace(/\.mtr$/, '') : name;
  return resources.load(asker, readLineIndex)?.names.get(getNameKey(kind, reference));
}
