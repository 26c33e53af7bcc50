import { ByteReader } from '../../../bytes/byte-reader.js';
import { withoutExtension } from '../../../names.js';
import type { Resources } from '../../resources.js';
import { threeDigits } from '../creature/slots.js';
import { MAX_RESREF_LENGTH } from '../formats/resource-types.js';
import type { TwoDa } from '../formats/two-da.js';
import type { Library } from '../library.js';
import { rankTextures } from '../texture-choice.js';
import { noteFile, noteTexture } from './naming.js';
import { ROLE } from './roles.js';

export const PORTRAIT_SIZES = ['h', 'l', 'm', 's', 't'];
/** A cell carries no type, so it counts for each of these that exists, and else for a texture. */
const MENTIONED_TYPES = ['mdl', '2da', 'ssf', 'wav', 'bmu', 'ncs', 'set', 'utc', 'uti', 'utp', 'utd'];
/** Their words are for people, or name a node. */
const PROSE_COLUMN = /^(label|name|head_name|nodename)$/i;
const RESREF = new RegExp(`^(?=.*[a-z])[\\w-]{2,${MAX_RESREF_LENGTH}}$`);

export function notePortrait(from: Resources, base: string | undefined): void {
  if (!base) return;
  // appearance.2da leaves out the underscore before the size letter, and portraits.2da has it.
  for (const size of PORTRAIT_SIZES) {
    if (!noteTexture(from, 'portrait', base + size)) noteTexture(from, 'portrait', `${base}_${size}`);
  }
}

/** For the tables whose rows are named by number from elsewhere, or make names out of their cells. */
const ROW_FOLLOWERS = new Map<string, (from: Resources, table: TwoDa, row: number) => void>([
  [
    'portraits',
    (from, table, row) => {
      const base = table.text(row, 'BaseResRef');
      notePortrait(from, base && `po_${base}`);
    },
  ],
  ['soundset', (from, table, row) => noteFile(from, 'sound set', table.text(row, 'RESREF'), 'ssf')],
  ['loadscreens', (from, table, row) => noteTexture(from, 'loading screen', table.text(row, 'BMPResRef'))],
  [
    'skyboxes',
    (from, table, row) => {
      for (const time of ['DAWN', 'DAY', 'DUSK', 'NIGHT']) noteFile(from, 'sky', table.text(row, time), 'mdl');
    },
  ],
  [
    'cloakmodel',
    (from, table, row) => {
      const [texture, icon] = [table.number(row, 'TEXTURE'), table.number(row, 'ICON')];
      if (texture !== undefined) noteTexture(from, 'texture', `cloak_${threeDigits(texture)}`);
      if (icon !== undefined) noteTexture(from, 'icon', `icloak_m_${threeDigits(icon)}`);
    },
  ],
]);

/** Records a row of one of those tables, and what it names. A number that is no row, such as 65535, means none. */
export function noteNumberedRow(library: Library, tableName: string, row: number | undefined): void {
  const table = row === undefined ? undefined : library.tableIfSound(tableName);
  if (!table || row! < 0 || row! >= table.rowCount) return;
  ROW_FOLLOWERS.get(tableName)?.(library.resources.useRow(tableName, row!), table, row!);
}

/** Any table may name resources, in columns that only the engine or a script knows. */
export function followTable(library: Library, name: string): void {
  const { resources } = library;
  const tableName = withoutExtension(name);
  const table = library.table(tableName);
  if (!table) return;
  const columns = [...table.columns.keys()].filter((column) => !PROSE_COLUMN.test(table.columns[column]!));
  const named = new Map<string, string[]>();
  for (let row = 0; row < table.rowCount; row++) {
    const from = resources.askedBy(`${tableName}:${row}`);
    ROW_FOLLOWERS.get(tableName)?.(from, table, row);
    const cells = table.row(row);
    for (const column of columns) {
      const word = cells[column]?.toLowerCase();
      if (!word) continue;
      if (!named.has(word)) named.set(word, resourcesNamed(resources, word));
      for (const resource of named.get(word)!) from.wantedAs(ROLE.mention).use(resource);
    }
  }
}

function resourcesNamed(resources: Resources, word: string): string[] {
  if (!RESREF.test(word)) return [];
  const found = MENTIONED_TYPES.map((type) => `${word}.${type}`).filter((name) => resources.has(name));
  // Most models have a texture of their own name, which the row does not mean.
  if (found.includes(`${word}.mdl`)) return found;
  const [texture] = rankTextures(resources, word);
  return texture ? [...found, texture.name] : found;
}

/** An SSF has a count and a table of offsets. Each leads to a sound's name and a row of the talk table. */
export function followSoundSet({ resources }: Library, name: string): void {
  const sounds = resources.read(name, (bytes, source) => {
    const reader = new ByteReader(bytes, source);
    reader.expectTag('SSF V1.0');
    const count = reader.u32('count');
    const offsets = new ByteReader(reader.seek(reader.u32('offset')).take(count * 4, 'table'), source);
    return Array.from({ length: count }, () => reader.seek(offsets.u32('offset')).chars(MAX_RESREF_LENGTH, 'sound'));
  });
  for (const sound of sounds ?? []) noteFile(resources, 'sound', sound, 'wav');
}
