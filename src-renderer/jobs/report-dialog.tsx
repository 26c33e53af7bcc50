import type { ReactNode } from 'react';
import type { JobReport, JobSuccess } from '../../src-shared/api/jobs.js';
import { formatDiagnostics } from '../../src-shared/diagnostics/diagnostic.js';
import { baseName, counted } from '../../src-shared/names.js';
import { Dialog } from '../ui/dialog.js';
import { formatCount } from '../ui/format.js';
import { Warnings } from '../ui/notice.js';

const hasWarning = ({ warnings }: JobSuccess): boolean => warnings.some(({ severity }) => severity !== 'note');

export function ReportDialog({ report, onClose }: { report: JobReport; onClose: () => void }): ReactNode {
  const { results, unlisted, fileCounts, isCancelled } = report;
  const errors = results.flatMap((result) => ('error' in result ? [result.error] : []));
  const written = results
    .filter((result) => 'file' in result)
    .toSorted((a, b) => Number(hasWarning(b)) - Number(hasWarning(a)));
  const failedCount = errors.length + (unlisted?.failed ?? 0);
  const summary = [
    `${counted(fileCounts.created + fileCounts.replaced, 'file')} written`,
    fileCounts.replaced > 0 && `${formatCount(fileCounts.replaced)} of them replaced`,
    fileCounts.kept > 0 && `${formatCount(fileCounts.kept)} kept`,
    failedCount > 0 && `${formatCount(failedCount)} failed`,
    isCancelled && 'then cancelled',
  ];
  return (
    <Dialog title={summary.filter(Boolean).join(', ')} onClose={onClose}>
      <Warnings items={[...report.warnings, ...errors]} />
      {written.map(({ file, files, warnings }) => (
        <div key={file} className="written selectable">
          <strong title={files?.join('\n') ?? file}>{baseName(file)}</strong>
          {files && <span className="hint"> and {counted(files.length - 1, 'more file')}</span>}
          <Warnings items={warnings.filter(({ severity }) => severity !== 'note')} />
          {formatDiagnostics(warnings.filter(({ severity }) => severity === 'note')).map((note) => (
            <p key={note} className="hint">
              {note}
            </p>
          ))}
        </div>
      ))}
      {unlisted && (
        <p className="hint">{counted(unlisted.written + unlisted.failed, 'more is', 'more are')} not listed.</p>
      )}
    </Dialog>
  );
}
