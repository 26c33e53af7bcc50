import type { RgbaImage } from './image/image.js';
import type { Clip, Scene } from './scene/scene.js';
import type { Shot } from './staging.js';

// What passes to and from a page that draws for another thread: the command line's unseen one, or the window's own.

export const DARKROOM_PAGE = 'darkroom.html';

export const DARKROOM_ROUTES = {
  /** The page posts its answer to the last order, and the response is the next one. */
  exchange: 'exchange',
  /** Stays open, so that each side learns at once when the other has gone. */
  lifeline: 'lifeline',
} as const;

export interface Order {
  /** Absent when it is that of the last order. */
  readonly scene?: Scene;
  readonly clip?: Clip;
  readonly shot: Shot;
}

/** For a page that keeps no Scene between orders. */
export type WholeOrder = Order & { readonly scene: Scene };

/** The first answer, which no order asked for, has no image and says only that the page can draw. */
export type Answer = { readonly image?: RgbaImage } | { readonly error: string };
