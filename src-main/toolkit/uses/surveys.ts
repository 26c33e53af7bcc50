import { formatDiagnostic } from '../../../src-shared/diagnostics/diagnostic.js';
import type { Use } from '../../../src-shared/toolkit/uses/graph.js';
import { provenanceOfAll, type Provenance } from '../../catalog/provenance.js';
import type { Session } from '../../workbench/session.js';
import { factsOf } from './facts.js';

export interface Surveyed {
  readonly uses: readonly Use[];
  /** Set when a file could not be read, so that it may use more. */
  readonly damage?: string;
  /** Absent when another try may give another answer. */
  readonly provenance?: Provenance;
}

function uses(session: Session, name: string): Surveyed {
  const facts = factsOf(session, { name });
  const { records, error } = facts;
  const isDamaged = facts.isUnread && records[0]!.copies(facts.name)[0]?.size !== 0;
  // A file given by path goes by that path, and has a layer of its own that no later run would find.
  const isByPath = facts.name !== name;
  const isSettled = !isByPath && !records.some(({ wasRefused }) => wasRefused);
  return {
    uses: isByPath ? facts.uses.map((use) => (use.user === facts.name ? { ...use, user: name } : use)) : facts.uses,
    damage: isDamaged && error ? formatDiagnostic(error) : undefined,
    provenance: isSettled ? provenanceOfAll(records, session.disk) : undefined,
  };
}

export const USES_SURVEYS = { uses };
