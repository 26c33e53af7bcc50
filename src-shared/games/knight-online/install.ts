import { baseName, extensionOf, parentOf, pathBelow } from '../../names.js';
import { findPath, isFolder, type Disk, type Machine } from '../disk.js';
import type { Installation, Mount, MountRequest, SourceKind } from '../game.js';
import { folderLayer, type Layer, type LayerHost, type LayerPlan } from '../layer.js';
import { OUTSIDE } from '../resources.js';
import { findSteamGame } from '../steam.js';
import { filesBelow, hasFileBelow, MAX_DIRECTORY_COUNT, MAX_SEARCHED_DIRECTORY_COUNT, treeLayer } from '../tree.js';
import { withSkipsAroundFile } from '../unmounted-directories.js';
import { createRules } from './rules.js';

const TITLE = 'Knight Online';
const CLIENT_FOLDERS = ['chr', 'item', 'data', 'object', 'zones', 'misc', 'chrselect', 'intro', 'fx', 'ui'];
/** The deepest files are like `fx/object/name/name.n3shape`. */
const MOST_STEPS_UP = 4;

export function owns(_disk: Disk, file: string): boolean {
  return /^(n3[a-z]+|dxt|tbl|opd)$/.test(extensionOf(file));
}

/** Two of the game's folders with its files in them, since a server may ship any part of a client under any name. */
function isClient(disk: Disk, path: string): boolean {
  const folders = disk
    .list(path)
    .filter((entry) => entry.isFolder && CLIENT_FOLDERS.includes(entry.name.toLowerCase()));
  const holdsOwn = ({ name }: { name: string }): boolean =>
    disk.list(disk.resolve(path, name)).some((entry) => owns(disk, entry.name));
  return folders.length > 1 && folders.filter(holdsOwn).length > 1;
}

export function recognise(disk: Disk, path: string): SourceKind | undefined {
  if (!isFolder(disk, path)) return owns(disk, path) ? 'file' : undefined;
  if (isClient(disk.unwatched(), path)) return 'installation';
  return hasFileBelow(disk.unwatched(), path, (file) => owns(disk, file)) ? 'folder' : undefined;
}

export function findInstallations(disk: Disk, machine: Machine): Installation[] {
  const drive = `${machine.environment['SystemDrive'] ?? 'C:'}\\`;
  const own = machine.platform === 'windows' ? findPath(disk, drive, 'NTTGame/KnightOnlineEn') : undefined;
  return [
    ...findSteamGame(disk, machine, TITLE).map((path) => ({ title: TITLE, path, store: 'Steam' })),
    ...(own ? [{ title: TITLE, path: own, store: 'Installer' }] : []),
  ].filter(({ path }) => isClient(disk, path));
}

/** The client that a folder is, or is in one of the game's folders of. */
function clientAround(disk: Disk, start: string): string | undefined {
  if (isClient(disk, start)) return start;
  for (let folder = start, steps = 0; folder && steps < MOST_STEPS_UP; folder = parentOf(folder), steps++) {
    const isOfGame = CLIENT_FOLDERS.includes(baseName(folder).toLowerCase());
    if (isOfGame && isClient(disk, parentOf(folder))) return parentOf(folder);
  }
  return undefined;
}

/** The client that a file is in, or else its own folder, with the file as the first entry. */
function layerAround(disk: Disk, file: string, kind: string): Layer {
  const client = clientAround(disk.unwatched(), parentOf(file));
  const root = client ?? parentOf(file);
  const own = pathBelow(root, file);
  const { files, skippedDirectories } = filesBelow(
    disk,
    root,
    client ? MAX_DIRECTORY_COUNT : MAX_SEARCHED_DIRECTORY_COUNT,
  );
  const layer = folderLayer(disk, root, kind, undefined, [...new Set([own, ...files])]);
  return withSkipsAroundFile(layer, skippedDirectories);
}

export function mount({ source, added, module }: MountRequest, { disk }: LayerHost): Mount {
  if (module !== undefined) throw new Error(`${module}: ${TITLE} has no modules. To lay a folder over it, add it`);
  const client = clientAround(disk.unwatched(), isFolder(disk, source) ? source : parentOf(source));
  const plan = (path: string, kind: string): LayerPlan => ({
    label: baseName(path),
    open: () => (isFolder(disk, path) ? treeLayer(disk, path, kind) : layerAround(disk, path, kind)),
  });
  return {
    title: client === source ? TITLE : baseName(source),
    layers: [plan(client ?? source, client ? 'client' : 'folder'), ...added.map((path) => plan(path, 'added'))],
    modules: [],
    layerAround: (file) => layerAround(disk, file, OUTSIDE),
    sideFiles: [],
    notes: client && client !== source ? [`Guessed that paths count from the client in ${client}`] : [],
    warnings: [],
    rules: createRules(client !== undefined),
  };
}
