import { z } from 'zod';
import { index, subject } from '../request-parts.js';
import type { User } from '../toolkit/uses/graph.js';

export const USES_INPUTS = {
  /** Without `isThorough` it stops after a moment. With it, it is a job. */
  needs: z.object({ subject, isThorough: z.boolean() }),
  surveyUses: z.undefined(),
  usedBy: z.object({ name: z.string().min(1).max(4096), all: z.boolean(), limit: index }),
  unused: z.object({ layer: index.optional() }),
} as const;

/** A name on screen. */
export interface Named {
  readonly name: string;
  /** What its link opens: for a row that is no subject, its table. */
  readonly opens: string;
  /** A row's label, or a file's layer. */
  readonly detail?: string;
}

export interface Need extends Named {
  readonly isMissing: boolean;
  readonly wantedAs: string;
  readonly askedBy: readonly string[];
}

export interface NeedList {
  /** The subject's resolved name, as it is in `askedBy`. */
  readonly name: string;
  readonly needs: readonly Need[];
  /** What the link of each referrer of a missing name opens, by that referrer. */
  readonly referrerTargets: Readonly<Record<string, string>>;
  readonly problems: readonly string[];
  readonly isPartial: boolean;
}

interface Surveyed {
  /** Why each file that could not be read could not. */
  readonly unread: readonly string[];
}

interface UserList extends Surveyed {
  readonly total: number;
  readonly users: readonly (User & Named)[];
  readonly note?: string;
}

export interface UnusedList extends Surveyed {
  readonly files: readonly { name: string; layer: string; size: number }[];
  /** Why the list is neither sure nor complete. */
  readonly caution: string;
  readonly passedOver?: string;
}

export interface UsesOutputs {
  needs: NeedList;
  /** Its result is kept until the files change. */
  surveyUses: void;
  /** Both are null until there is a survey. */
  usedBy: UserList | null;
  unused: UnusedList | null;
}
