import path from 'node:path';
import { FormatError } from '../../src-shared/bytes/format-error.js';
import { createWarning, type Diagnostic } from '../../src-shared/diagnostics/diagnostic.js';
import type { Options } from '../../src-shared/games/controls.js';
import { findPath, isFolder, type Disk } from '../../src-shared/games/disk.js';
import type { Assembly } from '../../src-shared/games/game.js';
import { resolveWritten } from '../../src-shared/games/network-paths.js';
import { OUTSIDE, type Copy } from '../../src-shared/games/resources.js';
import { LOOK_ENDING, readLookFile, type SavedLook } from '../../src-shared/look-file.js';
import { baseName, withoutExtension } from '../../src-shared/names.js';
import type { Target } from '../../src-shared/requests.js';
import { expandHomeDirectory, maskUserName, stripAbsolutePaths, toPortablePath } from './look-paths.js';
import type { Session } from './session.js';
import { resolveTarget, rowListOf, type Resolved } from './targets.js';

export interface OpenedLook {
  /** The file's name without its ending. */
  readonly title: string;
  readonly base: Target;
  readonly options: Options;
}

export function openLook(session: Session, { name, resources }: Resolved): OpenedLook {
  const look = resources.read(name, (bytes) => readLookFile(bytes, name))!;
  const { file } = resources.copies(name)[0]!;
  const game = session.game.id;
  if (look.game !== game)
    throw new FormatError(name, `it is a look for the game "${look.game}", and "${game}" is open`);
  const base = findBase(session, look.base, path.dirname(file));
  if (!base) throw new FormatError(name, describeMissingBase(look, path.dirname(file)));
  const title = name.endsWith(LOOK_ENDING) ? name.slice(0, -LOOK_ENDING.length) : withoutExtension(name);
  return { title, base, options: look.options };
}

/** Describes a subject for a look that will lie in `outputDirectory`. It holds no absolute path and no user name. */
export function describeLook(session: Session, base: Target, options: Options, outputDirectory: string): SavedLook {
  const { name, isRow, resources } = resolveTarget(session, base);
  const copy = isRow ? undefined : resources.copies(name)[0];
  const { title, module } = session.mount;
  const isResource = (resource: string): boolean => resources.has(resource);
  let location: Omit<SavedLook['base'], 'name'> = {};
  if (copy?.kind === OUTSIDE) {
    const portablePath = toPortablePath(copy.file, outputDirectory);
    location = { paths: portablePath === undefined ? [] : [portablePath] };
  } else if (copy) location = describeLayer(session, name, base, copy);
  return {
    game: session.game.id,
    base: { name, ...location },
    options: Object.fromEntries(
      Object.entries(options).map(([id, value]) => [id, stripAbsolutePaths(value, isResource)]),
    ),
    savedWith: maskUserName(title) + (module ? `, module ${maskUserName(module.name)}` : ''),
  };
}

export function getLookWarnings({ base: { name, paths } }: SavedLook): Diagnostic[] {
  if (paths?.length !== 0) return [];
  const message =
    'it is on another drive than the look, which stores only relative paths. Copy it beside the look, or save the look on its drive';
  return [createWarning('omitted-content', message, { resource: name })];
}

/** Empty for the winner, which a look follows. */
function describeLayer(
  session: Session,
  name: string,
  base: Target,
  copy: Copy,
): Pick<SavedLook['base'], 'layer' | 'layerOrdinal'> {
  const { catalog } = session;
  const ids = catalog.idsOf(name);
  const id = ids[base.copy || ids.findIndex((each) => catalog.copyOf(each).file === copy.file)];
  if (id === undefined || id === ids[0]) return {};
  const sameLabelIds = ids.filter((each) => catalog.copyOf(each).layer === copy.layer).toReversed();
  return {
    layer: maskUserName(copy.layer),
    layerOrdinal: sameLabelIds.length > 1 ? sameLabelIds.indexOf(id) : undefined,
  };
}

/** Lays options over a look's. Changing a control takes away those of the look's that it `resets`. */
export function layOver<Result extends Assembly>(
  saved: Options,
  further: Options,
  assemble: (options: Options) => Result,
): Result {
  const first = assemble({ ...saved, ...further });
  const changed = Object.keys(further).filter((id) => further[id] !== (saved[id] ?? ''));
  if (changed.length === 0) return first;
  const resets = first
    .controls()
    .flatMap(({ controls }) => controls)
    .flatMap((control) => (control.kind === 'choice' && changed.includes(control.id) ? (control.resets ?? []) : []));
  const kept = Object.entries(saved).filter(([id]) => !resets.includes(id));
  return kept.length === Object.keys(saved).length ? first : assemble({ ...Object.fromEntries(kept), ...further });
}

/** Never by the working folder, so that a look is the same from wherever it is opened. */
export function findBase(
  session: Session,
  { name, layer, layerOrdinal, paths }: SavedLook['base'],
  lookDirectory: string,
  disk: Disk = session.disk,
): Target | undefined {
  const { catalog } = session;
  if (paths) {
    const candidates = paths.flatMap((each) => resolveWritten(disk, lookDirectory, expandHomeDirectory(each)) ?? []);
    const file =
      candidates.find((each) => disk.stat(each)?.isFolder === false) ??
      findPath(disk, lookDirectory, baseName(paths[0] ?? name));
    return file === undefined || isFolder(disk, file) ? undefined : { name: file };
  }
  if (rowListOf(session, name)) return { name };
  const copyIndices = catalog.idsOf(name).flatMap((id, index) => {
    const { label } = catalog.entryOf(id).layer;
    return layer === undefined || layer === label || layer === maskUserName(label) ? index : [];
  });
  const copy = layerOrdinal === undefined ? copyIndices[0] : copyIndices.at(-1 - layerOrdinal);
  return copy === undefined ? undefined : { name, copy };
}

export function describeMissingBase(
  { base: { name, layer, paths }, savedWith }: SavedLook,
  lookDirectory: string,
): string {
  if (paths) {
    const [storedPath] = paths.slice(-1).map(expandHomeDirectory);
    const alternative = storedPath
      ? `, or back at ${paths.length > 1 ? storedPath : path.resolve(lookDirectory, storedPath)}`
      : '';
    return `its base ${name} is missing. Put it beside the look${alternative}`;
  }
  const advice = savedWith ? `. The look was saved with ${savedWith}: open that first` : '';
  return `its base ${name} is not in ${layer ?? 'this source'}${advice}`;
}
