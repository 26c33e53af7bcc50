import { createWarning } from '../../../diagnostics/diagnostic.js';
import { baseName, parentOf, pathBelow } from '../../../names.js';
import { findPath, isFolder, type Machine } from '../../disk.js';
import type { Mount, MountRequest, Variants } from '../../game.js';
import type { LayerHost } from '../../layer.js';
import { OUTSIDE } from '../../resources.js';
import { describeUnmountedDirectories } from '../../unmounted-directories.js';
import { createRules } from '../rules.js';
import { titleOf, type Title } from '../titles.js';
import { findInstalls } from './find.js';
import { layerAround, stackPath } from './folders.js';
import { installAround, installAt, type Install } from './identify.js';
import { managedAt, stackManaged } from './mod-organizer.js';
import { configAt, stackOpenMw } from './openmw.js';
import { stackGame } from './order.js';
import { owns } from './recognise.js';
import { givenUserFolders, guessUserFolders, type UserFolders } from './settings.js';
import { isArchiveName, Kind, Stack } from './stack.js';

interface Opened {
  readonly name: string;
  readonly title?: Title;
  readonly hasGame: boolean;
  readonly userFolder?: string;
  readonly variants?: Variants;
  /** The folder that paths count from, where that is above the source. */
  readonly root?: string;
  readonly isOpenMw?: boolean;
}

const NO_RECORDS = 'Plugin records are not read, so a model is shown with the textures that its own file names';

export function mount(request: MountRequest, host: LayerHost, machine: Machine): Mount {
  const { source, added, module, codePage } = request;
  if (module !== undefined) throw new Error(`${module}: these games have no modules. To lay a mod over them, add it`);
  const { disk } = host;
  const stack = new Stack(host, codePage);
  const { name, title, hasGame, userFolder, variants, root, isOpenMw } = stackSource(stack, request, machine);
  for (const path of added) stackPath(stack, path, true);
  if (root) stack.notes.push(`Guessed that paths count from ${root}`);
  if (title) stack.notes.push(NO_RECORDS);
  const folder = root && pathBelow(root, isFolder(disk, source) ? source : parentOf(source)).toLowerCase();
  return {
    title: name,
    layers: stack.plans,
    userFolder,
    modules: [],
    variants,
    layerAround: (file) => layerAround(disk, file, OUTSIDE),
    sideFiles: [],
    notes: stack.notes,
    warnings: stack.warnings,
    rules: createRules({ title, hasGame, isOpenMw, folder }),
  };
}

function stackSource(stack: Stack, request: MountRequest, machine: Machine): Opened {
  const { disk } = stack;
  const { source, user } = request;
  const around = disk.unwatched();
  const given = user === undefined ? undefined : givenUserFolders(disk, machine, user);
  const install = installAt(around, source);
  if (install) {
    const folders = given ?? guessUserFolders(disk, machine, install);
    if (!given && folders.ini) stack.notes.push(`Guessed that the user folder is ${folders.ini}`);
    const layout = { mountedPaths: [install.data, ...request.added], isGameFile: (name: string) => owns(disk, name) };
    if (source !== install.data) stack.warnings.push(...describeUnmountedDirectories(disk, source, layout));
    return stackInstall(stack, install, folders);
  }
  const managed = managedAt(around, source);
  if (managed)
    return stackManaged(stack, managed, request, machine, (title) => findInstalls(around, machine, [title])[0]);
  const config = configAt(around, source);
  if (config) {
    return {
      name: 'OpenMW',
      title: titleOf('morrowind'),
      hasGame: stackOpenMw(stack, config, machine),
      isOpenMw: true,
    };
  }

  const name = baseName(source);
  const outer = installAround(around, source);
  if (isArchiveName(source) && !isFolder(disk, source)) {
    stackPath(stack, source, false);
    // What the user named must open.
    stack.plans[0]!.open();
    return { name, title: outer?.title, hasGame: false };
  }
  if (outer) return { ...stackInstall(stack, outer, given ?? {}), name, root: outer.data };
  const root = stackPath(stack, source, false);
  // No other game calls its folder so.
  const isMorrowinds = /^data files$/i.test(baseName(root ?? source)) || findPath(around, source, 'Data Files');
  return { name, title: isMorrowinds ? titleOf('morrowind') : undefined, hasGame: false, root };
}

function stackInstall(stack: Stack, { title, root, data }: Install, user: UserFolders): Opened {
  const { disk } = stack;
  const [master] = title.masters;
  if (!findPath(disk, data, master) && !disk.list(data).some(({ name }) => title.baseArchives.test(name))) {
    const message = `it has neither ${master} nor an archive of ${title.name}. Install the game, or choose the folder that has it`;
    stack.warnings.push(
      createWarning('missing-path', message, { resource: data, data: { path: data, isGameMissing: true } }),
    );
  }
  const lists = [user.plugins, user.ini, root].map((folder) => findPath(disk, folder, 'plugins.txt'));
  const pluginList = title.pluginOrder === 'none' ? undefined : lists.find(Boolean);
  if (pluginList && parentOf(pluginList) !== user.ini)
    stack.notes.push(`Guessed that the active plugins are those in ${pluginList}`);
  stackGame(stack, {
    title,
    root,
    pluginList,
    folders: [{ path: data, kind: Kind.loose }],
    iniFolders: [root, user.ini],
  });
  return { name: title.name, title, hasGame: true, userFolder: user.ini };
}
