import { z } from 'zod';
import type { NamedPortrait, PortraitSize } from '../games/portraits.js';
import { LONGEST_SIDE } from '../image/picture-size.js';
import { subject } from '../requests.js';
import { conflictPolicy, type NeedsConfirmation, type WrittenOutput } from './write-plan.js';

const side = z.int().min(1).max(LONGEST_SIDE);
const image = z
  .object({ width: side, height: side, pixels: z.custom<Uint8Array>((value) => value instanceof Uint8Array) })
  .refine(({ width, height, pixels }) => pixels.length === width * height * 4, 'The pixels do not fill the picture');
const name = z.string().max(200);
const output = { folder: z.string().min(1).max(4096), name, onConflict: conflictPolicy };

export const PICTURE_INPUTS = {
  savePicture: z.object({ ...output, image }),
  portraitFormat: z.object({ sceneName: z.string() }),
  portraitFiles: z.object({ name }),
  currentPortrait: subject,
  savePortraits: z.object({ ...output, pictures: z.array(image) }),
} as const;

export interface PictureOutputs {
  savePicture: WrittenOutput | NeedsConfirmation;
  /** Null for a game that has no portraits. */
  portraitFormat: PortraitFormat | null;
  /** Fails on a name that the game would not load. */
  portraitFiles: string[];
  currentPortrait: NamedPortrait | null;
  savePortraits: WrittenOutput | NeedsConfirmation;
}

export interface PortraitFormat {
  readonly sizes: readonly PortraitSize[];
  readonly advice: string;
  readonly suggestedName: string;
}
