import type { CodePage } from '../../bytes/code-pages.js';
import { FormatError } from '../../bytes/format-error.js';
import { extensionOf } from '../../names.js';
import type { Rules } from '../game.js';
import { assembleModel } from './assemble-model.js';
import { assembleBlueprint, assembleRow } from './creature/assemble-creature.js';
import { explain } from './explain.js';
import type { Folders } from './install/folders.js';
import type { TalkTables } from './install/talk-tables.js';
import { Library, Locale } from './library.js';
import { assembleBaseItem, assembleItem, ITEM_TABLE } from './objects/items.js';
import { objectLists, objectRowLists } from './objects/lists.js';
import { assembleScenery, assembleSceneryRow, SCENERY_TABLES, type SceneryRow } from './objects/scenery.js';
import { assembleEffect, EFFECT_TABLE } from './objects/visual-effects.js';
import { createReferences } from './references/references.js';
import { createChecks } from './checks/checks.js';
import { createLifting } from './lifting/lifting.js';
import { createConversions } from './conversions/conversions.js';
import { createPortraits } from './portraits.js';
import { appearanceList, blueprintList, characterList, parseRowSubject } from './subjects.js';
import { toJson, view } from './views/view.js';

const ASSEMBLERS = new Map([
  ['mdl', assembleModel],
  ['utc', assembleBlueprint],
  ['bic', assembleBlueprint],
  ['utp', assembleScenery],
  ['utd', assembleScenery],
  ['uti', assembleItem],
]);

const ROW_ASSEMBLERS = new Map<string, typeof assembleRow>([
  ['appearance', assembleRow],
  [ITEM_TABLE, assembleBaseItem],
  [EFFECT_TABLE, assembleEffect],
  ...(Object.keys(SCENERY_TABLES) as SceneryRow['tableName'][]).map((tableName): [string, typeof assembleRow] => [
    tableName,
    (library, subject, row, options) => assembleSceneryRow(library, subject, { tableName, row }, options),
  ]),
]);

export function createRules(folders: Folders, talk: TalkTables, codePage: CodePage | undefined): Rules {
  const locale = new Locale(talk, codePage);
  const appearances = appearanceList(locale);
  return {
    subjectLists: [appearances, blueprintList(locale), characterList(locale, folders), ...objectLists(locale)],
    rowLists: [appearances, ...objectRowLists(locale)],
    portraits: createPortraits(locale),
    references: createReferences(locale),
    checks: createChecks(locale),
    lifting: createLifting(locale),
    conversions: createConversions(locale),
    isSubject: (name) => ASSEMBLERS.has(extensionOf(name)),
    assemble(resources, subject, options) {
      const library = new Library(resources, locale);
      const { tableName = '', row = -1 } = parseRowSubject(subject) ?? {};
      const assembleTableRow = ROW_ASSEMBLERS.get(tableName);
      if (assembleTableRow) return assembleTableRow(library, subject, row, options);
      const assemble = ASSEMBLERS.get(extensionOf(subject));
      if (assemble) return assemble(library, subject, options);
      throw new FormatError(
        subject,
        'it is not a model (.mdl), a blueprint (.utc, .utp, .utd, .uti, .bic) or a row such as appearance:6',
      );
    },
    view: (resources, name, options) => view(new Library(resources, locale), name, options),
    toJson: (resources, name) => toJson(new Library(resources, locale), name),
    explain,
  };
}
