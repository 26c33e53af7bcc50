import { FileDown } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { openPath } from '../state/source.js';
import { showError } from '../state/toasts.js';
import { Empty } from '../ui/notice.js';
import { call, desktop } from '../workbench.js';

async function pathOf(file: File): Promise<string> {
  if (desktop) return desktop.pathOfFile(file);
  const content = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name}: a browser cannot hand over a folder. Use "Open a folder" instead.`);
  });
  return call('receiveFile', { name: file.name, bytes: new Uint8Array(content) });
}

/** Of several files the first is opened; the others may be its textures. */
async function openDropped(files: readonly File[]): Promise<void> {
  const [first] = await Promise.all(files.map(pathOf));
  if (first) await openPath(first);
}

/** Makes the whole window take dropped files. */
export function DropTarget(): ReactNode {
  const [isOver, setIsOver] = useState(false);
  useEffect(() => {
    const lifetime = new AbortController();
    const onDragOver = (event: DragEvent): void => {
      event.preventDefault();
      setIsOver(event.dataTransfer?.types.includes('Files') === true);
    };
    const onDrop = (event: DragEvent): void => {
      event.preventDefault();
      setIsOver(false);
      openDropped([...(event.dataTransfer?.files ?? [])]).catch(showError);
    };
    addEventListener('dragover', onDragOver, lifetime);
    addEventListener('dragleave', (event) => event.relatedTarget === null && setIsOver(false), lifetime);
    addEventListener('drop', onDrop, lifetime);
    return () => lifetime.abort();
  }, []);

  return isOver ? (
    <div className="drop-target">
      <Empty icon={FileDown} title="Drop to open" />
    </div>
  ) : undefined;
}
