import path from 'node:path';
import type { ContainerName } from '../../../src-shared/api/explain.js';
import { FormatError } from '../../../src-shared/bytes/format-error.js';
import { baseName } from '../../../src-shared/names.js';
import type { SourceRequest, Target } from '../../../src-shared/requests.js';
import type { ResourceChange } from '../../../src-shared/toolkit/explain/difference.js';
import type { JobControl } from '../../workbench/batch.js';
import { recognise } from '../../workbench/recognise.js';
import { openSession, type Session } from '../../workbench/session.js';
import { Slices } from '../../workbench/slices.js';
import { findOnDisk } from '../../workbench/targets.js';
import { findLayer } from './layers.js';
import { compareEntries, type Entry } from './rivalries.js';

/** A set of resources to compare: all that wins in a session, or all that one of its layers holds. */
export interface Container {
  readonly label: string;
  readonly session: Session;
  readonly layer?: number;
  /** The index of a layer to do without. */
  readonly excludedLayer?: number;
}

export function reopen(session: Session, changes: Partial<SourceRequest>): Promise<Session> {
  return openSession({ ...session.request, ...changes }, { ...session.settings, previous: session });
}

/**
 * Takes a module, which stands for all that the game loads with it; a layer; or any other archive or folder, which is
 * put on top so that its models find their textures.
 */
export async function findContainer(session: Session, wanted: string): Promise<Container | undefined> {
  const lower = wanted.toLowerCase();
  const listed = session.mount.modules.find(({ name, path: file }) =>
    [name, baseName(file), file].some((each) => each.toLowerCase() === lower),
  );
  const file = listed?.path ?? findOnDisk(session, wanted);
  const kind = file === undefined ? undefined : (await recognise(session.disk, file, session.game.id)).kind;
  if (kind === 'module') {
    const isOpen = file === session.mount.module?.path;
    const opened = isOpen
      ? session
      : await reopen(session, session.kind === 'module' ? { source: file, module: undefined } : { module: file });
    return { label: opened.mount.module?.name ?? opened.mount.title, session: opened };
  }
  const layer = findLayer(session, wanted);
  if (layer !== undefined) return layerAt(session, layer);
  if (file === undefined || kind === 'file') return undefined;
  if (kind === 'installation') return { label: file, session: await reopen(session, { source: file }) };
  const opened = await reopen(session, { added: [...(session.request.added ?? []), file] });
  return { label: path.basename(file), session: opened, layer: 0 };
}

function layerAt(session: Session, layer: number): Container | undefined {
  const label = session.catalog.layers[layer]?.label;
  return label === undefined ? undefined : { label, session, layer };
}

export async function openContainer(session: Session, wanted: ContainerName): Promise<Container> {
  const container = typeof wanted === 'number' ? layerAt(session, wanted) : await findContainer(session, wanted);
  if (!container) throw new FormatError(String(wanted), 'there is no such module, layer, archive or folder');
  return container;
}

/** The file or directory that `container` was opened from. */
export function getContainerPath({ session, layer }: Container): string {
  return layer === undefined ? (session.mount.module?.path ?? session.root) : session.catalog.layers[layer]!.path;
}

function idIn({ session: { catalog }, layer, excludedLayer }: Container, name: string): number | undefined {
  return catalog
    .idsOf(name)
    .find((id) => (layer === undefined ? catalog.layerOf(id) !== excludedLayer : catalog.layerOf(id) === layer));
}

/** A container's own copy of a name. */
export function targetIn(container: Container, name: string): Target {
  const id = idIn(container, name);
  if (id === undefined) throw new FormatError(name, `${container.label} does not have it`);
  return { name, copy: container.session.catalog.idsOf(name).indexOf(id) };
}

function entryIn(container: Container, name: string): Entry | undefined {
  const id = idIn(container, name);
  return id === undefined ? undefined : { catalog: container.session.catalog, id };
}

function idsIn({ session: { catalog }, layer }: Container): Uint32Array {
  return catalog.search.find({ layer });
}

/** Each name of either once, with the progress along the longer list. */
function* namesInBoth(from: Container, to: Container): Generator<{ name: string; done: number; total: number }> {
  const [fromIds, toIds] = [idsIn(from), idsIn(to)];
  const total = Math.max(fromIds.length, toIds.length);
  let last: string | undefined;
  for (let inFrom = 0, inTo = 0; inFrom < fromIds.length || inTo < toIds.length;) {
    const a = inFrom < fromIds.length ? from.session.catalog.nameOf(fromIds[inFrom]!) : undefined;
    const b = inTo < toIds.length ? to.session.catalog.nameOf(toIds[inTo]!) : undefined;
    const name = b === undefined || (a !== undefined && isNotAfter(a, b)) ? a! : b;
    if (name !== last) yield { name, done: total === fromIds.length ? inFrom : inTo, total };
    last = name;
    if (name === a) inFrom++;
    if (name === b) inTo++;
  }
}

/** In the index's order: by bytes, with the line break that ends each name. */
function isNotAfter(a: string, b: string): boolean {
  return a === b || Buffer.compare(Buffer.from(`${a}\n`), Buffer.from(`${b}\n`)) <= 0;
}

/** Two load orders mostly share their archives, whose entries need no reading. */
function isSameEntry(from: Entry, to: Entry): boolean {
  const [a, b] = [from.catalog.entryOf(from.id), to.catalog.entryOf(to.id)];
  if (a.entry !== b.entry || a.layer.path !== b.layer.path || a.layer.label !== b.layer.label) return false;
  return a.layer.names === b.layer.names || a.layer.locate(a.entry).file === b.layer.locate(b.entry).file;
}

function changeOf(from: Entry | undefined, to: Entry | undefined): ResourceChange['change'] | undefined {
  if (!from || !to) return from ? 'removed' : 'added';
  const likeness = isSameEntry(from, to) ? 'identical' : compareEntries(from, to);
  return likeness === 'identical' ? undefined : likeness === 'different' ? 'changed' : likeness;
}

function placeOf(entry: Entry | undefined): ResourceChange['from'] {
  if (!entry) return null;
  const { layer, size } = entry.catalog.copyOf(entry.id);
  return { layer, size };
}

/** Reports the changes in order of name, and gives the number of identical files. Null when it was cancelled. */
export async function diffContainers(
  from: Container,
  to: Container,
  onChange: (change: ResourceChange) => void,
  { signal, onProgress }: JobControl,
): Promise<number | null> {
  let identicalCount = 0;
  // The first slice is empty, so that progress shows at once.
  const slices = new Slices(-1);
  for (const { name, done, total } of namesInBoth(from, to)) {
    if (slices.isOver) {
      onProgress?.({ label: `Comparing ${from.label} and ${to.label}`, done, total });
      await slices.next();
      if (signal?.aborted) return null;
    }
    const [a, b] = [entryIn(from, name), entryIn(to, name)];
    const change = changeOf(a, b);
    if (change) onChange({ name, change, from: placeOf(a), to: placeOf(b) });
    else identicalCount++;
  }
  return identicalCount;
}
