import { NO_FLOATS } from '../defaults.js';
import { type ModelNode, type NodeKind, type NodeOf, SHAPES, type Track, type Vec3 } from '../model.js';
import { codeOf, TRACK_TAGS } from '../track-tags.js';
import { Since } from '../versions.js';
import { type Cursor, Damage } from './cursor.js';

const KEVT = codeOf('KEVT');
const NO_TIMES = new Int32Array(NO_FLOATS.buffer);

type Base<Kind extends NodeKind> = Omit<NodeOf<'helper'>, 'kind'> & { readonly kind: Kind };

function readBase<Kind extends NodeKind>(cursor: Cursor, kind: Kind): Base<Kind> {
  const outer = cursor.enter();
  const name = cursor.text(80);
  const objectId = cursor.i32();
  const parent = cursor.i32();
  const flags = cursor.u32();
  const [translation, rotation, scaling] = cursor.tracks(TRACK_TAGS.node);
  cursor.leave(outer);
  return { kind, name, objectId, parent, flags, translation, rotation, scaling };
}

/** A field whose track comes later in the entry. */
interface Field<Value> {
  readonly value: Value;
  track?: Track;
}

const float = (cursor: Cursor): Field<number> => ({ value: cursor.f32(), track: undefined });
const color = (cursor: Cursor): Field<Vec3> => ({ value: cursor.vec3(), track: undefined });
const cells = (cursor: Cursor): Vec3 => [cursor.u32(), cursor.u32(), cursor.u32()];

/** Reads the tracks that end an entry, and hangs each on its field. */
function withTracks<Node extends ModelNode & { kind: keyof typeof TRACK_TAGS }>(cursor: Cursor, node: Node): Node {
  const tags = TRACK_TAGS[node.kind];
  const fields = node as unknown as Record<string, Field<unknown> | Track>;
  cursor.tracks(tags).forEach((track, index) => {
    const { field } = tags[index]!;
    if (track && field === 'visibility') fields[field] = track;
    else if (track) (fields[field] as Field<unknown>).track = track;
  });
  return node;
}

export function readHelper(cursor: Cursor): NodeOf<'helper'> {
  return readBase(cursor, 'helper');
}

export function readBone(cursor: Cursor): NodeOf<'bone'> {
  // Spelled out, because a spread is several times slower and bones are many.
  const { kind, name, objectId, parent, flags, translation, rotation, scaling } = readBase(cursor, 'bone');
  const geoset = cursor.i32();
  return { kind, name, objectId, parent, flags, translation, rotation, scaling, geoset, geosetAnimation: cursor.i32() };
}

export function readLight(cursor: Cursor): NodeOf<'light'> {
  const { version } = cursor;
  const since = (first: number): Field<number> => (version >= first ? float(cursor) : { value: 0 });
  const light = Object.assign(readBase(cursor, 'light'), {
    type: cursor.u32(),
    castsShadows: version >= Since.shadowRange ? cursor.u32() : 0,
    attenuationStart: float(cursor),
    attenuationEnd: float(cursor),
    color: color(cursor),
    intensity: float(cursor),
    ambientColor: color(cursor),
    ambientIntensity: float(cursor),
    shadowIntensity: since(Since.shadowIntensity).value,
    shadowStart: since(Since.shadowRange),
    shadowEnd: since(Since.shadowRange),
    quadraticFalloff: since(Since.falloff),
    linearFalloff: since(Since.falloff),
    damping: since(Since.falloff),
  });
  return withTracks(cursor, light);
}

export function readAttachment(cursor: Cursor): NodeOf<'attachment'> {
  const base = readBase(cursor, 'attachment');
  return withTracks(cursor, Object.assign(base, { path: cursor.text(260), attachmentId: cursor.u32() }));
}

export function readModelEmitter(cursor: Cursor): NodeOf<'modelEmitter'> {
  const emitter = Object.assign(readBase(cursor, 'modelEmitter'), {
    rate: float(cursor),
    gravity: float(cursor),
    longitude: float(cursor),
    latitude: float(cursor),
    path: cursor.text(260),
    life: float(cursor),
    speed: float(cursor),
  });
  return withTracks(cursor, emitter);
}

export function readParticles(cursor: Cursor): NodeOf<'particles'> {
  const { kind, name, objectId, parent, flags, translation, rotation, scaling } = readBase(cursor, 'particles');
  return withTracks<NodeOf<'particles'>>(cursor, {
    kind,
    name,
    objectId,
    parent,
    flags,
    translation,
    rotation,
    scaling,
    speed: float(cursor),
    variation: float(cursor),
    latitude: float(cursor),
    gravity: float(cursor),
    life: cursor.f32(),
    rate: float(cursor),
    width: float(cursor),
    length: float(cursor),
    filterMode: cursor.u32(),
    rows: cursor.u32(),
    columns: cursor.u32(),
    parts: cursor.u32(),
    tailLength: cursor.f32(),
    midpoint: cursor.f32(),
    colors: [cursor.vec3(), cursor.vec3(), cursor.vec3()],
    alphas: [cursor.u8(), cursor.u8(), cursor.u8()],
    sizes: cursor.vec3(),
    headCells: cells(cursor),
    headDecayCells: cells(cursor),
    tailCells: cells(cursor),
    tailDecayCells: cells(cursor),
    texture: cursor.i32(),
    squirt: cursor.u32(),
    priority: cursor.i32(),
    replaceableId: cursor.u32(),
    visibility: undefined,
  });
}

export function readPopcorn(cursor: Cursor): NodeOf<'popcorn'> {
  const emitter = Object.assign(readBase(cursor, 'popcorn'), {
    life: float(cursor),
    rate: float(cursor),
    speed: float(cursor),
    color: color(cursor),
    alpha: float(cursor),
    replaceableId: cursor.u32(),
    path: cursor.text(260),
    switches: cursor.text(260),
  });
  return withTracks(cursor, emitter);
}

export function readRibbon(cursor: Cursor): NodeOf<'ribbon'> {
  const ribbon = Object.assign(readBase(cursor, 'ribbon'), {
    heightAbove: float(cursor),
    heightBelow: float(cursor),
    alpha: float(cursor),
    color: color(cursor),
    life: cursor.f32(),
    cell: { value: cursor.u32() },
    rate: cursor.u32(),
    rows: cursor.u32(),
    columns: cursor.u32(),
    material: cursor.i32(),
    gravity: cursor.f32(),
  });
  return withTracks(cursor, ribbon);
}

export function readEvent(cursor: Cursor): NodeOf<'event'> {
  const base = readBase(cursor, 'event');
  if (!cursor.accept(KEVT)) return Object.assign(base, { globalSequence: -1, times: NO_TIMES });
  const count = cursor.u32();
  return Object.assign(base, { globalSequence: cursor.i32(), times: cursor.i32s(count) });
}

export function readCollisionShape(cursor: Cursor): NodeOf<'collision'> {
  const base = readBase(cursor, 'collision');
  const type = cursor.u32();
  const shape = SHAPES[type];
  if (!shape) throw new Damage(`there is no shape ${type}`);
  const points = shape === 'sphere' ? [cursor.vec3()] : [cursor.vec3(), cursor.vec3()];
  return Object.assign(base, { shape, points, radius: shape === 'sphere' || shape === 'cylinder' ? cursor.f32() : 0 });
}
