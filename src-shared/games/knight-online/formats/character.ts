import type { Vec3 } from '../../../scene/scene.js';
import { fileOf, type Placed, type Surface } from './blocks.js';
import { readProgressiveBlock, type ProgressiveMesh } from './meshes.js';

/** The joints from `first` to `last`, which can play another clip than the rest. */
export interface JointRange {
  readonly first: number;
  readonly last: number;
}

/** `.n3chr`. Its strings are references. */
export interface Character extends Placed {
  readonly skeleton: string;
  readonly parts: readonly string[];
  readonly plugs: readonly string[];
  readonly clips: string;
  readonly jointRanges: readonly JointRange[];
  readonly effects: string;
  readonly collisionSkin: string;
}

export const readCharacter = fileOf((reader): Character => {
  const placed = reader.placed();
  const skeleton = reader.text('skeleton');
  const parts = reader.list('parts', 4, () => reader.text('part'));
  const plugs = reader.list('plugs', 4, () => reader.text('plug'));
  const clips = reader.text('clips');
  const bounds = Array.from({ length: 4 }, () => reader.i32('joint range'));
  const jointRanges = [0, 1]
    .map((range) => ({ first: bounds[range]!, last: bounds[range + 2]! }))
    .filter(({ first, last }) => first >= 0 && last >= first);
  // Older files end before either.
  const effects = reader.remaining > 0 ? reader.text('effects') : '';
  const collisionSkin = reader.remaining > 0 ? reader.text('collision skin') : '';
  return { ...placed, skeleton, parts, plugs, clips, jointRanges, effects, collisionSkin };
});

/** `.n3cpart` */
export interface Part {
  readonly name: string;
  readonly surface: Surface;
  readonly texture: string;
  readonly skins: string;
}

export const readPart = fileOf((reader): Part => {
  const name = reader.text('name');
  reader.i32('reserved word');
  return { name, surface: reader.surface(), texture: reader.text('texture'), skins: reader.text('skins') };
});

/** What a swung weapon leaves behind, between two heights on its own Y axis. */
export interface Trail {
  readonly steps: number;
  readonly argb: number;
  readonly from: number;
  readonly to: number;
}

/** `.n3cplug`: something rigid on a joint. */
export interface Plug {
  readonly name: string;
  readonly isCloak: boolean;
  readonly joint: number;
  readonly position: Vec3;
  /** A 4×4 matrix, by columns. */
  readonly rotation: Float32Array;
  readonly scale: Vec3;
  readonly surface: Surface;
  readonly mesh: string;
  readonly texture: string;
  readonly trail?: Trail;
  /** Where the game puts an enchantment's glow. It is not drawn itself. */
  readonly effectMesh?: ProgressiveMesh;
}

export const readPlug = fileOf((reader): Plug => {
  const plug = {
    name: reader.text('name'),
    isCloak: reader.i32('type') === 1,
    joint: reader.i32('joint'),
    position: reader.vec3('position'),
    rotation: reader.numbers(16, 'rotation'),
    scale: reader.vec3('scale'),
    surface: reader.surface(),
    mesh: reader.text('mesh'),
    texture: reader.text('texture'),
  };
  const steps = reader.remaining > 0 ? reader.i32('trail steps') : 0;
  const trail =
    steps > 0
      ? { steps, argb: reader.u32('trail colour'), from: reader.number('trail start'), to: reader.number('trail end') }
      : undefined;
  const hasEffectMesh = reader.remaining > 0 && reader.i32('effect mesh flag') !== 0;
  return { ...plug, trail, effectMesh: hasEffectMesh ? readProgressiveBlock(reader) : undefined };
});

/** One entry of a `.n3fxplug`. */
export interface EffectPlug {
  readonly name: string;
  readonly effect: string;
  readonly joint: number;
  readonly offset: Vec3;
  readonly direction: Vec3;
}

export const readEffectPlugs = fileOf((reader): EffectPlug[] => {
  reader.text('name');
  return reader.list('effects', 44, () => {
    const [name, effect, joint] = [reader.text('name'), reader.text('effect'), reader.i32('joint')];
    const [offset, direction] = [reader.vec3('offset'), reader.vec3('direction')];
    reader.take(8, 'reserved words');
    return { name, effect, joint, offset, direction };
  });
});
