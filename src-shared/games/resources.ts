import type { CodePage } from '../bytes/code-pages.js';
import type { DiagnosticCode } from '../diagnostics/codes.js';
import type { Origin } from '../diagnostics/diagnostic.js';

/** The kind of the layer that is made for a file that was given by its path. */
export const OUTSIDE = 'given by path';

/** One copy of a resource. */
export interface Copy {
  readonly name: string;
  /** The label and kind of the layer that holds it. */
  readonly layer: string;
  readonly kind: string;
  readonly storage: 'folder' | 'archive';
  readonly file: string;
  readonly size: number;
  readonly unavailable?: string;
  /** The cause of `unavailable`, where its layer reports that once for all its entries. */
  readonly unavailableCode?: DiagnosticCode;
}

/**
 * The result is cached under the function itself, so define it once.
 * @param source Names the copy, for messages.
 * @param codePage The code page that the user stated, if any. The cache is keyed by it.
 */
export type Decoder<Result> = (bytes: Uint8Array, source: Origin, codePage?: CodePage) => Result;

/** One entry in the record of what asked for what. */
export interface Link {
  /** A resource, a table's row such as `appearance:6`, or a missing name as its reference spells it. */
  readonly name: string;
  readonly kind: 'file' | 'row' | 'missing';
  /** A resource or a row. Without one, the subject asked. */
  readonly askedBy?: string;
  /** In the game's words, such as `texture` or `supermodel`. */
  readonly wantedAs?: string;
  /** For a missing name: the resources that would have served. */
  readonly tried?: readonly string[];
}

/**
 * All that a game's rules see of the world. Every request for a name is recorded, found or not. What is read counts as
 * needed. A name that is not found was only a probe, unless the game calls `miss`.
 */
export interface Resources {
  /**
   * Whether only the record is wanted, so that pixels need not be decoded. The game must still ask for every name that
   * it would otherwise, and miss no others.
   */
  readonly isForRecord: boolean;
  /** The same, and the Scene will not be looked at, so shapes and animations may be left out too. */
  readonly isForNames: boolean;
  has(name: string): boolean;
  /** The winner first. */
  copies(name: string): Copy[];
  /** The winning copy, decoded, or undefined when there is none. Results are shared: never change one. */
  load<Result extends object>(name: string, decode: Decoder<Result>): Result | undefined;
  /** The same without the cache, for what is needed once. */
  read<Result>(name: string, decode: Decoder<Result>): Result | undefined;
  /** Sorted names with this start and extension. */
  list(prefix: string, extension: string): string[];

  /** A view of the same resources, whose requests are recorded as made by this resource. */
  askedBy(asker: string): Resources;
  /** A view whose requests are recorded as being for this kind of thing. */
  wantedAs(role: string): Resources;
  /** Records that a table's row is needed, and gives the view for what the row asks for. */
  useRow(table: string, row: number): Resources;
  /** Records a resource as needed without reading it. False when there is none. */
  use(name: string): boolean;
  /** Records a reference as missing, with the names that this view has looked for in vain. */
  miss(reference: string): void;
}
