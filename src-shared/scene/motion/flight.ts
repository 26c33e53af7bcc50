import { vec3 } from 'gl-matrix';
import type { EmitterValues } from '../effects.js';

/** Where a particle is, and how it moves, in the world. */
export interface Course {
  readonly position: vec3;
  readonly velocity: vec3;
}

/** A point to fly to, with the Y axes of the nodes at both ends. */
export interface Aim {
  readonly target: vec3;
  readonly startAxis: vec3;
  readonly endAxis: vec3;
}

const MOST_BOUNCES = 8;
const PULL_STEP = 1 / 30;
const MOST_PULL_STEPS = 240;
/** With no glide at all, a pulled particle would never get going. */
const LEAST_GLIDE = 0.02;

const ahead = (from: vec3, by: vec3, times: number): vec3 => vec3.scaleAndAdd([0, 0, 0], from, by, times);

export function flyFreely(start: Course, age: number, values: EmitterValues, bounces: boolean): Course {
  const { fall, rebound, slide } = values;
  let { position, velocity } = start;
  let left = age;
  const mostBounces = bounces && fall > 0 && position[1] >= 0 ? MOST_BOUNCES : -1;
  for (let count = 0; count <= mostBounces; count++) {
    const impact = Math.sqrt(velocity[1] ** 2 + 2 * fall * position[1]);
    const landing = (velocity[1] + impact) / fall;
    if (landing >= left) break;
    position = [position[0] + velocity[0] * landing, 0, position[2] + velocity[2] * landing];
    if (count === MOST_BOUNCES) return { position, velocity: [0, 0, 0] };
    velocity = [velocity[0] * slide, impact * rebound, velocity[2] * slide];
    left -= landing;
  }
  const gained: vec3 = [0, -fall * left, 0];
  return { position: ahead(ahead(position, velocity, left), gained, left / 2), velocity: ahead(velocity, gained, 1) };
}

/** A Bézier curve that takes the particle's whole life. Its own speed bends the first part of the way. */
export function flyAlongCurve(start: Course, age: number, life: number, values: EmitterValues, aim: Aim): Course {
  const points = [
    start.position,
    ahead(start.position, aim.startAxis, values.startHandle),
    ahead(aim.target, aim.endAxis, values.endHandle),
    aim.target,
  ];
  const pointAt = (time: number): vec3 => {
    const done = Math.min(1, time / life);
    const left = 1 - done;
    const weights = [left ** 3, 3 * left ** 2 * done, 3 * left * done ** 2, done ** 3];
    const onCurve = points.reduce((sum, point, index) => ahead(sum, point, weights[index]!), [0, 0, 0]);
    return ahead(onCurve, start.velocity, time * left ** 2);
  };
  const position = pointAt(age);
  const moved = ahead(position, pointAt(age - PULL_STEP), -1);
  return { position, velocity: vec3.scale(moved, moved, 1 / PULL_STEP) };
}

/** Undefined once it has arrived. */
export function flyPulled(start: Course, age: number, values: EmitterValues, { target }: Aim): Course | undefined {
  const position = vec3.copy([0, 0, 0], start.position);
  const velocity = vec3.copy([0, 0, 0], start.velocity);
  const towards: vec3 = [0, 0, 0];
  const kept = Math.min(1, Math.max(LEAST_GLIDE, values.glide));
  for (let left = Math.min(age, PULL_STEP * MOST_PULL_STEPS); left > 0; left -= PULL_STEP) {
    const step = Math.min(left, PULL_STEP);
    const distance = vec3.length(vec3.subtract(towards, target, position));
    if (distance < values.arrival) return undefined;
    vec3.scale(velocity, velocity, kept ** step);
    vec3.scaleAndAdd(velocity, velocity, towards, (values.pull * step) / (distance || 1));
    vec3.scaleAndAdd(position, position, velocity, step);
  }
  return { position, velocity };
}

/** The corners of a bolt. Each halving of the way strays half as far as the one before. */
export function strike(from: vec3, to: vec3, count: number, values: EmitterValues, random: () => number): vec3[] {
  const stray = (point: vec3, most: number): vec3 =>
    ahead(point, [random() * 2 - 1, random() * 2 - 1, random() * 2 - 1], most);
  let points = [from, stray(to, values.strikeRadius)];
  while (points.length < count) {
    points = points.flatMap((point, index, all) => {
      const next = all[index + 1];
      if (!next) return [point];
      return [point, stray(vec3.lerp([0, 0, 0], point, next, 0.5), vec3.distance(point, next) * values.jaggedness)];
    });
  }
  return points;
}
