import { useState, type ReactNode } from 'react';
import { messageOf } from '../../../src-shared/bytes/format-error.js';
import { baseName, counted, parentOf, withoutExtension } from '../../../src-shared/names.js';
import {
  findReportFormat,
  REPORT_FORMATS,
  type ReportFormat,
} from '../../../src-shared/toolkit/check/report-formats.js';
import { savePreferences, usePreferences } from '../../state/preferences.js';
import { useSource } from '../../state/source.js';
import { Dialog } from '../../ui/dialog.js';
import { FolderField } from '../../ui/path-picker.js';
import { Tabs } from '../../ui/tabs.js';
import { call } from '../../workbench.js';
import { announceWrite, ProblemList } from '../../write-plan/announce-write.js';
import { writeWithConfirmation } from '../../write-plan/confirm-write.js';
import { useCheck } from './check-state.js';

const FORMAT_TABS = REPORT_FORMATS.map((id) => ({ id, label: id.toUpperCase() }));
const FORMAT_HINTS: Record<ReportFormat, string> = {
  html: 'One page to read or send, grouped by rule.',
  csv: 'A row for each finding, for a spreadsheet.',
  json: 'For scripts, in the format of check --json.',
};

export function SaveReportDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { report, reportId, isOutdated } = useCheck();
  const defaultDirectory = useSource((state) => state.defaultFolder);
  const [directory, setDirectory] = useState(usePreferences((state) => state.exportFolder) ?? defaultDirectory);
  const [name, setName] = useState('problems');
  const [format, setFormat] = useState<ReportFormat>('html');
  const [isSaving, setIsSaving] = useState(false);
  const [error, setError] = useState<string>();
  if (!report || reportId === undefined) return undefined;
  const stem = findReportFormat(name.trim()) ? withoutExtension(name.trim()) : name.trim();
  const baseCount = report.findings.filter(({ base }) => base).length;
  const baseText = baseCount > 0 ? ` and ${counted(baseCount, 'fault')} of the game's own` : '';
  const contents = counted(report.findings.length - baseCount, 'finding') + baseText;

  function changeName(typed: string): void {
    setName(typed);
    setFormat(findReportFormat(typed.trim()) ?? format);
  }

  function changeFormat(chosen: ReportFormat): void {
    setName(stem);
    setFormat(chosen);
  }

  async function save(): Promise<void> {
    setIsSaving(true);
    setError(undefined);
    try {
      const request = { reportId: reportId!, directory: directory.trim(), stem, format };
      const written = await writeWithConfirmation((onConflict) => call('saveCheckReport', { ...request, onConflict }));
      if (!written) return;
      const { file, warnings } = written;
      savePreferences({ exportFolder: request.directory });
      announceWrite({ message: `Wrote ${baseName(file)} to ${parentOf(file)}`, file, diagnostics: warnings });
      onClose();
    } catch (failure) {
      setError(messageOf(failure));
    } finally {
      setIsSaving(false);
    }
  }

  return (
    <Dialog
      title="Save the report"
      action="Save"
      isReady={!isSaving && stem !== '' && directory.trim() !== ''}
      onSubmit={() => void save()}
      onClose={onClose}
    >
      <label className="field">
        <span>Name</span>
        <input value={name} onChange={(event) => changeName(event.target.value)} />
      </label>
      <div className="field">
        <span>Format</span>
        <Tabs look="segments" label="Format" tabs={FORMAT_TABS} value={format} onChange={changeFormat} />
        <p className="hint">{FORMAT_HINTS[format]}</p>
      </div>
      <FolderField label="Folder" value={directory} onChange={setDirectory} />
      <p className="hint">
        It holds {contents}, whatever the panel&apos;s filter. Absolute paths are shortened.
        {isOutdated && ' Files have changed since this check.'}
      </p>
      <ProblemList items={error === undefined ? [] : [error]} />
    </Dialog>
  );
}
