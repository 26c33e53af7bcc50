import { add, length, mirror, normalise, ORIGIN, scale, type Vec3 } from './maths.js';
import { areaNormal, type Patch } from './patch.js';

/** A few neighbouring triangles, taken as one flat shade. */
interface Disc {
  readonly centre: Vec3;
  readonly normal: Vec3;
  readonly area: number;
}

const TRIANGLES_PER_DISC = 4;

/**
 * How much of the sky each point of each patch sees, from 0 to 1. The game casts no shadows within a model, so
 * these are painted in.
 */
export function measureOpenness<Paint>(patches: readonly Patch<Paint>[]): number[][] {
  // A lining would only repeat its outside.
  const discs = patches.filter((patch, index) => patch.piece !== patches[index - 1]?.piece).flatMap(discsOf);
  return patches.map(({ points, normals }) => points.map((point, index) => openness(point, normals[index]!, discs)));
}

function discsOf<Paint>({ points, triangles, piece }: Patch<Paint>): Disc[] {
  const discs: Disc[] = [];
  for (let first = 0; first < triangles.length; first += TRIANGLES_PER_DISC) {
    const members = triangles.slice(first, first + TRIANGLES_PER_DISC);
    const corners = members.flat().map((index) => points[index]!);
    const sum = members.reduce((total, triangle) => add(total, areaNormal(points, triangle)), ORIGIN);
    const disc = {
      centre: scale(corners.reduce(add), 1 / corners.length),
      normal: normalise(sum),
      area: length(sum) / 2,
    };
    discs.push(disc);
    if (piece.paired) discs.push({ centre: mirror(disc.centre), normal: mirror(disc.normal), area: disc.area });
  }
  return discs;
}

function openness(point: Vec3, facing: Vec3, discs: readonly Disc[]): number {
  let covered = 0;
  for (const { centre, normal, area } of discs) {
    const x = centre[0] - point[0];
    const y = centre[1] - point[1];
    const z = centre[2] - point[2];
    const height = x * facing[0] + y * facing[1] + z * facing[2];
    if (height <= 0) continue;
    const squared = x * x + y * y + z * z;
    const slant = Math.abs(x * normal[0] + y * normal[1] + z * normal[2]);
    covered += (area * height * slant) / (squared * (Math.PI * squared + area));
  }
  // Discs that hide one another are all counted, so the sum can pass 1.
  return Math.exp(-covered);
}
