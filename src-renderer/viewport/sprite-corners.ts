import { Vector3, type Camera } from 'three';
import type { Emitter, EmitterValues } from '../../src-shared/scene/effects.js';
import type { Particle } from '../../src-shared/scene/motion/particles.js';

/** A sprite, with its corners from the bottom left, counter-clockwise, and the particle that colours each end. */
export interface Quad {
  readonly corners: readonly Vector3[];
  readonly bottom: Particle;
  readonly top: Particle;
  /** Where the corners lie in the frame, if not at its own. */
  readonly places?: readonly (readonly [number, number])[];
}

const placeOf = ({ position }: Particle): Vector3 => new Vector3().fromArray(position);

/** Across `up`, as the camera sees it from where it stands. */
function acrossOf(up: Vector3, place: Vector3, camera: Camera): Vector3 {
  return up.clone().cross(camera.position.clone().sub(place)).normalize();
}

function axesOf(facing: Emitter['facing'], particle: Particle, camera: Camera): [right: Vector3, up: Vector3] {
  const { frameOfReference, launch, velocity } = particle;
  const pointing = (direction: ArrayLike<number>): [Vector3, Vector3] => {
    const up = new Vector3().fromArray(direction).normalize();
    return up.lengthSq() > 0 ? [acrossOf(up, placeOf(particle), camera), up] : axesOf('camera', particle, camera);
  };
  switch (facing) {
    case 'emitter':
      return [
        new Vector3().fromArray(frameOfReference, 0).normalize().negate(),
        new Vector3().fromArray(frameOfReference, 8).normalize(),
      ];
    case 'ground':
      return [new Vector3(-1, 0, 0), new Vector3(0, 0, 1)];
    case 'upright':
      return pointing([0, 1, 0]);
    case 'launch':
      return pointing(launch);
    case 'streak':
    case 'tail':
      return pointing(velocity);
    default:
      return [
        new Vector3().setFromMatrixColumn(camera.matrixWorld, 0),
        new Vector3().setFromMatrixColumn(camera.matrixWorld, 1),
      ];
  }
}

export function spriteOf(particle: Particle, facing: Emitter['facing'], blur: number, camera: Camera): Quad {
  const [across, along] = axesOf(facing, particle, camera);
  const isTail = facing === 'tail';
  const isStretched = isTail || facing === 'streak';
  const angle = isStretched ? 0 : particle.angle;
  const height = (isTail ? 0 : particle.height) + (isStretched ? Math.hypot(...particle.velocity) * blur : 0);
  const turned = (x: number, y: number, size: number): Vector3 =>
    across
      .clone()
      .multiplyScalar(x)
      .addScaledVector(along, y)
      .multiplyScalar(size / 2);
  const right = turned(Math.cos(angle), Math.sin(angle), particle.width);
  const up = turned(-Math.sin(angle), Math.cos(angle), height);
  const corner = (x: number, y: number): Vector3 =>
    placeOf(particle)
      .addScaledVector(right, x)
      .addScaledVector(up, isTail ? y - 1 : y);
  return { corners: [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)], bottom: particle, top: particle };
}

/** Neighbours share an edge, so that the ribbon has no gaps at its bends. */
export function ribbonOf(particles: readonly Particle[], camera: Camera): Quad[] {
  const edges = particles.map((particle, index) => {
    const along = placeOf(particles[index + 1] ?? particle).sub(placeOf(particles[index - 1] ?? particle));
    const place = placeOf(particle);
    const half = acrossOf(along, place, camera).multiplyScalar(particle.width / 2);
    return { left: place.clone().sub(half), right: place.add(half) };
  });
  return particles.slice(1).map((top, index) => {
    const [from, to] = [edges[index]!, edges[index + 1]!];
    return { corners: [from.left, from.right, to.right, to.left], bottom: particles[index]!, top };
  });
}

export function bandOf(particles: readonly Particle[], { above = 0, below = 0 }: EmitterValues): Quad[] {
  const edgeOf = (particle: Particle, reach: number): Vector3 =>
    placeOf(particle).addScaledVector(new Vector3().fromArray(particle.frameOfReference), reach);
  return particles.slice(1).map((top, index) => {
    const bottom = particles[index]!;
    return {
      corners: [edgeOf(bottom, above), edgeOf(bottom, -below), edgeOf(top, -below), edgeOf(top, above)],
      places: [
        [bottom.done, 0],
        [bottom.done, 1],
        [top.done, 1],
        [top.done, 0],
      ],
      bottom,
      top,
    };
  });
}
