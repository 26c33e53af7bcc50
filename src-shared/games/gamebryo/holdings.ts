import type { Title } from './titles.js';

/** What is mounted. */
export interface Holdings {
  /** From the installation or the mod manager, never from a mesh. Unknown for a mere folder. */
  readonly title?: Title;
  /** Whether the game's own files are there. */
  readonly hasGame: boolean;
  readonly isOpenMw?: boolean;
  /** The folder that the user opened, where more than that is mounted: a name without a final slash. */
  readonly folder?: string;
}
