import { useState } from 'react';
import { messageOf } from '../../../src-shared/bytes/format-error.js';
import { savePreferences, usePreferences } from '../../state/preferences.js';
import { useSource } from '../../state/source.js';

export function joinPath(folder: string, name: string): string {
  const slash = folder.includes('\\') ? '\\' : '/';
  return name === '' ? folder : folder.replace(/[/\\]+$/, '') + slash + name;
}

/** A folder that starts as it was last used for `key`, or else as `below` the folder for exports. */
export function useToolFolder(key: string, below?: string): [folder: string, change: (folder: string) => void] {
  const last = usePreferences((state) => state.toolFolders?.[key]);
  const home = useSource((state) => state.defaultFolder);
  return useState(last ?? (below === undefined ? '' : joinPath(home, below)));
}

export function rememberFolders(folders: Record<string, string>): void {
  savePreferences({ toolFolders: { ...usePreferences.getState().toolFolders, ...folders } });
}

/** Work whose failure is shown in the dialog that started it. */
export function useAttempt(): { isBusy: boolean; error?: string; attempt: (work: () => Promise<void>) => void } {
  const [state, setState] = useState<{ isBusy: boolean; error?: string }>({ isBusy: false });
  function attempt(work: () => Promise<void>): void {
    setState({ isBusy: true });
    work().then(
      () => setState({ isBusy: false }),
      (error: unknown) => setState({ isBusy: false, error: messageOf(error) }),
    );
  }
  return { ...state, attempt };
}
