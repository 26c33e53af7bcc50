import { baseName, parentOf } from '../../../names.js';
import { isFolder, type Machine } from '../../disk.js';
import type { Mount, MountRequest, Variants } from '../../game.js';
import { namesIn, type Layer, type LayerHost } from '../../layer.js';
import { OUTSIDE } from '../../resources.js';
import { describeUnmountedDirectories } from '../../unmounted-directories.js';
import { DEFAULT_ENCODING } from '../formats/name-encoding.js';
import { createRules } from '../rules.js';
import { ART_FOLDERS, cascLayers } from './casc-layers.js';
import { cascStorage } from './casc-storage.js';
import { guessUserFolder, installAt } from './find.js';
import { layerAround, texturesAbove } from './loose.js';
import { findMap, listMaps, mapFolders, tilesetOf } from './maps.js';
import { Order } from './order.js';
import { isArchive, isFolderMap, isModuleName } from './recognise.js';

const VARIANT_LABELS: Record<string, string> = { sd: 'Classic (SD)', hd: 'Reforged (HD)', de: 'Definitive (DE)' };

const CASC_NOTE =
  'CASC installations are read by public descriptions of the format, and no real one has been tried. If files are missing or damaged, open a folder of extracted files instead.';

const isGameFile = (name: string): boolean => /\.(mdx|mdl|blp|mpq)$/i.test(name);

export function mount(request: MountRequest, host: LayerHost, machine: Machine): Mount {
  const { disk } = host;
  const { source } = request;
  const encoding = request.codePage ?? DEFAULT_ENCODING;
  const order = new Order(host, encoding);
  const install = isFolder(disk, source) ? installAt(disk, source) : undefined;
  const guessed = install && !request.user ? guessUserFolder(disk, machine) : undefined;
  const user = request.user ?? guessed;

  const isLoose = isFolder(disk, source) ? !install && !isFolderMap(disk, source) : !isArchive(disk, source);
  const isFile = isLoose && !isFolder(disk, source);
  const own = install ? [] : [isFile ? layerAround(disk, source, 'folder', encoding) : order.open(source)];
  const above = isLoose && !isFile ? texturesAbove(disk, source, encoding) : undefined;
  const added = request.added.map((path) => order.open(path, 'added'));

  const folders = [...mapFolders(disk, [user, install && source]), ...(isLoose && !isFile ? [source] : [])];
  const modules = [...order.campaignMaps, ...listMaps(disk, folders)];
  const module = request.module === undefined ? undefined : findMap(disk, modules, request.module, source);
  const campaignMap = module && order.campaignMap(module.path);
  const map = module && !campaignMap && module.path !== source ? [order.open(module.path)] : [];
  const custom = [...(above ? [above] : []), ...own, ...map, ...added];

  const storage = install?.build && cascStorage(host, source, install.build);
  const variants = variantsOf(storage ? [storage, ...custom] : custom, request.variant);
  const variant = variants.chosen;
  const terrain = campaignMap ?? map[0] ?? added.findLast(({ path }) => isModuleName(path));
  const tileset = install && terrain && tilesetOf(terrain);
  const tags = install?.build?.['tags'] ?? '';
  const game = storage
    ? cascLayers(storage, { variant, tileset, tags })
    : install
      ? order.classic(source, tileset)
      : [];
  const layers = [...game, ...custom.flatMap((layer) => order.expand(layer, variant, campaignMap))];

  const mountedPaths = [...folders, ...request.added, ...map.map(({ path }) => path)];
  const unmounted = install ? describeUnmountedDirectories(disk, source, { mountedPaths, isGameFile }) : [];

  const guessedRoot = above ?? own.find(({ path }) => isFile && path !== parentOf(source));
  return {
    title: install?.title ?? baseName(source),
    layers: layers.map((layer) => ({ label: layer.label, open: () => layer })),
    userFolder: user,
    modules,
    module,
    variants,
    layerAround: (file) => layerAround(disk, file, OUTSIDE, encoding),
    sideFiles: [],
    notes: [
      ...(guessed ? [`Guessed the user folder: ${guessed}`] : []),
      ...(guessedRoot ? [`Guessed that paths in models count from ${guessedRoot.path}`] : []),
      ...(storage ? [CASC_NOTE] : []),
    ],
    warnings: [...order.warnings, ...unmounted],
    rules: createRules({ hasGame: install !== undefined, hasImports: custom.length > 0 }),
  };
}

/** Those that some layer has art for, and the one that was asked for. */
function variantsOf(layers: readonly Layer[], asked = 'sd'): Variants {
  const names = layers.flatMap(namesIn);
  const isPresent = (folder = ''): boolean => {
    const inGame = `war3.w3mod/${folder}`;
    return names.some((name) => name.startsWith(folder) || name.startsWith(inGame));
  };
  const chosen = Object.keys(ART_FOLDERS).find((id) => id === asked.toLowerCase());
  const ids = Object.keys(ART_FOLDERS).filter(
    (id) => id === 'sd' || id === chosen || isPresent(ART_FOLDERS[id]!.at(-1)),
  );
  const choices = ids.map((id) => ({ id, label: VARIANT_LABELS[id]! }));
  return { title: 'Graphics', choices, chosen: chosen ?? 'sd' };
}
