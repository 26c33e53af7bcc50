import {
  add,
  clamp,
  distance,
  dot,
  length,
  mirror,
  normalise,
  ORIGIN,
  ramp,
  scale,
  subtract,
  type Vec3,
} from './maths.js';
import type { Weights } from './piece.js';
import { between, compose, euler, invert, NO_ROTATION, rotate, type Rotation } from './rotation.js';

/** Its position is at rest, in the model's space. No bone is turned at rest. A null parent is the model's root. */
export type Bone = readonly [name: string, parent: string | null, position: Vec3];

export type Side = 'l' | 'r';

/** Each side's prefix, and the sign of its X. */
export const SIDES: readonly (readonly [Side, number])[] = [
  ['l', -1],
  ['r', 1],
];

/** Right-hand bones, whose names begin with `r`, followed by their twins on the left. */
export function bothSides(bones: readonly Bone[]): Bone[] {
  const names = new Set(bones.map(([name]) => name));
  const twin = (name: string): string => (names.has(name) ? `l${name.slice(1)}` : name);
  return [...bones, ...bones.map(([name, parent, at]): Bone => [twin(name), parent && twin(parent), mirror(at)])];
}

export class Rig {
  private readonly byName: ReadonlyMap<string, Bone>;

  /** Parents come before their children. */
  constructor(readonly bones: readonly Bone[]) {
    this.byName = new Map(bones.map((bone) => [bone[0], bone]));
  }

  parent(name: string): string | null {
    return this.bone(name)[1];
  }

  position(name: string | null): Vec3 {
    return name === null ? ORIGIN : this.bone(name)[2];
  }

  offset(name: string): Vec3 {
    return subtract(this.position(name), this.position(this.parent(name)));
  }

  /** The left-hand twin of a right-hand bone. Any other bone is its own twin. */
  twin(name: string): string {
    const left = name.replace(/^r/, 'l');
    return this.byName.has(left) ? left : name;
  }

  /** The named bones and their ancestors. */
  subset(names: readonly string[]): Rig {
    const kept = new Set(names);
    for (const [name, parent] of this.bones.toReversed()) if (parent && kept.has(name)) kept.add(parent);
    return new Rig(this.bones.filter(([name]) => kept.has(name)));
  }

  /** Hands a point on from each bone of a chain to the next, gradually, as it passes their joint. */
  weigh(chain: readonly string[], point: Vec3): Weights {
    let left = 1;
    return chain.map((name, index) => {
      const [next, after] = [chain[index + 1], chain[index + 2]];
      if (!next) return [name, left];
      const joint = this.position(next);
      const along = after ? subtract(this.position(after), joint) : subtract(joint, this.position(name));
      const passed = ramp(dot(subtract(point, joint), along) / dot(along, along), -0.4, 0.4);
      const weight = left * (1 - passed);
      left -= weight;
      return [name, weight];
    });
  }

  private bone(name: string): Bone {
    const bone = this.byName.get(name);
    if (!bone) throw new RangeError(`the rig has no bone named ${name}`);
    return bone;
  }
}

/** One frame of an animation. Set parents before their children. */
export class Pose {
  readonly rotations = new Map<string, Rotation>();
  readonly positions = new Map<string, Vec3>();

  constructor(readonly rig: Rig) {}

  /** Moves a bone from its place at rest. */
  move(bone: string, by: Vec3): void {
    this.positions.set(bone, add(this.rig.offset(bone), by));
  }

  /** Turns a bone relative to its parent. */
  turn(bone: string, pitch: number, roll = 0, yaw = 0): void {
    this.rotations.set(bone, euler(pitch, roll, yaw));
  }

  /** Turns a bone relative to the ground, whatever its parents do. */
  aim(bone: string, pitch: number, roll = 0, yaw = 0): void {
    this.orient(bone, euler(pitch, roll, yaw));
  }

  /** Bends the two bones above `end` to put it on `target`. This is what keeps feet on the ground. */
  reach(end: string, target: Vec3, bendTowards: Vec3): void {
    const lower = this.rig.parent(end)!;
    const upper = this.rig.parent(lower)!;
    const start = this.worldPosition(upper);
    const [first, second] = [length(this.rig.offset(lower)), length(this.rig.offset(end))];
    const span = clamp(distance(target, start), Math.abs(first - second) + 1e-3, first + second - 1e-3);
    const along = normalise(subtract(target, start));
    const across = normalise(subtract(bendTowards, scale(along, dot(bendTowards, along))));
    const ahead = (first * first - second * second + span * span) / (2 * span);
    const knee = add(scale(along, ahead), scale(across, Math.sqrt(first * first - ahead * ahead)));
    this.orient(upper, between(normalise(this.rig.offset(lower)), normalise(knee)));
    this.orient(lower, between(normalise(this.rig.offset(end)), normalise(subtract(scale(along, span), knee))));
  }

  private orient(bone: string, rotation: Rotation): void {
    this.rotations.set(bone, compose(invert(this.worldRotation(this.rig.parent(bone))), rotation));
  }

  private worldRotation(bone: string | null): Rotation {
    if (bone === null) return NO_ROTATION;
    return compose(this.worldRotation(this.rig.parent(bone)), this.rotations.get(bone) ?? NO_ROTATION);
  }

  private worldPosition(bone: string | null): Vec3 {
    if (bone === null) return ORIGIN;
    const parent = this.rig.parent(bone);
    const offset = this.positions.get(bone) ?? this.rig.offset(bone);
    return add(this.worldPosition(parent), rotate(this.worldRotation(parent), offset));
  }
}
