import { extensionOf, withoutExtension } from '../../../names.js';
import type { Library } from '../library.js';
import { ITEM_TABLE } from '../objects/items.js';
import { rankTextures, TEXTURE_EXTENSIONS } from '../texture-choice.js';
import { PORTRAIT_SIZES } from './tables.js';

export const UNSUSPECTED =
  "Only models, textures and materials are judged. The game's own files and replacements for them are passed over, " +
  'as are body parts, item parts, icons, portraits and the interface.';

/** Names that the game puts together from what a player picks, or that its interface loads. */
const FOUND_BY_NAME = [
  /^p[mf][a-z\d]\d+(_[a-z]+_?\d+)?$/,
  /^i?(helm|cloak)_([mf]_)?\d+$/,
  /^i(p[mf]|s|ss|sk|fe|ef|r|it|p)_/,
  /^(po|pal|gui|ctl|pnl|fnt|nui)_/,
];
const ITEM_PART = /^(.+?)(_[bmt])?_\d+$/;
/** A mesh may name further maps, which go by these endings. */
const MAP_ENDING = /_[nsrhi]$/;

export function suspects(library: Library, hasUsers: (name: string) => boolean): (name: string) => boolean {
  const { resources } = library;
  const baseItems = library.tableIfSound(ITEM_TABLE);
  const classes = baseItems?.rowsWith('ItemClass').map((row) => baseItems.text(row, 'ItemClass')!.toLowerCase()) ?? [];
  const itemPrefixes = new Set(classes.flatMap((itemClass) => [itemClass, `i${itemClass}`]));
  const isStock = (name: string): boolean => resources.copies(name).some(({ kind }) => kind === 'key');
  const typesOf = (texture: string): string[] => TEXTURE_EXTENSIONS.map((extension) => `${texture}.${extension}`);
  // A player's own portrait may have any name.
  const isPortrait = (texture: string): boolean =>
    PORTRAIT_SIZES.includes(texture.slice(-1)) &&
    PORTRAIT_SIZES.filter((size) => rankTextures(resources, texture.slice(0, -1) + size).length > 0).length > 3;

  return (name) => {
    const [stem, type] = [withoutExtension(name), extensionOf(name)];
    const isTexture = typesOf(stem).includes(name);
    if (!isTexture && type !== 'mdl' && type !== 'mtr') return false;
    if (isStock(name) || FOUND_BY_NAME.some((pattern) => pattern.test(stem))) return false;
    if (itemPrefixes.has(ITEM_PART.exec(stem)?.[1] ?? stem)) return false;
    if (type === 'mdl') return true;
    const relatives = [...typesOf(stem), ...typesOf(stem.replace(MAP_ENDING, ''))];
    return !relatives.some((relative) => hasUsers(relative) || isStock(relative)) && !isPortrait(stem);
  };
}
