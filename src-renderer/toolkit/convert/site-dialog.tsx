import './convert.css';
import { useState, type ReactNode } from 'react';
import type { SiteRequest } from '../../../src-shared/api/convert.js';
import { createWarning } from '../../../src-shared/diagnostics/diagnostic.js';
import { counted } from '../../../src-shared/names.js';
import { useSession } from '../../state/source.js';
import { showError } from '../../state/toasts.js';
import { useRequest } from '../../state/use-request.js';
import { Dialog } from '../../ui/dialog.js';
import { FolderField } from '../../ui/path-picker.js';
import { announceWrite, ProblemList } from '../../write-plan/announce-write.js';
import { writeWithConfirmation } from '../../write-plan/confirm-write.js';
import { openTool, type ToolProps } from '../tool.js';
import { drawSite } from './draw-site.js';
import { rememberFolders, useToolFolder } from './tool-parts.js';

/** It runs in the background, with its progress in the top bar. */
async function makeSite(request: Omit<SiteRequest, 'onConflict'>, onCancel: () => void): Promise<void> {
  const result = await writeWithConfirmation((onConflict) => drawSite({ ...request, onConflict }));
  if (!result) return onCancel();
  if ('error' in result) throw new Error(result.error);
  const { file, pictures, failures, warnings, isCancelled } = result;
  const outcome = file
    ? `Drew ${counted(pictures, 'picture')} for the gallery in ${request.folder}`
    : 'The earlier gallery is as it was';
  announceWrite({
    message: `${isCancelled ? 'Cancelled. ' : ''}${outcome}${failures.length > 0 ? `. ${failures.length} could not be drawn` : ''}`,
    file,
    diagnostics: [...failures.map(({ error }) => createWarning('subject-failed', error)), ...warnings],
    isIncomplete: isCancelled,
  });
}

interface SiteForm {
  readonly title: string;
  readonly layer?: string;
  readonly dropped: readonly string[];
}

export function SiteDialog({ onClose, initialForm }: ToolProps & { initialForm?: SiteForm }): ReactNode {
  const session = useSession();
  const [folder, setFolder] = useToolFolder('site', 'gallery');
  const [title, setTitle] = useState(initialForm?.title ?? '');
  const [layer, setLayer] = useState(initialForm?.layer);
  const [dropped, setDropped] = useState(initialForm?.dropped ?? []);
  const { value: sections, error, isLoading } = useRequest('siteSections', { layer });
  const chosen = sections?.filter((section) => !dropped.includes(section.title)) ?? [];
  const total = chosen.reduce((sum, { count }) => sum + count, 0);

  function submit(): void {
    onClose();
    rememberFolders({ site: folder.trim() });
    const titles = chosen.map((section) => section.title);
    const reopen = (): void =>
      openTool((props) => <SiteDialog {...props} initialForm={{ title, layer, dropped }} />, []);
    makeSite({ folder: folder.trim(), title, layer, sections: titles }, reopen).catch(showError);
  }

  const toggle = (name: string): void =>
    setDropped(dropped.includes(name) ? dropped.filter((each) => each !== name) : [...dropped, name]);
  return (
    <Dialog
      title="Make a gallery site"
      action="Make it"
      isReady={!isLoading && total > 0 && folder.trim() !== ''}
      status={<output className="hint">{isLoading ? 'Counting…' : `${counted(total, 'picture')} to draw`}</output>}
      onSubmit={submit}
      onClose={onClose}
    >
      <div className="row">
        <label className="field">
          <span>Title</span>
          <input
            value={title}
            maxLength={200}
            placeholder={session.module?.name ?? session.title}
            onChange={(event) => setTitle(event.target.value)}
          />
        </label>
        <label className="field">
          <span>From</span>
          <select value={layer ?? ''} onChange={(event) => setLayer(event.target.value || undefined)}>
            <option value="">The whole load order</option>
            {session.layers.map(({ label, path }) => (
              <option key={path} value={path}>
                {label}
              </option>
            ))}
          </select>
        </label>
      </div>
      <div className="field">
        <span>Sections</span>
        {sections?.length === 0 && <p className="hint">Nothing here can be drawn.</p>}
        <div className="check-list site-sections" hidden={!sections?.length}>
          {sections?.map(({ title: name, count }) => (
            <label key={name}>
              <input type="checkbox" checked={!dropped.includes(name)} onChange={() => toggle(name)} />
              <span className="clipped">{name}</span>
              <span className="hint">{count.toLocaleString('en')}</span>
            </label>
          ))}
        </div>
      </div>
      <FolderField label="Folder" value={folder} onChange={setFolder} />
      <p className="hint">One searchable page and its pictures. It opens from disk, or from any web server.</p>
      <ProblemList items={error ? [error] : []} />
    </Dialog>
  );
}
