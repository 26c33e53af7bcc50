import type { Animated, Track, Vec3 } from './tracks.js';

export const NodeFlag = {
  dontInheritTranslation: 0x1,
  // Readers disagree on these two. This is the order of Retera's Model Studio, Warsmash and mdx-m3-viewer.
  dontInheritScaling: 0x2,
  dontInheritRotation: 0x4,
  billboarded: 0x8,
  billboardedLockX: 0x10,
  billboardedLockY: 0x20,
  billboardedLockZ: 0x40,
  cameraAnchored: 0x80,
} as const;

/** Further bits of `flags` for the kind `particles`. */
export const ParticleFlag = {
  unshaded: 0x8000,
  sortFarZ: 0x10000,
  lineEmitter: 0x20000,
  unfogged: 0x40000,
  modelSpace: 0x80000,
  xyQuad: 0x100000,
} as const;

/** Further bits of `flags` for the kind `modelEmitter`. */
export const ModelEmitterFlag = { usesModel: 0x8000, usesImage: 0x10000 } as const;

export interface NodeBase {
  readonly name: string;
  readonly objectId: number;
  /** An object id, which can be higher than the node's own. */
  readonly parent: number;
  /** As stored. The bits that give the kind are often wrong: use `kind`. */
  readonly flags: number;
  readonly translation?: Track;
  readonly rotation?: Track;
  readonly scaling?: Track;
}

export interface Bone extends NodeBase {
  readonly kind: 'bone';
  /** -1 for several. */
  readonly geoset: number;
  readonly geosetAnimation: number;
}

export interface Helper extends NodeBase {
  readonly kind: 'helper';
}

export const LightType = { point: 0, directional: 1, ambient: 2 } as const;

export interface Light extends NodeBase {
  readonly kind: 'light';
  /** A `LightType`, or junk. */
  readonly type: number;
  readonly attenuationStart: Animated<number>;
  readonly attenuationEnd: Animated<number>;
  readonly color: Animated<Vec3>;
  readonly intensity: Animated<number>;
  readonly ambientColor: Animated<Vec3>;
  readonly ambientIntensity: Animated<number>;
  readonly visibility?: Track;
  /** From version 1200. */
  readonly shadowIntensity: number;
  /** From 1300. */
  readonly castsShadows: number;
  readonly shadowStart: Animated<number>;
  readonly shadowEnd: Animated<number>;
  /** From 1600. */
  readonly quadraticFalloff: Animated<number>;
  readonly linearFalloff: Animated<number>;
  readonly damping: Animated<number>;
}

export interface Attachment extends NodeBase {
  readonly kind: 'attachment';
  readonly path: string;
  readonly attachmentId: number;
  readonly visibility?: Track;
}

/** `PREM`, or `ParticleEmitter` in text. */
export interface ModelEmitter extends NodeBase {
  readonly kind: 'modelEmitter';
  readonly rate: Animated<number>;
  readonly gravity: Animated<number>;
  readonly longitude: Animated<number>;
  readonly latitude: Animated<number>;
  readonly path: string;
  /** In seconds. */
  readonly life: Animated<number>;
  readonly speed: Animated<number>;
  readonly visibility?: Track;
}

export const ParticleFilter = { blend: 0, additive: 1, modulate: 2, modulate2x: 3, alphaKey: 4 } as const;
export const ParticleParts = { head: 0, tail: 1, both: 2 } as const;

/** `PRE2`, or `ParticleEmitter2` in text. */
export interface ParticleEmitter extends NodeBase {
  readonly kind: 'particles';
  readonly speed: Animated<number>;
  readonly variation: Animated<number>;
  /** In degrees. */
  readonly latitude: Animated<number>;
  readonly gravity: Animated<number>;
  /** In seconds. */
  readonly life: number;
  readonly rate: Animated<number>;
  readonly width: Animated<number>;
  readonly length: Animated<number>;
  /** A `ParticleFilter`, or junk. */
  readonly filterMode: number;
  readonly rows: number;
  readonly columns: number;
  /** A `ParticleParts`, or junk. */
  readonly parts: number;
  readonly tailLength: number;
  /** The fraction of its life at which a particle has the second colour, alpha and size. */
  readonly midpoint: number;
  readonly colors: readonly [Vec3, Vec3, Vec3];
  /** From 0 to 255. */
  readonly alphas: Vec3;
  readonly sizes: Vec3;
  /** The first cell, the last cell and the repeats: before the midpoint, and after it (decay). */
  readonly headCells: Vec3;
  readonly headDecayCells: Vec3;
  readonly tailCells: Vec3;
  readonly tailDecayCells: Vec3;
  readonly texture: number;
  /** When not 0, each key of `rate` releases one burst. */
  readonly squirt: number;
  readonly priority: number;
  readonly replaceableId: number;
  readonly visibility?: Track;
}

/** `CORN`: an effect in a PopcornFX file. */
export interface PopcornEmitter extends NodeBase {
  readonly kind: 'popcorn';
  readonly life: Animated<number>;
  readonly rate: Animated<number>;
  readonly speed: Animated<number>;
  readonly color: Animated<Vec3>;
  readonly alpha: Animated<number>;
  readonly replaceableId: number;
  readonly path: string;
  /** Such as `Stand=on, Death=off`. */
  readonly switches: string;
  readonly visibility?: Track;
}

export interface Ribbon extends NodeBase {
  readonly kind: 'ribbon';
  readonly heightAbove: Animated<number>;
  readonly heightBelow: Animated<number>;
  readonly alpha: Animated<number>;
  readonly color: Animated<Vec3>;
  /** In seconds. */
  readonly life: number;
  readonly cell: Animated<number>;
  /** Edges per second. */
  readonly rate: number;
  readonly rows: number;
  readonly columns: number;
  readonly material: number;
  readonly gravity: number;
  readonly visibility?: Track;
}

export interface EventNode extends NodeBase {
  readonly kind: 'event';
  readonly globalSequence: number;
  readonly times: Int32Array;
}

/** In the order of their numbers in a binary file. */
export const SHAPES = ['box', 'plane', 'sphere', 'cylinder'] as const;

export interface CollisionShape extends NodeBase {
  readonly kind: 'collision';
  readonly shape: (typeof SHAPES)[number];
  /** One for a sphere, and otherwise two. */
  readonly points: readonly Vec3[];
  /** 0 for a box or a plane. */
  readonly radius: number;
}

export type ModelNode =
  | Bone
  | Helper
  | Light
  | Attachment
  | ModelEmitter
  | ParticleEmitter
  | PopcornEmitter
  | Ribbon
  | EventNode
  | CollisionShape;

export type NodeKind = ModelNode['kind'];
export type NodeOf<Kind extends NodeKind> = Extract<ModelNode, { kind: Kind }>;

export function nodesOf<Kind extends NodeKind>(nodes: readonly ModelNode[], kind: Kind): NodeOf<Kind>[] {
  return nodes.filter((node): node is NodeOf<Kind> => node.kind === kind);
}
