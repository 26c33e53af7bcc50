import { extensionOf, stemOf, withoutExtension } from '../../../names.js';
import type { Copy, Resources } from '../../resources.js';
import { isModel, resourceName, UNNAMED_FOLDER } from '../paths.js';
import { findTexture } from '../textures.js';
import { type Demand, type Holdings, isBase } from './holdings.js';
import { isTexture, keyOf, mapOf, mayBeStock, pathOf } from './map-paths.js';
import type { GameFault } from './rules.js';

/** Art and sound. Scripts, tables and other data are found in too many ways. */
export const SUSPECTS = /\.(mdx|mdl|blp|dds|tga|wav|mp3|flac|ogg)$/;
/** What the game asks for by itself: a map's pictures, and the places where mappers replace its files wholesale. */
export const SELF_LOADED =
  /^(war3(map|campaign)\w*\.\w+$|(ui|terrainart|environment|splats|sound)\/|replaceabletextures\/(?!commandbuttons|passivebuttons))/;

/** The paths whose use makes the game load this one too. */
export function leadersOf(path: string): string[] {
  // A portrait goes with its unit, and a doodad's variations are numbered.
  const endings = isModel(path) ? [/_portrait$/, /\d$/, /\d\d$/] : [];
  return endings.map((ending) => `${withoutExtension(path).replace(ending, '')}.mdx`);
}

function isAskedFor(demand: Demand, path: string): boolean {
  return demand.ofModels.has(keyOf(path)) || demand.mentions.has(path);
}

/** The import that was meant for a path that a model asks for in vain. */
export function findMisplaced(holdings: Holdings, asked: string, model: string): string | undefined {
  const path = resourceName(asked);
  const namesakes = holdings.namesakes(path, mapOf(model));
  if (namesakes.length === 0) return undefined;
  const demand = holdings.demandOf(mapOf(model));
  const idle = namesakes.find((name) => !isAskedFor(demand, pathOf(name)));
  // One that is in use where it lies may be a mapper's version of the game's texture, which the model is right to want.
  return idle ?? (holdings.hasGame || !mayBeStock(path) ? namesakes[0] : undefined);
}

export function checkUse(holdings: Holdings, resources: Resources, copy: Copy): GameFault[] {
  const { name } = copy;
  const [map, path] = [mapOf(name), pathOf(name)];
  if (!holdings.isImport(copy) || !SUSPECTS.test(path) || SELF_LOADED.test(path) || path.startsWith(UNNAMED_FOLDER))
    return [];
  const demand = holdings.demandOf(map);
  const paths = [...new Set([path, ...leadersOf(path)])];
  if (!demand.isComplete || paths.some((each) => isAskedFor(demand, each))) return [];
  if (isTexture(path) && (isGreyIcon(demand, path) || isMisplaced(holdings, resources, name))) return [];
  if (paths.some((each) => replacesStock(resources, each))) return [];

  const unseen = `${name} (${copy.size.toLocaleString('en')} bytes) is named by no model, script or object data`;
  if (holdings.hasGame || !mayBeStock(path)) return [{ rule: 'unused-import', resource: name, message: unseen }];
  return [{ rule: 'possibly-unused-import', resource: name, message: `${unseen}, but may replace a file of the game` }];
}

/** The game derives this path from the file name of an icon, wherever that lies. */
function isGreyIcon(demand: Demand, path: string): boolean {
  const icon = /^replaceabletextures\/commandbuttonsdisabled\/dis(.+)$/.exec(path)?.[1];
  return icon !== undefined && demand.mentions.hasFile(icon);
}

/** That has a rule of its own, whose advice is not to remove the file. */
function isMisplaced(holdings: Holdings, resources: Resources, name: string): boolean {
  const stem = stemOf(name);
  const asked = holdings.demandOf(mapOf(name)).texturePaths.filter((path) => stemOf(path) === stem);
  return asked.some((path) => !findTexture(resources, path, name));
}

function replacesStock(resources: Resources, path: string): boolean {
  const extensions = isModel(path)
    ? ['mdx', 'mdl']
    : isTexture(path)
      ? ['blp', 'dds', 'tga']
      : [extensionOf(path), 'wav', 'mp3', 'flac'];
  return extensions.some((extension) => resources.copies(`${withoutExtension(path)}.${extension}`).some(isBase));
}
