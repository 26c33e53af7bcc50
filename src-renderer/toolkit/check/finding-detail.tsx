import type { ReactNode } from 'react';
import type { Finding } from '../../../src-shared/toolkit/check/findings.js';
import { ClippedName } from '../../ui/clipped.js';
import { formatCount } from '../../ui/format.js';
import { Link } from '../../ui/link.js';
import type { FindingRow } from './finding-rows.js';
import { openCulprit } from './open-culprit.js';

const MAX_LINK_COUNT = 12;
const ABOUT_BASE = 'The game has these with nothing added, so they are not counted.';

/** What the picked row means, and what to do. Its height is fixed, so that picking a row never moves the list. */
export function FindingDetail({ row }: { row: FindingRow | undefined }): ReactNode {
  return (
    <section className="finding-detail" aria-label="Details" aria-live="polite">
      {row && row.kind !== 'section' ? (
        <Explanation row={row} />
      ) : (
        <p className="hint">
          {row?.finding.base ? ABOUT_BASE : 'Pick a finding to see what to do, and to open the file to mend.'}
        </p>
      )}
    </section>
  );
}

function Explanation({ row }: { row: FindingRow }): ReactNode {
  const { rule, message, advice, culprits, subjects } = row.finding;
  const affected = culprits.length > 0 ? subjects.filter((name) => !culprits.includes(name)) : [];
  // A finding about a layer has that layer as its subject, which is nothing to open.
  const openable = affected.filter((name) => name !== row.finding.layer);
  return (
    <>
      <p className="selectable">{row.kind === 'finding' ? message : row.label}</p>
      <p className="selectable">
        <strong>What to do</strong> {advice}
      </p>
      {row.kind === 'finding' && <Links label="Mend" names={culprits} first={<CulpritLink finding={row.finding} />} />}
      {row.kind === 'finding' && <Links label="Affects" names={openable} />}
      <span className="tag selectable">{rule}</span>
    </>
  );
}

function CulpritLink({ finding }: { finding: Finding }): ReactNode {
  const { row, line } = finding.location ?? {};
  const position = row === undefined ? (line === undefined ? '' : `, line ${line}`) : `, row ${row}`;
  const text = `${finding.culprits[0]}${position}`;
  return (
    <button type="button" className="link" title={`Open ${text}`} onClick={() => void openCulprit(finding)}>
      <ClippedName>{text}</ClippedName>
    </button>
  );
}

/** @param first Takes the place of the first name's link. */
function Links({ label, names, first }: { label: string; names: readonly string[]; first?: ReactNode }): ReactNode {
  if (names.length === 0) return undefined;
  return (
    <p className="finding-links">
      <strong>{label}</strong>
      {first}
      {names.slice(first ? 1 : 0, MAX_LINK_COUNT).map((name) => (
        <Link key={name} name={name} />
      ))}
      {names.length > MAX_LINK_COUNT && (
        <span className="hint">and {formatCount(names.length - MAX_LINK_COUNT)} more</span>
      )}
    </p>
  );
}
