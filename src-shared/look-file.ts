import { z } from 'zod';
import { decodeTextFile, encodeUtf8 } from './bytes/code-pages.js';
import { FormatError, messageOf } from './bytes/format-error.js';
import type { Options } from './games/controls.js';

/** The id of this format, among those that a look can be saved in. */
export const LOOK_FORMAT = 'json';
export const LOOK_ENDING = '.look.json';
/** The `type` of saved looks in the list of subjects. */
export const SAVED_LOOKS_LIST = 'saved-looks';
export const MAX_LOOK_BYTES = 1 << 20;
const MARK = 'menagerie-look';
const VERSION = 1;

/** A subject and what the user changed on it. */
export interface SavedLook {
  readonly game: string;
  readonly base: {
    /** A resource's name or a table's row, or with `paths`, a file's name. */
    readonly name: string;
    /** For a hidden copy: the layer that holds it. */
    readonly layer?: string;
    /** Where several layers with a copy have that label: which of them, counted from the lowest, which is 0. */
    readonly layerOrdinal?: number;
    /** For a file outside the source: where to look for it, in order. Relative ones start at the look's directory. */
    readonly paths?: readonly string[];
  };
  readonly options: Options;
  /** What was open then. It only helps the user when the base is missing. */
  readonly savedWith?: string;
}

/** Made when it is needed: every command loads this file, and a first schema takes 20 ms. */
function lookSchema(): z.ZodType<SavedLook> {
  const text = z.string().min(1).max(4096);
  // A number is as good as its text in a file that was edited by hand.
  const value = z.union([z.string(), z.number().transform(String)], 'expected text or a number');
  return z.object({
    game: text,
    base: z.object({
      name: text,
      layer: text.optional(),
      layerOrdinal: z.int().nonnegative().optional(),
      paths: z.array(text).max(8).optional(),
    }),
    options: z.record(z.string(), value).default({}),
    savedWith: z.string().optional(),
  });
}

export function writeLookFile(look: SavedLook): Uint8Array {
  return encodeUtf8(`${JSON.stringify({ format: MARK, version: VERSION, ...look }, undefined, 2)}\n`);
}

/** True of a damaged look too, so that opening it says what is wrong. */
export function isLookFile(bytes: Uint8Array): boolean {
  return decodeTextFile(bytes, 'utf-8').includes(`"${MARK}"`);
}

export function readLookFile(bytes: Uint8Array, source: string): SavedLook {
  const json = parseJson(bytes, source);
  const head = z.object({ format: z.literal(MARK), version: z.unknown().optional() }).safeParse(json);
  if (!head.success) throw new FormatError(source, `it is not a saved look, which has "format": "${MARK}"`);
  const { version } = head.data;
  if (typeof version === 'number' && version > VERSION) {
    throw new FormatError(
      source,
      `it is a look of version ${version}. This Menagerie reads version ${VERSION}, so update it`,
    );
  }
  if (version !== VERSION) throw new FormatError(source, `the look is damaged: its "version" should be ${VERSION}`);

  const look = lookSchema().safeParse(json);
  if (look.success) return look.data;
  const { path, message } = look.error.issues[0]!;
  throw new FormatError(source, `the look is damaged at "${path.join('.')}": ${message}`);
}

function parseJson(bytes: Uint8Array, source: string): unknown {
  try {
    return JSON.parse(decodeTextFile(bytes, 'utf-8'));
  } catch (error) {
    throw new FormatError(source, `it is not valid JSON: ${messageOf(error)}`);
  }
}
