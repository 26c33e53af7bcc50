/** Metres, in the game's axes: +X to the creature's right, +Y forwards, +Z up. */
export type Vec3 = readonly [number, number, number];

export const ORIGIN: Vec3 = [0, 0, 0];
export const RIGHT: Vec3 = [1, 0, 0];
export const FORWARD: Vec3 = [0, 1, 0];
export const BACK: Vec3 = [0, -1, 0];
export const UP: Vec3 = [0, 0, 1];

export const add = (a: Vec3, b: Vec3): Vec3 => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
export const subtract = (a: Vec3, b: Vec3): Vec3 => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const multiply = (a: Vec3, b: Vec3): Vec3 => [a[0] * b[0], a[1] * b[1], a[2] * b[2]];
export const scale = (a: Vec3, factor: number): Vec3 => [a[0] * factor, a[1] * factor, a[2] * factor];
export const dot = (a: Vec3, b: Vec3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const length = (a: Vec3): number => Math.sqrt(dot(a, a));
export const normalise = (a: Vec3): Vec3 => scale(a, 1 / (length(a) || 1));
export const mirror = (a: Vec3): Vec3 => [-a[0], a[1], a[2]];

export function distance(a: Vec3, b: Vec3): number {
  return Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2);
}

export function cross(a: Vec3, b: Vec3): Vec3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

export function mix(a: Vec3, b: Vec3, t: number): Vec3 {
  return [lerp(a[0], b[0], t), lerp(a[1], b[1], t), lerp(a[2], b[2], t)];
}

/** Angles are in degrees throughout the demo's sources. */
export const sin = (degrees: number): number => Math.sin((degrees * Math.PI) / 180);
export const cos = (degrees: number): number => Math.cos((degrees * Math.PI) / 180);
export const angleOf = (opposite: number, adjacent: number): number => (Math.atan2(opposite, adjacent) * 180) / Math.PI;

export const lerp = (a: number, b: number, t: number): number => a + (b - a) * t;
export const clamp = (x: number, low = 0, high = 1): number => (x < low ? low : x > high ? high : x);
export const fraction = (x: number): number => x - Math.floor(x);
export const radius = (x: number, y: number): number => Math.sqrt(x * x + y * y);

/** Eases from 0 at `from` to 1 at `to`, which may be the smaller. */
export function ramp(x: number, from: number, to: number): number {
  const t = clamp((x - from) / (to - from));
  return t * t * (3 - 2 * t);
}

/** 1 at `centre`, easing to 0 at `reach` on either side. */
export const bump = (x: number, centre: number, reach: number): number => ramp(Math.abs(x - centre), reach, 0);

/** A sine wave with one cycle for each unit of `phase`. */
export const wave = (phase: number): number => Math.sin(phase * 2 * Math.PI);

/** 0 at whole numbers and 1 halfway between them. */
export const zigzag = (x: number): number => 1 - Math.abs(fraction(x) * 2 - 1);

export function times<T>(count: number, make: (index: number) => T): T[] {
  const items: T[] = [];
  for (let index = 0; index < count; index++) items.push(make(index));
  return items;
}

/** A cubic through values spaced evenly from t = 0 to 1. A `tight` one never overshoots them. */
export function spline(values: readonly number[], tight = false): (t: number) => number {
  const last = values.length - 1;
  const slopes = values.map((value, index) => {
    const before = index > 0 ? value - values[index - 1]! : values[1]! - value;
    const after = index < last ? values[index + 1]! - value : before;
    if (!tight) return (before + after) / 2;
    return before * after > 0 ? (2 * before * after) / (before + after) : 0;
  });
  return (t) => {
    const index = clamp(Math.floor(t * last), 0, last - 1);
    const f = t * last - index;
    const rise = values[index + 1]! - values[index]!;
    const [start, end] = [slopes[index]!, slopes[index + 1]!];
    return values[index]! + f * (start + f * (3 * rise - 2 * start - end + f * (start + end - 2 * rise)));
  };
}

export type Curve = (t: number) => Vec3;

/** Any numbers after a point's third are ignored. */
export function curve(points: readonly (readonly [...Vec3, ...(number | undefined)[]])[]): Curve {
  const x = spline(points.map((point) => point[0]));
  const y = spline(points.map((point) => point[1]));
  const z = spline(points.map((point) => point[2]));
  return (t) => [x(t), y(t), z(t)];
}

/** A repeatable number from 0 to 1 for each triple of integers. */
export function random(x: number, y = 0, z = 0): number {
  let bits = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y, 0x165667b1) ^ Math.imul(z + 1, 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x297a2d39);
  return ((bits ^ (bits >>> 13)) & 0xffff) / 0xffff;
}

/** Smooth noise from −1 to 1, with features about one unit wide. */
export function noise(x: number, y: number): number {
  const column = Math.floor(x);
  const row = Math.floor(y);
  const across = ramp(x - column, 0, 1);
  const below = lerp(random(column, row), random(column + 1, row), across);
  const above = lerp(random(column, row + 1), random(column + 1, row + 1), across);
  return lerp(below, above, ramp(y - row, 0, 1)) * 2 - 1;
}
