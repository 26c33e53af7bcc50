import type { CodePage } from '../../../bytes/code-pages.js';
import { FormatError } from '../../../bytes/format-error.js';
import { stemOf } from '../../../names.js';
import type { CheckedOrder } from '../../checks.js';
import { namesIn, type Layer } from '../../layer.js';
import type { Copy, Decoder } from '../../resources.js';
import { rejectUnmarkedText } from '../formats/data-paths.js';
import { readModel } from '../formats/mdx/mdx.js';
import type { Model } from '../formats/mdx/model.js';
import { readUnitTexts } from '../formats/unit-data.js';
import { isModel, resourceName } from '../paths.js';
import { GAME_KINDS } from '../subjects.js';
import { replaceablePath } from '../textures.js';
import { isTexture, keyOf, mapOf, pathOf } from './map-paths.js';
import { Mentions } from './mentions.js';

const MAP_FILES = /^(scripts\/)?war3(map|campaign)\.\w+$/;
const UNIT_DATA = /^war3(map|campaign)(skin)?\.w3u$/;
/** Art and terrain name no files, and lists of a map's files name them all. */
const NAMES_NOTHING =
  /\.(blp|dds|tga|tif|png|jpg|wav|mp3|flac|ogg|ttf|otf|w3e|wpm|shd|doo|mmp|imp|mpq|w3x|w3m)$|\((listfile|attributes|signature)\)$/;
/** The ability that mappers give to a unit that only carries an effect. */
const LOCUST = /\bAloc\b/;

export const isBase = ({ kind }: Pick<Layer, 'kind'>): boolean => GAME_KINDS.has(kind);

export function texturePathsOf({ textures }: Model): string[] {
  const paths = textures.flatMap(({ replaceableId, path }) => (path && !replaceablePath(replaceableId, 0) ? path : []));
  return [...new Set(paths)];
}

function otherPathsOf({ nodes, sounds, faceEffects }: Model): string[] {
  return [...nodes, ...sounds, ...faceEffects].flatMap((each) => ('path' in each && each.path ? each.path : []));
}

const readPaths: Decoder<string[]> = (bytes, source, codePage) => {
  const model = readModel(bytes, source, codePage);
  return [...texturePathsOf(model), ...otherPathsOf(model)].map(resourceName);
};

const asStored: Decoder<{ bytes: Uint8Array; codePage?: CodePage }> = (bytes, source, codePage) => {
  rejectUnmarkedText(bytes, source);
  return { bytes, codePage };
};

/** What the files of one map ask for. */
export interface Demand {
  /** What its models name, as by `keyOf`. */
  readonly ofModels: ReadonlySet<string>;
  readonly texturePaths: readonly string[];
  readonly mentions: Mentions;
  /** The models of its units, as by `keyOf`. */
  readonly unitModels: ReadonlySet<string>;
  /** False when a file could not be read, so that anything may be in use. */
  readonly isComplete: boolean;
}

const byOrder = new WeakMap<CheckedOrder, Holdings>();

/** All that is mounted beside the game. Each part is worked out when a rule first needs it. */
export class Holdings {
  readonly hasGame: boolean;
  private readonly names: readonly string[];
  private readonly maps = new Set<string>();
  private readonly mapLayers = new Set<string>();
  private readonly texturesByStem = new Map<string, string[]>();
  private readonly demands = new Map<string, Demand>();

  private constructor(private readonly order: CheckedOrder) {
    this.hasGame = order.layers.some(isBase);
    const layers = order.layers
      .filter((layer) => !isBase(layer))
      .map((layer) => [layer.label, namesIn(layer)] as const);
    this.names = [...new Set(layers.flatMap(([, names]) => names))];
    for (const [label, names] of layers) {
      for (const map of names.filter((name) => MAP_FILES.test(pathOf(name))).map(mapOf)) {
        this.maps.add(map);
        this.mapLayers.add(`${label}\n${map}`);
      }
    }
    for (const name of this.names.filter(isTexture)) {
      const stem = stemOf(name);
      this.texturesByStem.set(stem, [...(this.texturesByStem.get(stem) ?? []), name]);
    }
  }

  static of(order: CheckedOrder): Holdings {
    if (!byOrder.has(order)) byOrder.set(order, new Holdings(order));
    return byOrder.get(order)!;
  }

  /** Whether it lies in a map. A plain folder has no scripts or object data, so nothing can be said of what it uses. */
  isImport({ name, layer }: Copy): boolean {
    return this.mapLayers.has(`${layer}\n${mapOf(name)}`);
  }

  /** The textures in a map that have the file name of this path. */
  namesakes(path: string, map: string): string[] {
    return (this.texturesByStem.get(stemOf(path)) ?? []).filter((name) => mapOf(name) === map);
  }

  /** A campaign's files serve its maps, so what lies below a map counts towards it. */
  demandOf(map: string): Demand {
    if (!this.demands.has(map)) this.demands.set(map, this.gather(this.names.filter((name) => name.startsWith(map))));
    return this.demands.get(map)!;
  }

  private gather(names: readonly string[]): Demand {
    let isComplete = true;
    const readAll = <Result>(wanted: (name: string) => boolean, decode: Decoder<Result>): Result[] =>
      names.filter(wanted).flatMap((name) => {
        try {
          const result = this.order.readCopy(name, 0, decode);
          return result === undefined ? [] : [result];
        } catch (error) {
          if (!(error instanceof FormatError)) throw error;
          // The file's own turn reports its damage. What a damaged model names is of no use to anything.
          if (decode === asStored) isComplete = false;
          return [];
        }
      });
    const paths = [...new Set(readAll(isModel, readPaths).flat())];
    const data = readAll((name) => this.maps.has(mapOf(name)) && !isModel(name) && !NAMES_NOTHING.test(name), asStored);
    const texts = readAll((name) => UNIT_DATA.test(pathOf(name)), readUnitTexts).flat();
    const dummies = new Set(
      texts.flatMap(({ unit, field, text }) => (field === 'uabi' && LOCUST.test(text) ? unit : [])),
    );
    const units = texts.filter(({ unit, field }) => field === 'umdl' && !dummies.has(unit));
    const unitModels = new Set(units.map(({ text }) => keyOf(`${resourceName(text).replace(/\.md[lx]$/, '')}.mdx`)));
    return {
      ofModels: new Set(paths.map(keyOf)),
      texturePaths: paths.filter((path) => !isModel(path)),
      mentions: new Mentions(
        data.map(({ bytes }) => bytes),
        data[0]?.codePage,
      ),
      unitModels,
      isComplete,
    };
  }
}
