import type { Diagnostic } from '../diagnostics/diagnostic.js';
import type { Scene } from '../scene/scene.js';
import type { Options } from './controls.js';
import type { Copy, Resources } from './resources.js';

export interface Converted {
  /** With the extension of its new form. */
  readonly name: string;
  readonly bytes: Uint8Array;
  readonly warnings: readonly Diagnostic[];
}

export interface ConversionFormat {
  /** What `--convert` takes, the usual word first. */
  readonly names: readonly [string, ...string[]];
  /** What it converts, such as `Models`. Of the formats that share this, one is used at a time. */
  readonly from: string;
  readonly label: string;
}

/** Turns resources into another form, which may be another tool's or the game's own. */
export interface Converter extends ConversionFormat {
  /** Undefined for a resource of a type that it does not take. */
  convert(resources: Resources, name: string, options: Options): Converted | undefined;
}

export interface WorkingFile extends Converted {
  /** It is only for the modelling program to show, and would change the subject if the game loaded it. */
  readonly isAid?: boolean;
}

export interface GalleryEntry {
  readonly subject: string;
  readonly options?: Options;
  readonly label: string;
  /** What a player or a builder types to get it. */
  readonly number?: number;
  readonly detail: string;
  /** What a section can be narrowed to, such as one body. */
  readonly group?: string;
  /** Its main file, by whose layer it can be chosen. */
  readonly resource?: string;
  /** Why it will not show. */
  readonly problem?: string;
}

export interface GallerySection {
  readonly title: string;
  readonly entries: readonly GalleryEntry[];
}

/** A section whose entries are read as they are taken, since each may need a file. */
export interface GalleryPlan {
  readonly title: string;
  readonly entries: Iterable<GalleryEntry>;
}

/** Images and tables are converted for every game, from their `Content`, and need nothing here. */
export interface Conversions {
  readonly converters: readonly Converter[];
  /**
   * The art among the `files` that a Scene was made from, in forms that a modelling program reads. Mounted above all
   * else, they must give the same Scene.
   */
  readonly workingCopy?: (resources: Resources, files: readonly Copy[], scene: Scene) => WorkingFile[];
  /** Without it, a gallery has a section for each of the game's lists of subjects. */
  readonly gallery?: (resources: Resources) => GalleryPlan[];
}
