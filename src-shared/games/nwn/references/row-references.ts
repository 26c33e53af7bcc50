import { withoutExtension } from '../../../names.js';
import type { Resources } from '../../resources.js';
import { findIncompleteRobes, ROBE_TABLE } from '../checks/robes.js';
import { isKeptFree } from '../checks/table-rows.js';
import { threeDigits } from '../creature/slots.js';
import { bodiesOf } from '../creature/wearable.js';
import { toResref } from '../formats/resource-types.js';
import type { TwoDa } from '../formats/two-da.js';
import type { Library } from '../library.js';
import { rankTextures } from '../texture-choice.js';
import { needEnvironment, needFile, needTexture } from './naming.js';

// What the rows of tables that are no subjects name in vain. `check` and `used-by` share it, so that they agree.

export interface MissingRowReference {
  readonly row: number;
  readonly role: 'model' | 'texture';
  /** Without extension. */
  readonly name: string;
}

const FINDERS = new Map([
  ['cloakmodel.2da', findInCloaks],
  ['wingmodel.2da', findInAppendages],
  ['tailmodel.2da', findInAppendages],
]);

export function findMissingRowReferences(library: Library, resource: string, table: TwoDa): MissingRowReference[] {
  return FINDERS.get(resource)?.(library, table) ?? [];
}

/** Records each missing name of a table under the row that names it. */
export function recordMissingRowReferences(library: Library, resource: string): void {
  if (!FINDERS.has(resource) && resource !== ROBE_TABLE) return;
  const tableName = withoutExtension(resource);
  const table = library.table(tableName);
  if (!table) return;
  const getRowView = (row: number): Resources => library.resources.askedBy(`${tableName}:${row}`);
  if (resource === ROBE_TABLE) {
    for (const { row, part, prefixes } of findIncompleteRobes(library, table)) {
      for (const prefix of prefixes) needFile(getRowView(row), 'part', `${prefix}_${part}`, 'mdl');
    }
    return;
  }
  for (const { row, role, name } of findMissingRowReferences(library, resource, table)) {
    if (role === 'model') needFile(getRowView(row), role, name, 'mdl');
    else needTexture(getRowView(row), role, name);
  }
  for (const row of getUsedRows(table)) needEnvironment(getRowView(row), table.text(row, 'ENVMAP'));
}

/** Row 0 means none. */
function getUsedRows(table: TwoDa): number[] {
  return table
    .rowsWith('MODEL')
    .filter((row) => row > 0 && !isKeptFree(table.text(row, 'LABEL')) && !isKeptFree(table.text(row, 'MODEL')));
}

function findInAppendages({ resources }: Library, table: TwoDa): MissingRowReference[] {
  return getUsedRows(table)
    .map((row): MissingRowReference => ({ row, role: 'model', name: toResref(table.text(row, 'MODEL')!) }))
    .filter(({ name }) => !resources.has(`${name}.mdl`));
}

function findInCloaks(library: Library, table: TwoDa): MissingRowReference[] {
  const { resources } = library;
  const prefixes = ['pmh0', ...bodiesOf(library, [0]).map(({ type }) => type.prefix)];
  const references: MissingRowReference[] = [];
  for (const row of getUsedRows(table)) {
    const number = table.number(row, 'MODEL') ?? 0;
    // The way to make a cloak that does not show.
    if (number === 0) continue;
    const part = `cloak_${threeDigits(number)}`;
    const texture = `cloak_${threeDigits(table.number(row, 'TEXTURE') ?? number)}`;
    const hasModel = prefixes.some((prefix) => resources.has(`${prefix}_${part}.mdl`));
    if (!hasModel) references.push({ row, role: 'model', name: `pmh0_${part}` });
    if (rankTextures(resources, texture).length === 0) references.push({ row, role: 'texture', name: texture });
  }
  return references;
}
