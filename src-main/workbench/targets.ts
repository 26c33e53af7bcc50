import path from 'node:path';
import { FormatError } from '../../src-shared/bytes/format-error.js';
import { findPath, isFolder } from '../../src-shared/games/disk.js';
import type { SubjectList } from '../../src-shared/games/game.js';
import { folderLayer, type Layer } from '../../src-shared/games/layer.js';
import { OUTSIDE } from '../../src-shared/games/resources.js';
import { isLookFile, LOOK_ENDING, LOOK_FORMAT, MAX_LOOK_BYTES } from '../../src-shared/look-file.js';
import { counted, extensionOf, isPattern, patternMatcher, withForwardSlashes } from '../../src-shared/names.js';
import type { Target } from '../../src-shared/requests.js';
import { didYouMean } from '../../src-shared/suggest.js';
import { Catalog } from '../catalog/catalog.js';
import { RecordedResources } from '../catalog/recorded-resources.js';
import type { Session } from './session.js';
import { similarNames } from './similar-names.js';

/** What a user named, in the game's terms. */
export interface Resolved {
  /** A resource's name in `resources`, or a row's. */
  readonly name: string;
  readonly isRow: boolean;
  readonly resources: RecordedResources;
}

export function rowListOf(session: Session, name: string): SubjectList | undefined {
  return session.mount.rules.rowLists.find(({ id }) => name.toLowerCase().startsWith(`${id}:`));
}

export function isSubject(session: Session, name: string): boolean {
  return rowListOf(session, name) !== undefined || session.mount.rules.isSubject(name) || isLook(session, name);
}

/** By its name, or for any other JSON file by what it holds. */
export function isLook(session: Session, name: string): boolean {
  if (name.toLowerCase().endsWith(LOOK_ENDING)) return true;
  if (extensionOf(name) !== LOOK_FORMAT) return false;
  try {
    const { name: resolved, resources } = resolveTarget(session, { name });
    return resources.copies(resolved)[0]!.size <= MAX_LOOK_BYTES && resources.read(resolved, isLookFile) === true;
  } catch {
    return false;
  }
}

/** Tries a table's row, a resource's name, then a path: below the source, or else as the system takes it. */
export function resolveTarget(session: Session, { name, copy = 0 }: Target): Resolved {
  const { catalog, decoded } = session;
  const lower = name.toLowerCase();
  if (rowListOf(session, name)) return { name: lower, isRow: true, resources: session.resources() };

  const inCatalog = (found: string, index: number): Resolved => {
    const copyCount = catalog.idsOf(found).length;
    if (index >= copyCount) throw new FormatError(name, `it has only ${counted(copyCount, 'copy', 'copies')}`);
    const resources = new RecordedResources([catalog], decoded, { name: found, copy: index });
    return { name: found, isRow: false, resources };
  };
  const listed = [lower, withForwardSlashes(lower)].find((each) => catalog.idsOf(each).length > 0);
  // The root may lie above a file that is the source, and hold another of the same name.
  const isSource = session.kind === 'file' && copy === 0 && lower === path.basename(session.root).toLowerCase();
  if (listed !== undefined && !(isSource && session.mount.layerAround)) return inCatalog(listed, copy);

  const file = session.mount.sideFiles.find((side) => side.name === lower)?.path ?? findOnDisk(session, name);
  if (!file || isFolder(session.disk, file)) throw new FormatError(name, whyNotFound(session, name));
  const mounted = session.mount.layerAround && findMounted(session, file);
  if (mounted) return inCatalog(mounted.name, copy || mounted.copy);
  const overlay = new Catalog([session.mount.layerAround?.(file) ?? folderAround(session, file)]);
  return { name: overlay.nameOf(0), isRow: false, resources: new RecordedResources([overlay, catalog], decoded) };
}

function whyNotFound(session: Session, name: string): string {
  const problem = isPattern(name) ? 'nothing matches this pattern' : 'there is no such resource or file';
  return problem + didYouMean(similarNames(session, name));
}

/** The resource that a file is, if some mounted folder holds it. */
export function findMounted({ catalog }: Session, file: string): Required<Target> | undefined {
  for (const layer of catalog.layers.filter(({ storage }) => storage === 'folder')) {
    const name = withForwardSlashes(path.relative(layer.path, file)).toLowerCase();
    const copy = catalog.idsOf(name).findIndex((id) => catalog.copyOf(id).file === file);
    if (copy >= 0) return { name, copy };
  }
  return undefined;
}

/** The names that a pattern matches, in order. Anything else comes back as it is. */
export function expandPattern(session: Session, pattern: string): string[] {
  const { catalog, disk } = session;
  if (!isPattern(pattern)) return [pattern];
  const rows = rowListOf(session, pattern);
  if (rows) return rows.names(session.resources()).filter(patternMatcher(pattern));

  const names = Array.from(catalog.search.find({ pattern }), (id) => catalog.nameOf(id));
  const [, folderPart, filePart = ''] = /^(.*[/\\])(.*)$/.exec(pattern) ?? [];
  const folder = names.length === 0 && folderPart ? findOnDisk(session, folderPart) : undefined;
  if (!folder) return names;
  const matches = patternMatcher(filePart);
  return disk
    .list(folder)
    .flatMap((entry) => (!entry.isFolder && matches(entry.name) ? [folderPart + entry.name] : []));
}

export function findOnDisk({ disk, root }: Session, name: string): string | undefined {
  const sourceFolder = isFolder(disk, root) ? root : path.dirname(root);
  const below = path.isAbsolute(name) ? undefined : findPath(disk, sourceFolder, name);
  return below ?? (disk.stat(path.resolve(name)) && path.resolve(name));
}

/** A file given by path goes on top, and its folder with it, so that its textures are found; unless that is mounted. */
function folderAround({ disk, catalog }: Session, file: string): Layer {
  const folder = path.dirname(file);
  const isMounted = catalog.layers.some((layer) => layer.path === folder);
  const own = path.basename(file);
  const others = isMounted ? [] : disk.list(folder).filter((entry) => !entry.isFolder && entry.name !== own);
  return folderLayer(disk, folder, OUTSIDE, undefined, [own, ...others.map(({ name }) => name)]);
}
