import { length, scale, type Vec3 } from './maths.js';
import type { Mesh } from './mesh.js';
import { euler, type Rotation } from './rotation.js';

export type Value = string | number | readonly number[];

/** By their keywords in a text model. */
export type Properties = Readonly<Record<string, Value>>;

export interface ModelNode {
  readonly kind: 'dummy' | 'trimesh' | 'danglymesh' | 'skin' | 'animmesh' | 'emitter' | 'light' | 'reference';
  readonly name: string;
  /** The model's root by default. */
  readonly parent?: string;
  readonly properties?: Properties;
  readonly mesh?: Mesh;
}

const SWAY: Properties = { displacement: 0.09, tightness: 2.5, period: 2.5 };

export function meshNode(name: string, mesh: Mesh, properties: Properties = {}): ModelNode {
  const dangles = mesh.constraints.length > 0;
  return {
    kind: mesh.weights.length > 0 ? 'skin' : dangles ? 'danglymesh' : 'trimesh',
    name,
    mesh,
    properties: {
      ambient: [1, 1, 1],
      diffuse: [1, 1, 1],
      // The game's stencil shadows need closed meshes, which these are not.
      shadow: 0,
      bitmap: mesh.texture,
      ...(dangles && SWAY),
      ...properties,
    },
  };
}

export function light(name: string, position: Vec3, color: Vec3, radius: number): ModelNode {
  const settings = { ambientonly: 0, ndynamictype: 1, affectdynamic: 1, shadow: 0, lightpriority: 3, fadinglight: 1 };
  return { kind: 'light', name, properties: { position, color, radius, multiplier: 1, ...settings } };
}

/** Brings in another model. The game's placeholder brings in nothing, and only marks where its emitter aims. */
export function reference(name: string, position: Vec3, refmodel = 'fx_ref'): ModelNode {
  return { kind: 'reference', name, properties: { position, refmodel, reattachable: 0 } };
}

export function under(parent: string, ...nodes: ModelNode[]): ModelNode[] {
  return nodes.map((node) => ({ parent, ...node }));
}

/** A colour as a model states it. */
export const tint = (hex: number): Vec3 => scale([hex >> 16, (hex >> 8) & 0xff, hex & 0xff], 1 / 255);

export const turned = (pitch: number, roll = 0, yaw = 0): number[] => axisAngle(euler(pitch, roll, yaw));

export function axisAngle([x, y, z, w]: Rotation): number[] {
  const sine = length([x, y, z]);
  return sine < 1e-5 ? [0, 0, 0, 0] : [...scale([x, y, z], 1 / sine), 2 * Math.atan2(sine, w)];
}
