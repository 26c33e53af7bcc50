import { FormatError } from '../../../bytes/format-error.js';
import { createEmptyRowError, createMissingRowError } from '../errors.js';
import type { TwoDa } from '../formats/two-da.js';
import type { Library } from '../library.js';

/** What a row of appearance.2da says of a creature's looks. */
export interface Appearance {
  readonly name: string;
  /** The model's name, or for a part-based body its race letter. In lower case. */
  readonly race: string;
  readonly isPartBased: boolean;
  readonly showsWeapons: boolean;
  readonly allowsWings: boolean;
  readonly allowsTail: boolean;
  readonly environment?: string;
  readonly headNode?: string;
  readonly weaponScale: number;
  readonly appendageScale: number;
  readonly helmetScales: { readonly m: number; readonly f: number };
}

export function readAppearance(library: Library, table: TwoDa, row: number): Appearance | undefined {
  const race = row < table.rowCount ? table.text(row, 'RACE')?.toLowerCase() : undefined;
  if (!race) return undefined;
  const type = table.text(row, 'MODELTYPE')?.toUpperCase() ?? 'S';
  const isPartBased = type.startsWith('P');
  const scale = (column: string): number => table.number(row, column) ?? 1;
  return {
    name: library.rowName(table, row, 'STRING_REF'),
    race,
    isPartBased,
    showsWeapons: !type.startsWith('S'),
    allowsWings: isPartBased || type.includes('W'),
    allowsTail: isPartBased || type.includes('T'),
    environment: table.text(row, 'ENVMAP'),
    headNode: table.text(row, 'HEAD_NAME'),
    weaponScale: scale('WEAPONSCALE'),
    appendageScale: scale('WING_TAIL_SCALE'),
    helmetScales: { m: scale('HELMET_SCALE_M'), f: scale('HELMET_SCALE_F') },
  };
}

export function requireAppearance(library: Library, row: number, subject: string): Appearance {
  if (row < 0) throw new FormatError(subject, 'it has no Appearance_Type, so it is not a creature. Add that field');
  const table = library.requireTable('appearance', subject);
  const appearance = readAppearance(library, table, row);
  if (appearance) return appearance;
  if (row < table.rowCount) throw createEmptyRowError(subject, 'appearance', row);
  throw createMissingRowError(subject, 'appearance', row, table.rowCount);
}
