import type { TextEncoding } from '../../../../bytes/code-pages.js';
import type { DiagnosticCode } from '../../../../diagnostics/codes.js';
import { createDiagnostic, type Diagnostic, type DiagnosticLocation } from '../../../../diagnostics/diagnostic.js';
import { DEFAULT_ENCODING } from '../name-encoding.js';
import type { Extent, Geoset, GeosetAnimation, Layer, Material, Model, Vec3 } from './model.js';
import type { NameTable } from './names.js';
import { CLASSIC_VERSION } from './versions.js';

export const ZERO: Vec3 = [0, 0, 0];
export const WHITE: Vec3 = [1, 1, 1];
export const NO_FLOATS = new Float32Array(0);
const NO_EXTENT: Extent = { radius: 0, min: ZERO, max: ZERO };

export const EMPTY_LAYER: Layer = {
  filterMode: 0,
  flags: 0,
  shader: 0,
  textures: [],
  textureAnimation: -1,
  uvSet: 0,
  alpha: { value: 1 },
  emissiveGain: { value: 1 },
  fresnelColor: { value: WHITE },
  fresnelOpacity: { value: 0 },
  fresnelTeamColor: { value: 0 },
};

export const EMPTY_MATERIAL: Material = { priority: 0, flags: 0, shader: '', layers: [] };

export const EMPTY_GEOSET: Geoset = {
  name: '',
  lod: 0,
  positions: NO_FLOATS,
  normals: NO_FLOATS,
  tangents: NO_FLOATS,
  uvSets: [],
  runTypes: new Uint32Array(0),
  runLengths: new Uint32Array(0),
  indices: new Uint16Array(0),
  vertexGroups: new Uint8Array(0),
  groupSizes: new Uint32Array(0),
  groupNodes: new Int32Array(0),
  skin: new Uint8Array(0),
  material: 0,
  selectionGroup: 0,
  selectionFlags: 0,
  extent: NO_EXTENT,
  sequenceExtents: NO_FLOATS,
};

export const EMPTY_GEOSET_ANIMATION: GeosetAnimation = {
  geoset: -1,
  flags: 0,
  alpha: { value: 1 },
  color: { value: WHITE },
};

/** A model while it is being read. */
export type Draft = {
  -readonly [Key in keyof Model]: Model[Key] extends readonly (infer Item)[] ? Item[] : Model[Key];
} & NameTable;

export function emptyModel(isBinary: boolean, encoding: TextEncoding = DEFAULT_ENCODING): Draft {
  return {
    isBinary,
    version: CLASSIC_VERSION,
    name: '',
    animationFile: '',
    watermark: '',
    extent: NO_EXTENT,
    blendTime: 0,
    sequences: [],
    globalSequences: [],
    textures: [],
    sounds: [],
    materials: [],
    textureAnimations: [],
    geosets: [],
    geosetAnimations: [],
    nodes: [],
    pivots: NO_FLOATS,
    cameras: [],
    faceEffects: [],
    bindPose: NO_FLOATS,
    unknownChunks: [],
    chunkOrder: [],
    encoding,
    storedNames: new Map(),
    warnings: [],
    faults: [],
  };
}

export const MAX_WARNING_COUNT = 50;

/** A wrecked file can have a fault in every line. */
export function addWarning(
  warnings: Diagnostic[],
  problem: string,
  location?: DiagnosticLocation,
  code: DiagnosticCode = 'irregular-model',
): void {
  if (warnings.length < MAX_WARNING_COUNT) warnings.push(createDiagnostic('error', code, problem, { location }));
  else warnings[MAX_WARNING_COUNT] ??= createDiagnostic('error', 'irregular-model', 'further faults are not listed');
}
