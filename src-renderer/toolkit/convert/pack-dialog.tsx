import { useState, type ReactNode } from 'react';
import type { Refused } from '../../../src-shared/api/convert.js';
import { createNote } from '../../../src-shared/diagnostics/diagnostic.js';
import { baseName, counted, parentOf, someOf } from '../../../src-shared/names.js';
import type { Preferences } from '../../../src-shared/requests.js';
import { usePreferences } from '../../state/preferences.js';
import { useSource } from '../../state/source.js';
import { showError } from '../../state/toasts.js';
import { useRequest } from '../../state/use-request.js';
import { Dialog } from '../../ui/dialog.js';
import { FolderField } from '../../ui/path-picker.js';
import { call } from '../../workbench.js';
import { announceWrite, ProblemList } from '../../write-plan/announce-write.js';
import { writeWithConfirmation } from '../../write-plan/confirm-write.js';
import { useOpenTool, type ToolProps } from '../tool.js';
import { joinPath, rememberFolders, useAttempt, useToolFolder } from './tool-parts.js';

/** The first folder that one packs is likely the one with the edited copies. */
const hasOnlyEdited = ({ toolFolders }: Preferences): boolean => toolFolders?.['pack'] === undefined;

export function PackDialog({ onClose }: ToolProps): ReactNode {
  const { value: kinds } = useRequest('archiveKinds', undefined);
  const [folder, setFolder] = useToolFolder(usePreferences(hasOnlyEdited) ? 'edit' : 'pack');
  const [destination, setDestination] = useToolFolder('packed', '');
  const [typedName, setName] = useState('');
  const [chosenKind, setKind] = useState<string>();
  const [last, setLast] = useState<Refused & { asked: string }>();
  const { isBusy, error, attempt } = useAttempt();
  const progress = useSource(({ progress: { job } }) => (job?.job === 'pack' ? job : undefined));

  const extension = chosenKind ?? kinds?.[0]?.extension;
  const name = typedName.trim() || baseName(folder.trim()).toLowerCase();
  const file = joinPath(destination.trim(), name.endsWith(`.${extension}`) ? name : `${name}.${extension}`);
  const asked = JSON.stringify([folder, file]);
  const refusal = last?.asked === asked ? last : undefined;

  async function pack(): Promise<void> {
    const isStillOpen = (): boolean => useOpenTool.getState().open?.View === PackDialog;
    rememberFolders({ pack: folder.trim(), packed: destination.trim() });
    const result = await writeWithConfirmation((onConflict) =>
      call('pack', { folder: folder.trim(), file, onConflict }),
    );
    if (!result) return;
    if ('error' in result) return isStillOpen() ? setLast({ ...result, asked }) : showError(result.error);
    if (isStillOpen()) onClose();
    const skipped =
      result.skipped.length > 0
        ? [createNote('skipped-files', `Left out, as hidden or not for packing: ${someOf(result.skipped)}`)]
        : [];
    const message = `Packed ${counted(result.files.length, 'file')} into ${baseName(result.file)} in ${parentOf(result.file)}`;
    announceWrite({ message, file: result.file, diagnostics: [...result.warnings, ...skipped] });
  }

  function close(): void {
    if (isBusy) call('cancel', { task: 'job', job: 'pack' }).catch(showError);
    onClose();
  }

  const refused = refusal?.refused?.map(({ path, problem }) => `${path}: ${problem}`) ?? [];
  const absent = kinds?.length === 0 ? 'Archives cannot be written for this game.' : undefined;
  const problem = absent ?? error ?? refusal?.error;
  return (
    <Dialog
      title="Pack a folder"
      action="Pack"
      isReady={!isBusy && extension !== undefined && folder.trim() !== '' && destination.trim() !== ''}
      status={
        isBusy && <output className="hint">Packing… {progress && `${progress.done} of ${progress.total}`}</output>
      }
      onSubmit={() => attempt(pack)}
      onClose={close}
    >
      <FolderField label="Folder to pack" value={folder} onChange={setFolder} />
      <div className="row">
        <label className="field">
          <span>Name</span>
          <input value={typedName} placeholder={name} onChange={(event) => setName(event.target.value)} />
        </label>
        <label className="field">
          <span>Kind</span>
          <select value={extension} onChange={(event) => setKind(event.target.value)}>
            {kinds?.map((kind) => (
              <option key={kind.extension} value={kind.extension}>
                {kind.label} (.{kind.extension})
              </option>
            ))}
          </select>
        </label>
      </div>
      <FolderField label="Save in" value={destination} onChange={setDestination} />
      {problem ? (
        <ProblemList items={[problem, ...refused]} />
      ) : (
        <p className="hint">
          Subfolders are packed too. Every name is checked first, and the same files always give the same archive.
        </p>
      )}
    </Dialog>
  );
}
