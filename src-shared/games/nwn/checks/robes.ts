import { someOf } from '../../../names.js';
import { threeDigits } from '../creature/slots.js';
import { bodiesOf, hasSkeleton, type Body } from '../creature/wearable.js';
import type { TwoDa } from '../formats/two-da.js';
import type { Library } from '../library.js';
import { isBaseCopy } from './layers.js';
import type { GameFault } from './rules.js';

export const ROBE_TABLE = 'parts_robe.2da';

/** A robe that hides body parts, and has no model for some playable bodies. */
export interface IncompleteRobe {
  readonly row: number;
  /** Such as `robe003`. */
  readonly part: string;
  /** Of the bodies that lack it, such as `pfh0`. */
  readonly prefixes: readonly string[];
  /** Whether every playable body lacks it. */
  readonly isNowhere: boolean;
  readonly isOfAddedFiles: boolean;
}

/** Normal and large: what a player can choose. The others are mounts and stances, which scripts set. */
const PLAYABLE_PHENOTYPES = [0, 2];

function playableBodies(library: Library): Body[] {
  const races = library.tableIfSound('racialtypes');
  const appearances = library.tableIfSound('appearance');
  const letters = races
    ?.rowsWith('Appearance')
    .filter((row) => races.number(row, 'PlayerRace') === 1)
    .map((row) => appearances?.text(races.number(row, 'Appearance') ?? -1, 'RACE')?.toLowerCase());
  return bodiesOf(library, PLAYABLE_PHENOTYPES).filter(
    (body) =>
      (!letters?.length || letters.includes(body.type.race)) &&
      hasSkeleton(library, body) &&
      body.type.skeleton === body.type.prefix,
  );
}

export function findIncompleteRobes(library: Library, robes: TwoDa): IncompleteRobe[] {
  const bodies = playableBodies(library);
  const hideColumns = robes.columns.filter((column) => /^hide/i.test(column));
  const saysWhatIsOffered = robes.columns.some((column) => /^acbonus$/i.test(column));
  // Row 0 is full of ones, and means no robe.
  const rows = Array.from({ length: robes.rowCount }, (_, row) => row).slice(1);
  return rows.flatMap((row): IncompleteRobe[] => {
    if (!hideColumns.some((column) => robes.number(row, column) === 1)) return [];
    const part = `robe${threeDigits(row)}`;
    const lacking = bodies.filter(({ type }) => !library.resources.has(`${type.model(part)}.mdl`));
    const isNowhere = lacking.length === bodies.length;
    const isOffered = !saysWhatIsOffered || robes.text(row, 'ACBONUS') !== undefined;
    if (lacking.length === 0 || (isNowhere && !isOffered)) return [];
    const isOfAddedFiles = bodies.some(({ type }) => {
      const copies = library.resources.copies(`${type.model(part)}.mdl`);
      return copies.length > 0 && !copies.some(isBaseCopy);
    });
    return [{ row, part, prefixes: lacking.map(({ type }) => type.prefix), isNowhere, isOfAddedFiles }];
  });
}

export function checkRobes(library: Library, resource: string, robes: TwoDa): GameFault[] {
  return findIncompleteRobes(library, robes).flatMap(
    ({ row, part, prefixes: cases, isNowhere, isOfAddedFiles }): GameFault[] => {
      const models = someOf(
        cases.map((prefix) => `${prefix}_${part}.mdl`),
        12,
      );
      const message = `Robe ${row} hides body parts, but has no model for ${isNowhere ? 'any playable body' : 'some playable bodies'}: ${models}`;
      return [
        {
          rule: 'robe-without-model',
          resource: part,
          culprit: resource,
          cases,
          location: { row },
          message,
          isOfAddedFiles,
        },
      ];
    },
  );
}
