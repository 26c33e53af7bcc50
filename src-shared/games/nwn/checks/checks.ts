import { extensionOf } from '../../../names.js';
import type { CheckedOrder, Checks } from '../../checks.js';
import type { Copy, Decoder } from '../../resources.js';
import { readWalkmesh } from '../formats/mdl/mdl.js';
import { readPlt } from '../formats/plt.js';
import { GFF_EXTENSIONS } from '../formats/resource-types.js';
import { Library, type Locale } from '../library.js';
import { isFault, matters } from './false-alarms.js';
import { checkHiddenRows } from './hidden-rows.js';
import { checkEntry, checkLayer, checkWarning, isBase, isExcused, isOriginalEdition } from './layers.js';
import { findSupermodels } from './model-names.js';
import { checkModel } from './models.js';
import { checkRowReferences, checkTileset } from './named-models.js';
import { checkRobes, ROBE_TABLE } from './robes.js';
import { RULES, type GameFault } from './rules.js';
import { checkRows } from './table-rows.js';
import { findReferenceLine } from './text-lines.js';
import { checkDds, checkMtr, checkTga, checkTxi } from './textures.js';

export function createChecks(locale: Locale): Checks {
  return {
    rules: RULES,
    lackRules: {
      skeleton: 'missing-model',
      part: 'missing-part',
      supermodel: 'missing-supermodel',
      material: 'missing-texture',
      palette: 'missing-texture',
      'environment map': 'missing-texture',
    },
    isBase,
    isExcused,
    isShared: (name) => extensionOf(name) === '2da',
    groundwork: ({ resources, order }) => findSupermodels(resources, order),
    ofEntry: checkEntry,
    ofContent: ({ resources, order }, copy) => checkContent(new Library(resources, locale), order, copy),
    ofLayer: checkLayer,
    ofWarning: checkWarning,
    matters: ({ resources, order }, subject, lack) => matters(new Library(resources, locale), order, subject, lack),
    isFault: ({ resources, order }, subject, diagnostic) =>
      isFault(new Library(resources, locale), order, subject, diagnostic),
    findReferenceLine: ({ resources }, lack) => findReferenceLine(resources, lack),
  };
}

function checkContent(library: Library, order: CheckedOrder, copy: Copy): GameFault[] {
  const { resources, locale } = library;
  const { name } = copy;
  const scan = (check: Decoder<GameFault[]>): GameFault[] => resources.read(name, check)!;
  const onlyRead = (decode: Decoder<unknown>): GameFault[] => {
    resources.read(name, decode);
    return [];
  };
  const extension = extensionOf(name);
  switch (extension) {
    case 'mdl':
      return checkModel(library, order, copy);
    case 'tga':
      return scan((bytes, source) => checkTga(name, bytes, source));
    case 'dds':
      return scan((bytes, source) => checkDds(name, bytes, source, isOriginalEdition(order)));
    case 'txi':
      return scan((bytes, source) => checkTxi(name, bytes, source));
    case 'mtr':
      return scan((bytes, source) => checkMtr(name, bytes, source));
    case 'set':
      return scan((bytes, source) => checkTileset(library, name, bytes, source));
    case 'plt':
      return onlyRead(readPlt);
    case 'pwk':
    case 'dwk':
    case 'wok':
      return onlyRead(readWalkmesh);
    case '2da': {
      const table = resources.load(name, locale.readTwoDa)!;
      return [
        ...checkRows(name, table),
        ...checkHiddenRows(library, order, name, table),
        ...checkRowReferences(library, name, table),
        ...(name === ROBE_TABLE ? checkRobes(library, name, table) : []),
      ];
    }
    default:
      return GFF_EXTENSIONS.has(extension) ? onlyRead(locale.readGff) : [];
  }
}
