import { FormatError } from '../../../bytes/format-error.js';
import { ResourceOrigin, type Diagnostic } from '../../../diagnostics/diagnostic.js';
import { baseName, extensionOf, parentOf, stemOf, withoutExtension } from '../../../names.js';
import { findPath, isFolder, type Disk } from '../../disk.js';
import type { NamedPath } from '../../game.js';
import type { Layer, LayerHost } from '../../layer.js';
import { toRecoveredWarning } from '../../source-diagnostics.js';
import { listField, readGff, textField } from '../formats/gff.js';
import { erfLayer, readFromLayer } from './erf-layer.js';
import type { Folders } from './folders.js';
import { createUnpackedModuleLayer, toResourceBytes } from './unpacked.js';
import { suggestOrList } from '../../../suggest.js';

const MODULE_INFO = 'module.ifo';
export const MODULE_EXTENSIONS: ReadonlySet<string> = new Set(['mod', 'nwm']);

/** Where an unpacked module may keep its module.ifo. */
const INFO_PATHS = [MODULE_INFO, `${MODULE_INFO}.json`, `ifo/${MODULE_INFO}`, `ifo/${MODULE_INFO}.json`];

export interface Module {
  readonly layer: Layer;
  /** Without extension; the first wins. */
  readonly haks: readonly string[];
  readonly talkTable?: string;
  /** The folders around it in which a repository may keep its HAKs and talk table, the nearest first. */
  readonly surroundings: readonly string[];
  /** Whether it is a repository's source, which the game could not load as it is. */
  readonly isSource: boolean;
  readonly warnings: readonly Diagnostic[];
}

export function isModuleInfo(path: string): boolean {
  return /\.ifo(\.json)?$/i.test(path);
}

export function findModuleInfo(disk: Disk, folder: string): string | undefined {
  return INFO_PATHS.map((path) => findPath(disk, folder, path)).find(Boolean);
}

function folderOfInfo(file: string): string {
  const folder = parentOf(file);
  return baseName(folder).toLowerCase() === 'ifo' ? parentOf(folder) : folder;
}

export function listModules(folders: Folders): NamedPath[] {
  const { disk } = folders;
  const places = [
    folders.aliased('modules'),
    ...folders.inWorkshop('modules'),
    ...['data/mod', 'data/nwm', 'nwm'].map((path) => folders.inRoot(path)),
  ];
  return places.flatMap((folder) => {
    if (!folder) return [];
    // Files first: where a module is also unpacked beside itself, its name means the file, as in the game.
    const entries = disk.list(folder).toSorted((a, b) => Number(a.isFolder) - Number(b.isFolder));
    return entries.flatMap(({ name, isFolder: unpacked }) => {
      const path = disk.resolve(folder, name);
      if (unpacked) return findModuleInfo(disk, path) ? [{ name, path }] : [];
      return MODULE_EXTENSIONS.has(extensionOf(name)) ? [{ name: withoutExtension(name), path }] : [];
    });
  });
}

/** Takes a module's name, with or without its extension, or a path. */
export function findModule(folders: Folders, modules: readonly NamedPath[], wanted: string): NamedPath {
  const { disk } = folders;
  const lower = wanted.toLowerCase();
  const listed = modules.find(
    ({ name, path }) => name.toLowerCase() === lower || baseName(path).toLowerCase() === lower,
  );
  if (listed) return listed;
  const path = disk.resolve('.', wanted);
  if (isFolder(disk, path)) return { name: baseName(path), path };
  if (disk.stat(path)) return { name: isModuleInfo(path) ? baseName(folderOfInfo(path)) : stemOf(path), path };

  const known = modules.map(({ name }) => name);
  const hint = folders.user ? `There are none in ${folders.user}` : 'No user folder is set';
  throw new FormatError(
    wanted,
    `there is no such module${known.length > 0 ? suggestOrList(wanted, known) : `. ${hint}`}`,
  );
}

export function openModule(host: LayerHost, path: string): Module {
  const { disk } = host;
  const folder = isFolder(disk, path) ? path : isModuleInfo(path) ? folderOfInfo(path) : undefined;
  if (folder === undefined) {
    const layer = erfLayer(host, path, 'module');
    const info = tryReadModuleInfo(layer.label, () => readFromLayer(layer, MODULE_INFO));
    return { ...info, layer, isSource: false, surroundings: [parentOf(path)] };
  }
  const label = baseName(folder);
  const infoFile = folder === path ? findModuleInfo(disk, path) : path;
  const readBytes = (): Uint8Array | undefined =>
    infoFile === undefined ? undefined : toResourceBytes(disk.read(infoFile), infoFile, label, host.codePage);
  // Its HAK list is all that naming the file can be for, so a failure to read that is thrown.
  const info = infoFile === path ? readModuleInfo(label, readBytes()) : tryReadModuleInfo(label, readBytes);
  return {
    ...info,
    layer: createUnpackedModuleLayer(host, folder, infoFile ? [MODULE_INFO, infoFile] : undefined, info.haks),
    isSource: folder !== path || extensionOf(infoFile ?? '') === 'json',
    surroundings: [folder, parentOf(folder)],
  };
}

type ModuleInfo = Pick<Module, 'haks' | 'talkTable' | 'warnings'>;

function readModuleInfo(label: string, bytes: Uint8Array | undefined): ModuleInfo {
  if (!bytes) throw new FormatError(label, `it has no ${MODULE_INFO}`);
  const { root } = readGff(bytes, new ResourceOrigin(MODULE_INFO, label));
  // Early modules have one HAK, named at the top level.
  const haks = (listField(root, 'Mod_HakList') ?? [root]).flatMap((entry) => textField(entry, 'Mod_Hak')?.trim() || []);
  return { haks, talkTable: textField(root, 'Mod_CustomTlk')?.trim() || undefined, warnings: [] };
}

function tryReadModuleInfo(label: string, readBytes: () => Uint8Array | undefined): ModuleInfo {
  try {
    return readModuleInfo(label, readBytes());
  } catch (error) {
    const warning = toRecoveredWarning(error, 'Its HAK list is unknown, so no HAKs are mounted');
    return { haks: [], warnings: [{ ...warning, code: 'unreadable-module-info', layer: label }] };
  }
}
