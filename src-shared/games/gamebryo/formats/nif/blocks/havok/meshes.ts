import type { Bounds } from '../../../../../../scene/bounds.js';
import type { Quat, Vec3 } from '../../../../../../scene/scene.js';
import type { Cursor, Readers } from '../../cursor.js';
import { FILTER_SIZE, readMaterial, readPoint, readPoints } from './parts.js';

/** A run of a packed mesh's vertices. A triangle has the material of its corners. */
export interface Part {
  readonly vertexCount: number;
  readonly material: number;
}

export interface WeldedTriangle {
  readonly corners: Vec3;
  readonly welding: number;
}

export interface PackedMesh {
  readonly kind: 'packed mesh';
  readonly triangles: readonly WeldedTriangle[];
  readonly points: Float32Array;
  /** Oblivion keeps these in the shape. */
  readonly parts: readonly Part[];
}

export interface Chunk {
  readonly translation: Vec3;
  /** Indices into the mesh's `materials` and `transforms`. */
  readonly material: number;
  readonly transform: number;
  /** Another chunk, whose vertices and triangles stand for its own. */
  readonly reference?: number;
  /** Three for each vertex, in steps of the mesh's `step`. */
  readonly vertices: Uint16Array;
  /** The strips, and then loose triangles. */
  readonly indices: Uint16Array;
  readonly stripLengths: Uint16Array;
  /** For the triangle that starts at each index, or empty. */
  readonly welding: Uint16Array;
}

export interface CompressedMesh {
  readonly kind: 'compressed mesh';
  readonly step: number;
  readonly bounds: Bounds;
  readonly materials: readonly number[];
  readonly transforms: readonly { readonly translation: Vec3; readonly rotation: Quat }[];
  /** For triangles too large for a chunk. */
  readonly bigPoints: Float32Array;
  readonly bigTriangles: readonly (WeldedTriangle & { readonly material: number })[];
  readonly chunks: readonly Chunk[];
}

const NO_REFERENCE = 0xffff;

const readCorners = (cursor: Cursor): Vec3 => [cursor.u16('corner'), cursor.u16('corner'), cursor.u16('corner')];
const readShorts = (cursor: Cursor, field: string): Uint16Array => cursor.u16s(cursor.u32(field), field);

export function readParts(cursor: Cursor): Part[] {
  const readPart = (): Part => {
    cursor.pass(FILTER_SIZE, 'filter');
    return { vertexCount: cursor.u32('vertices of the part'), material: readMaterial(cursor) };
  };
  return cursor.list('parts', readPart, cursor.u16('parts'));
}

function readPackedMesh(cursor: Cursor): PackedMesh {
  const isOblivion = cursor.until(20, 0, 0, 5);
  const triangles = cursor.list('triangles', () => {
    const triangle = { corners: readCorners(cursor), welding: cursor.u16('welding') };
    if (isOblivion) cursor.pass(12, 'normal');
    return triangle;
  });
  const size = cursor.u32('vertices') * 3;
  const isHalved = !isOblivion && cursor.bool('has half floats');
  const points = isHalved
    ? new Float32Array(new Float16Array(cursor.u16s(size, 'vertices').buffer))
    : cursor.f32s(size, 'vertices');
  return { kind: 'packed mesh', triangles, points, parts: isOblivion ? [] : readParts(cursor) };
}

function readChunk(cursor: Cursor): Chunk {
  const translation = readPoint(cursor, 'translation of the chunk');
  const material = cursor.u32('material of the chunk');
  const reference = cursor.u16('reference');
  return {
    translation,
    material,
    reference: reference === NO_REFERENCE ? undefined : reference,
    transform: cursor.u16('transform of the chunk'),
    vertices: readShorts(cursor, 'vertices'),
    indices: readShorts(cursor, 'indices'),
    stripLengths: readShorts(cursor, 'strips'),
    welding: readShorts(cursor, 'welding'),
  };
}

function readCompressedMesh(cursor: Cursor): CompressedMesh {
  cursor.pass(16, 'layout of shape keys');
  const step = cursor.f32('step');
  const bounds = { min: readPoint(cursor, 'bounds'), max: readPoint(cursor, 'bounds') };
  cursor.pass(2, 'types of welding and materials');
  for (let list = 0; list < 3; list++) cursor.passList(4, 'materials of triangles');
  const materials = cursor.list('materials', () => {
    const material = cursor.u32('material');
    cursor.pass(FILTER_SIZE, 'filter');
    return material;
  });
  cursor.pass(4, 'count of named materials');
  const transforms = cursor.list('transforms', () => ({
    translation: readPoint(cursor, 'translation'),
    rotation: cursor.vec4('rotation'),
  }));
  const bigPoints = readPoints(cursor, 'big vertices');
  const bigTriangles = cursor.list('big triangles', () => ({
    corners: readCorners(cursor),
    material: cursor.u32('material'),
    welding: cursor.u16('welding'),
  }));
  const chunks = cursor.list('chunks', () => readChunk(cursor));
  cursor.pass(4, 'count of convex pieces');
  return { kind: 'compressed mesh', step, bounds, materials, transforms, bigPoints, bigTriangles, chunks };
}

export const MESH_READERS = {
  hkPackedNiTriStripsData: readPackedMesh,
  bhkCompressedMeshShapeData: readCompressedMesh,
} satisfies Readers;
