import { FormatError } from '../../bytes/format-error.js';
import { withoutExtension } from '../../names.js';
import type { Scene, SceneNode } from '../../scene/scene.js';
import type { Options } from '../controls.js';
import type { Assembly } from '../game.js';
import type { Fit } from '../looks.js';
import { Figure, loadModel } from './assembly/figure.js';
import { Findings } from '../findings.js';
import { DEFAULT_ENVIRONMENT, type Finish } from './assembly/materials.js';
import { BodyType } from './creature/body-type.js';
import { cloakFinish } from './creature/dress.js';
import { fitsOf } from './creature/fits.js';
import { dyeOptions, numberOption } from './creature/outfit.js';
import { isNamedAsWearable, wearableOf } from './creature/wearable.js';
import { assembleWorn, canBeWorn, isWorn, wornSwitch } from './creature/worn.js';
import { dyeControl } from './dye-controls.js';
import { readMdl } from './formats/mdl/mdl.js';
import type { TwoDa } from './formats/two-da.js';
import type { Library } from './library.js';

const BODY_PART = /^p([mf])([a-z0-9])(\d+)_(?:cloak_(\d+)|[a-z]+\d+)$/;
/** The tables that name models, and the column in each that does. */
const MODEL_COLUMNS = { appearance: 'RACE', wingmodel: 'MODEL', tailmodel: 'MODEL' };

/**
 * A model on its own, textured as it would be where the game uses it, or with `worn=yes` on a body. Three more options
 * serve the pickers' pictures: `cloak` is a row for its texture, `with` adds models, and `turn` is in degrees.
 */
export function assembleModel(library: Library, resource: string, options: Options): Assembly {
  const { resources } = library;
  const model = resources.load(resource, readMdl);
  if (!model) throw new FormatError(resource, 'there is no such resource');
  const name = withoutExtension(resource);
  if (isWorn(options)) {
    const wearable = wearableOf(library, name);
    if (!wearable)
      throw new FormatError(resource, 'it is not named as a part, head, robe, cloak or helmet of this game');
    return assembleWorn(library, resource, wearable, options);
  }

  const findings = new Findings();
  const dyes = dyeOptions(options);
  const cloakRow = /_cloak_\d+$/.test(name) ? numberOption(options, 'cloak') : undefined;
  const cloaks = cloakRow ? library.tableIfSound('cloakmodel') : undefined;
  let environment: { map?: string } | undefined;
  const finish: Finish = {
    texture: pltOf(library, name),
    dyes,
    environment: () => (environment ??= { map: environmentOf(library, name) }).map,
    ...(cloaks && cloakFinish(resources, findings, cloaks, cloakRow!)),
  };
  const figure = new Figure(resources, findings, { resource, model }, finish);
  for (const other of options['with']?.split(',') ?? []) {
    const added = loadModel(resources, findings, other);
    if (added) figure.attach(added, { ...finish, texture: pltOf(library, other), slot: other, role: 'item' });
  }
  const { scene, ...motion } = figure.finish(name);
  const turn = numberOption(options, 'turn');
  // Asked only on demand: the answer needs tables that the model alone does not.
  const wears = (): boolean => canBeWorn(library, wearableOf(library, name));
  const fits = (): Fit[] => {
    const wearable = wearableOf(library, name);
    return wearable ? fitsOf(library, wearable, options) : [];
  };
  const { textures } = figure.materials;
  return {
    title: resource,
    scene: turn ? turned(scene, turn) : scene,
    ...motion,
    controls() {
      const layers = [...new Set(textures.images.flatMap((image) => textures.layersOf(image.resource)))];
      const controls = layers.toSorted((a, b) => a - b).map((layer) => dyeControl(layer, dyes, textures.palettes));
      return [...(wears() ? [wornSwitch('no')] : []), ...(controls.length > 0 ? [{ title: 'Colours', controls }] : [])];
    },
    moreChoices: () => [],
    remedies: () => [],
    opening: (): Options => (wears() ? { worn: 'yes' } : {}),
    fits: isNamedAsWearable(name) ? fits : undefined,
  };
}

/** Turns the root to its left, about the upright axis. */
function turned(scene: Scene, degrees: number): Scene {
  const half = (degrees * Math.PI) / 360;
  const [sin, cos] = [Math.sin(half), Math.cos(half)];
  const nodes = scene.nodes.map((node): SceneNode => {
    if (node.parent >= 0) return node;
    const [x, y, z, w] = node.rotation;
    return { ...node, rotation: [cos * x + sin * z, cos * y + sin * w, cos * z - sin * x, cos * w - sin * y] };
  });
  return { ...scene, nodes };
}

/** The PLT that the creature code would put on it. */
export function pltOf(library: Library, name: string): string | undefined {
  const { resources } = library;
  const [, sex, race, phenotype, cloak] = BODY_PART.exec(name) ?? [];
  if (race && !cloak)
    return new BodyType(resources, sex === 'f' ? 'f' : 'm', race, Number(phenotype), undefined).plt(name);
  const plt = cloak ? `cloak_${cloak}.plt` : `${name}.plt`;
  return resources.has(plt) ? plt : undefined;
}

const rowsByName = new WeakMap<TwoDa, Map<string, number>>();

/** Each table is only ever searched by one column. A survey asks once for every model. */
function firstRowNaming(table: TwoDa, column: string, name: string): number | undefined {
  if (!rowsByName.has(table)) {
    const rows = table.rowsWith(column).toReversed();
    rowsByName.set(table, new Map(rows.map((row) => [table.text(row, column)!.toLowerCase(), row])));
  }
  return rowsByName.get(table)!.get(name);
}

/** Whether alpha is shine or transparency is not in a model, but in the table row that uses it. */
function environmentOf(library: Library, name: string): string | undefined {
  if (BODY_PART.test(name)) return DEFAULT_ENVIRONMENT;
  const itemClass = /^(.+?)(_[bmt])?_\d+$/.exec(name)?.[1];
  const baseItems = itemClass ? library.tableIfSound('baseitems') : undefined;
  const isItem = baseItems && firstRowNaming(baseItems, 'ItemClass', itemClass!) !== undefined;
  if (isItem || itemClass === 'helm') return DEFAULT_ENVIRONMENT;

  for (const [tableName, column] of Object.entries(MODEL_COLUMNS)) {
    const table = library.tableIfSound(tableName);
    const row = table && firstRowNaming(table, column, name);
    if (row !== undefined) return table?.text(row, 'ENVMAP');
  }
  return undefined;
}
