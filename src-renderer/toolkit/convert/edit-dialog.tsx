import { useState, type ReactNode } from 'react';
import { baseName, counted } from '../../../src-shared/names.js';
import { optionsOf, select } from '../../state/navigation.js';
import { reopen, useSession } from '../../state/source.js';
import { useLoad } from '../../state/use-request.js';
import { Dialog } from '../../ui/dialog.js';
import { FolderField } from '../../ui/path-picker.js';
import { call } from '../../workbench.js';
import { announceWrite, ProblemList } from '../../write-plan/announce-write.js';
import { writeWithConfirmation } from '../../write-plan/confirm-write.js';
import type { ToolProps } from '../tool.js';
import { joinPath, rememberFolders, useAttempt, useToolFolder } from './tool-parts.js';

export function EditDialog({ targets: [target], onClose }: ToolProps): ReactNode {
  const { added = [] } = useSession().request;
  const inspection = useLoad(target, async () => target && call('inspect', target));
  const [folder, setFolder] = useToolFolder('edit', 'edits');
  const [replace, setReplace] = useState(false);
  const { isBusy, error, attempt } = useAttempt();

  if (!target || inspection.value?.isSubject === false) {
    return (
      <Dialog title="Edit a copy" onClose={onClose}>
        <p>First select the creature or the model that you want to edit.</p>
      </Dialog>
    );
  }
  const subject = { ...target, options: optionsOf(target.name) };

  async function copy(): Promise<void> {
    const request = { subjects: [subject], folder: folder.trim() };
    const [result] =
      (await writeWithConfirmation((policy) =>
        call('editCopy', { ...request, onConflict: replace ? policy : 'keep' }),
      )) ?? [];
    if (!result) return;
    if ('error' in result) throw new Error(result.error);
    const { files, kept, warnings } = result;
    rememberFolders({ edit: result.folder });
    onClose();
    const others = added.filter((each) => each !== result.folder);
    if (!(await reopen({ added: [...others, result.folder] }))) return;
    // A model that was given by its path or layer would go on being read from there.
    const name = baseName(subject.name).toLowerCase();
    if ([...files, ...kept].some((file) => file.toLowerCase() === name)) select({ name });
    const yours = kept.length > 0 ? `, and ${kept.length} kept` : '';
    announceWrite({
      message: `Watching ${result.folder}: ${counted(files.length, 'file')} copied${yours}`,
      file: joinPath(result.folder, files[0] ?? kept[0]!),
      diagnostics: warnings,
    });
  }

  const problem = error ?? inspection.error;
  return (
    <Dialog
      title={`Edit a copy of ${baseName(target.name)}`}
      action="Copy and watch"
      isReady={!isBusy && folder.trim() !== ''}
      status={isBusy && <output className="hint">Copying…</output>}
      onSubmit={() => attempt(copy)}
      onClose={onClose}
    >
      <p>
        Its models and textures are written in forms that Blender reads. The folder then goes on top of the load order,
        and whatever you save there shows here at once.
      </p>
      <FolderField label="Folder" value={folder} onChange={setFolder} />
      <div className="field">
        <label className="check">
          <input type="checkbox" checked={replace} onChange={(event) => setReplace(event.target.checked)} />
          Start again from the originals
        </label>
        <p className="hint">
          {replace
            ? 'You are asked before any file that you have edited is replaced.'
            : 'Files that you have already edited are kept.'}
        </p>
      </div>
      <ProblemList items={problem ? [problem] : []} />
    </Dialog>
  );
}
