import type { RgbaImage } from '../image/image.js';
import type { Resources } from './resources.js';

/** One picture of a set. All have the same shape. */
export interface PortraitSize {
  readonly title: string;
  readonly width: number;
  readonly height: number;
  /** From 0, the whole frame, to 1, the face alone. */
  readonly closeness: number;
}

export interface NamedPortrait {
  /** The resource that it was read from. */
  readonly name: string;
  readonly image: RgbaImage;
}

/** How a game wants its portraits. */
export interface Portraits {
  /** The largest first. */
  readonly sizes: readonly PortraitSize[];
  /** Where the files go for the game to find them. */
  readonly advice: string;
  /** A name that the game accepts, made from a Scene's. A `number` above 1 tells it from its namesakes. */
  suggestName(sceneName: string, number?: number): string;
  /** One per size. Fails, saying why, on a name that the game would not load. */
  fileNames(name: string): string[];
  /** A file's content, from an opaque picture of one of the sizes. */
  encode(picture: RgbaImage): Uint8Array;
  /** The one that the game shows for a subject now. */
  current(resources: Resources, subject: string): NamedPortrait | undefined;
}
