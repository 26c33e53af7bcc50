import type { Sighting } from '../../../src-shared/toolkit/check/findings.js';
import type { Session } from '../../workbench/session.js';
import { blame } from './blame.js';
import { inspectorOf } from './inspector.js';

export const CHECK_SURVEYS = {
  /** For a run through the load order, in which each file has its own turn. */
  check: (session: Session, name: string): Sighting[] => blame(session, name, inspectorOf(session).examine(name)),
  /** For a subject that the user named: it, and the files that it reads. */
  checkWithFiles: (session: Session, name: string): Sighting[] => inspectorOf(session).examine(name, true),
};
