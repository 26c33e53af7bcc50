import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { LiftReport } from '../../../src-shared/api/lift.js';
import { formatCount } from '../../ui/format.js';
import { Warnings } from '../../ui/notice.js';

const MAX_LISTED_COUNT = 500;
/** A longer list starts folded, so that the others stay in sight. */
const MOST_UNFOLDED = 12;

function Section({ title, count, children }: { title: string; count: number; children: ReactNode }): ReactNode {
  if (count === 0) return undefined;
  return (
    <details open={count <= MOST_UNFOLDED}>
      <summary>
        {title} ({formatCount(count)})
      </summary>
      {children}
      {count > MAX_LISTED_COUNT && <p className="hint">and {formatCount(count - MAX_LISTED_COUNT)} more</p>}
    </details>
  );
}

function Moves({ title, moves }: { title: string; moves: readonly { from: string; to: string }[] }): ReactNode {
  return (
    <Section title={title} count={moves.length}>
      <ul className="lift-moves selectable">
        {moves.slice(0, MAX_LISTED_COUNT).map(({ from, to }) => (
          <li key={`${from} ${to}`}>
            <span>{from}</span> <ArrowRight aria-label="becomes" /> <span>{to}</span>
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function LiftPlan({ plan }: { plan: LiftReport }): ReactNode {
  const { subjects, failed, rows, renamed, files, notCarried, notes, warnings, target } = plan;
  return (
    <section className="lift-plan" aria-label="Plan">
      {target.game !== undefined && (
        <p className="hint selectable lift-target">
          The target is opened on {target.game}
          {target.user !== undefined && `, with the user directory ${target.user}`}.
        </p>
      )}
      <Section title="Cannot be lifted" count={failed.length}>
        <Warnings items={failed.slice(0, MAX_LISTED_COUNT).map(({ error }) => error)} />
      </Section>
      <Moves title="Subjects" moves={subjects.map(({ subject, to }) => ({ from: subject, to }))} />
      <Section title="Warnings" count={warnings.length}>
        <Warnings items={warnings.slice(0, MAX_LISTED_COUNT)} />
      </Section>
      <Section title="Not carried" count={notCarried.length}>
        <Warnings items={notCarried.slice(0, MAX_LISTED_COUNT).map(({ name, reason }) => `${name}: ${reason}`)} />
      </Section>
      <Moves
        title="Rows"
        moves={rows.map(({ table, from, to }) => ({ from: `${table} row ${from}`, to: `row ${to}` }))}
      />
      <Moves title="Renamed" moves={renamed} />
      <Section title="Files" count={files.length}>
        <ul className="lift-files selectable">
          {files.slice(0, MAX_LISTED_COUNT).map((name) => (
            <li key={name}>{name}</li>
          ))}
        </ul>
      </Section>
      {notes.map((note) => (
        <p key={note} className="hint selectable">
          {note}
        </p>
      ))}
    </section>
  );
}
