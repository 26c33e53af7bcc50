import type { Origin } from '../../../diagnostics/diagnostic.js';
import { withoutExtension } from '../../../names.js';
import { bodiesOf } from '../creature/wearable.js';
import { unlessNull } from '../formats/mdl/model.js';
import { toResref } from '../formats/resource-types.js';
import { readTileset } from '../formats/tileset.js';
import type { TwoDa } from '../formats/two-da.js';
import type { Library } from '../library.js';
import { findMissingRowReferences } from '../references/row-references.js';
import type { GameFault } from './rules.js';

// What tables and tilesets name without being subjects, so that no assembly would miss it.

export function checkRowReferences(library: Library, culprit: string, table: TwoDa): GameFault[] {
  return findMissingRowReferences(library, culprit, table).map(({ row, role, name }) => {
    const resource = role === 'model' ? `${name}.mdl` : name;
    const message = `The ${role} ${resource} is missing. Row ${row} of ${culprit} names it`;
    // Spelt as the record of requests spells a row.
    const cases = [`${withoutExtension(culprit)}:${row}`];
    return { rule: `missing-${role}`, resource, culprit, cases, location: { row }, message };
  });
}

/** Whether any race or sex has a part, given the end of its name, such as `chest012`. */
export function isOnAnyBody(library: Library, part: string): boolean {
  return bodiesOf(library, [0]).some(({ type }) => library.resources.has(`${toResref(type.model(part))}.mdl`));
}

export function checkTileset(
  { resources }: Library,
  culprit: string,
  bytes: Uint8Array,
  source: Origin = culprit,
): GameFault[] {
  const { values, lines } = readTileset(bytes, source);
  return [...values].flatMap(([key, name]): GameFault[] => {
    if (!/^tile\d+\.model$/.test(key) || !unlessNull(name)) return [];
    const resource = `${toResref(name)}.mdl`;
    if (resources.has(resource)) return [];
    const line = lines.get(key)!;
    const message = `The model ${resource} is missing. ${culprit} names it on line ${line}`;
    return [{ rule: 'missing-model', resource, culprit, location: { line }, message }];
  });
}
