import type { ConflictPolicy } from '../../src-shared/api/write-plan.js';
import type { MountedLayer } from './load-order-index.js';

export interface WritePlanOptions {
  readonly onConflict: ConflictPolicy;
  /** The load order, for output that the game could load. The user is told when the plan changes it. */
  readonly layers?: readonly MountedLayer[];
  /** Paths of the files that the operation reads. `addInputs` adds more. */
  readonly inputs?: Iterable<string>;
  /** False for an operation whose files cannot take other names. */
  readonly canKeepBoth?: boolean;
  /** Whether groups may have files in common. `hasPlanned` needs it. */
  readonly sharesFiles?: boolean;
}
