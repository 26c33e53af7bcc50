/** How a copy fares: it hides another, it is hidden, or it is the only one of its name. */
export const STANDINGS = ['wins', 'loses', 'alone'] as const;
export type Standing = (typeof STANDINGS)[number];

/** How two copies compare. `unreadable` means that one has no content to compare. */
export const LIKENESSES = ['identical', 'different', 'unreadable'] as const;
export type Likeness = (typeof LIKENESSES)[number];

/** Until all are compared, the likenesses add up to less than the total. */
export type Tally = Record<Likeness | 'total', number>;

export interface LayerStandings {
  readonly wins: Tally;
  readonly loses: Tally;
  alone: number;
}

export function uncomparedIn({ total, identical, different, unreadable }: Tally): number {
  return total - identical - different - unreadable;
}
