import { fileOf, type N3Reader } from './blocks.js';

/** A position, a normal and a UV. */
export const VERTEX_NUMBERS = 8;

export interface RigidMesh {
  readonly vertices: Float32Array;
  readonly indices: Uint16Array;
}

/** One step towards full detail. */
interface Split {
  readonly indicesGained: number;
  readonly verticesGained: number;
  /** The places in the index list that then name the newest vertex. */
  readonly slots: Uint32Array;
  /** Stopping short of it would leave a crack. */
  readonly isTiedToPrevious: boolean;
}

/** `.n3pmesh`. Its indices are those of the coarsest level, and are right only after `refine`. */
export interface ProgressiveMesh extends RigidMesh {
  readonly name: string;
  readonly fewestVertices: number;
  readonly fewestIndices: number;
  readonly splits: readonly Split[];
}

export const readProgressiveMesh = fileOf(readProgressiveBlock);

export function readProgressiveBlock(reader: N3Reader): ProgressiveMesh {
  const name = reader.text('name');
  const [splitCount, changeCount] = [reader.count('collapses', 24), reader.count('index changes', 4)];
  const [vertexCount, indexCount] = [reader.count('vertices', 32), reader.count('indices', 2)];
  const [fewestVertices, fewestIndices] = [reader.count('coarsest vertices', 0), reader.count('coarsest indices', 0)];
  const vertices = reader.numbers(vertexCount * VERTEX_NUMBERS, 'vertices');
  const indices = reader.indices(indexCount, vertexCount, 'vertices');
  const records = reader.block(splitCount * 24, 'collapses');
  const changes = reader.u32s(changeCount, 'index changes');
  if (changes.some((slot) => slot >= indexCount)) throw reader.error(`a change is beyond the ${indexCount} indices`);

  let reached = fewestVertices;
  const splits = Array.from({ length: splitCount }, (): Split => {
    const [indicesGained, count] = [records.u32('indices gained'), records.u32('number of changes')];
    const [verticesGained, first] = [records.u32('vertices gained'), Math.max(0, records.i32('first change'))];
    const isTiedToPrevious = (records.skip(4).u32('flag') & 0xff) !== 0;
    reached += verticesGained;
    if (reached > vertexCount || (count > 0 && (reached === 0 || first + count > changeCount))) {
      throw records.error('a collapse names vertices or changes that the mesh lacks', records.offset - 24);
    }
    return { indicesGained, verticesGained, slots: changes.subarray(first, first + count), isTiedToPrevious };
  });
  reader.take(reader.count('viewing distances', 8) * 8, 'viewing distances');
  return { name, vertices, indices, fewestVertices, fewestIndices, splits };
}

/** `detail` runs from 0, the coarsest level that has a triangle, to 1, the whole mesh. */
export function refine(mesh: ProgressiveMesh, detail = 1): RigidMesh {
  const { vertices, splits, fewestVertices } = mesh;
  if (splits.length === 0) return mesh;
  const collapsible = vertices.length / VERTEX_NUMBERS - fewestVertices;
  const wanted = detail < 1 ? fewestVertices + Math.round(collapsible * detail) : Infinity;
  const indices = mesh.indices.slice();
  let [vertexCount, indexCount] = [fewestVertices, mesh.fewestIndices];
  for (const { indicesGained, verticesGained, slots, isTiedToPrevious } of splits) {
    if (vertexCount >= wanted && indexCount > 0 && !isTiedToPrevious) break;
    indexCount += indicesGained;
    vertexCount += verticesGained;
    for (const slot of slots) indices[slot] = vertexCount - 1;
  }
  const drawn = indices.subarray(0, indexCount);
  const used = drawn.reduce((most, index) => Math.max(most, index + 1), vertexCount);
  return { vertices: vertices.subarray(0, used * VERTEX_NUMBERS), indices: drawn };
}

/** `.n3mesh`. Without indices, every three vertices are a triangle. */
export const readPlainMesh = fileOf((reader): RigidMesh => {
  const count = reader.count('vertices', 32);
  const vertices = reader.numbers(count * VERTEX_NUMBERS, 'vertices');
  return { vertices, indices: reader.indices(reader.count('indices', 2), count, 'vertices') };
});

/** `.n3vmesh`. Without indices, every three positions are a triangle. */
export interface CollisionMesh {
  readonly positions: Float32Array;
  readonly indices: Uint16Array;
}

export const readCollisionMesh = fileOf((reader): CollisionMesh => {
  reader.text('name');
  const count = reader.count('vertices', 12);
  const positions = reader.numbers(count * 3, 'vertices');
  return { positions, indices: reader.indices(reader.count('indices', 2), count, 'vertices') };
});
