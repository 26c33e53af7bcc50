import { CapsuleGeometry, Quaternion, Vector3, type BufferGeometry } from 'three';
import { mergeGeometries } from 'three/examples/jsm/utils/BufferGeometryUtils.js';
import type { Geometry, Vec3 } from '../../src-shared/scene/scene.js';

export const HUMAN_HEIGHT = 1.8;
export const HUMAN_WIDTH = 0.62;

type Limb = readonly [from: Vec3, to: Vec3, radius: number];

/** The left half, which is mirrored. */
// prettier-ignore
const LIMBS: readonly Limb[] = [
  [[0, 1.67, 0.01], [0, 1.705, 0], 0.095],
  [[0, 1.48, 0], [0, 1.6, 0], 0.048],
  [[0.055, 1.39, 0], [0.035, 1.12, 0], 0.11],
  [[0.04, 1.12, 0], [0.06, 0.96, 0], 0.105],
  [[0, 1.46, 0], [0.18, 1.43, 0], 0.06],
  [[0.2, 1.42, 0], [0.245, 1.14, -0.01], 0.047],
  [[0.245, 1.14, -0.01], [0.265, 0.9, 0.03], 0.037],
  [[0.268, 0.85, 0.035], [0.27, 0.79, 0.04], 0.035],
  [[0.088, 0.92, 0], [0.098, 0.55, 0.01], 0.075],
  [[0.098, 0.5, 0.01], [0.1, 0.1, -0.01], 0.053],
  [[0.1, 0.042, -0.02], [0.115, 0.042, 0.13], 0.042],
];

function capsuleOf([from, to, radius]: Limb, side: number): BufferGeometry {
  const [start, end] = [from, to].map(([x, y, z]) => new Vector3(x * side, y, z));
  const along = end!.clone().sub(start!);
  return new CapsuleGeometry(radius, along.length(), 5, 12)
    .applyQuaternion(new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), along.clone().normalize()))
    .translate(...start!.addScaledVector(along, 0.5).toArray());
}

/** A plain figure of HUMAN_HEIGHT that stands on the ground at this place. */
export function mannequinAt(x: number, z: number): Geometry {
  const merged = mergeGeometries(LIMBS.flatMap((limb) => [capsuleOf(limb, 1), capsuleOf(limb, -1)])).translate(x, 0, z);
  const floats = (name: string): Float32Array => Float32Array.from(merged.getAttribute(name).array);
  return {
    positions: floats('position'),
    normals: floats('normal'),
    uvs: floats('uv'),
    indices: Uint32Array.from(merged.getIndex()!.array),
  };
}
