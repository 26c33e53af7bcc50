import type { Diagnostic } from '../../../diagnostics/diagnostic.js';
import type { Quat, Vec3 } from '../../../scene/scene.js';

/** A compiled or a text model, in the engine's space: left-handed, Y up, in centimetres, with clockwise triangles. */
export interface Model {
  readonly form: 'Model00p' | 'Model00a' | 'LTA';
  /** These three are of compiled models only. */
  readonly version?: number;
  readonly layout?: 'standard' | 'district187';
  readonly isBigEndian?: boolean;
  /** Parents come before their children. */
  readonly nodes: readonly ModelNode[];
  readonly pieces: readonly Piece[];
  readonly sockets: readonly Socket[];
  readonly animations: readonly Animation[];
  readonly weightSets: readonly WeightSet[];
  /** The paths of models whose animations it borrows. */
  readonly childModels: readonly string[];
  readonly bodies: readonly Body[];
  readonly constraintCount: number;
  /** Of the whole shadow volume, those without area included. */
  readonly shadowTriangles: number;
  /** The files that hold its geometry in its place. */
  readonly externalMeshes: readonly string[];
  /** What could not be read, and was mended or left out. */
  readonly damage: readonly Diagnostic[];
}

export interface Place {
  readonly position: Vec3;
  readonly rotation: Quat;
}

/** Its place is the bind pose in model space, not relative to its parent. */
export interface ModelNode extends Place {
  readonly name: string;
  readonly parent: number;
  readonly flags: number;
}

/** A node with this flag keeps its own offset from its parent. */
export const ROTATION_ONLY = 2;

export interface Piece {
  readonly name: string;
  /** The finest first. */
  readonly lods: readonly Lod[];
}

export interface Lod {
  readonly distance: number;
  readonly slot: number;
  readonly isTranslucent: boolean;
  readonly sections: readonly Section[];
  readonly shadows: readonly Section[];
}

/** Its triangles are counted without decoding it. */
export interface Section {
  readonly triangles: number;
  /** Throws a FormatError if it is damaged. */
  decode(): Surface;
}

/** In model space. */
export interface Surface {
  readonly positions: Float32Array;
  readonly normals?: Float32Array;
  readonly uvs: Float32Array;
  readonly indices: Uint32Array;
  /** Node indices and their weights: the same number for each vertex, a multiple of four. */
  readonly nodes: Uint16Array;
  readonly weights: Float32Array;
}

/** Its place is relative to its node. */
export interface Socket extends Place {
  readonly name: string;
  readonly node: number;
  readonly scale: Vec3;
}

export interface Animation {
  readonly name: string;
  /** In milliseconds. */
  readonly times: readonly number[];
  /** For the game, one for each time. Most are empty. */
  readonly commands: readonly string[];
  readonly blendIn: number;
  /** One for each node. Throws a FormatError if they are damaged. */
  keys(): readonly (NodeKeys | undefined)[];
}

/** Relative to the parent. Each has a value for every time, or one for them all. */
export interface NodeKeys {
  readonly positions: Float32Array;
  readonly rotations: Float32Array;
}

/** A mask for layering animations. */
interface WeightSet {
  readonly name: string;
  /** One for each node. */
  readonly weights: readonly number[];
}

/** Its place is relative to its node. */
export interface Body extends Place {
  readonly node: number;
  readonly shape: Shape;
}

export type Shape =
  | { readonly kind: 'box'; readonly halfExtents: Vec3 }
  | { readonly kind: 'sphere'; readonly radius: number }
  | { readonly kind: 'capsule'; readonly radius: number; readonly from: Vec3; readonly to: Vec3 }
  | { readonly kind: 'mesh'; readonly points: readonly Vec3[]; readonly indices: readonly number[] }
  | { readonly kind: 'convex'; readonly points: readonly Vec3[] }
  | { readonly kind: 'group'; readonly place?: Place; readonly shapes: readonly Shape[] };
