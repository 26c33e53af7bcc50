import type { NamedBytes } from '../../../src-shared/games/nwn/writers/erf-writer.js';
import { layOut } from '../toolkit/atlas.js';
import { bakePicture, type Colour } from '../toolkit/colour.js';
import { ORIGIN, subtract, type Vec3 } from '../toolkit/maths.js';
import { buildMeshes, type Mesh } from '../toolkit/mesh.js';
import type { Piece } from '../toolkit/piece.js';
import { ddsFile } from '../toolkit/textures.js';

export interface PaintedParts<Part extends string> {
  readonly texture: NamedBytes;
  readonly meshes: Record<Part, Mesh>;
}

/** One rigid mesh for each part, all on one texture. A part that has a pivot is measured from it. */
export function paintParts<Part extends string>(
  name: string,
  [width, height]: readonly [number, number],
  parts: Record<Part, readonly Piece<Colour>[]>,
  pivots: Readonly<Record<string, Vec3>> = {},
): PaintedParts<Part> {
  const entries = Object.entries<readonly Piece<Colour>[]>(parts);
  const atlas = layOut(
    entries.flatMap(([, pieces]) => pieces),
    width,
    height,
  );
  const meshes = entries.map(([part, pieces]) => {
    const tiles = atlas.tiles.filter(({ patch }) => pieces.includes(patch.piece));
    const fit = (point: Vec3): Vec3 => subtract(point, pivots[part] ?? ORIGIN);
    return [part, buildMeshes({ ...atlas, tiles }, name, { fit })[0]];
  });
  return { texture: ddsFile(name, bakePicture(atlas)), meshes: Object.fromEntries(meshes) };
}
