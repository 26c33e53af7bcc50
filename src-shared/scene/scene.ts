import type { Diagnostic } from '../diagnostics/diagnostic.js';
import type { AlphaUse, RgbaImage } from '../image/image.js';
import type { ClipEffects, Emitter, Light, Sheet, Sway } from './effects.js';
import type { Guide } from './guides.js';

export type { Guide };

export type Vec3 = readonly [number, number, number];
/** x, y, z, w. */
export type Quat = readonly [number, number, number, number];

/**
 * The one model representation: plain data, in glTF's conventions (right-handed, Y up, metres, facing +Z, v = 0 at the
 * top). Arrays may be shared with caches, so nothing here is ever changed.
 */
export interface Scene {
  readonly name: string;
  /** Parents come before their children. */
  readonly nodes: readonly SceneNode[];
  readonly meshes: readonly Mesh[];
  readonly materials: readonly Material[];
  readonly images: readonly SceneImage[];
  readonly emitters: readonly Emitter[];
  readonly lights: readonly Light[];
  /** What the game never draws, for a viewer to show on request. */
  readonly guides: readonly Guide[];
  /** Named places that a viewer can point out. */
  readonly markers?: readonly Marker[];
  readonly cameras?: readonly SceneCamera[];
  /** Whether its front is towards −Z, so that a viewer should start from there. */
  readonly facesAway?: boolean;
  /** Whether its origin says nothing of where the ground is, so that a viewer puts that under its lowest point. */
  readonly isUngrounded?: boolean;
  /** The camera that it was made to be seen through, if it is to open there. */
  readonly homeCamera?: number;
  /** Whether it is a figure to pose, rather than a fixed prop. */
  readonly rigged: boolean;
  /** Whether its bones are all that there is to see, so that a viewer draws them unasked. */
  readonly isSkeleton?: boolean;
  /** The node that a portrait looks at, if it has one. */
  readonly head?: number;
  /** Triangles that the files store and nothing draws. */
  readonly hiddenTriangles: number;
  /** What the files referred to in vain. */
  readonly missing: readonly string[];
  /** An `error` is a file that could not be read completely, and a `note` is no fault of the files. */
  readonly warnings: readonly Diagnostic[];
  /** What the files hold and a Scene does not, such as `2 lens flares`. */
  readonly omitted: readonly string[];
}

export interface SceneNode {
  readonly name: string;
  /** What the file calls this sort of node. */
  readonly kind: string;
  /** −1 for a root. */
  readonly parent: number;
  readonly translation: Vec3;
  readonly rotation: Quat;
  readonly scale: Vec3;
  /** False for the insides of a rigid part, which no clip moves and an exported skeleton leaves out. */
  readonly joint: boolean;
  /** The piece of an assembled subject that it belongs to, such as `chest`. */
  readonly slot: string;
  /** The resource that it is from. */
  readonly resource: string;
  /**
   * How a viewer turns it to the camera: its Z to face it, or only about one of its axes. `anchored` also carries its
   * offset from its parent around with the camera. `topFacing` gives the camera its Y, with its Z up.
   */
  readonly billboard?: 'facing' | 'anchored' | 'topFacing' | 'x' | 'y' | 'z';
  /** Its matrix in the world when skins are bound, if that is not where it rests. Its children are bound with it. */
  readonly bind?: readonly number[];
}

export interface Marker {
  readonly node: number;
  readonly kind: 'attachment' | 'event';
}

export interface SceneCamera {
  readonly name: string;
  /** It stands at one node and looks at the other. */
  readonly node: number;
  readonly target: number;
  /** From top to bottom, in degrees. */
  readonly fieldOfView: number;
}

export interface Geometry {
  readonly positions: Float32Array;
  /** Of unit length. */
  readonly normals: Float32Array;
  readonly uvs: Float32Array;
  /** Red, green, blue and alpha, from 0 to 1. They multiply the image. */
  readonly colours?: Float32Array;
  /** Triangles, counter-clockwise from the front. */
  readonly indices: Uint32Array;
}

/** In the bind pose a skinned mesh lies exactly as its node places it. That is the rest pose, but for nodes' `bind`. */
export interface Skin {
  /** Node indices. */
  readonly bones: readonly number[];
  /** Indices into `bones`: the same number for each vertex, a multiple of four. */
  readonly joints: Uint16Array;
  /** One for each of those. A vertex's add up to 1. */
  readonly weights: Float32Array;
}

export interface Mesh {
  /** The geometry is in this node's space. */
  readonly node: number;
  readonly geometry: Geometry;
  readonly material: number;
  readonly skin?: Skin;
  readonly sway?: Sway;
  /** Further passes over the same triangles, in order. Curves call them layers 1, 2 and so on. */
  readonly layers?: readonly { readonly material: number; readonly uvs?: Float32Array }[];
}

export interface SceneImage extends RgbaImage {
  readonly name: string;
  /** The resource that it was made from. Empty for one that stands in for a file. */
  readonly resource: string;
  readonly alpha: AlphaUse;
}

/** Colours are as authors see them, not linear. */
export interface Material {
  readonly name: string;
  readonly image?: number;
  /** Each multiplies the image: under direct light, under ambient light, and with no light. */
  readonly diffuse: Vec3;
  readonly ambient: Vec3;
  readonly emissive: Vec3;
  readonly opacity: number;
  /**
   * What the image's alpha means. With `reflect` the surface is solid, and mirrors its surroundings by 1 − alpha.
   * With `add` its colour is added to what is behind it, so black is clear. With `multiply` it darkens what is
   * behind it, and with `multiply2` mid grey is clear.
   */
  readonly alphaMode: 'opaque' | 'cutout' | 'blend' | 'reflect' | 'add' | 'multiply' | 'multiply2';
  /** In place of ALPHA_CUTOFF. */
  readonly cutoff?: number;
  /** Multiplies the image, whatever the light. */
  readonly tint?: Vec3;
  /** For a layer that the geometry's colours should not tint a second time. */
  readonly ignoresColours?: boolean;
  /** Fades it by the angle that it is seen at: two cosines between the view and the normal, then the opacity at each. */
  readonly falloff?: readonly [number, number, number, number];
  /** Multiplies the opacity. Where a material has it, exports leave its mesh out while it cannot be seen. */
  readonly visibility?: number;
  /** The UVs are shifted, then turned and scaled about the image's middle. Only two parts of each vector count. */
  readonly uvShift?: Vec3;
  readonly uvTurn?: number;
  readonly uvScale?: Vec3;
  /** The image is looked up by the normal, as the camera sees it. */
  readonly isSphereMapped?: boolean;
  /** By default, only `add` and `multiply` surfaces hide nothing behind them, and all are hidden by what is in front. */
  readonly depth?: { readonly writes: boolean; readonly tests: boolean };
  /** A sphere map for `reflect`. Without one, the viewer supplies its own. */
  readonly environment?: number;
  /** An image whose red says how much of the environment is added to the surface's colour, in any `alphaMode`. */
  readonly environmentMask?: number;
  /** Plays the image's frames, at `rate` a second. */
  readonly flipBook?: Sheet & { readonly rate: number };
  readonly gloss?: Gloss;
  /** An image whose red and green tilt the normal, to the right and up. */
  readonly normalImage?: number;
  /** An image of light that the surface gives off. */
  readonly glowImage?: number;
  /** Without one, the image is smoothed and mipmapped. */
  readonly sampling?: 'nearest' | 'no mipmaps';
  readonly doubleSided: boolean;
  readonly clampU: boolean;
  readonly clampV: boolean;
  /** Among blended meshes, higher is drawn later. */
  readonly drawOrder: number;
}

/** Highlights. Each number is from 0 to 1, and an image's red takes its place. */
export interface Gloss {
  readonly specularity: number;
  readonly specularImage?: number;
  readonly roughness: number;
  readonly roughnessImage?: number;
  readonly metalness: number;
  readonly metalnessImage?: number;
}

/** Pixels with this much alpha or less are not drawn in `cutout` and `blend` materials. */
export const ALPHA_CUTOFF = 0.2;

export type TrackPath = 'translation' | 'rotation' | 'scale';

/** Keys replace the rest value, are interpolated linearly, and hold beyond the first and last. */
export interface Track {
  readonly node: number;
  readonly path: TrackPath;
  /** Seconds, rising strictly from 0 or later. */
  readonly times: Float32Array;
  /** Four per key for a rotation, else three. */
  readonly values: Float32Array;
  /** With one, the keys repeat on their own, whatever the clip's length. */
  readonly period?: number;
}

export interface ClipSummary {
  readonly name: string;
  readonly duration: number;
  readonly loops: boolean;
  /** The resource that holds it. */
  readonly resource: string;
}

/** Clips travel apart from their Scene: a figure may have hundreds, and a preview needs one. */
export interface Clip extends ClipSummary {
  readonly tracks: readonly Track[];
  readonly effects?: ClipEffects;
}

export function isBlank({ meshes, emitters }: Scene): boolean {
  return meshes.length === 0 && emitters.length === 0;
}

export function countTriangles(scene: Scene): number {
  return scene.meshes.reduce((sum, mesh) => sum + mesh.geometry.indices.length / 3, 0);
}

export function countVertices(scene: Scene): number {
  return scene.meshes.reduce((sum, mesh) => sum + mesh.geometry.positions.length / 3, 0);
}
