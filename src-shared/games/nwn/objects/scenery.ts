import { withoutExtension } from '../../../names.js';
import type { Options } from '../../controls.js';
import type { Assembly } from '../../game.js';
import { Figure } from '../assembly/figure.js';
import { Findings } from '../../findings.js';
import { requireModel } from '../assembly/supermodels.js';
import { createEmptyRowError } from '../errors.js';
import { localisedField, numberField, type GffStruct } from '../formats/gff.js';
import { toResref } from '../formats/resource-types.js';
import type { TwoDa } from '../formats/two-da.js';
import type { Library } from '../library.js';
import { choiceOption, inState, requireBlueprint, requireRow, rowFileName, toAssembly, type States } from './common.js';

// Placeables and doors: one model from a table's row, in one of its states.

/** In the order of a blueprint's AnimationState. */
const PLACEABLE_STATES: States = {
  default: ['Default', 'default'],
  open: ['Open', 'open'],
  closed: ['Closed', 'close'],
  destroyed: ['Destroyed', 'dead'],
  on: ['On', 'on'],
  off: ['Off', 'off'],
};
const DOOR_STATES: States = {
  closed: ['Closed', 'closed'],
  open1: ['Opened forwards', 'opened1'],
  open2: ['Opened backwards', 'opened2'],
  destroyed: ['Destroyed', 'dead'],
};

/** A door's own text is only ever "Door", so its label serves better. */
export const SCENERY_TABLES = {
  placeables: { modelColumn: 'ModelName', nameColumn: 'StrRef', states: PLACEABLE_STATES },
  genericdoors: { modelColumn: 'ModelName', nameColumn: 'Name', states: DOOR_STATES },
  doortypes: { modelColumn: 'Model', nameColumn: '', states: DOOR_STATES },
} as const;

export interface SceneryRow {
  readonly tableName: keyof typeof SCENERY_TABLES;
  readonly row: number;
}

export function sceneryModelOf(table: TwoDa, { tableName, row }: SceneryRow): string | undefined {
  const name = table.text(row, SCENERY_TABLES[tableName].modelColumn);
  return name && `${toResref(name)}.mdl`;
}

/** A door belongs to a tileset, or with appearance 0 is a generic one. */
export function rowOfScenery(blueprint: GffStruct, isDoor: boolean): SceneryRow {
  const appearance = numberField(blueprint, 'Appearance') ?? 0;
  if (!isDoor) return { tableName: 'placeables', row: appearance };
  if (appearance > 0) return { tableName: 'doortypes', row: appearance };
  const row = numberField(blueprint, 'GenericType_New') ?? numberField(blueprint, 'GenericType') ?? 0;
  return { tableName: 'genericdoors', row };
}

export function assembleSceneryRow(
  library: Library,
  subject: string,
  place: SceneryRow,
  options: Options,
  ownState?: number,
): Assembly {
  const { tableName, row } = place;
  const { nameColumn, states } = SCENERY_TABLES[tableName];
  const fromRow = library.resources.useRow(tableName, row);
  const table = requireRow(library, tableName, row, subject);
  const resource = sceneryModelOf(table, place);
  if (!resource) throw createEmptyRowError(subject, tableName, row);
  const body = requireModel(fromRow, withoutExtension(resource), subject);

  const finish = { environment: () => table.text(row, 'Reflection') };
  const figure = new Figure(library.resources, new Findings(), body, finish);
  figure.addWalkmesh();
  const title = library.rowName(table, row, nameColumn);
  const built = toAssembly(figure, { title, name: rowFileName(tableName, row, title), groups: () => ({}) });
  // A placeable's front is where a creature's back would be.
  const assembly = { ...built, scene: { ...built.scene, facesAway: tableName === 'placeables' } };
  const values = Object.keys(states);
  return inState(assembly, states, choiceOption(options, 'state', ['', ...values]) ?? values[ownState ?? -1]);
}

export function assembleScenery(library: Library, name: string, options: Options): Assembly {
  const blueprint = requireBlueprint(library, name);
  const place = rowOfScenery(blueprint, name.endsWith('.utd'));
  const assembly = assembleSceneryRow(library, name, place, options, numberField(blueprint, 'AnimationState'));
  return {
    ...assembly,
    title: library.locale.talk.localise(localisedField(blueprint, 'LocName')) || assembly.title,
    scene: { ...assembly.scene, name: withoutExtension(name) },
  };
}
