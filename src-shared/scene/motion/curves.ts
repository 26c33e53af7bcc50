import type { Curve, Keys, Morph } from '../effects.js';
import type { Geometry, Vec3 } from '../scene.js';
import { keysAround, timeFor } from '../tracks.js';

export function sampleKeys({ times, values }: Keys, time: number): number | Vec3 {
  const { before, after, blend } = keysAround(times, time);
  const width = values.length / times.length;
  const channel = (at: number): number =>
    values[before * width + at]! * (1 - blend) + values[after * width + at]! * blend;
  return width === 3 ? [channel(0), channel(1), channel(2)] : channel(0);
}

/** The rest values, with those that the curves key replaced. */
export function keyedValues<Values extends object>(
  rest: Values,
  curves: readonly Curve[],
  time: number,
  clock = time,
): Values {
  if (curves.length === 0) return rest;
  return {
    ...rest,
    ...Object.fromEntries(curves.map((curve) => [curve.property, sampleKeys(curve, timeFor(curve, time, clock))])),
  };
}

export function morphedGeometry(rest: Geometry, { period, positions, uvs }: Morph, time: number): Geometry {
  const place = period > 0 ? time / period : 0;
  return {
    ...rest,
    positions: between(positions, rest.positions.length, place) ?? rest.positions,
    uvs: between(uvs, rest.uvs.length, place) ?? rest.uvs,
  };
}

function between(samples: Float32Array, size: number, place: number): Float32Array | undefined {
  const last = samples.length / size - 1;
  if (!(last >= 0)) return undefined;
  const before = Math.min(Math.floor(place), last);
  const after = Math.min(before + 1, last);
  const blend = Math.min(1, place - before);
  return samples
    .subarray(before * size, (before + 1) * size)
    .map((value, at) => value + (samples[after * size + at]! - value) * blend);
}
