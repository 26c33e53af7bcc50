import { useState, type ReactNode } from 'react';
import { messageOf } from '../../src-shared/bytes/format-error.js';
import type { Target } from '../../src-shared/requests.js';
import { useOptions } from '../state/navigation.js';
import { savePreferences, usePreferences } from '../state/preferences.js';
import { useSource } from '../state/source.js';
import { useRequest } from '../state/use-request.js';
import { Dialog } from '../ui/dialog.js';
import { Warnings } from '../ui/notice.js';
import { FolderField } from '../ui/path-picker.js';
import { Tabs } from '../ui/tabs.js';
import { call } from '../workbench.js';
import { announceWrite, describeWrittenFiles } from '../write-plan/announce-write.js';
import { writeWithConfirmation } from '../write-plan/confirm-write.js';
import { recordSavedLook } from './saved-looks.js';

interface Props {
  readonly target: Target;
  readonly title: string;
  readonly onClose: () => void;
}

export function SaveLookDialog({ target, title, onClose }: Props): ReactNode {
  const subject = { ...target, options: useOptions(target.name) };
  const { value: formats = [], error } = useRequest('lookFormats', subject);
  const defaultFolder = useSource((state) => state.defaultFolder);
  const lastFolder = usePreferences((state) => state.lookFolder) ?? defaultFolder;
  const [typedFolder, setFolder] = useState<string>();
  const [formatId, setFormatId] = useState<string>();
  const [typedName, setTypedName] = useState<string>();
  const [isSaving, setIsSaving] = useState(false);
  const [failure, setFailure] = useState<{ requestKey: string; message: string }>();

  const format = formats.find(({ id }) => id === formatId) ?? formats[0];
  const name = typedName ?? format?.name ?? '';
  const folder = typedFolder ?? format?.directory ?? lastFolder;
  const request = { format: format?.id ?? '', name: name.trim(), folder: folder.trim() };
  const requestKey = JSON.stringify(request);
  const problem = error ?? (failure?.requestKey === requestKey ? failure.message : undefined);

  async function save(): Promise<void> {
    setIsSaving(true);
    try {
      const written = await writeWithConfirmation((onConflict) =>
        call('saveLook', { ...request, subject, onConflict }),
      );
      if (written) {
        const { file, warnings } = written;
        savePreferences({ lookFolder: request.folder });
        recordSavedLook(target.name, file);
        announceWrite({
          message: describeWrittenFiles(written),
          file,
          diagnostics: warnings,
        });
        onClose();
      }
    } catch (cause) {
      setFailure({ requestKey, message: messageOf(cause) });
    }
    setIsSaving(false);
  }

  return (
    <Dialog
      title={`Save the look of ${title}`}
      action="Save"
      isReady={!isSaving && Object.values(request).every(Boolean)}
      onSubmit={() => void save()}
      onClose={onClose}
    >
      <label className="field">
        <span>Name</span>
        <input value={name} maxLength={200} spellCheck={false} onChange={(event) => setTypedName(event.target.value)} />
      </label>
      {format && (
        <div className="field">
          <span>Format</span>
          <Tabs look="segments" label="Format" tabs={formats} value={format.id} onChange={setFormatId} />
          <p className="hint">{format.hint}</p>
        </div>
      )}
      <FolderField label="Folder" value={folder} onChange={setFolder} />
      {problem && (
        <div role="alert">
          <Warnings items={[problem]} />
        </div>
      )}
    </Dialog>
  );
}
