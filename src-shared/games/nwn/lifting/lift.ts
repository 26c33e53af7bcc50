import { extensionOf, someOf } from '../../../names.js';
import type { Lifted, LiftSubject, LiftTarget, MovedRow, Pace } from '../../lifting.js';
import { toResref } from '../formats/resource-types.js';
import type { Library } from '../library.js';
import { Demands } from './demands.js';
import { areEqual, bytesOf } from './families.js';
import { Move, type Sides } from './move.js';
import { SUBJECT_TABLES } from './rows.js';
import { carrySubject, wearersOf } from './subjects.js';

/** The kinds of layer that no HAK can outrank. */
const ABOVE_HAKS = new Set(['development', 'portraits']);

export async function lift(
  source: Library,
  target: Library,
  subjects: readonly LiftSubject[],
  into: LiftTarget,
  pace: Pace,
): Promise<Lifted> {
  const names = subjects.map(({ name }) => name);
  const demands = await Demands.survey(target, pace);
  const wearers = wearersOf(source, names);
  const sides: Sides = { source, target, into, demands, wearers, chains: new Map(), rejected: new Map() };

  for (;;) {
    const move = new Move(sides);
    const carried: string[] = [];
    for (const [done, name] of names.entries()) {
      await pace(`Lifting ${name}`, done, names.length);
      carried.push(carrySubject(move, name));
    }
    if (move.isStale) continue;
    for (const subject of subjects) accountFor(move, subject);
    addTables(move);
    noteNamesakes(move);
    return {
      subjects: carried,
      rows: movedRows(move, names),
      renamed: Array.from(move.renamed, ([to, from]) => ({ from, to })).toSorted((a, b) => compare(a.from, b.from)),
      files: Array.from(move.files, ([name, bytes]) => ({ name, bytes })).toSorted((a, b) => compare(a.name, b.name)),
      notCarried: move.notCarried,
      notes: [...move.notes],
      warnings: move.warnings,
    };
  }
}

function compare(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** Whatever else assembling it read has a name that the game fixes, such as a palette's or a skeleton's. */
function accountFor(move: Move, { name, read, missing }: LiftSubject): void {
  const { source, target } = move.sides;
  for (const each of missing) move.leave(each, `The source lacks it too, and ${name} asks for it`);
  for (const file of read) {
    if (move.covered.has(file) || extensionOf(file) === '2da') continue;
    const [own, theirs] = [bytesOf(source.resources, file), bytesOf(target.resources, file)];
    if (!areEqual(own, theirs)) move.leaveShared(file, theirs !== undefined);
  }
}

function addTables(move: Move): void {
  for (const edit of move.tables.values()) {
    if (!edit?.isChanged) continue;
    const file = `${edit.name}.2da`;
    move.files.set(file, edit.toBytes());
    const { kind, layer } = move.sides.target.resources.copies(file)[0]!;
    if (ABOVE_HAKS.has(kind))
      move.leave(file, `The copy in ${layer} outranks every HAK. The new rows show once it is removed`);
  }
}

/** Rows of the target that showed nothing for want of a model that now arrives. */
function noteNamesakes(move: Move): void {
  for (const [name, column] of Object.entries({ ...SUBJECT_TABLES, wingmodel: 'model', tailmodel: 'model' })) {
    const table = move.sides.target.tableIfSound(name);
    const rows = table?.rowsWith(column).filter((row) => move.files.has(`${toResref(table.text(row, column)!)}.mdl`));
    if (rows?.length)
      move.notes.add(
        `The target lacked the model of ${someOf(rows.map((row) => `${name}:${row}`))}, and now gets it too`,
      );
  }
}

/** A row that the target has already, at the same number, is worth a mention only if it was asked for. */
function movedRows(move: Move, subjects: readonly string[]): MovedRow[] {
  const rows = [...move.rows].flatMap(([key, to]) => {
    const [name = '', from] = key.split(':');
    const isNews = to !== Number(from) || subjects.includes(key) || move.tables.get(name)?.isNew(to);
    return isNews ? [{ table: `${name}.2da`, from: Number(from), to }] : [];
  });
  return rows.toSorted((a, b) => compare(a.table, b.table));
}
