import { CircleCheck, History, Info, ListChecks, RefreshCw, Save, SearchX, TriangleAlert } from 'lucide-react';
import { useDeferredValue, useMemo, useState, type ReactNode } from 'react';
import type { CheckReport } from '../../../src-shared/api/check.js';
import { counted } from '../../../src-shared/names.js';
import { summaryOf } from '../../../src-shared/toolkit/check/findings.js';
import { useSession, useSource } from '../../state/source.js';
import { showError } from '../../state/toasts.js';
import { formatCount } from '../../ui/format.js';
import { IconButton } from '../../ui/icon-button.js';
import { Empty, Failure, Warnings } from '../../ui/notice.js';
import { call } from '../../workbench.js';
import { changeCheck, startCheck, useCheck } from './check-state.js';
import { FindingDetail } from './finding-detail.js';
import { filterFindings, rowsOf } from './finding-rows.js';
import { FindingTree } from './finding-tree.js';
import { SaveReportDialog } from './save-report-dialog.js';
import './problems.css';

export function Problems(): ReactNode {
  const { warnings, notes } = useSession();
  const { report, error, isRunning, isRestoring, isOutdated } = useCheck();
  const remarks = [...notes, ...(report?.caveats ?? [])];
  return (
    <div className="problems">
      {(isRunning || report) && <Status />}
      {report && !isRunning && isOutdated && (
        <output className="problems-banner">
          <History aria-hidden /> Files have changed since this check.
          <button type="button" className="link" onClick={() => void startCheck()}>
            Check again
          </button>
        </output>
      )}
      {remarks.length + warnings.length > 0 && (
        <div className="source-remarks padded" data-is-short={report !== undefined}>
          {remarks.map((note) => (
            <p key={note} className="note selectable">
              <Info aria-hidden /> {note}
            </p>
          ))}
          <Warnings items={warnings} />
        </div>
      )}
      {error && <Failure title="The check did not run" error={error} />}
      {report ? <Results report={report} /> : !isRestoring && <Invitation />}
    </div>
  );
}

function Invitation(): ReactNode {
  const { warnings, notes, resourceCount } = useSession();
  const { isRunning, error } = useCheck();
  const hasOpenedCleanly = warnings.length + notes.length === 0 && resourceCount > 0 && error === undefined;
  return (
    <Empty
      icon={ListChecks}
      title={isRunning ? 'Checking…' : hasOpenedCleanly ? 'Everything opened' : 'Not checked yet'}
    >
      <p>
        {isRunning
          ? 'You can go on browsing meanwhile.'
          : "A check puts every model together and reads every file, to find what is missing, damaged or past the game's limits."}
      </p>
      {!isRunning && (
        <button type="button" className="button primary" onClick={() => void startCheck()}>
          Check everything
        </button>
      )}
    </Empty>
  );
}

function Status(): ReactNode {
  const { report, isRunning } = useCheck();
  const [isSaveOpen, setIsSaveOpen] = useState(false);
  const progress = useSource((state) => state.progress.job);
  if (isRunning || !report) {
    const isWaiting = progress?.job !== undefined && progress.job !== 'check';
    const isCounted = progress !== undefined && !isWaiting && progress.total > 1;
    return (
      <div className="problems-status">
        <progress
          aria-label="Progress of the check"
          value={isCounted ? progress.done : undefined}
          max={progress?.total}
        />
        <span className="figure">
          {isCounted
            ? `${formatCount(progress.done)} of ${formatCount(progress.total)}`
            : isWaiting
              ? 'Waiting for another job'
              : 'Starting'}
        </span>
        <button
          type="button"
          className="button"
          onClick={() => void call('cancel', { task: 'job', job: 'check' }).catch(showError)}
        >
          Cancel
        </button>
      </div>
    );
  }
  const scope = counted(report.checked, 'model or file', 'models and files');
  const isEmpty = report.checked === 0;
  return (
    <div className="problems-status">
      <output>
        <strong className="clipped">{isEmpty ? 'Nothing was checked' : summaryOf(report.findings)}</strong>
        <span className="hint clipped">
          {report.isCancelled ? `Cancelled after ${scope}` : isEmpty ? 'No model or file was read' : `in ${scope}`}
        </span>
      </output>
      <IconButton
        icon={Save}
        label="Save the report…"
        disabled={report.isCancelled || (isEmpty && report.findings.length === 0)}
        onClick={() => setIsSaveOpen(true)}
      />
      <IconButton icon={RefreshCw} label="Check again" onClick={() => void startCheck()} />
      {isSaveOpen && <SaveReportDialog onClose={() => setIsSaveOpen(false)} />}
    </div>
  );
}

/** Only a complete, current check of a source that opened cleanly is shown as a success. */
function NoFindings({ report }: { report: CheckReport }): ReactNode {
  const { warnings, notes } = useSession();
  const { isOutdated } = useCheck();
  if (report.isCancelled) return <Empty icon={ListChecks} title="Nothing found before it was cancelled" />;
  if (report.checked === 0) return <Empty icon={TriangleAlert} title="There is no file to check" />;
  if (isOutdated) return <Empty icon={History} title="The last check had no findings" />;
  if (warnings.length + notes.length > 0)
    return <Empty icon={ListChecks} title="Nothing found beyond the messages above" />;
  return <Empty icon={CircleCheck} title="No problems found" />;
}

function Results({ report }: { report: CheckReport }): ReactNode {
  const { text, layer: wanted, folds, cursor } = useCheck();
  const layers = useMemo(
    () => [...new Set(report.findings.flatMap((each) => [each.layer ?? [], each.rivals].flat()))].toSorted(),
    [report],
  );
  const layer = layers.find((label) => label === wanted);
  const search = useDeferredValue(text).trim();
  const findings = useMemo(() => filterFindings(report, search, layer), [report, search, layer]);
  const rows = useMemo(() => rowsOf(findings, report.titles, folds, search !== ''), [findings, report, folds, search]);

  if (report.findings.length === 0) return <NoFindings report={report} />;
  return (
    <>
      <div className="filters">
        <input
          aria-label="Filter findings"
          placeholder="Filter"
          value={text}
          onChange={({ target }) => changeCheck({ text: target.value, folds: {} })}
        />
        <select aria-label="Layer" value={layer ?? ''} onChange={({ target }) => changeCheck({ layer: target.value })}>
          <option value="">All layers</option>
          {layers.map((label) => (
            <option key={label}>{label}</option>
          ))}
        </select>
      </div>
      {rows.length > 0 ? (
        <>
          <FindingTree rows={rows} />
          <FindingDetail row={rows.find(({ key }) => key === cursor)} />
        </>
      ) : (
        <Empty icon={SearchX} title="Nothing matches">
          <button type="button" className="button" onClick={() => changeCheck({ text: '', layer: undefined })}>
            Show everything
          </button>
        </Empty>
      )}
    </>
  );
}
