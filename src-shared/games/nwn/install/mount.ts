import { FormatError } from '../../../bytes/format-error.js';
import { baseName, extensionOf, parentOf } from '../../../names.js';
import { isFolder, type Disk, type Machine } from '../../disk.js';
import type { Mount, MountRequest, SourceKind } from '../../game.js';
import { folderLayer, type Layer, type LayerHost } from '../../layer.js';
import { typeOfExtension } from '../formats/resource-types.js';
import { createRules } from '../rules.js';
import { createContentLayer, createFlatLayer } from './content-layer.js';
import { ERF_EXTENSIONS, erfLayer } from './erf-layer.js';
import { EDITION_TITLES, editionOf, guessUserFolder } from './find.js';
import { Folders } from './folders.js';
import { keyLayer } from './key-layer.js';
import { findModule, findModuleInfo, isModuleInfo, listModules, MODULE_EXTENSIONS, openModule } from './modules.js';
import { findStore, NwSync } from './nwsync/nwsync.js';
import { opened, Order } from './order.js';
import { TalkTables } from './talk-tables.js';

export function recognise(disk: Disk, path: string): SourceKind | undefined {
  const isResource = (name: string): boolean => typeOfExtension(extensionOf(name)) !== undefined;
  if (isFolder(disk, path)) {
    if (editionOf(disk, path)) return 'installation';
    if (findModuleInfo(disk, path)) return 'module';
    if (findStore(disk, path)) return 'archive';
    return disk.list(path).some(({ name }) => isResource(name)) ? 'folder' : undefined;
  }
  const extension = extensionOf(path);
  if (MODULE_EXTENSIONS.has(extension) || (extension === 'json' && isModuleInfo(path))) return 'module';
  if (ERF_EXTENSIONS.has(extension) || extension === 'key' || extension === 'bif') return 'archive';
  if (findStore(disk, path)) return 'archive';
  return isResource(path) ? 'file' : undefined;
}

/** Types of resource that any game's folder may hold. */
const COMMON_TYPES = /^(bmp|tga|dds|png|jpg|gif|wav|txt|ini|lua|ttf|css|sql|dat|bak|bik|mpg)$/;

export function owns(_disk: Disk, file: string): boolean {
  const extension = extensionOf(file);
  return typeOfExtension(extension) !== undefined && !COMMON_TYPES.test(extension);
}

export function mount(request: MountRequest, layerHost: LayerHost, machine: Machine): Mount {
  const { disk } = layerHost;
  const { source } = request;
  const kind = recognise(disk, source);
  const edition = kind === 'installation' ? editionOf(disk, source) : undefined;
  const guessed = edition === 'enhanced' && !request.user ? guessUserFolder(disk, machine) : undefined;
  const user = request.user ?? guessed ?? (edition === 'original' ? source : undefined);
  // Version 1.69 writes its INI files in the system's code page, for which the game's stands in.
  const iniEncoding = edition === 'original' ? (request.codePage ?? 1252) : 'utf-8';
  const folders = new Folders(disk, edition && source, user, iniEncoding);
  const codePage = request.codePage ?? folders.codePage;
  const host = { ...layerHost, codePage };

  const modules = listModules(folders);
  const wanted =
    request.module ?? (kind === 'module' || baseName(source).toLowerCase() === 'module.ifo' ? source : undefined);
  const chosen = wanted === undefined ? undefined : findModule(folders, modules, wanted);
  const module = chosen && openModule(host, chosen.path);

  const sync = new NwSync(folders, request);
  const order = new Order(host, folders, edition);
  const isModule = source === chosen?.path || source === module?.layer.path;
  const base = edition ? order.base() : isModule ? [] : [opened(sync.layerAt(source) ?? openPath(host, source))];
  const custom = order.custom(module, sync.downloaded());
  const added = request.added.map((path) =>
    opened(sync.layerAt(path) ?? { ...openPath(host, path, true), kind: 'added' }),
  );
  const layers = [...base, ...custom, ...added];
  const talk = new TalkTables(folders, module?.talkTable, codePage, module?.surroundings, sync.layers);

  const userNote = guessed
    ? `Guessed the user folder: ${guessed}`
    : 'Found no user folder, so HAKs and override are not mounted';
  return {
    title: edition ? EDITION_TITLES[edition] : baseName(source),
    layers,
    userFolder: user,
    modules,
    module: chosen,
    servers: sync.servers,
    server: sync.chosen,
    sideFiles: talk.files,
    notes: [...(edition === 'enhanced' && !request.user ? [userNote] : []), ...order.notes, ...sync.notes],
    warnings: [...folders.warnings, ...(module?.warnings ?? []), ...order.warnings, ...sync.warnings, ...talk.warnings],
    rules: createRules(folders, talk, codePage),
  };
}

/** What the user named directly. A failure here is theirs to hear at once, so it is not put off in a plan. */
function openPath(host: LayerHost, path: string, isAlone = false): Layer {
  const { disk } = host;
  if (isFolder(disk, path)) return createContentLayer(host, path, 'folder');
  const extension = extensionOf(path);
  if (ERF_EXTENSIONS.has(extension)) return erfLayer(host, path, extension === 'hak' ? 'hak' : 'archive');
  if (extension === 'bif')
    throw new FormatError(baseName(path), 'a BIF holds no names. Open the KEY file that lists it');
  const folder = parentOf(path);
  if (extension === 'key')
    return keyLayer(host, path, baseName(folder).toLowerCase() === 'data' ? parentOf(folder) : folder);
  const name = baseName(path);
  if (isAlone) return { ...folderLayer(disk, folder, 'folder', name, [name]), path };
  return createFlatLayer(host, folder, { kind: 'folder', reason: 'beside-file' });
}
