import { useState, type ReactNode } from 'react';
import { create } from 'zustand';
import type { SessionInfo } from '../../src-shared/api.js';
import { CODE_PAGES, toCodePage, type CodePage } from '../../src-shared/bytes/code-pages.js';
import { messageOf } from '../../src-shared/bytes/format-error.js';
import type { Diagnostic } from '../../src-shared/diagnostics/diagnostic.js';
import type { SourceRequest } from '../../src-shared/requests.js';
import { currentSubject, openOrThrow, useSource } from '../state/source.js';
import { Dialog } from '../ui/dialog.js';
import { Warnings } from '../ui/notice.js';
import { FolderField } from '../ui/path-picker.js';
import { call } from '../workbench.js';
import { TaskProgress } from './task-progress.js';

const CODE_PAGE_NAMES: Record<CodePage, string> = {
  1250: 'Central European',
  1251: 'Cyrillic',
  1252: 'Western European',
  932: 'Japanese',
  936: 'Simplified Chinese',
  949: 'Korean',
  950: 'Traditional Chinese',
};

const useEdited = create<{ edited?: { request: SourceRequest; problem?: string } }>(() => ({}));

export function editSource(request: SourceRequest = { source: '' }, problem?: string): void {
  useEdited.setState({ edited: { request, problem } });
}

export function SourceDialog(): ReactNode {
  const edited = useEdited((state) => state.edited);
  return edited && <SourceForm original={edited.request} firstProblem={edited.problem} />;
}

const close = (): void => useEdited.setState({ edited: undefined });

/** A module, archive or file that was open alone stays open over the game that the user now names. */
function overGame(game: string, { kind, request }: SessionInfo): SourceRequest {
  if (kind === 'module') return { ...request, source: game, module: request.source };
  return { ...request, source: game, added: [request.source, ...(request.added ?? [])] };
}

function SourceForm({ original, firstProblem }: { original: SourceRequest; firstProblem?: string }): ReactNode {
  const session = useSource((state) => state.session);
  const alone = session?.kind === 'installation' || session?.resourceCount === 0 ? undefined : session;
  const [{ source, user = '', codePage }, setRequest] = useState(alone ? { ...original, source: '' } : original);
  const [problem, setProblem] = useState(firstProblem);
  const [diagnostics, setDiagnostics] = useState<readonly Diagnostic[]>([]);
  const canOverride = diagnostics.length > 0 && diagnostics.every(({ severity }) => severity !== 'error');
  const guess = session?.userFolder;
  const isSameSource = source === original.source;

  function change(changes: Partial<SourceRequest>): void {
    setRequest((request) => ({ ...request, ...changes }));
    setDiagnostics([]);
  }

  async function submit({ ignoresWarnings = false } = {}): Promise<void> {
    const game = source.trim();
    const settings = { user: user.trim() || undefined, codePage };
    // A module belongs to the folders that it came from.
    const isAsBefore = alone ? game === '' : isSameSource && settings.user === original.user;
    const request = isAsBefore ? original : alone ? overGame(game, alone) : { source: game };
    setProblem(undefined);
    try {
      const found = ignoresWarnings ? [] : await call('checkInstallation', { ...request, ...settings });
      // With the game directory left empty, what is open stays open alone, and is no installation.
      const relevant = found.filter(({ code }) => code !== 'no-installation' || game !== '');
      setDiagnostics(relevant);
      if (relevant.length > 0) return;
      if (
        await openOrThrow({ ...request, ...settings }, session && (isAsBefore || alone) ? currentSubject() : undefined)
      )
        close();
    } catch (error) {
      setProblem(messageOf(error));
    }
  }

  return (
    <Dialog
      title="Choose an installation"
      action="Open"
      isReady={alone !== undefined || source.trim() !== ''}
      status={
        canOverride && (
          <button type="button" className="button" onClick={() => void submit({ ignoresWarnings: true })}>
            Open anyway
          </button>
        )
      }
      onSubmit={() => void submit()}
      onClose={close}
    >
      <FolderField
        label="Game folder"
        value={source}
        placeholder={alone && `Choose one to load “${alone.title}” on top of it`}
        onChange={(path) => change({ source: path })}
      />
      <FolderField
        label="User folder"
        value={user}
        placeholder={(isSameSource && guess) || 'Optional. It is looked for in the usual place'}
        onChange={(path) => change({ user: path })}
      />
      <p className="hint">Some games keep your own content and saves in a user folder. Nothing is written to either.</p>
      <label className="field">
        <span>Text encoding</span>
        <select
          value={codePage ?? ''}
          onChange={(event) => change({ codePage: toCodePage(Number(event.target.value)) })}
        >
          <option value="">By the game's language</option>
          {CODE_PAGES.map((page) => (
            <option key={page} value={page}>
              {CODE_PAGE_NAMES[page]} ({page})
            </option>
          ))}
        </select>
      </label>
      <TaskProgress task="open" />
      <div role="alert">
        <Warnings items={problem ? [problem] : diagnostics} />
      </div>
    </Dialog>
  );
}
