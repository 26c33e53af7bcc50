import { blankImage, type RgbaImage } from '../../image/image.js';
import { writeTga } from '../../image/tga-writer.js';
import { extensionOf } from '../../names.js';
import type { NamedPortrait, Portraits } from '../portraits.js';
import type { Resources } from '../resources.js';
import { numberField, textField } from './formats/gff.js';
import { readGameDds, readGameTga } from './formats/texture.js';
import { Library, type Locale } from './library.js';
import { rowOfSubject } from './subjects.js';
import { rankTextures } from './texture-choice.js';

const SIZES = [
  { letter: 'h', title: 'Huge', width: 256, height: 400, closeness: 0 },
  { letter: 'l', title: 'Large', width: 128, height: 200, closeness: 0 },
  { letter: 'm', title: 'Medium', width: 64, height: 100, closeness: 0.4 },
  { letter: 's', title: 'Small', width: 32, height: 50, closeness: 0.75 },
  { letter: 't', title: 'Tiny', width: 16, height: 25, closeness: 1 },
];

/** The game shows this much of a file, from the top. The rest pads its height to a power of two. */
const SHOWN_PART = 400 / 512;
const LONGEST_RESREF = 16;
/** The values of PortraitId that name no row. */
const NO_ROW = [0, 0xffff];
const READERS = new Map([
  ['dds', readGameDds],
  ['tga', readGameTga],
]);

export function createPortraits(locale: Locale): Portraits {
  return {
    sizes: SIZES,
    advice: 'The game finds them in the portraits folder of your user folder.',
    suggestName,
    fileNames,
    encode,
    current(resources, subject) {
      const name = nameOfCurrent(new Library(resources, locale), subject);
      return name === undefined ? undefined : readLargest(resources, name.toLowerCase());
    },
  };
}

/** Ends in an underscore, as the game's own do, to set off the size letter. */
function suggestName(sceneName: string, number = 1): string {
  const plain = sceneName.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
  const words = plain.replace(/^appearance_\d+_/, '').match(/[a-z\d]+/g) ?? ['portrait'];
  const ending = number > 1 ? `_${number}_` : '_';
  return (
    words
      .join('_')
      .slice(0, LONGEST_RESREF - 1 - ending.length)
      .replace(/_$/, '') + ending
  );
}

function fileNames(name: string): string[] {
  if (name === '') throw new Error('A portrait needs a name');
  if (!/^[\w-]+$/.test(name)) throw new Error(`"${name}" may have only the letters a to z, digits, _ and -`);
  if (name.length >= LONGEST_RESREF) {
    throw new Error(
      `"${name}" is too long: with its size letter it has ${name.length + 1} characters, and the game reads at most ${LONGEST_RESREF}`,
    );
  }
  return SIZES.map(({ letter }) => `${name.toLowerCase()}${letter}.tga`);
}

function encode({ width, height, pixels }: RgbaImage): Uint8Array {
  const padded = blankImage(width, Math.round(height / SHOWN_PART));
  padded.pixels.set(pixels);
  return writeTga(padded, false);
}

/** Without its size letter. A creature that chooses none has that of its appearance. */
function nameOfCurrent(library: Library, subject: string): string | undefined {
  const ofAppearance = (row: number | undefined): string | undefined =>
    row === undefined ? undefined : library.table('appearance')?.text(row, 'PORTRAIT');
  const creature = ['utc', 'bic'].includes(extensionOf(subject)) ? library.gff(subject)?.root : undefined;
  if (!creature) return ofAppearance(rowOfSubject(subject));

  const own = textField(creature, 'Portrait');
  if (own) return own;
  const row = numberField(creature, 'PortraitId') ?? 0;
  if (NO_ROW.includes(row)) return ofAppearance(numberField(creature, 'Appearance_Type'));
  const base = library.table('portraits')?.text(row, 'BaseResRef');
  return base && `po_${base}`;
}

function readLargest(resources: Resources, base: string): NamedPortrait | undefined {
  // appearance.2da leaves out the underscore before the size letter, and portraits.2da has it.
  const resrefs = SIZES.flatMap(({ letter }) => [`${base}_${letter}`, `${base}${letter}`]);
  for (const { name } of resrefs.flatMap((resref) => rankTextures(resources, resref))) {
    const read = READERS.get(extensionOf(name));
    const stored = read && resources.read(name, read)?.level(0);
    if (!stored) continue;
    const { width } = stored;
    const height = Math.ceil(stored.height * SHOWN_PART);
    return { name, image: { width, height, pixels: stored.pixels.slice(0, width * height * 4) } };
  }
  return undefined;
}
