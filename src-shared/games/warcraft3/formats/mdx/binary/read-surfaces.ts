import { EMPTY_GEOSET, EMPTY_LAYER, NO_FLOATS } from '../defaults.js';
import { joinHdLayers } from '../hd-materials.js';
import type { Geoset, GeosetAnimation, Layer, LayerTexture, Material, TextureAnimation } from '../model.js';
import { codeOf, FLIP_BOOK, TRACK_TAGS } from '../track-tags.js';
import { hasShaderName, Since } from '../versions.js';
import type { Cursor } from './cursor.js';

const LAYS = codeOf('LAYS');
const VRTX = codeOf('VRTX');
const NRMS = codeOf('NRMS');
const PTYP = codeOf('PTYP');
const PCNT = codeOf('PCNT');
const PVTX = codeOf('PVTX');
const GNDX = codeOf('GNDX');
const MTGC = codeOf('MTGC');
const MATS = codeOf('MATS');
const TANG = codeOf('TANG');
const SKIN = codeOf('SKIN');
const UVAS = codeOf('UVAS');
const UVBS = codeOf('UVBS');

export function readMaterial(cursor: Cursor): Material {
  const priority = cursor.i32();
  const flags = cursor.u32();
  const shader = hasShaderName(cursor.version) && cursor.peek() !== LAYS ? cursor.text(80) : '';
  const layers: Layer[] = [];
  for (let left = countOf(cursor, LAYS); left > 0; left--) {
    if (cursor.left === 0) {
      cursor.warn(`a material claims ${layers.length + left} layers, but has ${layers.length}`);
      break;
    }
    const outer = cursor.enter();
    layers.push(readLayer(cursor));
    cursor.leave(outer);
  }
  return joinHdLayers({ priority, flags, shader, layers });
}

function readLayer(cursor: Cursor): Layer {
  const { version } = cursor;
  const filterMode = cursor.u32();
  const flags = cursor.u32();
  const texture = cursor.i32();
  const textureAnimation = cursor.i32();
  const uvSet = cursor.u32();
  const alpha = cursor.f32();
  const emissiveGain = version >= Since.reforged && hasFields(cursor) ? cursor.f32() : EMPTY_LAYER.emissiveGain.value;
  // Writers of version 900 disagree on whether it has these.
  const hasFresnel = version >= Since.reforged && hasFields(cursor);
  const fresnelColor = hasFresnel ? cursor.vec3() : EMPTY_LAYER.fresnelColor.value;
  const fresnelOpacity = hasFresnel ? cursor.f32() : 0;
  const fresnelTeamColor = hasFresnel ? cursor.f32() : 0;
  const shader = version >= Since.textureSlots ? cursor.u32() : 0;
  const textures = version >= Since.textureSlots ? readSlots(cursor) : [{ slot: 0, value: texture }];
  const tracks = cursor.tracks(TRACK_TAGS.layer);
  if (tracks[0]) textures[0] = { slot: 0, value: textures[0]?.value ?? texture, track: tracks[0] };
  return {
    filterMode,
    flags,
    shader,
    textures,
    textureAnimation,
    uvSet,
    alpha: { value: alpha, track: tracks[1] },
    emissiveGain: { value: emissiveGain, track: tracks[2] },
    fresnelColor: { value: fresnelColor, track: tracks[3] },
    fresnelOpacity: { value: fresnelOpacity, track: tracks[4] },
    fresnelTeamColor: { value: fresnelTeamColor, track: tracks[5] },
  };
}

function hasFields(cursor: Cursor): boolean {
  const next = cursor.peek();
  return cursor.left > 0 && !TRACK_TAGS.layer.some(({ code }) => code === next);
}

function readSlots(cursor: Cursor): LayerTexture[] {
  const textures: LayerTexture[] = [];
  const taken = new Set<number>();
  for (let left = cursor.u32(); left > 0; left--) {
    const value = cursor.i32();
    const slot = cursor.u32();
    taken.add(slot);
    textures.push({ slot, value, track: cursor.accept(FLIP_BOOK.code) ? cursor.track(FLIP_BOOK, 0) : undefined });
  }
  // Slots that repeat say nothing, and the order is all there is to go by.
  return taken.size === textures.length ? textures : textures.map((each, slot) => ({ ...each, slot }));
}

export function readTextureAnimation(cursor: Cursor): TextureAnimation {
  const [translation, rotation, scaling] = cursor.tracks(TRACK_TAGS.textureAnimation);
  return { translation, rotation, scaling };
}

function countOf(cursor: Cursor, tag: number): number {
  cursor.expect(tag);
  return cursor.u32();
}

export function readGeoset(cursor: Cursor): Geoset {
  const positions = cursor.f32s(countOf(cursor, VRTX) * 3);
  const normals = cursor.f32s(countOf(cursor, NRMS) * 3);
  const runTypes = cursor.u32s(countOf(cursor, PTYP));
  const runLengths = cursor.u32s(countOf(cursor, PCNT));
  const indices = cursor.u16s(countOf(cursor, PVTX));
  const vertexGroups = cursor.u8s(countOf(cursor, GNDX));
  const groupSizes = cursor.u32s(countOf(cursor, MTGC));
  const groupNodes = cursor.i32s(countOf(cursor, MATS));
  const material = cursor.i32();
  const selectionGroup = cursor.u32();
  const selectionFlags = cursor.u32();
  const lod = cursor.version >= Since.reforged ? cursor.i32() : 0;
  const name = cursor.version >= Since.reforged ? cursor.text(80) : '';
  const extent = cursor.extent();
  const sequenceExtents = cursor.f32s(cursor.u32() * 7);
  let tangents: Float32Array = NO_FLOATS;
  let { skin } = EMPTY_GEOSET;
  const uvSets: Float32Array[] = [];
  while (cursor.left > 0) {
    if (cursor.accept(TANG)) tangents = cursor.f32s(cursor.u32() * 4);
    else if (cursor.accept(SKIN)) skin = readSkin(cursor);
    else if (cursor.accept(UVAS)) cursor.u32();
    else if (cursor.accept(UVBS)) uvSets.push(cursor.f32s(cursor.u32() * 2));
    else skipUnknown(cursor);
  }
  return {
    name,
    lod,
    positions,
    normals,
    tangents,
    uvSets,
    runTypes,
    runLengths,
    indices,
    vertexGroups,
    groupSizes,
    groupNodes,
    skin,
    material,
    selectionGroup,
    selectionFlags,
    extent,
    sequenceExtents,
  };
}

/** The width is told by where the next block stands, since the version that widened it is only reported. */
function readSkin(cursor: Cursor): Geoset['skin'] {
  const count = cursor.u32();
  const endsAt = (size: number): boolean => size === cursor.left || [UVAS, TANG].includes(cursor.peek(size));
  const isWide = !endsAt(count) && (endsAt(count * 2) || cursor.version >= Since.shadowRange);
  return isWide ? cursor.u16s(count) : cursor.u8s(count);
}

function skipUnknown(cursor: Cursor): void {
  const start = cursor.at;
  const known = [TANG, SKIN, UVAS];
  while (cursor.left > 0 && !known.includes(cursor.peek())) cursor.at++;
  cursor.warn(`${cursor.at - start} bytes of a geoset are no known block, and were left out`, start);
}

export function readGeosetAnimation(cursor: Cursor): GeosetAnimation {
  const alpha = cursor.f32();
  const flags = cursor.u32();
  const color = cursor.vec3();
  const geoset = cursor.i32();
  const tracks = cursor.tracks(TRACK_TAGS.geosetAnimation);
  return { geoset, flags, alpha: { value: alpha, track: tracks[0] }, color: { value: color, track: tracks[1] } };
}
