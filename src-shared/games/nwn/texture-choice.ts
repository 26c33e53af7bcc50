import type { Copy, Resources } from '../resources.js';
import { NWSYNC } from './install/nwsync/store.js';

/** Within one kind of source, the first wins. */
export const TEXTURE_EXTENSIONS = ['dds', 'plt', 'tga'] as const;

export const TEXTURE_RULE =
  'Between the types of one texture, a loose file beats one from NWSync, which beats one in a HAK, module or ' +
  'texture pack, which beats one in a BIF, whatever the load order; within one of these, DDS beats TGA.';

function sourceRank({ storage, kind }: Copy): number {
  // An unpacked HAK reaches the game packed.
  if (storage === 'folder' && kind !== 'hak') return 0;
  return kind === NWSYNC ? 1 : kind === 'key' ? 3 : 2;
}

/** The winning copy of each type that a texture has, the one that the game uses first. */
export function rankTextures(resources: Resources, resref: string): Copy[] {
  const winners = TEXTURE_EXTENSIONS.flatMap((extension) => resources.copies(`${resref}.${extension}`).slice(0, 1));
  return winners.toSorted((a, b) => sourceRank(a) - sourceRank(b));
}
