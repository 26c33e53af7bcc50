import type { CodePage } from '../../../bytes/code-pages.js';
import { getCodePageAdvice } from '../../../bytes/text-file.js';
import { createWarning, type Diagnostic } from '../../../diagnostics/diagnostic.js';
import { baseName, extensionOf, parentOf, pathBelow, someOf, stemOf } from '../../../names.js';
import { layerInFolder } from '../../derived-layers.js';
import { findPath, isFolder, rangedFile, type Disk } from '../../disk.js';
import type { Mount, MountRequest } from '../../game.js';
import { folderLayer, type Layer, type LayerHost, type LayerPlan } from '../../layer.js';
import { OUTSIDE } from '../../resources.js';
import { filesBelow, MAX_DIRECTORY_COUNT, MAX_SEARCHED_DIRECTORY_COUNT, treeLayer } from '../../tree.js';
import { describeUnmountedDirectories, withSkipsAroundFile } from '../../unmounted-directories.js';
import { UNTESTED_ARCHIVE_NOTE } from '../caveats.js';
import { isModel } from '../formats/read-model.js';
import { isArt } from '../paths.js';
import { createRules } from '../rules.js';
import { archiveLayer, FOREIGN, isForeign } from './archive-layer.js';
import { CONFIG_EXTENSION, configIn, readConfig, titleOf, type ConfigEntry } from './config.js';
import { isContainer } from './recognise.js';

const MOST_STEPS_UP = 8;
const ART_FOLDERS = ['materials', 'textures'];

/** An archive, a folder or a loose file, and its place in the order. */
interface Part {
  readonly path: string;
  readonly kind: string;
  readonly isArchive: boolean;
  /** The folder that its names are given, with its slash. */
  readonly under?: string;
}

interface Order {
  readonly parts: Part[];
  readonly notes: string[];
  readonly warnings: Diagnostic[];
}

export function mount({ source, added, module, codePage = 1252 }: MountRequest, host: LayerHost): Mount {
  if (module !== undefined) throw new Error(`${module}: LithTech has no modules. To lay a mod over the game, add it`);
  const { disk } = host;
  const isConfig = extensionOf(source) === CONFIG_EXTENSION;
  const config = isFolder(disk, source) ? configIn(disk, source) : isConfig ? source : undefined;
  const { parts, notes, warnings } = config ? listedIn(disk, config, codePage) : orderAround(disk, source, codePage);
  parts.push(...added.flatMap((path) => partsOf(disk, path, 'added')));
  if (parts.some(({ path }) => extensionOf(path) === 'arch00')) warnings.push(UNTESTED_ARCHIVE_NOTE);
  if (config) {
    const layout = { mountedPaths: parts.map(({ path }) => path), isGameFile };
    warnings.push(...describeUnmountedDirectories(disk, parentOf(config), layout));
  }
  // These are sound, so they are not to be reported as archives that fail to open.
  const foreign = parts.filter(({ path, isArchive }) => isArchive && path !== source && isSkipped(disk, path));
  warnings.push(
    ...foreign.map(({ path }) =>
      createWarning('unsupported-archive', `${FOREIGN}. It was left out`, { resource: baseName(path) }),
    ),
  );
  const plan = ({ path, kind, isArchive, under }: Part): LayerPlan => ({
    label: baseName(path),
    open() {
      if (isArchive) return archiveLayer(host, path, kind, codePage);
      if (under) return layerInFolder(treeLayer(disk, path, kind), under);
      return isFolder(disk, path) ? treeLayer(disk, path, kind) : layerAround(disk, path, kind);
    },
  });
  // An archive that is all that was asked for fails the opening, and is not just left out.
  const only =
    isContainer(source) && !isFolder(disk, source) ? archiveLayer(host, source, 'archive', codePage) : undefined;
  return {
    title: (config && titleOf(disk, parentOf(config))) ?? baseName(source),
    layers: parts
      .filter((part) => !foreign.includes(part))
      .map((part) => (only && part.path === source ? { label: only.label, open: () => only } : plan(part))),
    modules: [],
    layerAround: (file) => layerAround(disk, file, OUTSIDE),
    sideFiles: config ? [{ name: baseName(config).toLowerCase(), path: config }] : [],
    notes,
    warnings,
    rules: createRules(config && baseName(config)),
  };
}

function isGameFile(name: string): boolean {
  return isContainer(name) || isModel(name) || isArt(name);
}

function isSkipped(disk: Disk, path: string): boolean {
  try {
    return isForeign(rangedFile(disk, path, baseName(path)));
  } catch {
    // That is reported when its layer is opened.
    return false;
  }
}

function listedIn(disk: Disk, config: string, codePage: CodePage): Order {
  const lines = readConfig(disk, config, codePage);
  // What is listed twice counts where it is listed last.
  const paths = [...new Set(lines.flatMap(({ path }) => path ?? []).toReversed())].toReversed();
  const parts = paths.map((path) => {
    const isArchive = !isFolder(disk, path);
    return { path, kind: isArchive ? 'archive' : 'folder', isArchive };
  });
  const warnings = describeMissingEntries(config, lines);
  if (parts.some(({ path, isArchive }) => !isArchive || extensionOf(path) === 'arch00'))
    return { parts, notes: [], warnings };
  const root = findPath(disk, parentOf(config), 'Game') ?? parentOf(config);
  const note = `${baseName(config)} lists nothing that can be read, so the files in ${root} are shown`;
  const loose = partsOf(disk, root, 'folder').filter(({ path }) => !paths.includes(path));
  return { parts: [...parts, ...loose], notes: [note], warnings };
}

function describeMissingEntries(config: string, entries: readonly ConfigEntry[]): Diagnostic[] {
  const missing = entries.filter(({ path }) => path === undefined);
  if (missing.length === 0) return [];
  const paths = missing.map(({ line }) => line);
  const message = `it lists what is not there: ${someOf(paths)}. Restore each, or remove its line${getCodePageAdvice(paths.join())}`;
  const location = { line: missing[0]!.lineNumber };
  return [createWarning('missing-listed-path', message, { resource: baseName(config), location, data: { paths } })];
}

/** A loose file in a game's folder gets the game beneath it. */
function orderAround(disk: Disk, source: string, codePage: CodePage): Order {
  const isLoose = !isFolder(disk, source) && !isContainer(source);
  const own = partsOf(disk, source, isContainer(source) ? 'archive' : 'folder');
  const notes =
    own.filter(({ isArchive }) => isArchive).length > 1
      ? ['There is no archcfg file, so the order of the archives is a guess']
      : [];
  if (!isLoose) {
    const beside = artBeside(disk, source);
    if (beside.length > 0) notes.push(`Guessed that its materials and textures are in ${parentOf(source)}`);
    return { parts: [...beside, ...own], notes, warnings: [] };
  }
  const root = rootAround(disk.unwatched(), source);
  if (root !== parentOf(source)) notes.push(`Guessed that paths count from ${root}`);
  const config = ancestorsOf(source)
    .map((folder) => findPath(disk.unwatched(), folder, 'Default.archcfg'))
    .find(Boolean);
  if (!config) return { parts: own, notes, warnings: [] };
  const { parts, warnings } = listedIn(disk, config, codePage);
  notes.push(`Guessed that it belongs to the game in ${parentOf(config)}`);
  return { parts: [...parts.filter(({ path }) => path !== root), ...own], notes, warnings };
}

/** A folder of compiled models has their materials and textures in folders beside it. */
function artBeside(disk: Disk, folder: string): Part[] {
  if (!disk.list(folder).some(({ name }) => extensionOf(name) === 'model00p')) return [];
  return ART_FOLDERS.flatMap((name) => {
    const path = findPath(disk, folder, name) ? undefined : findPath(disk.unwatched(), parentOf(folder), name);
    return path && path !== folder ? { path, kind: 'folder', isArchive: false, under: `${name}/` } : [];
  });
}

/** A folder's archives lie beneath its loose files. */
function partsOf(disk: Disk, path: string, kind: string): Part[] {
  if (!isFolder(disk, path)) return [{ path, kind, isArchive: isContainer(path) }];
  const archives = filesBelow(disk, path, MAX_DIRECTORY_COUNT).files.filter(isContainer).toSorted(inPatchOrder);
  const archiveKind = kind === 'folder' ? 'archive' : kind;
  return [
    ...archives.map((file) => ({ path: disk.resolve(path, file), kind: archiveKind, isArchive: true })),
    { path, kind, isArchive: false },
  ];
}

/** As F.E.A.R. lists them: FEAR, FEARA, FEARL and FEARE, then the same for each patch. */
function inPatchOrder(a: string, b: string): number {
  const rankOf = (name: string): number => {
    const stem = stemOf(name).toLowerCase();
    const [, letter = ''] = /^(?:fear|condemned)([ale])(?:_|$)/.exec(stem) ?? [];
    return Number(/_(\d+)$/.exec(stem)?.[1] ?? 0) * 4 + ['', 'a', 'l', 'e'].indexOf(letter);
  };
  return rankOf(a) - rankOf(b) || a.localeCompare(b, 'en');
}

function ancestorsOf(file: string): string[] {
  const folders: string[] = [];
  for (let folder = parentOf(file); folder && folders.length < MOST_STEPS_UP; folder = parentOf(folder))
    folders.push(folder);
  return folders;
}

/** Models, materials and textures lie in folders side by side, mostly somewhere below one called `Game`. */
function rootAround(disk: Disk, file: string): string {
  const [own = '', above, ...further] = ancestorsOf(file);
  const isInTree = above && ART_FOLDERS.some((folder) => findPath(disk, above, folder));
  if (!isInTree) return own;
  return [above, ...further].find((folder) => baseName(folder).toLowerCase() === 'game') ?? above;
}

/** With the file as its first entry. */
function layerAround(disk: Disk, file: string, kind: string): Layer {
  const root = rootAround(disk.unwatched(), file);
  const own = pathBelow(root, file);
  const { files, skippedDirectories } = filesBelow(
    disk,
    root,
    baseName(root).toLowerCase() === 'game' ? MAX_DIRECTORY_COUNT : MAX_SEARCHED_DIRECTORY_COUNT,
  );
  // A material that is added brings its textures, and no model that would hide the source's.
  const wanted = kind === 'added' && isArt(file) ? files.filter(isArt) : files;
  const layer = folderLayer(disk, root, kind, undefined, [...new Set([own, ...wanted])]);
  return withSkipsAroundFile(layer, skippedDirectories);
}
