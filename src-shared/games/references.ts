import type { Resources } from './resources.js';

/** Where a game records what one resource refers to. All three views are for the record only. */
export interface Trail {
  /** For names that are then followed in their turn. */
  readonly referred: Resources;
  /** For what the resource holds whole and the game assembles on the spot, such as a creature placed in an area. */
  readonly assembled: Resources;
  /** For finding out what is missing. What is read through it does not count as used; what is missed through it does. */
  readonly probed: Resources;
  /** Runs one part of the work, so that its fault is reported and the rest goes on. */
  attempt(follow: () => void): void;
}

/** What files refer to, beyond what assembling a subject asks for. A name is a resource's or a row's. */
export interface References {
  /** Every resource that `follow` may have something to say about. */
  referrers(resources: Resources): string[];
  follow(trail: Trail, name: string): void;
  /**
   * Whether `follow` tells all that a subject uses. It is then assembled only when it is itself asked about, as that
   * is slower, or brings in things that are not its own, such as a body to wear it.
   */
  tellsAll(name: string): boolean;
  /** Whether what uses a resource in this role needs anything that the resource uses. */
  isLookedInto(role: string): boolean;
  /** Whether what uses a resource as `outer` also needs what that resource uses as `inner`. Both are roles. */
  passesOn(outer: string, inner: string): boolean;
  /** The resource that holds a row, given a name such as `wingmodel:3`. */
  tableOf(name: string): string | undefined;
  /** Gives the test for whether a resource without users may really be unused, and not merely found some other way. */
  suspects(resources: Resources, hasUsers: (name: string) => boolean): (name: string) => boolean;
  /** What that test passes over, in a sentence. */
  readonly unsuspected: string;
}
