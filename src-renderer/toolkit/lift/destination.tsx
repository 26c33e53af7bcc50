import { useState, type ReactNode } from 'react';
import type { Diagnostic } from '../../../src-shared/diagnostics/diagnostic.js';
import { baseName, parentOf } from '../../../src-shared/names.js';
import { savePreferences, usePreferences } from '../../state/preferences.js';
import { useSource } from '../../state/source.js';
import { FolderField } from '../../ui/path-picker.js';
import { announceWrite } from '../../write-plan/announce-write.js';

export interface Destination {
  /** Undefined until both a folder and a name are given. */
  readonly path?: string;
  readonly fields: ReactNode;
  /** Says that the file was written, and remembers its folder. */
  announce(file: string, diagnostics: readonly Diagnostic[], advice?: string): void;
}

/** The file that a tool writes. `tool` is the key that its folder is remembered under. */
export function useDestination(tool: string, suggestedName: string): Destination {
  const defaultFolder = useSource((state) => state.defaultFolder);
  const toolFolders = usePreferences((state) => state.toolFolders);
  const [folder, setFolder] = useState(toolFolders?.[tool] ?? defaultFolder);
  const [typedName, setTypedName] = useState<string>();
  const name = typedName ?? suggestedName;
  return {
    path: folder.trim() && name.trim() ? `${folder.trim()}/${name.trim()}` : undefined,
    fields: (
      <div className="lift-destination">
        <label className="field">
          <span>File name</span>
          <input value={name} spellCheck={false} onChange={(event) => setTypedName(event.target.value)} />
        </label>
        <FolderField label="Folder" value={folder} onChange={setFolder} />
      </div>
    ),
    announce(file, diagnostics, advice) {
      savePreferences({ toolFolders: { ...toolFolders, [tool]: folder.trim() } });
      const sentences = [`Wrote ${baseName(file)} to ${parentOf(file)}`, ...(advice ? [advice] : [])];
      announceWrite({ message: sentences.join('. '), file, diagnostics });
    },
  };
}

/** Why the last try wrote nothing. It holds only for as long as the same is asked. */
export interface Obstacle {
  readonly asked: string;
  readonly message: string;
}

/** Beside a dialog's buttons. */
export function Status({ problem, children }: { problem?: string; children?: ReactNode }): ReactNode {
  return problem ? (
    <p className="lift-status problem selectable" role="alert">
      {problem}
    </p>
  ) : (
    <output className="lift-status">{children}</output>
  );
}
