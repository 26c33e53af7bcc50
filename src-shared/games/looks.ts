import type { Diagnostic } from '../diagnostics/diagnostic.js';
import type { Options, Picture } from './controls.js';

/** How something worn fares on one body: a cell of a table. */
export interface Fit {
  /** Such as a race and a sex. */
  readonly body: string;
  /** Its variant, such as a heavier build. */
  readonly build: string;
  /** Whether the body has a model of its own for it, borrows another's, or has none. */
  readonly status: 'own' | 'fallback' | 'missing';
  /** The model that the game takes, or else the one that it looks for first. */
  readonly model: string;
  /** Why this body cannot be shown at all. */
  readonly problem?: string;
  /** The options that wear it on this body. */
  readonly options: Options;
  readonly picture?: Picture;
  /** It is on this body now. */
  readonly isShown: boolean;
}

export interface SaveFormat {
  readonly id: string;
  readonly label: string;
  readonly hint: string;
}

export interface SavedFiles {
  /** The main one first. */
  readonly files: readonly { readonly name: string; readonly bytes: Uint8Array }[];
  readonly warnings: readonly Diagnostic[];
}

/** Writes a subject, as it is dressed, in the game's own formats. */
export interface Blueprints {
  readonly formats: readonly SaveFormat[];
  /** A name like this one, that the game allows and has no use for yet. */
  freeName(wanted: string, isTaken: (name: string) => boolean): string;
  /** Throws if the game does not allow the name. */
  write(format: string, name: string): SavedFiles;
}
