import type { Session } from '../../workbench/session.js';
import { rowListOf } from '../../workbench/targets.js';

/** What a row that is a subject is called. */
export function labelOf(session: Session, name: string): string | undefined {
  try {
    return rowListOf(session, name)?.describe(session.resources(), name).label;
  } catch {
    // Its table is damaged, which whatever read it has said.
    return undefined;
  }
}
