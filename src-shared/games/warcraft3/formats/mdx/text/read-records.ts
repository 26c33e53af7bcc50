import { WHITE } from '../defaults.js';
import {
  type Camera,
  type Geoset,
  type GeosetAnimation,
  GeosetAnimationFlag,
  type Layer,
  LayerFlag,
  type LayerTexture,
  type Material,
  type ModelNode,
  type NodeKind,
  type Sequence,
  Shader,
  SHAPES,
  TRIANGLE_LIST,
  UNSELECTABLE,
} from '../model.js';
import { Since } from '../versions.js';
import {
  CAMERA,
  CAMERA_TARGET,
  GEOSET,
  GEOSET_ANIMATION,
  GEOSET_DETAIL,
  LAYER,
  MATERIAL,
  SEQUENCE,
  TEXTURE_KEYWORDS,
} from './layouts.js';
import { INHERITANCE, NODE, NODE_MOTION, NODES, SPAWN } from './node-layouts.js';
import { isTrack, numbersOf, type Scope, toInteger, vectorAt } from './scope.js';

export function readSequence(scope: Scope): Sequence {
  const [start = 0, end = 0] = numbersOf(scope.one('Interval')).map(toInteger);
  return {
    ...scope.fields(SEQUENCE),
    name: scope.name,
    start,
    end,
    flags: scope.flags(SEQUENCE),
    syncPoint: toInteger(scope.one('SyncPoint')?.numbers[0] ?? 0),
    extent: scope.extent(),
  };
}

export function readMaterial(scope: Scope): Material {
  // war3-model writes the flags as a number too.
  const flags = scope.flags(MATERIAL) | (scope.one('RenderMode')?.numbers[0] ?? 0);
  return { ...scope.fields(MATERIAL), flags, layers: scope.each('Layer', readLayer) };
}

/** One dialect has a keyword per slot and `ShaderTypeId`; the other has `TextureID 3 <= 1` and `Shader`. */
function readLayer(scope: Scope): Layer {
  const textures = new Map<number, LayerTexture>();
  for (const [keywordSlot, keyword] of TEXTURE_KEYWORDS.entries()) {
    for (const statement of scope.all(keyword)) {
      const [first = 0, slot = keywordSlot] = statement.numbers.map(toInteger);
      const part = isTrack(statement) ? { track: scope.track(statement, 'integer') } : { value: first };
      textures.set(slot, { slot, value: 0, ...textures.get(slot), ...part });
    }
  }
  const isNamedHd = /^Shader_HD/i.test(scope.one('Shader')?.text ?? '');
  const wrapping = { flags: { WrapWidth: LayerFlag.wrapWidth, WrapHeight: LayerFlag.wrapHeight } };
  return {
    ...scope.fields(LAYER),
    flags: scope.flags(LAYER) | scope.flags(wrapping),
    shader: toInteger(
      scope.one('ShaderTypeId')?.numbers[0] ?? (isNamedHd || textures.size > 1 ? Shader.hd : Shader.classic),
    ),
    textures: textures.size > 0 ? [...textures.values()].toSorted((a, b) => a.slot - b.slot) : [{ slot: 0, value: -1 }],
  };
}

export function readGeoset(scope: Scope, version: number): Geoset {
  const floats = (keyword: string, width: number): Float32Array =>
    new Float32Array(scope.rows(scope.one(keyword), width));
  const fitting = (numbers: readonly number[], keyword: string, most: number): readonly number[] => {
    if (numbers.some((number) => number < 0 || number > most)) {
      scope.warn(`${keyword} has numbers outside 0 to ${most}, which the game cannot hold`);
    }
    return numbers;
  };
  const triangles = scope.inner('Faces', (faces) => faces.each('Triangles', ({ block }) => block));
  const runLengths = triangles.flatMap(({ numbers, rows }) => (rows.length > 0 ? rows : [numbers.length]));
  const groups = scope.inner('Groups', (each) => each.all('Matrices').map(numbersOf));
  const skin = scope.rows(scope.one('SkinWeights'), 8);
  const isWide = version >= Since.shadowRange && skin.length > 0;
  const extents = scope.each('Anim', (each) => each.extent());
  return {
    ...scope.fields(GEOSET),
    ...scope.fields(GEOSET_DETAIL),
    positions: floats('Vertices', 3),
    normals: floats('Normals', 3),
    tangents: floats('Tangents', 4),
    uvSets: scope.all('TVertices').map((set) => new Float32Array(scope.rows(set, 2))),
    runTypes: new Uint32Array(runLengths.length).fill(TRIANGLE_LIST),
    runLengths: new Uint32Array(runLengths),
    indices: new Uint16Array(
      fitting(
        triangles.flatMap(({ numbers }) => numbers),
        'Triangles',
        0xffff,
      ),
    ),
    vertexGroups: new Uint8Array(fitting(scope.rows(scope.one('VertexGroup'), 1), 'VertexGroup', 0xff)),
    groupSizes: Uint32Array.from(groups, (group) => group.length),
    groupNodes: new Int32Array(groups.flat()),
    skin: isWide ? new Uint16Array(skin) : new Uint8Array(fitting(skin, 'SkinWeights', 0xff)),
    selectionFlags: scope.has('Unselectable') ? UNSELECTABLE : 0,
    extent: scope.extent(),
    sequenceExtents: new Float32Array(extents.flatMap(({ radius, min, max }) => [radius, ...min, ...max])),
  };
}

export function readGeosetAnimation(scope: Scope): GeosetAnimation {
  const hasColor = scope.block.statements.some(({ keyword }) => keyword.toLowerCase() === 'color');
  const flags = scope.flags(GEOSET_ANIMATION) | (hasColor ? GeosetAnimationFlag.color : 0);
  return { ...scope.fields(GEOSET_ANIMATION), flags };
}

export function readCamera(scope: Scope): Camera {
  const target = scope.inner('Target', (each) => each.fields(CAMERA_TARGET));
  return { ...scope.fields(CAMERA), ...target, name: scope.name };
}

/** `place` is its id if it states none. */
export function readNode(scope: Scope, kind: NodeKind, place: number): ModelNode {
  const layout = NODES[kind];
  const hasId = scope.block.statements.some(({ keyword }) => keyword.toLowerCase() === 'objectid');
  const { objectId, parent } = scope.fields(NODE);
  const inheritance = scope.each('DontInherit', (each) => each.flags(INHERITANCE));
  return {
    kind,
    name: scope.name,
    objectId: hasId ? objectId : place,
    parent,
    flags: inheritance.reduce((all, bits) => all | bits, layout.bit | scope.flags(NODE) | scope.flags(layout)),
    ...scope.fields(NODE_MOTION),
    ...scope.fields(layout),
    ...readOwnParts(scope, kind),
  } as ModelNode;
}

/** What a layout cannot describe. */
function readOwnParts(scope: Scope, kind: NodeKind): object {
  switch (kind) {
    case 'light':
      return { castsShadows: Number(scope.has('ShadowCasting')) };
    case 'modelEmitter':
      return scope.inner('Particle', (each) => each.fields(SPAWN));
    case 'particles': {
      const found = scope.inner('SegmentColor', (each) => each.all('Color').map(numbersOf));
      const colors = [0, 1, 2].map((index) => vectorAt(found[index] ?? WHITE).toReversed());
      return { colors, squirt: Number(scope.has('Squirt')) };
    }
    case 'event':
      return scope.inner('EventTrack', (each) => ({
        globalSequence: toInteger(each.one('GlobalSeqId')?.numbers[0] ?? -1),
        times: new Int32Array(each.block.numbers),
      }));
    case 'collision': {
      const shape = SHAPES.find((each) => scope.has(each)) ?? 'box';
      const numbers = scope.rows(scope.one('Vertices'), 3);
      const radius = Math.fround(scope.one('BoundsRadius')?.numbers[0] ?? 0);
      const points = shape === 'sphere' ? [vectorAt(numbers)] : [vectorAt(numbers), vectorAt(numbers, 3)];
      return { shape, points, radius: shape === 'sphere' || shape === 'cylinder' ? radius : 0 };
    }
    default:
      return {};
  }
}
