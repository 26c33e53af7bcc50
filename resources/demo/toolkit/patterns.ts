import { angleOf, bump, cos, fraction, radius, random, sin, zigzag, type Vec3 } from './maths.js';

/** The brightness of polished metal: sky above, a dark horizon, and streaks from the sides. The game adds no specular. */
export function polish([x, y, z]: Vec3): number {
  const streak = bump(Math.abs(x), 0.42, 0.28) * bump(z, 0.1, 0.8) * (y > 0 ? 1 : 0.6);
  return 0.88 + 0.26 * bump(z, 0.62, 0.45) - 0.24 * bump(z, -0.3, 0.4) + 0.36 * streak;
}

/** The signed distance to a star with one point straight up. */
export function star(x: number, y: number, points: number, outer: number, inner: number): number {
  const half = 180 / points;
  const angle = zigzag(angleOf(x, y) / (2 * half)) * half;
  const reach = radius(x, y);
  const [edgeX, edgeY] = [inner * sin(half), inner * cos(half) - outer];
  return ((reach * cos(angle) - outer) * edgeX - reach * sin(angle) * edgeY) / radius(edgeX, edgeY);
}

/** The signed distance to the demo's badge, a compass star of the given radius. */
export function compass(x: number, y: number, size: number): number {
  const diagonal = star((x + y) * Math.SQRT1_2, (y - x) * Math.SQRT1_2, 4, size * 0.66, size * 0.24);
  return Math.min(star(x, y, 4, size, size * 0.27), diagonal);
}

/** Shades the badge as if cut in facets: −1 or 1. */
export function compassFacet(x: number, y: number): number {
  return fraction(angleOf(x, y) / 45) < 0.5 ? 1 : -1;
}

/** Overlapping scales or feathers, one unit apart and pointing down y: 0 at a scale's root, and 1 at its edge. */
export function scales(x: number, y: number): number {
  const row = Math.floor(y);
  const own = radius((1 - zigzag(x + row / 2)) * 0.95, 1 - (y - row));
  return own < 1 ? own : radius(zigzag(x + row / 2) * 0.95, y - row) * 0.3;
}

/** The signed distance to dots of mixed sizes, scattered about one unit apart. */
export function dots(x: number, y: number, largest: number): number {
  const row = Math.floor(y);
  const shifted = x + row / 2;
  const column = Math.floor(shifted);
  const size = largest * (0.45 + 0.55 * random(column, row, 1));
  const jitter = (seed: number): number => 0.5 + (random(column, row, seed) - 0.5) * (0.9 - 2 * size);
  return radius(shifted - column - jitter(2), y - row - jitter(3)) - size;
}

/** Cobbles about one unit wide: the distance to the nearest crack, and a number from 0 to 1 for the cobble. */
export function cobbles(x: number, y: number): { crack: number; lot: number } {
  let [nearest, second, lot] = [9, 9, 0];
  for (let row = Math.floor(y) - 1; row <= y + 1; row++) {
    for (let column = Math.floor(x) - 1; column <= x + 1; column++) {
      const gap = radius(column + random(column, row, 1) - x, row + random(column, row, 2) - y);
      second = Math.min(second, Math.max(gap, nearest));
      if (gap >= nearest) continue;
      nearest = gap;
      lot = random(column, row, 3);
    }
  }
  return { crack: (second - nearest) / 2, lot };
}
