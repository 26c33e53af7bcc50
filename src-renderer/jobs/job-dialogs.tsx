import type { ReactNode } from 'react';
import { create } from 'zustand';
import type { JobReport } from '../../src-shared/api/jobs.js';
import { withDefaultResource } from '../../src-shared/diagnostics/diagnostic.js';
import { baseName, counted, parentOf } from '../../src-shared/names.js';
import type { Job } from '../../src-shared/requests.js';
import type { PackedSubjects } from '../../src-shared/subjects.js';
import { allOptions } from '../state/navigation.js';
import { savePreferences, usePreferences } from '../state/preferences.js';
import { useSource } from '../state/source.js';
import { showError } from '../state/toasts.js';
import { call } from '../workbench.js';
import { announceWrite } from '../write-plan/announce-write.js';
import { writeWithConfirmation } from '../write-plan/confirm-write.js';
import { WriteConfirmations } from '../write-plan/confirmation-dialog.js';
import { ExportDialog, type ExportForm, type Shown } from './export-dialog.js';
import { ExtractDialog, type ExtractForm } from './extract-dialog.js';
import { ReportDialog } from './report-dialog.js';

/** `form` is there when a dialog comes back, because its job wrote nothing. */
type OpenDialog =
  | { readonly kind: 'export'; readonly targets: PackedSubjects; readonly shown?: Shown; readonly form?: ExportForm }
  | { readonly kind: 'extract'; readonly targets: PackedSubjects; readonly form?: ExtractForm };

/** A job may end while the user fills in the next form, so its report opens above that form and not in its place. */
const useJobDialogs = create<{ dialog?: OpenDialog; report?: JobReport }>(() => ({}));
const showDialog = (dialog?: OpenDialog): void => useJobDialogs.setState({ dialog });
const showReport = (report?: JobReport): void => useJobDialogs.setState({ report });

export function askToExport(targets: PackedSubjects, shown?: Shown): void {
  if (targets.ends.length > 0) showDialog({ kind: 'export', targets, shown });
  else showError('None of these is a model or a creature. Extract writes any resource as it is stored.');
}

export function askToExtract(targets: PackedSubjects): void {
  showDialog({ kind: 'extract', targets });
}

/** It runs in the background, with its progress in the top bar. Only a question or a failure interrupts the user. */
async function runJob(job: Job, dialog: OpenDialog): Promise<void> {
  const sessionId = useSource.getState().session?.id;
  const isSameSource = (): boolean => useSource.getState().session?.id === sessionId;
  showDialog();
  savePreferences({ exportFolder: job.folder, ...(job.kind === 'export' && { exportFormat: job.format }) });
  const report = await writeWithConfirmation((onConflict) => {
    if (!isSameSource()) throw new Error('Nothing was written, as another source was opened meanwhile.');
    return call('runJob', { ...job, onConflict });
  }).catch(showError);
  if (report) announceReport(job, report);
  else if (isSameSource() && !useJobDialogs.getState().dialog) showDialog(dialog);
}

function announceReport(job: Job, report: JobReport): void {
  const { results, fileCounts, isCancelled } = report;
  const written = results.filter((result) => 'file' in result);
  if (written.length < results.length) return showReport(report);
  const file = written[0]?.file;
  const fileCount = fileCounts.created + fileCounts.replaced;
  const isMainWritten = file !== undefined && written.length === 1 && fileCounts.kept === 0 && fileCount > 0;
  const others = fileCount > 1 ? ` and ${counted(fileCount - 1, 'more file')}` : '';
  const directory = file && (written.length === 1 || job.kind === 'export') ? parentOf(file) : job.folder;
  const kept = fileCounts.kept > 0 ? `, and left ${counted(fileCounts.kept, 'existing file')} as before` : '';
  announceWrite({
    message: `${isCancelled ? 'Cancelled. ' : ''}Wrote ${isMainWritten ? baseName(file) + others : counted(fileCount, 'file')} to ${directory}${kept}`,
    file,
    diagnostics: [
      ...report.warnings,
      ...written.flatMap(({ subject, warnings }) =>
        warnings.map((each) => withDefaultResource(each, baseName(subject))),
      ),
    ],
    isIncomplete: isCancelled,
    showDetails: () => showReport(report),
  });
}

export function JobDialogs(): ReactNode {
  const { dialog, report } = useJobDialogs();
  return (
    <>
      {dialog && <JobForm dialog={dialog} />}
      {report && <ReportDialog report={report} onClose={() => showReport()} />}
      <WriteConfirmations />
    </>
  );
}

function JobForm({ dialog }: { dialog: OpenDialog }): ReactNode {
  const defaultFolder = useSource((state) => state.defaultFolder);
  const folder = usePreferences((state) => state.exportFolder) ?? defaultFolder;
  const subjects = { ...dialog.targets, options: allOptions() };
  return dialog.kind === 'export' ? (
    <ExportDialog
      subjects={subjects}
      shown={dialog.shown}
      folder={folder}
      initialForm={dialog.form}
      onRun={(job, form) => void runJob(job, { ...dialog, form })}
      onClose={() => showDialog()}
    />
  ) : (
    <ExtractDialog
      targets={subjects}
      folder={folder}
      initialForm={dialog.form}
      onRun={(job, form) => void runJob(job, { ...dialog, form })}
      onClose={() => showDialog()}
    />
  );
}
