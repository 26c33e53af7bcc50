import type { Server } from '../../../game.js';
import type { Layer } from '../../../layer.js';

/** The kind of its layers. */
export const NWSYNC = 'nwsync';

/** A folder of NWSync content: a player's downloads, or what a server offers. */
export interface Store {
  readonly path: string;
  /** One for each manifest, the newest first. */
  readonly servers: readonly Server[];
  open(server: Server): Layer;
}

export function dateOf(seconds: number): string | undefined {
  const date = new Date(seconds * 1000);
  return seconds > 0 && Number.isFinite(date.getTime()) ? date.toISOString().slice(0, 10) : undefined;
}
