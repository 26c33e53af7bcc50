import { add, cross, distance, dot, normalise, ORIGIN, scale, subtract, times, type Vec3 } from './maths.js';
import type { Painter, Piece } from './piece.js';

export type Triangle = readonly [number, number, number];

/** One side of a piece, cut into triangles. Its points are listed row by row. */
export interface Patch<Paint> {
  readonly piece: Piece<Paint>;
  readonly paint: Painter<Paint>;
  readonly points: readonly Vec3[];
  /** The points before the piece's transform. */
  readonly modelled: readonly Vec3[];
  readonly normals: readonly Vec3[];
  /** For each point, the first one in the same place. Seams and poles shade smoothly by sharing it. */
  readonly welds: readonly number[];
  readonly triangles: readonly Triangle[];
  /** The longest row and column, in metres. */
  readonly size: readonly [number, number];
  readonly detail: number;
}

/** Keeps a lining from flickering through its outside in viewers that do not cull. */
const LINING_GAP = 0.002;
const LINING_DETAIL = 0.6;

export function tessellate<Paint>(piece: Piece<Paint>): Patch<Paint>[] {
  const [columns, rows] = piece.shape.grid;
  const modelled = times(rows + 1, (row) =>
    times(columns + 1, (column) => piece.shape.at(column / columns, row / rows)),
  ).flat();
  const points = piece.transform ? modelled.map(piece.transform) : modelled;
  const lines = times(rows + 1, (row) => points.slice(row * (columns + 1), (row + 1) * (columns + 1)));
  const welds = weld(points);
  const { facing } = piece.shape;
  const unsided = triangulate(columns, rows, welds);
  const triangles = facing ? faceTowards(modelled, unsided, facing) : faceOutwards(points, unsided);

  const sums = points.map(() => ORIGIN);
  for (const triangle of triangles) {
    const normal = areaNormal(points, triangle);
    for (const corner of triangle) sums[welds[corner]!] = add(sums[welds[corner]!]!, normal);
  }
  const normals = welds.map((first) => normalise(sums[first]!));
  const size = [longest(lines), longest(times(columns + 1, (column) => lines.map((line) => line[column]!)))] as const;

  const outside = {
    piece,
    paint: piece.paint,
    points,
    modelled,
    normals,
    welds,
    triangles,
    size,
    detail: piece.detail ?? 1,
  };
  if (!piece.lining) return [outside];
  const inside = {
    ...outside,
    paint: piece.lining,
    points: points.map((point, index) => subtract(point, scale(normals[index]!, LINING_GAP))),
    normals: normals.map((normal) => scale(normal, -1)),
    triangles: triangles.map(flip),
    detail: outside.detail * LINING_DETAIL,
  };
  return [outside, inside];
}

export const flip = ([a, b, c]: Triangle): Triangle => [a, c, b];

/** As long as twice the triangle's area. */
export function areaNormal(points: readonly Vec3[], [a, b, c]: Triangle): Vec3 {
  return cross(subtract(points[b]!, points[a]!), subtract(points[c]!, points[a]!));
}

function weld(points: readonly Vec3[]): number[] {
  const firsts = new Map<string, number>();
  return points.map(([x, y, z], index) => {
    // The odd offset keeps round coordinates, which are common, off the borders between cells.
    const cell = `${Math.floor(x * 5000 + 0.37)} ${Math.floor(y * 5000 + 0.37)} ${Math.floor(z * 5000 + 0.37)}`;
    if (!firsts.has(cell)) firsts.set(cell, index);
    return firsts.get(cell)!;
  });
}

function triangulate(columns: number, rows: number, welds: readonly number[]): Triangle[] {
  const triangles: Triangle[] = [];
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const a = row * (columns + 1) + column;
      const [b, c, d] = [a + 1, a + columns + 2, a + columns + 1];
      // The diagonals change over halfway, so that a symmetrical shape shades symmetrically.
      if (column < columns / 2) triangles.push([a, b, c], [a, c, d]);
      else triangles.push([a, b, d], [b, c, d]);
    }
  }
  return triangles.filter(([a, b, c]) => welds[a] !== welds[b] && welds[b] !== welds[c] && welds[c] !== welds[a]);
}

/** Makes the convex side the front, so that no shape has to mind which way its u and v run. */
function faceOutwards(points: readonly Vec3[], triangles: Triangle[]): Triangle[] {
  const centre = scale(points.reduce(add), 1 / points.length);
  let volume = 0;
  for (const triangle of triangles) volume += dot(areaNormal(points, triangle), subtract(points[triangle[0]]!, centre));
  return volume < 0 ? triangles.map(flip) : triangles;
}

function faceTowards(points: readonly Vec3[], triangles: Triangle[], facing: Vec3): Triangle[] {
  const seen = triangles.reduce((sum, triangle) => sum + dot(areaNormal(points, triangle), facing), 0);
  return seen < 0 ? triangles.map(flip) : triangles;
}

function longest(lines: readonly (readonly Vec3[])[]): number {
  const lengths = lines.map((line) => line.slice(1).reduce((sum, point, i) => sum + distance(point, line[i]!), 0));
  return Math.max(...lengths);
}
