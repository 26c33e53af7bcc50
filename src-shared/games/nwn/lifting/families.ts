import { extensionOf } from '../../../names.js';
import type { Resources } from '../../resources.js';
import { rankTextures } from '../texture-choice.js';

/** The files that answer to one name, by what the name stands for. They move, and are renamed, together. */
export const FAMILIES = {
  model: ['mdl', 'pwk', 'dwk'],
  texture: ['dds', 'plt', 'tga', 'txi', 'mtr'],
  shader: ['shd'],
  sound: ['wav'],
  soundset: ['ssf'],
  item: ['uti'],
  creature: ['utc'],
  placeable: ['utp'],
} as const;

export type Family = keyof typeof FAMILIES;

/** One family under its name in the source, and under the name that it would have in the target. */
export interface Group {
  readonly family: Family;
  readonly from: string;
  readonly to: string;
  /** For a PLT that the creature code looks for by itself. Without the PLT, the rest of the family is not used. */
  readonly isDressing?: boolean;
  /** For a name that the game tries before a fallback: if the source lacks it, so must the target. */
  readonly isProbe?: boolean;
}

export function familyOf(file: string): Family | undefined {
  const extension = extensionOf(file);
  return (Object.keys(FAMILIES) as Family[]).find((family) => FAMILIES[family].some((each) => each === extension));
}

export function hasAny(resources: Pick<Resources, 'has'>, family: Family, name: string): boolean {
  return FAMILIES[family].some((extension) => resources.has(`${name}.${extension}`));
}

/** The types to carry. A texture leaves behind any that lost in the source but would win once all are in one HAK. */
export function extensionsToCarry(resources: Resources, { family, from, isDressing }: Group): string[] {
  const present: string[] = FAMILIES[family].filter((extension) => resources.has(`${from}.${extension}`));
  if (family !== 'texture') return present;
  if (isDressing && !present.includes('plt')) return [];
  const winner = winningImage(resources, from);
  return present.filter((extension) => {
    if (extension === 'dds') return winner === 'dds';
    return extension !== 'plt' || isDressing === true || winner !== 'tga';
  });
}

/** The extension of the image that the game takes for a name. */
export function winningImage(resources: Resources, name: string): string | undefined {
  const [winner] = rankTextures(resources, name);
  return winner && extensionOf(winner.name);
}

/** Undefined when there is no such file, and empty when it cannot be read, as in a server's install. */
export function bytesOf(resources: Resources, name: string): Uint8Array | undefined {
  try {
    return resources.read(name, (bytes) => bytes);
  } catch {
    return new Uint8Array();
  }
}

export function areEqual(a: Uint8Array | undefined, b: Uint8Array | undefined): boolean {
  if (!a || !b || a.length !== b.length) return a === b;
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}
