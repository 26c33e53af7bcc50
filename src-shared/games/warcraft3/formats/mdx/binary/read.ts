import type { TextEncoding } from '../../../../../bytes/code-pages.js';
import { FormatError } from '../../../../../bytes/format-error.js';
import type { Origin } from '../../../../../diagnostics/diagnostic.js';
import {
  EMPTY_GEOSET,
  EMPTY_GEOSET_ANIMATION,
  EMPTY_MATERIAL,
  emptyModel,
  addWarning,
  type Draft,
} from '../defaults.js';
import type { Camera, Model, Sequence } from '../model.js';
import { TRACK_TAGS } from '../track-tags.js';
import { versionWarnings } from '../versions.js';
import { type ChunkTag, findChunks, WATERMARK_SIZE } from './chunks.js';
import { Cursor, Damage } from './cursor.js';
import {
  readAttachment,
  readBone,
  readCollisionShape,
  readEvent,
  readHelper,
  readLight,
  readModelEmitter,
  readParticles,
  readPopcorn,
  readRibbon,
} from './read-nodes.js';
import { readGeoset, readGeosetAnimation, readMaterial, readTextureAnimation } from './read-surfaces.js';

/** Newer versions keep a mark in the top byte of a camera's size. */
const CAMERA_SIZE = 0xffffff;

type Reader<Entry> = (cursor: Cursor) => Entry;

/** Entries up to the chunk's end. */
function each<Entry>(cursor: Cursor, list: Entry[], read: Reader<Entry>): void {
  while (cursor.left > 0) list.push(read(cursor));
}

/** Entries that open with a size. A damaged one gives way to `standIn`, so that later ones keep their numbers. */
function sized<Entry>(cursor: Cursor, what: string, list: Entry[], read: Reader<Entry>, standIn?: Entry): void {
  for (let index = 0; cursor.left > 0; index++) {
    const outer = cursor.enter(what === 'camera' ? CAMERA_SIZE : undefined);
    cursor.adoptTracks(outer);
    const { end } = cursor;
    try {
      list.push(read(cursor));
    } catch (error) {
      if (!(error instanceof Damage)) throw error;
      cursor.warn(`${what} ${index} was left out: ${error.message}`, cursor.at, error.code);
      if (standIn) list.push(standIn);
    }
    cursor.at = end;
    cursor.end = outer;
  }
}

function readSequence(cursor: Cursor): Sequence {
  return {
    name: cursor.text(80),
    start: cursor.i32(),
    end: cursor.i32(),
    moveSpeed: cursor.f32(),
    flags: cursor.u32(),
    rarity: cursor.f32(),
    syncPoint: cursor.u32(),
    extent: cursor.extent(),
  };
}

function readCamera(cursor: Cursor): Camera {
  const lens = {
    name: cursor.text(80),
    position: cursor.vec3(),
    fieldOfView: cursor.f32(),
    far: cursor.f32(),
    near: cursor.f32(),
    target: cursor.vec3(),
  };
  const [translation, targetTranslation, roll, focusDistance, focalLength, fStop] = cursor.tracks(TRACK_TAGS.camera);
  return Object.assign(lens, { translation, targetTranslation, roll, focusDistance, focalLength, fStop });
}

const CHUNKS: Readonly<Record<ChunkTag, (cursor: Cursor, model: Draft) => void>> = {
  VERS: (cursor, model) => {
    model.version = cursor.version = cursor.u32();
  },
  MODL: (cursor, model) => {
    model.name = cursor.text(80);
    model.animationFile = cursor.text(260);
    if (model.animationFile === '') {
      cursor.at -= WATERMARK_SIZE;
      model.watermark = cursor.text(WATERMARK_SIZE);
    }
    model.extent = cursor.extent();
    model.blendTime = cursor.u32();
  },
  SEQS: (cursor, model) => each(cursor, model.sequences, readSequence),
  GLBS: (cursor, model) => each(cursor, model.globalSequences, () => cursor.u32()),
  SNDS: (cursor, model) =>
    each(cursor, model.sounds, () => ({
      path: cursor.text(260),
      volume: cursor.f32(),
      pitch: cursor.f32(),
      flags: cursor.u32(),
    })),
  MTLS: (cursor, model) => sized(cursor, 'material', model.materials, readMaterial, EMPTY_MATERIAL),
  TEXS: (cursor, model) =>
    each(cursor, model.textures, () => ({ replaceableId: cursor.u32(), path: cursor.text(260), flags: cursor.u32() })),
  TXAN: (cursor, model) => sized(cursor, 'texture animation', model.textureAnimations, readTextureAnimation, {}),
  GEOS: (cursor, model) => sized(cursor, 'geoset', model.geosets, readGeoset, EMPTY_GEOSET),
  GEOA: (cursor, model) =>
    sized(cursor, 'geoset animation', model.geosetAnimations, readGeosetAnimation, EMPTY_GEOSET_ANIMATION),
  BONE: (cursor, model) => each(cursor, model.nodes, readBone),
  LITE: (cursor, model) => sized(cursor, 'light', model.nodes, readLight),
  HELP: (cursor, model) => each(cursor, model.nodes, readHelper),
  ATCH: (cursor, model) => sized(cursor, 'attachment', model.nodes, readAttachment),
  PIVT: (cursor, model) => {
    model.pivots = cursor.f32s(Math.floor(cursor.left / 12) * 3);
  },
  PREM: (cursor, model) => sized(cursor, 'model emitter', model.nodes, readModelEmitter),
  PRE2: (cursor, model) => sized(cursor, 'particle emitter', model.nodes, readParticles),
  CORN: (cursor, model) => sized(cursor, 'Popcorn emitter', model.nodes, readPopcorn),
  RIBB: (cursor, model) => sized(cursor, 'ribbon', model.nodes, readRibbon),
  CAMS: (cursor, model) => sized(cursor, 'camera', model.cameras, readCamera),
  EVTS: (cursor, model) => each(cursor, model.nodes, readEvent),
  CLID: (cursor, model) => each(cursor, model.nodes, readCollisionShape),
  FAFX: (cursor, model) => each(cursor, model.faceEffects, () => ({ target: cursor.text(80), path: cursor.text(260) })),
  BPOS: (cursor, model) => {
    if (cursor.left > 0) model.bindPose = cursor.f32s(cursor.u32() * 12);
  },
};

/** `bytes` starts with `MDLX`. Whatever can be read is, and the rest is named in the warnings. */
export function readBinaryModel(bytes: Uint8Array, source: Origin, encoding?: TextEncoding): Model {
  const model = emptyModel(true, encoding);
  const cursor = new Cursor(bytes, model);
  cursor.at = 4;
  const chunks = findChunks(cursor);
  model.chunkOrder = chunks.map(({ tag }) => tag);
  if (!chunks.some(({ tag, start, end }) => tag !== 'VERS' && tag in CHUNKS && end > start)) {
    throw new FormatError(
      source,
      'it holds no part of a model, so it is truncated or corrupt. Download or export it again',
      { location: { offset: chunks.at(-1)?.end ?? 4 } },
    );
  }
  // The version decides how the others are read, wherever it stands.
  const versionAt = model.chunkOrder.indexOf('VERS');
  if (versionAt > 0) chunks.unshift(...chunks.splice(versionAt, 1));
  if (versionAt < 0) addWarning(model.warnings, `it states no version, and was read as ${model.version}`);

  for (const { tag, start, end } of chunks) {
    cursor.at = start;
    cursor.end = end;
    try {
      if (tag in CHUNKS) CHUNKS[tag as ChunkTag](cursor, model);
      else model.unknownChunks.push({ tag, bytes: cursor.u8s(end - start) });
      if (cursor.left > 0) cursor.warn(`the last ${cursor.left} bytes of ${tag} were left out`);
    } catch (error) {
      if (!(error instanceof Damage)) throw error;
      cursor.warn(`the rest of ${tag} was left out: ${error.message}`, cursor.at, error.code);
    }
  }
  model.warnings.unshift(...versionWarnings(model.version));
  return model;
}
