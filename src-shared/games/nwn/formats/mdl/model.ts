import type { Diagnostic } from '../../../../diagnostics/diagnostic.js';
import type { Quat, Vec3 } from '../../../../scene/scene.js';

/** What binary and text models are both read into. It is in the game's space: Z up, facing +Y, v = 0 at the bottom. */
export interface Mdl {
  readonly name: string;
  readonly isBinary: boolean;
  readonly classification: string;
  readonly supermodel?: string;
  readonly animationScale: number;
  /** Binary models only. */
  readonly ignoresFog?: boolean;
  /** Depth first, from the one root. Skins refer to bones by their position here. */
  readonly nodes: readonly MdlNode[];
  readonly animations: readonly MdlAnimation[];
  readonly warnings: readonly Diagnostic[];
  /** The `truncated-file` error among `warnings`. */
  readonly damage?: Diagnostic;
}

export const NODE_KINDS = [
  'dummy',
  'trimesh',
  'danglymesh',
  'skin',
  'animmesh',
  'aabb',
  'light',
  'emitter',
  'reference',
  'camera',
] as const;
export type NodeKind = (typeof NODE_KINDS)[number];

export const MESH_KINDS: ReadonlySet<NodeKind> = new Set(['trimesh', 'danglymesh', 'skin', 'animmesh', 'aabb']);

/** Keys of one property. Orientations are quaternions. Bézier keys are played as straight lines. */
export interface Controller {
  readonly times: Float32Array;
  readonly values: Float32Array;
  /** Binary models only: each key's value and its two handles. */
  readonly bezier?: Float32Array;
}

export type Property = string | number | readonly number[] | readonly string[];

export interface MdlNode {
  readonly name: string;
  readonly kind: NodeKind;
  readonly parent: number;
  /** Binary models only: how the compiler matched this node with the supermodel's. */
  readonly partNumber?: number;
  /** By their names in text models, in lower case. Outside an animation each has one key, the rest value. */
  readonly controllers: ReadonlyMap<string, Controller>;
  /** What a light, emitter or reference has beyond its controllers, named likewise. */
  readonly properties?: Readonly<Record<string, Property>>;
  readonly mesh?: MdlMesh;
  /** On an animation's animmesh node. */
  readonly samples?: MeshSamples;
}

/** One index addresses every stream. */
export interface MdlGeometry {
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  readonly uvs: Float32Array;
  readonly indices: Uint32Array;
}

export interface MdlMesh extends MdlGeometry {
  readonly render: boolean;
  readonly bitmap?: string;
  readonly materialName?: string;
  readonly diffuse: Vec3;
  readonly ambient: Vec3;
  readonly transparencyHint: number;
  /** Text models only: the rows of `verts` and `tverts` that each vertex came from, which samples go by. */
  readonly sourceRows?: {
    readonly positions: Uint32Array;
    readonly uvs: Uint32Array;
    readonly positionCount: number;
    readonly uvCount: number;
  };
  readonly skin?: MdlSkin;
  readonly dangle?: Dangle;
  /** Binary models only, and only when asked for. */
  readonly details?: MeshDetails;
}

/** What drawing does without, and a conversion must keep. */
export interface MeshDetails {
  /** By their names in text models. */
  readonly settings: Readonly<Record<string, Property | undefined>>;
  /** Per face. On a walkmesh it is the surface, such as grass. */
  readonly materials: Uint32Array;
  readonly furtherUvs: readonly (Float32Array | undefined)[];
  /** RGBA per vertex. */
  readonly colours?: Uint8Array;
  /** A walkmesh's, depth first. */
  readonly tree?: readonly AabbEntry[];
}

export interface AabbEntry {
  /** The least corner, then the greatest. */
  readonly box: readonly number[];
  /** −1 for a box that holds two others. */
  readonly face: number;
}

export interface MdlSkin {
  /** Names in a text model, positions in the tree in a binary one. */
  readonly bones: readonly (string | number)[];
  /** Binary models only: how many nodes the tree had that the positions refer to. */
  readonly treeSize?: number;
  /** Four indices into `bones` per vertex. */
  readonly joints: Uint16Array;
  /** Four per vertex, as stored: they need not add up to 1. */
  readonly weights: Float32Array;
}

export interface Dangle {
  /** Per vertex: 0 is pinned, then from 1, the loosest, to 255. */
  readonly constraints: Float32Array;
  readonly displacement: number;
  readonly tightness: number;
  readonly period: number;
}

/** Whole samples, one after another. */
export interface MeshSamples {
  readonly period: number;
  readonly positions: Float32Array;
  readonly uvs: Float32Array;
}

export interface MdlAnimation {
  readonly name: string;
  readonly length: number;
  readonly transitionTime: number;
  readonly root?: string;
  readonly events: readonly { readonly time: number; readonly name: string }[];
  readonly nodes: readonly MdlNode[];
}

/** `NULL` stands for none, wherever a model names something. */
export function unlessNull(name: string | undefined): string | undefined {
  return !name || name.toLowerCase() === 'null' ? undefined : name;
}

export function restVector(node: MdlNode, controller: string): Vec3 {
  const values = node.controllers.get(controller)?.values;
  return [values?.[0] ?? 0, values?.[1] ?? 0, values?.[2] ?? 0];
}

export function restOrientation(node: MdlNode): Quat {
  const values = node.controllers.get('orientation')?.values;
  return [values?.[0] ?? 0, values?.[1] ?? 0, values?.[2] ?? 0, values?.[3] ?? 1];
}

export function restFactor(node: MdlNode, controller: 'scale' | 'alpha'): number {
  return node.controllers.get(controller)?.values[0] ?? 1;
}
