import { CornerLeftUp, File, Folder } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { create } from 'zustand';
import { resolvePathInput } from '../../src-shared/typed-path.js';
import { useSource } from '../state/source.js';
import { showError } from '../state/toasts.js';
import { useRequest } from '../state/use-request.js';
import { call, desktop } from '../workbench.js';
import { Dialog } from './dialog.js';

type PathKind = 'file' | 'folder';

interface Question {
  readonly kind: PathKind;
  readonly title: string;
  readonly start?: string;
  readonly answer: (path: string | undefined) => void;
}

const MAX_LISTED_COUNT = 500;

const useQuestion = create<{ question?: Question }>(() => ({}));

/** The system's dialog on the desktop. A browser's gives no paths, so there the page asks. */
export function pickPath(kind: PathKind, title: string, start?: string): Promise<string | undefined> {
  return (
    desktop?.pickPath(kind, title, start) ??
    new Promise((answer) => useQuestion.setState({ question: { kind, title, start, answer } }))
  );
}

function useHomeDirectory(): string {
  return useSource((state) => state.homeDirectory);
}

/** Shows the `path` that `text` resolves to, where the two differ. */
function ResolvedPath({ text, path }: { text: string; path: string }): ReactNode {
  return path === '' || path === text.trim() ? undefined : <p className="hint selectable">Full path: {path}</p>;
}

export function PathPicker(): ReactNode {
  const question = useQuestion((state) => state.question);
  return question && <PathDialog {...question} />;
}

function PathDialog({ kind, title, start, answer }: Question): ReactNode {
  const [typed, setTyped] = useState(start);
  const resolvedPath = resolvePathInput(typed ?? '', useHomeDirectory());
  // A passive listing never asks on the server's terminal. Dropping the flag for a granted path lists it again.
  const [grantedPath, setGrantedPath] = useState<string>();
  const { value: listing } = useRequest('browse', {
    folder: resolvedPath || undefined,
    isPassive: grantedPath === resolvedPath ? undefined : true,
  });
  const field = useRef<HTMLInputElement>(null);
  const path = typed ?? listing?.asked ?? '';
  const entries = (listing?.entries ?? [])
    .filter(
      (entry) =>
        listing!.restriction !== undefined ||
        ((entry.isFolder || kind === 'file') && entry.path.toLowerCase().startsWith(listing!.asked.toLowerCase())),
    )
    .toSorted((a, b) => Number(b.isFolder) - Number(a.isFolder));
  const finish = (chosen?: string): void => {
    useQuestion.setState({ question: undefined });
    answer(chosen);
  };

  /** Where a file is wanted, a folder is entered and not chosen. */
  async function submit(): Promise<void> {
    const { asked, folder } = await call('browse', { folder: resolvedPath || path, isPassive: kind === 'folder' });
    if (kind === 'file' && asked === folder) enter(folder);
    else finish(asked);
  }

  async function requestAccess(): Promise<void> {
    const { asked } = await call('browse', { folder: resolvedPath || path });
    setGrantedPath(asked);
    enter(asked);
  }

  function enter(folder: string): void {
    setTyped(folder);
    field.current?.focus();
  }

  return (
    <Dialog
      title={title}
      action="Choose"
      isReady={typed === undefined ? path !== '' : resolvedPath !== ''}
      onSubmit={() => void submit().catch(showError)}
      onClose={() => finish()}
    >
      <input ref={field} aria-label="Path" value={path} onChange={(event) => setTyped(event.target.value)} />
      <ResolvedPath text={typed ?? ''} path={resolvedPath} />
      {listing?.restriction && (
        <div className="row">
          <p className="hint" role="status">
            {listing.restriction}
          </p>
          <button type="button" className="button" onClick={() => void requestAccess().catch(showError)}>
            Request access
          </button>
        </div>
      )}
      <div className="path-list">
        {listing?.parent && (
          <button type="button" onClick={() => enter(listing.parent!)}>
            <CornerLeftUp aria-hidden /> Up
          </button>
        )}
        {entries.slice(0, MAX_LISTED_COUNT).map((entry) => (
          <button
            key={entry.name}
            type="button"
            onClick={() => (entry.isFolder ? enter(entry.path) : finish(entry.path))}
          >
            {entry.isFolder ? <Folder aria-hidden /> : <File aria-hidden />} {entry.name}
          </button>
        ))}
        {listing && !listing.restriction && entries.length === 0 && (
          <p className="hint padded">
            {listing.asked === listing.folder
              ? `There is no ${kind} in here.`
              : `Nothing in ${listing.folder} has that name.`}
          </p>
        )}
        {entries.length > MAX_LISTED_COUNT && <p className="hint">Type the start of a name to see the rest.</p>}
      </div>
    </Dialog>
  );
}

interface FieldProps {
  readonly label: string;
  readonly value: string;
  readonly placeholder?: string;
  readonly onChange: (path: string) => void;
}

/** Keeps the text as it was typed, and gives `onChange` the absolute path that it resolves to. */
export function FolderField({ label, value, placeholder, onChange }: FieldProps): ReactNode {
  const homeDirectory = useHomeDirectory();
  const [typedText, setTypedText] = useState<string>();
  const text = typedText !== undefined && resolvePathInput(typedText, homeDirectory) === value ? typedText : value;

  function changeText(newText: string): void {
    setTypedText(newText);
    onChange(resolvePathInput(newText, homeDirectory));
  }

  return (
    <div className="field">
      <span>{label}</span>
      <div className="row">
        <input
          aria-label={label}
          value={text}
          placeholder={placeholder}
          spellCheck={false}
          onChange={(event) => changeText(event.target.value)}
        />
        <button
          type="button"
          className="button"
          onClick={() => void pickPath('folder', label, value || undefined).then((path) => path && onChange(path))}
        >
          Browse…
        </button>
      </div>
      <ResolvedPath text={text} path={value} />
    </div>
  );
}
