import { Vector3, Vector4, type Camera } from 'three';
import type { PlacedLight } from '../../src-shared/scene/motion/performance.js';
import type { Vec3 } from '../../src-shared/scene/scene.js';
import type { Lighting } from '../../src-shared/staging.js';

export const GAMMA = 2.2;
export const MOST_LIGHTS = 8;

interface Preset {
  readonly ambient: Vec3;
  /** From above the viewer's left shoulder, and from the right. Both turn with the camera. */
  readonly key: Vec3;
  readonly fill: Vec3;
  /** Light that ignores the material's colours. */
  readonly even?: number;
}

/** Linear colours. Old games paint their light into their textures, so even daylight only shapes a little. */
const PRESETS: Record<Lighting, Preset> = {
  day: { ambient: [0.36, 0.36, 0.36], key: [0.85, 0.85, 0.85], fill: [0.3, 0.3, 0.3] },
  night: { ambient: [0.035, 0.05, 0.1], key: [0.15, 0.21, 0.4], fill: [0.02, 0.03, 0.07] },
  dungeon: { ambient: [0.035, 0.028, 0.025], key: [0.72, 0.36, 0.13], fill: [0.02, 0.03, 0.06] },
  flat: { ambient: [0, 0, 0], key: [0, 0, 0], fill: [0, 0, 0], even: 1 },
};

export function toLinear(colour: Vec3, into = new Vector3()): Vector3 {
  return into.fromArray(colour.map((value) => Math.max(0, value) ** GAMMA));
}

/** The same as in the surface's shader. */
const falloff = (distance: number, radius: number): number => Math.max(0, 1 - distance / radius) ** 2;

/** The light on one Scene, as uniforms that all its surfaces share. */
export class Illumination {
  readonly uniforms = {
    ambientLight: { value: new Vector3() },
    keyLight: { value: new Vector3() },
    fillLight: { value: new Vector3() },
    evenLight: { value: 0 },
    lampCount: { value: 0 },
    /** In the camera's space, and the radius. */
    lampPlaces: { value: Array.from({ length: MOST_LIGHTS }, () => new Vector4()) },
    /** The fourth is 1 for an ambient one. */
    lampColours: { value: Array.from({ length: MOST_LIGHTS }, () => new Vector4()) },
  };
  private lamps: readonly PlacedLight[] = [];

  set(lighting: Lighting, lights: readonly PlacedLight[], camera: Camera): void {
    const { ambient, key, fill, even = 0 } = PRESETS[lighting];
    const { uniforms } = this;
    const strength = ({ radius, intensity }: PlacedLight): number => radius * Math.abs(intensity);
    this.lamps = even > 0 ? [] : lights.toSorted((a, b) => strength(b) - strength(a)).slice(0, MOST_LIGHTS);
    uniforms.ambientLight.value.set(...ambient);
    uniforms.keyLight.value.set(...key);
    uniforms.fillLight.value.set(...fill);
    uniforms.evenLight.value = even;
    uniforms.lampCount.value = this.lamps.length;
    for (const [index, { position, radius, colour, intensity, isAmbient }] of this.lamps.entries()) {
      const place = new Vector3(...position).applyMatrix4(camera.matrixWorldInverse);
      uniforms.lampPlaces.value[index]!.set(...place.toArray(), radius);
      uniforms.lampColours.value[index]!.set(
        ...toLinear(colour).multiplyScalar(intensity).toArray(),
        Number(isAmbient),
      );
    }
  }

  /** What to multiply a lit sprite at this place by. */
  tintAt(place: Vector3): Vector3 {
    const { ambientLight, keyLight, evenLight } = this.uniforms;
    const light = ambientLight.value.clone().addScaledVector(keyLight.value, 0.7).addScalar(evenLight.value);
    for (const { position, radius, colour, intensity } of this.lamps) {
      light.addScaledVector(toLinear(colour), intensity * falloff(place.distanceTo(new Vector3(...position)), radius));
    }
    return light.fromArray(
      light
        .clampScalar(0, 1)
        .toArray()
        .map((value) => value ** (1 / GAMMA)),
    );
  }
}
