import './lift.css';
import { useState, type ReactNode } from 'react';
import { messageOf } from '../../../src-shared/bytes/format-error.js';
import { counted } from '../../../src-shared/names.js';
import { useRequest } from '../../state/use-request.js';
import { Dialog } from '../../ui/dialog.js';
import { Warnings } from '../../ui/notice.js';
import { call } from '../../workbench.js';
import { ProblemList } from '../../write-plan/announce-write.js';
import { writeWithConfirmation } from '../../write-plan/confirm-write.js';
import type { ToolProps } from '../tool.js';
import { Conflicts, type Choices } from './conflicts.js';
import { Status, useDestination, type Obstacle } from './destination.js';

const TITLE = 'Merge a table';

export function MergeDialog({ targets, onClose }: ToolProps): ReactNode {
  const { value: tables, error } = useRequest('mergeableTables', {});
  if (error === undefined && !tables) return undefined;
  if (tables?.length) return <Merger tables={tables} selected={targets[0]?.name} onClose={onClose} />;
  return (
    <Dialog title={TITLE} onClose={onClose}>
      <p>{error ?? 'No table has more than one copy here, so there is nothing to merge. Pick a module at the top.'}</p>
    </Dialog>
  );
}

interface Props {
  readonly tables: readonly { name: string; copies: number }[];
  readonly selected?: string;
  readonly onClose: () => void;
}

function Merger({ tables, selected, onClose }: Props): ReactNode {
  const [table, setTable] = useState((tables.find(({ name }) => name === selected) ?? tables[0]!).name);
  const [choices, setChoices] = useState<Choices>({});
  const [lastObstacle, setObstacle] = useState<Obstacle>();
  const [isWriting, setIsWriting] = useState(false);
  const destination = useDestination('merge', table);
  const { value, error, isLoading } = useRequest('merge', { table, prefer: [], take: {}, onConflict: 'refuse' });
  // While the files are read again, the last report stays, so that the conflicts keep their focus and scroll position.
  const report = value && 'table' in value && value.table === table ? value : undefined;

  // The files may change while the dialog is open, and a choice may then be of something that is gone.
  const settled =
    report?.conflicts.filter(({ row, versions }) =>
      versions.some(({ layers }) => layers.includes(choices[row] ?? '')),
    ) ?? [];
  const take = Object.fromEntries(settled.map(({ row }) => [row, choices[row]!]));
  const open = (report?.conflicts.length ?? 0) - settled.length;
  const asked = JSON.stringify([table, destination.path]);
  const obstacle = lastObstacle?.asked === asked ? lastObstacle : undefined;

  async function write(): Promise<void> {
    setIsWriting(true);
    setObstacle(undefined);
    try {
      const result = await writeWithConfirmation((onConflict) =>
        call('merge', { table, out: destination.path, prefer: [], take, onConflict }),
      );
      if (result?.outcome === 'unwritten')
        setObstacle({ asked, message: 'The copies changed, and have new conflicts.' });
      if (result?.outcome === 'written') {
        destination.announce(result.file!, result.warnings);
        onClose();
      }
    } catch (failure) {
      setObstacle({ asked, message: messageOf(failure) });
    }
    setIsWriting(false);
  }

  const summary =
    report && (open > 0 ? `${counted(open, 'conflict')} left to settle` : counted(report.rowCount, 'row'));
  return (
    <Dialog
      title={TITLE}
      className="lift-dialog"
      action="Write"
      isReady={report !== undefined && !isLoading && open === 0 && !isWriting && destination.path !== undefined}
      status={<Status problem={obstacle?.message}>{isLoading ? 'Comparing the copies…' : summary}</Status>}
      onSubmit={() => void write()}
      onClose={onClose}
    >
      <label className="field">
        <span>Table</span>
        <select
          value={table}
          onChange={(event) => {
            setTable(event.target.value);
            setChoices({});
          }}
        >
          {tables.map(({ name, copies }) => (
            <option key={name} value={name}>
              {name} ({copies} copies)
            </option>
          ))}
        </select>
      </label>
      {destination.fields}
      {error !== undefined && !isLoading && (
        <div role="alert">
          <Warnings items={[error]} />
        </div>
      )}
      {report && (
        <>
          <p>
            {report.layers.map(({ layer, rows }) => `${layer} gives ${counted(rows, 'row')}. `)}
            {report.base && `The rest are as in ${report.base}. `}
            {report.conflicts.length === 0 && 'No rows conflict.'}
          </p>
          {report.notes.map((note) => (
            <p key={note} className="hint">
              {note}
            </p>
          ))}
          <ProblemList items={report.warnings} />
          {report.conflicts.length > 0 && (
            <Conflicts key={table} report={report} choices={take} onChange={setChoices} />
          )}
        </>
      )}
    </Dialog>
  );
}
