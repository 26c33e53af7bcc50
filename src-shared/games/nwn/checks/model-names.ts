import { decodeText, decodeTextFile } from '../../../bytes/code-pages.js';
import { untilNul } from '../../../bytes/byte-reader.js';
import { withoutExtension } from '../../../names.js';
import type { CheckedOrder } from '../../checks.js';
import type { Resources } from '../../resources.js';
import { isNamedAsWearable } from '../creature/wearable.js';
import type { Mdl } from '../formats/mdl/model.js';
import { isCompiled } from '../formats/mdl/mdl.js';
import { toResref } from '../formats/resource-types.js';
import type { Library } from '../library.js';

// Which models the load order puts to which use. Each answer is worked out once, and only if a rule asks.

type Columns = Readonly<Record<string, string>>;

const DOOR_COLUMNS: Columns = { genericdoors: 'ModelName', doortypes: 'Model' };
const SHOWN_COLUMNS: Columns = {
  ...DOOR_COLUMNS,
  appearance: 'RACE',
  wingmodel: 'MODEL',
  tailmodel: 'MODEL',
  placeables: 'ModelName',
};
/** Where a compiled model names its supermodel, from the start of the file. */
const SUPERMODEL_AT = 12 + 0xa8;
const TEXT_HEADER_SIZE = 8192;

type Question = (library: Library, order: CheckedOrder, model: string) => boolean;

function isAmong(find: (library: Library) => string[]): Question {
  const known = new WeakMap<CheckedOrder, ReadonlySet<string>>();
  return (library, order, model) => {
    if (!known.has(order)) known.set(order, new Set(find(library).map((name) => `${toResref(name)}.mdl`)));
    return known.get(order)!.has(model);
  };
}

function cellsOf(library: Library, columns: Columns): string[] {
  return Object.entries(columns).flatMap(([tableName, column]) => {
    const table = library.tableIfSound(tableName);
    return table?.rowsWith(column).map((row) => table.text(row, column)!) ?? [];
  });
}

function readSupermodelName(bytes: Uint8Array): string | undefined {
  if (isCompiled(bytes)) return decodeText(untilNul(bytes.subarray(SUPERMODEL_AT, SUPERMODEL_AT + 64)));
  return /^\s*setsupermodel[ \t]+\S+[ \t]+(\S+)/im.exec(decodeTextFile(bytes.subarray(0, TEXT_HEADER_SIZE)))?.[1];
}

export const isDoor = isAmong((library) => cellsOf(library, DOOR_COLUMNS));

const isShownByTable = isAmong((library) => cellsOf(library, SHOWN_COLUMNS));

const supermodelsByOrder = new WeakMap<CheckedOrder, ReadonlySet<string>>();

/** A step for each model. */
export function* findSupermodels(resources: Resources, order: CheckedOrder): Generator {
  const found = new Set<string>();
  for (const name of resources.list('', 'mdl')) {
    try {
      // Through the order, which keeps no record of it.
      const supermodel = order.readCopy(name, 0, readSupermodelName);
      if (supermodel !== undefined) found.add(`${toResref(supermodel)}.mdl`);
    } catch {
      // Reported when its own turn comes.
    }
    yield;
  }
  supermodelsByOrder.set(order, found);
}

const isSupermodel: Question = ({ resources }, order, model) => {
  if (!supermodelsByOrder.has(order)) Array.from(findSupermodels(resources, order));
  return supermodelsByOrder.get(order)!.has(model);
};

/** The meshes of such a file are the animator's bones. Nothing draws them. */
export function onlyLendsAnimations(library: Library, order: CheckedOrder, name: string, { animations }: Mdl): boolean {
  if (animations.length === 0 || isNamedAsWearable(withoutExtension(name))) return false;
  // The game's animation sets are named a_ba, a_fa and so on, and a HAK may hold one without any of its heirs.
  return !isShownByTable(library, order, name) && (name.startsWith('a_') || isSupermodel(library, order, name));
}
