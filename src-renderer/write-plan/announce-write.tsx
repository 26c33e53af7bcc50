import type { ReactNode } from 'react';
import type { WrittenOutput } from '../../src-shared/api/write-plan.js';
import { formatDiagnostic, type Diagnostic } from '../../src-shared/diagnostics/diagnostic.js';
import { baseName, counted, parentOf } from '../../src-shared/names.js';
import { showToast, type Toast } from '../state/toasts.js';
import { openTool } from '../toolkit/tool.js';
import { Dialog } from '../ui/dialog.js';
import { Warnings } from '../ui/notice.js';
import { desktop } from '../workbench.js';

const MAX_LISTED = 200;

export interface WriteAnnouncement {
  /** With no full stop. */
  readonly message: string;
  /** For Show in folder. */
  readonly file?: string;
  readonly diagnostics?: readonly Diagnostic[];
  /** Whether part of what was asked for was not done, as after a cancel. */
  readonly isIncomplete?: boolean;
  /** In place of a plain list of `diagnostics`. */
  readonly showDetails?: () => void;
}

/** Reports finished output. The toast is green only if all was done and no diagnostic is above a note. */
export function announceWrite({ message, file, diagnostics = [], isIncomplete, showDetails }: WriteAnnouncement): void {
  const [first, ...others] = diagnostics.filter(({ severity }) => severity !== 'note');
  const more = others.length > 0 ? ` (and ${counted(others.length, 'more warning')})` : '';
  const run = showDetails ?? (diagnostics.length > 0 ? () => showDiagnostics(message, diagnostics) : undefined);
  const actions: Toast['actions'] = [
    ...(run ? [{ label: 'Details', run }] : []),
    ...(desktop && file ? [{ label: 'Show in folder', run: () => desktop?.showInFolder(file) }] : []),
  ];
  showToast({
    kind: first || isIncomplete ? 'warning' : 'done',
    message: first ? `${message}. Warning: ${formatDiagnostic(first)}${more}` : message,
    actions,
  });
}

/** Such as `Wrote a.utc and 2 more files to /exports`. */
export function describeWrittenFiles({ file, files }: WrittenOutput): string {
  const [first, ...others] = files;
  if (first === undefined) return `${baseName(file)} is already up to date`;
  return `Wrote ${baseName(first)}${others.length > 0 ? ` and ${counted(others.length, 'more file')}` : ''} to ${parentOf(first)}`;
}

export function ProblemList({ items }: { items: readonly (Diagnostic | string)[] }): ReactNode {
  return (
    items.length > 0 && (
      <div role="alert" className="problem-list">
        <Warnings items={items.slice(0, MAX_LISTED)} />
        {items.length > MAX_LISTED && <p className="hint">And {items.length - MAX_LISTED} more.</p>}
      </div>
    )
  );
}

function showDiagnostics(title: string, diagnostics: readonly Diagnostic[]): void {
  const View = ({ onClose }: { onClose: () => void }): ReactNode => (
    <Dialog title={title} onClose={onClose}>
      <ProblemList items={diagnostics} />
    </Dialog>
  );
  openTool(View, []);
}
