import { mat4 } from 'gl-matrix';
import type { Sway } from '../effects.js';
import { TICK } from './clock.js';

/**
 * Springs have a past, yet a time must always give the same shape. So each stretch of ticks is run from rest, starting
 * early enough to have forgotten that.
 */
const STRETCH_TICKS = 240;
const RUN_UP_TICKS = 120;
/** A node that moves further in one tick has been put there, not swung. */
const JUMP = 1;

/** One swaying mesh, in its node's space. */
export class Springs {
  private readonly positions: Float32Array;
  private readonly velocities: Float32Array;
  private start = Number.NaN;
  private tick = 0;

  constructor(
    private readonly rest: Float32Array,
    private readonly sway: Sway,
    private readonly placeAt: (clock: number) => Float32Array,
  ) {
    this.positions = rest.slice();
    this.velocities = new Float32Array(rest.length);
  }

  /** The result is overwritten by the next call. */
  positionsAt(clock: number): Float32Array {
    const wanted = Math.round(clock / TICK);
    const start = Math.floor(wanted / STRETCH_TICKS) * STRETCH_TICKS - RUN_UP_TICKS;
    if (start !== this.start || wanted < this.tick) {
      this.start = this.tick = start;
      this.settle();
    }
    for (; this.tick < wanted; this.tick++)
      this.step(this.placeAt(this.tick * TICK), this.placeAt((this.tick + 1) * TICK));
    return this.positions;
  }

  private settle(): void {
    this.positions.set(this.rest);
    this.velocities.fill(0);
  }

  /** A vertex stays where it was in the world while its node moves on, and that lag is all that drives it. */
  private step(before: Float32Array, after: Float32Array): void {
    const { rest, positions, velocities } = this;
    const { reach, stiffness, damping } = this.sway;
    const lag = new Float32Array(16);
    const moved = Math.hypot(after[12]! - before[12]!, after[13]! - before[13]!, after[14]! - before[14]!);
    if (moved > JUMP || !mat4.invert(lag, after)) return this.settle();
    mat4.multiply(lag, lag, before);
    const kept = Math.max(0, 1 - damping * TICK);

    for (let vertex = 0, at = 0; vertex < reach.length; vertex++, at += 3) {
      const limit = reach[vertex]!;
      if (limit === 0) continue;
      const [x, y, z] = [positions[at]!, positions[at + 1]!, positions[at + 2]!];
      const [u, v, w] = [velocities[at]!, velocities[at + 1]!, velocities[at + 2]!];
      for (let axis = 0; axis < 3; axis++) {
        const offset = lag[axis]! * x + lag[4 + axis]! * y + lag[8 + axis]! * z + lag[12 + axis]! - rest[at + axis]!;
        const carried = lag[axis]! * u + lag[4 + axis]! * v + lag[8 + axis]! * w;
        const velocity = carried * kept - offset * stiffness[vertex]! * TICK;
        velocities[at + axis] = velocity;
        positions[at + axis] = rest[at + axis]! + Math.min(limit, Math.max(-limit, offset + velocity * TICK));
      }
    }
  }
}
