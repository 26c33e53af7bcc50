import { z } from 'zod';
import { subject } from '../requests.js';
import type { Clip, Scene } from '../scene/scene.js';

// Only the page can draw. So it asks for what is cached, has the rest assembled, and hands back what it drew.

const picture = z.object({
  kind: z.literal('picture'),
  url: z
    .string()
    .max(1 << 19)
    .regex(/^data:image\/(webp|png);base64,[\w+/=]+$/),
});
const drawn = z.discriminatedUnion('kind', [picture, z.object({ kind: z.literal('blank') })]);

export type DrawnThumbnail = z.infer<typeof drawn>;
export type ThumbnailResult = DrawnThumbnail | { readonly kind: 'failure'; readonly reason: string };

const order = {
  /** The session's id. The answer is null if another is open by now. */
  session: z.int(),
  /** In pixels, a side. */
  size: z.int().min(16).max(512),
};

export const THUMBNAIL_INPUTS = {
  findThumbnails: z.object({ ...order, subjects: z.array(subject).max(100) }),
  prepareThumbnail: z.object({ ...order, subject }),
  keepThumbnail: z.object({ ticket: z.int(), drawn }),
} as const;

/** A subject ready to be drawn: in its idle animation, with small textures. */
export interface Sitter {
  readonly kind: 'sitter';
  readonly scene: Scene;
  readonly clip?: Clip;
}

export type ThumbnailFailure = Extract<ThumbnailResult, { kind: 'failure' }>;

export interface ThumbnailOutputs {
  /** Null for each that is not cached. */
  findThumbnails: (ThumbnailResult | null)[] | null;
  /** The ticket is for `keepThumbnail`. */
  prepareThumbnail: (Sitter & { readonly ticket: number }) | ThumbnailFailure | null;
  keepThumbnail: void;
}
