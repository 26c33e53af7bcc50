import { LoaderCircle, TriangleAlert } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { ConflictPolicy, NeedsConfirmation, WrittenOutput } from '../../src-shared/api/write-plan.js';
import { messageOf } from '../../src-shared/bytes/format-error.js';
import { savePreferences, usePreferences } from '../state/preferences.js';
import { useSource } from '../state/source.js';
import { showError } from '../state/toasts.js';
import { announceWrite, describeWrittenFiles } from '../write-plan/announce-write.js';
import { writeWithConfirmation } from '../write-plan/confirm-write.js';

interface Destination {
  readonly folder: string;
  readonly name: string;
  readonly onConflict: ConflictPolicy;
}

interface Task<Drawn> {
  readonly name: string;
  readonly draw: () => Promise<Drawn>;
  readonly write: (drawn: Drawn, destination: Destination) => Promise<WrittenOutput | NeedsConfirmation>;
  readonly onDone: () => void;
}

export interface Saving {
  readonly folder: string;
  readonly setFolder: (folder: string) => void;
  readonly isReady: boolean;
  readonly save: () => void;
  /** For the dialog's footer: progress or a failure. */
  readonly status: ReactNode;
}

/** Draws and writes for a dialog, which stays open with all its settings unless that succeeds. */
export function useSaving<Drawn>({ name, draw, write, onDone }: Task<Drawn>): Saving {
  const defaultFolder = useSource((state) => state.defaultFolder);
  const [folder, setFolder] = useState(usePreferences((state) => state.pictureFolder) ?? defaultFolder);
  const [isBusy, setIsBusy] = useState(false);
  const [failure, setFailure] = useState<{ requestKey: string; message: string }>();
  const requestKey = JSON.stringify([folder, name]);
  const isOpen = useRef(true);
  useEffect(() => {
    isOpen.current = true;
    return () => void (isOpen.current = false);
  }, []);

  async function save(): Promise<void> {
    setIsBusy(true);
    setFailure(undefined);
    try {
      // Drawing holds up the page, so it first gets to say that it is busy.
      await new Promise((resolve) => setTimeout(resolve, 30));
      const drawn = await draw();
      if (!isOpen.current) return;
      const saved = await writeWithConfirmation((onConflict) =>
        write(drawn, { folder: folder.trim(), name, onConflict }),
      );
      if (!saved) return;
      const { file } = saved;
      savePreferences({ pictureFolder: folder.trim() });
      announceWrite({ message: describeWrittenFiles(saved), file });
      if (isOpen.current) onDone();
    } catch (error) {
      if (isOpen.current) setFailure({ requestKey, message: messageOf(error) });
      else showError(error);
    } finally {
      setIsBusy(false);
    }
  }

  const status = isBusy ? (
    <output className="saving">
      <LoaderCircle className="spinning" aria-hidden /> Saving…
    </output>
  ) : (
    failure?.requestKey === requestKey && (
      <div className="saving" role="alert">
        <TriangleAlert aria-hidden />
        <span className="selectable">{failure.message}</span>
      </div>
    )
  );
  return {
    folder,
    setFolder,
    status,
    isReady: !isBusy && folder.trim() !== '' && name !== '',
    save: () => void save(),
  };
}
