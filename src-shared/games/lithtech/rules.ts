import { extensionOf, folderOf, stemOf } from '../../names.js';
import { explainOrder } from '../explain-order.js';
import type { Rules, SubjectList } from '../game.js';
import type { References } from '../references.js';
import { assemble } from './assembly/assemble.js';
import { createChecks } from './checks.js';
import { MATERIAL_EXTENSION, readMaterial, texturesOf } from './formats/material.js';
import { COMPILED_EXTENSIONS, isModel, TEXT_EXTENSIONS } from './formats/read-model.js';
import { resolve, resourceName } from './paths.js';
import { view } from './view.js';

const MODELS: SubjectList = {
  id: 'models',
  title: 'Models',
  whenEmpty: 'This source has no .Model00p, .Model00a or .lta files.',
  names: (resources) =>
    [...COMPILED_EXTENSIONS, ...TEXT_EXTENSIONS].flatMap((extension) => resources.list('', extension)).toSorted(),
  describe: (_, name) => ({
    name,
    label: stemOf(name),
    // Many weapons have one name in two folders, and it is the last folders that tell them apart.
    detail: folderOf(name).split('/').slice(-3, -1).join('/') || name,
  }),
};

/** Directories of textures that are used without a material. */
const DATABASE_DIRECTORIES = /(^|\/)(interface|ui|hud|fonts?|clientfx|fx)\//;

/** A material uses its textures whether or not a model is guessed to use the material. */
const REFERENCES: References = {
  referrers: (resources) => resources.list('', MATERIAL_EXTENSION),
  follow({ referred }, name) {
    const material = extensionOf(name) === MATERIAL_EXTENSION ? referred.load(name, readMaterial) : undefined;
    for (const { path } of material?.shaders.flatMap(texturesOf) ?? []) {
      const wanted = referred.askedBy(name).wantedAs('texture');
      const texture = resolve(wanted, path, name);
      if (texture) wanted.use(texture);
      else wanted.miss(resourceName(path));
    }
  },
  tellsAll: () => false,
  isLookedInto: (role) => role !== 'texture',
  // A model borrows its child's animations, not its looks.
  passesOn: (outer, inner) => outer !== 'child model' || inner === 'child model',
  tableOf: () => undefined,
  suspects(resources) {
    const hasMaterials = resources.list('', MATERIAL_EXTENSION).length > 0;
    return (name) => hasMaterials && extensionOf(name) === 'dds' && !DATABASE_DIRECTORIES.test(name);
  },
  unsuspected:
    "Only textures of materials are listed: models, materials and the textures of the interface and of effects are named in the game's database, which is not read.",
};

/** `config` is the name of the file that gave the order, if one did. */
export function createRules(config: string | undefined): Rules {
  return {
    subjectLists: [MODELS],
    rowLists: [],
    isSubject: isModel,
    assemble,
    view,
    toJson: (resources, name) =>
      extensionOf(name) === MATERIAL_EXTENSION ? resources.load(name, readMaterial) : undefined,
    explain: (resources, name) => ({
      rule: explainOrder(resources.copies(name), ({ kind, storage }) => {
        if (kind === 'added') return 'what is added last lies on top';
        if (config) return `it is listed later in ${config}`;
        return storage === 'folder'
          ? 'loose files lie over archives'
          : 'its name comes later, and no archcfg file gives an order';
      }),
      rivals: [],
    }),
    references: REFERENCES,
    checks: createChecks(config !== undefined),
  };
}
