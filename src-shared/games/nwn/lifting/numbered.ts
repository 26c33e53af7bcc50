import { withoutExtension } from '../../../names.js';
import type { BodyType } from '../creature/body-type.js';
import { FIRST_CLOTHING } from '../creature/look.js';
import { threeDigits } from '../creature/slots.js';
import { hasValue } from '../formats/two-da-rows.js';
import { extensionsToCarry, type Group } from './families.js';
import type { Move } from './move.js';
import { modelGroups, settle, type Unit } from './settle.js';
import { sharedChain } from './skeletons.js';
import { cellsOf, editOf, isSameCell, type Cells } from './table-edit.js';

// What the game finds by a number cannot take another name. Where it clashes, it takes another number.

/** The game reads 255 as the undead arm, and only the Enhanced Edition reads more. */
const LAST_NARROW = 254;
const FIRST_WIDE = 256;
const LAST_WIDE = 999;
/** The table that lists a slot's parts, by the slot's name without its side. */
const PART_TABLES: Readonly<Record<string, string>> = { leg: 'legs', fore: 'forearm', sho: 'shoulder' };

function range(first: number, last: number): number[] {
  return Array.from({ length: Math.max(0, last - first + 1) }, (_, step) => first + step);
}

interface Numbered extends Pick<Unit, 'key' | 'accepts' | 'keeps'> {
  readonly number: number;
  /** For where no field could be told of another number. */
  readonly isFixed?: boolean;
  /** With each name up to its number. */
  readonly groups: readonly Omit<Group, 'to'>[];
}

function carryNumbered(move: Move, { key, number, isFixed, groups, ...tests }: Numbered): number {
  const groupsAt = (to: string): Group[] =>
    groups.map((group) => ({
      ...group,
      from: group.from + threeDigits(number),
      to: group.from + threeDigits(Number(to)),
    }));
  const { resources } = move.sides.source;
  if (groupsAt('0').every((group) => extensionsToCarry(resources, group).length === 0)) return number;

  const others = [
    ...range(Math.max(number + 1, FIRST_CLOTHING), LAST_NARROW),
    ...range(FIRST_CLOTHING, Math.min(number - 1, LAST_NARROW)),
    ...range(FIRST_WIDE, LAST_WIDE),
  ];
  const candidates = [number, ...(isFixed ? [] : others)];
  const unit = { key: `${key}:${number}:${isFixed}`, groups: groupsAt, ...tests };
  const settled = Number(settle(move, { ...unit, candidate: (attempt) => candidates[attempt]?.toString() }));
  if (settled !== number && settled >= FIRST_WIDE)
    move.notes.add('Some part numbers are above 255, which only the Enhanced Edition reads');
  return settled;
}

/** A helmet, or one part of a held item, with its inventory icon. `prefix` is such as `helm_` or `wswls_b_`. */
export function carryItemModel(move: Move, prefix: string, number: number): number {
  const groups = [...modelGroups(prefix, prefix), { family: 'texture', from: `i${prefix}` } as const];
  return carryNumbered(move, { key: `held:${prefix}`, number, groups });
}

/** Textures that go by a number, such as a cloak's. */
export function carryNumberedTextures(move: Move, prefixes: readonly string[], number: number): number {
  const groups = prefixes.map((from) => ({ family: 'texture', from }) as const);
  return carryNumbered(move, { key: `textures:${prefixes.join()}`, number, groups });
}

/** A body part, head, robe or cloak, for these bodies. `slot` is as in its models' names: `chest` or `cloak_`. */
export function carryPart(
  move: Move,
  slot: string,
  number: number,
  bodies: readonly BodyType[],
  isFixed = false,
): number {
  if (number === 0) return 0;
  const { source, demands } = move.sides;
  const all = bodies.flatMap((body) => partGroups(move, body, slot, number));
  const groups = [...new Map(all.map((group) => [`${group.family} ${group.from}`, group])).values()];
  if (groups.length === 0) return number;

  const tableName = partTableOf(slot);
  const table = source.table(tableName);
  const cells = table && cellsOf(table, number);
  let isCopied = false;
  const settled = carryNumbered(move, {
    key: `part:${slot}:${bodies.map(({ prefix }) => prefix).join()}`,
    number,
    isFixed,
    groups,
    // A robe or cloak must move as the body under it does.
    keeps: (model) =>
      move.sides.target.resources.has(`${model}.mdl`) &&
      bodies.some(({ skeleton }) => sharedChain(move, skeleton).includes(model)),
    accepts(candidate, copies) {
      const part = slot + threeDigits(Number(candidate));
      // Bodies share PLTs, so a number must mean one part for all of them.
      if ((move.numbers.get(part) ?? number) !== number) return false;
      if (copies && Number(candidate) !== number && demands.hasPart(part)) return false;
      if (cells && !suitsRow(move, slot, cells, Number(candidate))) return false;
      move.numbers.set(part, number);
      isCopied = copies;
      return true;
    },
  });

  const edit = isCopied && cells && [...cells.values()].some(hasValue) ? editOf(move, tableName) : undefined;
  if (edit && !isListed(move, slot, settled)) {
    move.validateRow(table!, number);
    move.rows.set(`${tableName}:${number}`, edit.set(settled, cells!));
  }
  return settled;
}

function partTableOf(slot: string): string {
  const sideless = /^(foot|shin|leg|fore|bicep|sho|hand)[lr]$/.exec(slot)?.[1] ?? slot;
  return `parts_${PART_TABLES[sideless] ?? sideless}`;
}

/** Whether the target's table has a part at this number. */
function isListed(move: Move, slot: string, number: number): boolean {
  const edit = editOf(move, partTableOf(slot));
  if (!edit) return false;
  const isRobe = slot === 'robe' && move.sides.demands.hasPart(slot + threeDigits(number));
  return isRobe || edit.isNew(number) || edit.fills(number, 'acbonus');
}

/** A robe's row says what it hides, and a chest's gives the armour its class. The other slots' rows only list them. */
function suitsRow(move: Move, slot: string, cells: Cells, number: number): boolean {
  const edit = editOf(move, partTableOf(slot));
  if (!edit || !isListed(move, slot, number)) return true;
  if (slot === 'chest')
    return !hasValue(cells.get('acbonus')) || isSameCell(cells.get('acbonus'), edit.cell(number, 'acbonus'));
  return [...cells].every(
    ([key, cell]) => !key.startsWith('hide') || (cell === '1') === (edit.cell(number, key) === '1'),
  );
}

/** The names that the game tries for one body, as far as the first that the source has. */
function partGroups(move: Move, body: BodyType, slot: string, number: number): Omit<Group, 'to'>[] {
  const { resources } = move.sides.source;
  const model = body.model(slot + threeDigits(number));
  if (!resources.has(`${model}.mdl`)) return [];
  const tried = (prefixes: readonly string[], found: string | undefined): string[] => {
    const names = [...new Set(prefixes)].map((prefix) => `${prefix}_${slot}`);
    const last = names.findIndex((name) => name + threeDigits(number) === found);
    return last < 0 ? names : names.slice(0, last + 1);
  };
  const models = tried(body.modelPrefixes, model).map((from) => ({ family: 'model', from, isProbe: true }) as const);
  if (slot === 'cloak_') return models;

  const plt = body.plt(model);
  const owners = [model.slice(0, model.indexOf('_')), body.prefixOf(0), `p${body.sex}h0`, 'pmh0'];
  return [
    ...models,
    ...tried(owners, plt && withoutExtension(plt)).map(
      (from) => ({ family: 'texture', from, isDressing: true, isProbe: true }) as const,
    ),
    { family: 'texture', from: `ip${body.sex}_${slot}` },
  ];
}
