import type { SubjectEntry } from '../games/game.js';
import type { Likeness } from '../toolkit/explain/standings.js';

export interface Row extends SubjectEntry {
  /** What comes before the label in a resource's name, with its slash. */
  readonly folder?: string;
  readonly copy?: number;
  readonly size?: number;
  /** Its content is lost, as in a truncated archive. `problem` says why. */
  readonly isUnavailable?: boolean;
  /** It is not a subject, so it has no thumbnail. */
  readonly isPlainFile?: boolean;
  /** How many copies it hides. */
  readonly hides?: number;
  /** In a layer's list: the copy that it hides, or the winner that hides it. */
  readonly rival?: { readonly layer: string; readonly copy: number; readonly likeness?: Likeness };
}

export interface Page {
  readonly total: number;
  readonly rows: readonly Row[];
  /** More may be found, which the event `described` announces. */
  readonly isPartial: boolean;
  /** For `searchesAllLists`: how many rows of the other list match, unless all of them are listed here. */
  readonly otherMatchCount?: number;
  /** The index in the whole list of the request's `locate`, if it is listed. */
  readonly locatedIndex?: number;
  /** How many of each type match, the type filter aside. */
  readonly types: readonly { type: string; count: number }[];
}
