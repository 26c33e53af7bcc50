import { cos, sin, times } from './maths.js';
import type { Mesh } from './mesh.js';
import type { Triangle } from './patch.js';
import type { Grid } from './shapes.js';

/** A round sheet that faces up, with its texture spread squarely over it. */
export function disc(
  texture: string,
  reach: number,
  [sectors, rings]: Grid,
  height: (x: number, y: number) => number,
): Mesh {
  const around = (ring: number): [number, number][] =>
    times(sectors, (sector) => [
      (cos((sector * 360) / sectors) * ring) / rings,
      (sin((sector * 360) / sectors) * ring) / rings,
    ]);
  const points = [[0, 0] as const, ...times(rings, (ring) => around(ring + 1)).flat()];
  const at = (ring: number, sector: number): number => (ring === 0 ? 0 : 1 + (ring - 1) * sectors + (sector % sectors));
  const triangles: Triangle[] = [];
  for (let ring = 0; ring < rings; ring++) {
    for (let sector = 0; sector < sectors; sector++) {
      triangles.push([at(ring, sector), at(ring + 1, sector), at(ring + 1, sector + 1)]);
      if (ring > 0) triangles.push([at(ring, sector), at(ring + 1, sector + 1), at(ring, sector + 1)]);
    }
  }
  return {
    texture,
    positions: points.map(([x, y]) => [x * reach, y * reach, height(x * reach, y * reach)]),
    uvs: points.map(([x, y]) => [(x + 1) / 2, (y + 1) / 2]),
    faces: triangles.map((triangle) => ({ positions: triangle, uvs: triangle })),
    weights: [],
    constraints: [],
  };
}
