import type { Atlas, Tile } from './atlas.js';
import { lerp, mirror, type Vec3 } from './maths.js';
import { flip, type Triangle } from './patch.js';
import type { Binding, Weights } from './piece.js';
import type { Rig } from './rig.js';

/** As a text model stores it: positions and texture coordinates have separate indices. */
export interface Mesh {
  readonly texture: string;
  readonly positions: Vec3[];
  readonly uvs: (readonly [number, number])[];
  readonly faces: { readonly positions: Triangle; readonly uvs: Triangle }[];
  /** One for each position in a skin, and none in a rigid mesh. */
  readonly weights: Weights[];
  /** One for each position in a dangly mesh, and none in any other. */
  readonly constraints: number[];
  /** In a walkmesh, the row of `surfacemat.2da`. */
  readonly surface?: number;
}

export interface MeshOptions {
  /** Skins the pieces to these bones. */
  readonly rig?: Rig;
  /** Moves each point after it is weighted, so that one design and one texture serve several bodies. */
  readonly fit?: (point: Vec3, weights: Weights) => Vec3;
  /** Makes the left-hand version. */
  readonly mirrored?: boolean;
}

/** The original game's limit for one skin. */
const MAX_BONES = 17;
const MAX_INFLUENCES = 4;

/** One mesh, or as many skins as it takes to stay within the game's limit on bones. Dangly pieces get their own. */
export function buildMeshes<Paint>(atlas: Atlas<Paint>, texture: string, options: MeshOptions = {}): Mesh[] {
  const { rig, fit = (point) => point, mirrored = false } = options;
  const meshes: { mesh: Mesh; bones: Set<string>; dangly: boolean }[] = [];
  for (const tile of atlas.tiles) {
    const { points, piece } = tile.patch;
    const { dangly = false } = piece;
    // A lining takes the weights of its outside, which comes first, so that the two never cross.
    const outside = atlas.tiles.find(({ patch }) => patch.piece === piece)!.patch;
    const right = outside.points.map((point) => (rig ? weigh(rig, piece.bones, point) : []));
    for (const left of piece.paired ? [false, true] : [mirrored]) {
      const weights =
        left && rig ? right.map((list): Weights => list.map(([bone, share]) => [rig.twin(bone), share])) : right;
      const used = new Set(weights.flat().map(([bone]) => bone));
      let target = meshes.find((each) => each.dangly === dangly && new Set([...each.bones, ...used]).size <= MAX_BONES);
      if (!target) {
        target = {
          mesh: { texture, positions: [], uvs: [], faces: [], weights: [], constraints: [] },
          bones: new Set(),
          dangly,
        };
        meshes.push(target);
      }
      for (const bone of used) target.bones.add(bone);
      const placed = points.map((point, index) => fit(left ? mirror(point) : point, weights[index]!));
      append(target.mesh, atlas, tile, placed, rig && weights, left);
    }
  }
  return meshes.map(({ mesh }) => mesh);
}

function weigh(rig: Rig, bones: Binding | undefined, point: Vec3): Weights {
  if (!bones) throw new RangeError('a piece of a skinned model names no bones');
  const strongest = (typeof bones === 'function' ? bones(point) : rig.weigh(bones, point))
    .filter(([, weight]) => weight > 0.02)
    .toSorted((a, b) => b[1] - a[1])
    .slice(0, MAX_INFLUENCES);
  const total = strongest.reduce((sum, [, weight]) => sum + weight, 0);
  return strongest.map(([bone, weight]) => [bone, weight / total]);
}

/** 0 pins a vertex. Above that, 255 is the stiffest and 1 the loosest. */
const constraint = (v: number): number => (v < 0.2 ? 0 : Math.round(lerp(280, 40, v)));

function append<Paint>(
  mesh: Mesh,
  atlas: Atlas<Paint>,
  { patch, left, bottom, width, height }: Tile<Paint>,
  points: readonly Vec3[],
  weights: readonly Weights[] | undefined,
  flipped: boolean,
): void {
  const [columns, rows] = patch.piece.shape.grid;
  const firstUv = mesh.uvs.length;
  const indices: number[] = [];
  points.forEach((point, index) => {
    const u = (index % (columns + 1)) / columns;
    const v = Math.floor(index / (columns + 1)) / rows;
    mesh.uvs.push([(left + u * width) / atlas.width, (bottom + v * height) / atlas.height]);
    const first = patch.welds[index]!;
    indices.push(first < index ? indices[first]! : mesh.positions.push(point) - 1);
    if (weights && first === index) mesh.weights.push(weights[index]!);
    if (patch.piece.dangly && first === index) mesh.constraints.push(constraint(v));
  });
  for (const triangle of patch.triangles) {
    const [a, b, c] = flipped ? flip(triangle) : triangle;
    mesh.faces.push({
      positions: [indices[a]!, indices[b]!, indices[c]!],
      uvs: [firstUv + a, firstUv + b, firstUv + c],
    });
  }
}
