import { messageOf } from '../../../bytes/format-error.js';
import { extensionOf, withoutExtension } from '../../../names.js';
import type { SubjectEntry, SubjectList } from '../../game.js';
import { BARE_ITEM, readItem, type Item } from '../creature/look.js';
import { localisedField, type GffStruct } from '../formats/gff.js';
import { toResref } from '../formats/resource-types.js';
import type { TwoDa } from '../formats/two-da.js';
import { Library, type Locale } from '../library.js';
import { parseRowSubject } from '../subjects.js';
import { ITEM_TABLE, itemModelsOf, modelNameOf, wornSlotOf } from './items.js';
import { rowOfScenery, SCENERY_TABLES, sceneryModelOf, type SceneryRow } from './scenery.js';
import { EFFECT_TABLE, effectModelsOf } from './visual-effects.js';

interface RowKind {
  readonly nameColumn: string;
  /** Whether the row is more than padding. */
  isListed(table: TwoDa, row: number): boolean;
  /** Its first model. Undefined where it has none of its own. */
  modelOf(library: Library, table: TwoDa, row: number): string | undefined;
}

function sceneryKind(tableName: SceneryRow['tableName']): RowKind {
  const modelOf = (table: TwoDa, row: number): string | undefined => sceneryModelOf(table, { tableName, row });
  return {
    nameColumn: SCENERY_TABLES[tableName].nameColumn,
    // Rows kept free for mods say so in this column.
    isListed: (table, row) => !/^(user|reserved|deleted)\.mdl$/.test(modelOf(table, row) ?? 'user.mdl'),
    modelOf: (_, table, row) => modelOf(table, row),
  };
}

function effectModelOf(table: TwoDa, row: number): string | undefined {
  const [first] = [...effectModelsOf(table, row, 'Imp'), ...effectModelsOf(table, row, 'Ces')];
  return first && `${toResref(first.name)}.mdl`;
}

function itemModelOf(library: Library, table: TwoDa, item: Item): string | undefined {
  const [first] = wornSlotOf(table, item.baseItem) ? [] : itemModelsOf(library, table, item);
  return first && `${modelNameOf(first)}.mdl`;
}

const ROW_KINDS: Readonly<Record<string, RowKind>> = {
  placeables: sceneryKind('placeables'),
  genericdoors: sceneryKind('genericdoors'),
  doortypes: sceneryKind('doortypes'),
  [ITEM_TABLE]: {
    nameColumn: 'Name',
    isListed: (table, row) => table.text(row, 'ItemClass') !== undefined && !wornSlotOf(table, row),
    modelOf: (library, table, baseItem) => itemModelOf(library, table, { ...BARE_ITEM, baseItem }),
  },
  [EFFECT_TABLE]: {
    nameColumn: '',
    isListed: (table, row) => effectModelOf(table, row) !== undefined,
    modelOf: (_, table, row) => effectModelOf(table, row),
  },
};

function withModel(library: Library, resource: string | undefined): Pick<SubjectEntry, 'resource' | 'problem'> {
  return { resource, problem: !resource || library.resources.has(resource) ? undefined : `${resource} is missing` };
}

function rowsOf(library: Library, tableName: string): string[] {
  const table = library.table(tableName);
  const rows = Array.from({ length: table?.rowCount ?? 0 }, (_, row) => row);
  return rows.filter((row) => ROW_KINDS[tableName]!.isListed(table!, row)).map((row) => `${tableName}:${row}`);
}

function describeRow(library: Library, tableName: string, row: number): Omit<SubjectEntry, 'name'> {
  const table = library.table(tableName);
  const kind = ROW_KINDS[tableName]!;
  if (!table || row >= table.rowCount)
    return { label: `Row ${row}`, detail: '', problem: `${tableName}.2da has no row ${row}` };
  const resource = kind.modelOf(library, table, row);
  const detail = [row, resource && withoutExtension(resource)].filter((part) => part !== undefined).join(' · ');
  return { label: library.rowName(table, row, kind.nameColumn), detail, ...withModel(library, resource) };
}

function describeBlueprint(library: Library, name: string, blueprint: GffStruct): Omit<SubjectEntry, 'name'> {
  const isItem = extensionOf(name) === 'uti';
  const label = library.locale.talk.localise(localisedField(blueprint, isItem ? 'LocalizedName' : 'LocName'));
  const entry = { label: label || withoutExtension(name), detail: name };
  if (isItem) {
    const table = library.table(ITEM_TABLE);
    if (!table) return { ...entry, problem: `${ITEM_TABLE}.2da is missing` };
    return { ...entry, ...withModel(library, itemModelOf(library, table, readItem(blueprint))) };
  }
  const { tableName, row } = rowOfScenery(blueprint, extensionOf(name) === 'utd');
  return { ...entry, problem: describeRow(library, tableName, row).problem };
}

/** The rows of some tables, and then the blueprints of one type. */
function listOf(
  locale: Locale,
  id: string,
  title: string,
  tableNames: readonly string[],
  extension?: string,
): SubjectList {
  return {
    id,
    title,
    whenEmpty: `There is no ${tableNames[0]}.2da here. Open an installation, or look under Models.`,
    names: (resources) => [
      ...tableNames.flatMap((tableName) => rowsOf(new Library(resources, locale), tableName)),
      ...(extension ? resources.list('', extension) : []),
    ],
    describe(resources, name) {
      const library = new Library(resources, locale);
      const place = parseRowSubject(name);
      try {
        return {
          name,
          ...(place
            ? describeRow(library, place.tableName, place.row)
            : describeBlueprint(library, name, library.gff(name)!.root)),
        };
      } catch (error) {
        return { name, label: withoutExtension(name), detail: name, problem: messageOf(error) };
      }
    },
  };
}

const MODEL_LIST: SubjectList = {
  id: 'models',
  title: 'Models',
  whenEmpty: 'There are no models here.',
  names: (resources) => resources.list('', 'mdl'),
  describe: (_, name) => ({ name, label: name, detail: 'model' }),
};

/** As the window groups them. */
export function objectLists(locale: Locale): SubjectList[] {
  return [
    listOf(locale, 'placeables', 'Placeables', ['placeables'], 'utp'),
    listOf(locale, 'doors', 'Doors', ['genericdoors', 'doortypes'], 'utd'),
    listOf(locale, 'items', 'Items', [ITEM_TABLE], 'uti'),
    listOf(locale, 'effects', 'Visual effects', [EFFECT_TABLE]),
    MODEL_LIST,
  ];
}

/** One for each table, whose name goes before the colon. */
export function objectRowLists(locale: Locale): SubjectList[] {
  return Object.keys(ROW_KINDS).map((tableName) => listOf(locale, tableName, tableName, [tableName]));
}
