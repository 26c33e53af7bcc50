import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Task } from '../../src-shared/api.js';
import { useSource } from '../state/source.js';
import { showError } from '../state/toasts.js';
import { IconButton } from '../ui/icon-button.js';
import { call } from '../workbench.js';

export function TaskProgress({ task }: { task: Task }): ReactNode {
  const progress = useSource((state) => state.progress[task]);
  if (!progress) return undefined;
  return (
    <div className="task">
      <span className="clipped">{progress.label}</span>
      {progress.waitingCount ? <span className="tag">{progress.waitingCount} waiting</span> : undefined}
      <progress aria-label={progress.label} value={progress.done} max={progress.total} />
      <IconButton
        icon={X}
        label="Cancel"
        onClick={() => void call('cancel', { task, job: progress.job }).catch(showError)}
      />
    </div>
  );
}
