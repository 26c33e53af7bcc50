import { z } from 'zod';
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import type { RgbaImage } from '../image/image.js';
import { target } from '../requests.js';
import type { Clip, Scene } from '../scene/scene.js';
import type { PackedChanges } from '../toolkit/explain/change-list.js';
import type { Difference } from '../toolkit/explain/difference.js';
import type { LayerStandings, Likeness } from '../toolkit/explain/standings.js';

/** A module, archive or folder by its path, or a layer of the session by its position. */
const container = z.union([z.string().min(1).max(4096), z.int().nonnegative()]);
export type ContainerName = z.infer<typeof container>;

/** One side of a comparison: a copy in the session, or a container's own. */
const side = target.extend({ within: container.optional() });
export type NamedSide = z.infer<typeof side>;

export const EXPLAIN_INPUTS = {
  /** Each call with `compares` compares a little more: of one layer's copies, or of all. */
  standings: z.object({ layer: z.int().nonnegative().optional(), compares: z.boolean() }),
  likenessOfCopies: target,
  diffContainers: z.object({ from: container, to: container }),
  diffFiles: z.object({ from: side, to: side, ignoresCase: z.boolean() }),
  sideImage: side,
  /** Without an animation it is in its idle one, and with one that it lacks, at rest. */
  sideFigure: z.object({ side, animation: z.string().optional() }),
} as const;

export interface Standings {
  /** In the order of the session's layers. */
  readonly layers: readonly LayerStandings[];
  readonly done: number;
  readonly total: number;
}

export interface ContainerDifference {
  readonly changes: PackedChanges;
  readonly identicalCount: number;
  readonly warnings: readonly Diagnostic[];
}

export interface ExplainOutputs {
  /** Null when it was cancelled. */
  diffContainers: ContainerDifference | null;
  diffFiles: Difference;
  sideImage: RgbaImage;
  sideFigure: { scene: Scene; clip?: Clip; animations: string[] };
  standings: Standings;
  /** In the order of the copies, each against the winner. */
  likenessOfCopies: (Likeness | undefined)[];
}
