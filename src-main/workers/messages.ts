import type { Reply, WorkbenchEvent } from '../../src-shared/api.js';

/** Straight from the page, so not to be trusted. */
export interface Call {
  readonly id: number;
  readonly method: unknown;
  readonly input: unknown;
}

export type FromWorkbench = { readonly id: number; readonly reply: Reply } | { readonly event: WorkbenchEvent };
