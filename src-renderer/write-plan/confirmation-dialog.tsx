import './write-plan.css';
import { useState, type ReactNode } from 'react';
import type { ExistingFile } from '../../src-shared/api/write-plan.js';
import { idOf } from '../../src-shared/identity.js';
import { counted } from '../../src-shared/names.js';
import { Dialog } from '../ui/dialog.js';
import { Warnings } from '../ui/notice.js';
import { placeRow, useVirtualRows } from '../ui/virtual-rows.js';
import { usePendingConfirmations, type PendingConfirmation } from './confirm-write.js';

const ROW_HEIGHT = 26;

/** The one dialog that confirms replacements, for every operation. */
export function WriteConfirmations(): ReactNode {
  const pending = usePendingConfirmations(({ queue }) => queue[0]);
  return pending && <ConfirmationDialog key={idOf(pending)} {...pending} />;
}

function ConfirmationDialog({ confirmation, answer }: PendingConfirmation): ReactNode {
  const { directory, existingFiles, newFileCount, extendedLayers } = confirmation;
  const [unticked, setUnticked] = useState<ReadonlySet<ExistingFile>>(new Set());
  const isRefused = (file: ExistingFile): boolean => file.action === 'input' || unticked.has(file);
  const skippedGroups = new Set(
    existingFiles.flatMap((file) => (file.isRequired && isRefused(file) ? file.groupIndex : [])),
  );
  const isTicked = (file: ExistingFile): boolean => !isRefused(file) && !skippedGroups.has(file.groupIndex);
  const ticked = existingFiles.filter(isTicked);
  const hasConflicts = existingFiles.length > 0;
  const canKeepBoth = hasConflicts && confirmation.canKeepBoth;

  /** A required file stands for its whole group. */
  function toggle(file: ExistingFile): void {
    const required = existingFiles.filter((each) => each.groupIndex === file.groupIndex && each.isRequired);
    setUnticked(isTicked(file) ? unticked.union(new Set([file])) : unticked.difference(new Set([file, ...required])));
  }

  function accept(accepted: readonly ExistingFile[]): void {
    const replace = new Set(accepted.map(({ path }) => path));
    answer({ replace: [...replace], keep: existingFiles.flatMap(({ path }) => (replace.has(path) ? [] : path)) });
  }

  const layers = [...new Set([...extendedLayers, ...existingFiles.flatMap(({ layer }) => layer ?? [])])];
  const buttons = hasConflicts ? (
    <>
      {confirmation.canSkip && <DeliberateButton label="Skip existing" onPress={() => accept([])} />}
      {existingFiles.some(({ action }) => action !== 'input') && (
        <DeliberateButton
          label={describeAcceptance(ticked)}
          isDisabled={ticked.length === 0}
          isDestructive
          onPress={() => accept(ticked)}
        />
      )}
    </>
  ) : (
    <DeliberateButton label={`Write ${counted(newFileCount, 'file')}`} onPress={() => accept([])} />
  );
  return (
    <Dialog
      title={getTitle(existingFiles)}
      className="write-confirmation"
      action={canKeepBoth ? 'Keep both' : undefined}
      secondaryActions={buttons}
      initialFocus={canKeepBoth ? 'action' : 'cancel'}
      onSubmit={() => canKeepBoth && answer('keep-both')}
      onClose={() => answer(undefined)}
    >
      <p className="selectable write-directory">In {directory}</p>
      {layers.length > 0 && (
        <Warnings
          items={layers.map((layer) => `${layer} is in the load order. Writing there changes what the game loads.`)}
        />
      )}
      {hasConflicts && <FileList files={existingFiles} isTicked={isTicked} onToggle={toggle} />}
      <p className="hint">
        Nothing has been written yet.
        {hasConflicts && newFileCount > 0 && ` ${counted(newFileCount, 'other file is', 'other files are')} new.`}
        {canKeepBoth && ' Keep both gives the new output a numbered name.'}
        {existingFiles.length > 1 && ' A file that you untick stays as it is, and so do those that need it.'}
      </p>
    </Dialog>
  );
}

function getTitle(files: readonly ExistingFile[]): string {
  if (files.length === 0) return 'Write into the load order?';
  return `${files.length === 1 ? files[0]!.name : counted(files.length, 'file')} already exist${files.length === 1 ? 's' : ''}`;
}

function describeAcceptance(files: readonly ExistingFile[]): string {
  const deletedCount = files.filter(({ action }) => action === 'delete').length;
  const replacement = `Replace ${counted(files.length - deletedCount, 'file')}`;
  return deletedCount > 0 ? `${replacement}, delete ${deletedCount}` : replacement;
}

interface ButtonProps {
  readonly label: string;
  readonly isDisabled?: boolean;
  readonly isDestructive?: boolean;
  readonly onPress: () => void;
}

/** It ignores the second half of a double click, whose first half may have opened this dialog under the pointer. */
function DeliberateButton({ label, isDisabled, isDestructive, onPress }: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={isDestructive ? 'button destructive' : 'button'}
      disabled={isDisabled}
      onClick={({ detail: clickCount }) => clickCount < 2 && onPress()}
    >
      {label}
    </button>
  );
}

interface FileListProps {
  readonly files: readonly ExistingFile[];
  readonly isTicked: (file: ExistingFile) => boolean;
  readonly onToggle: (file: ExistingFile) => void;
}

function FileList({ files, isTicked, onToggle }: FileListProps): ReactNode {
  const { scroller, items, spacer } = useVirtualRows(files.length, ROW_HEIGHT);
  return (
    <div ref={scroller} className="existing-files">
      <ul style={spacer} aria-label="Existing files">
        {items.map((item) => {
          const file = files[item.index]!;
          return (
            <li key={item.index} style={placeRow(item)}>
              <label title={file.path}>
                <input
                  type="checkbox"
                  checked={isTicked(file)}
                  disabled={file.action === 'input'}
                  onChange={() => onToggle(file)}
                />
                <span className="clipped">{file.name}</span>
                <span className="hint clipped">{describeFile(file)}</span>
              </label>
            </li>
          );
        })}
      </ul>
    </div>
  );
}

function describeFile({ action, layer, isLink, path }: ExistingFile): string {
  const facts = [
    action === 'input' && 'read by this job, so it stays',
    action === 'delete' && 'no longer used, so it is deleted',
    layer !== undefined && 'in the load order',
    isLink && `links to ${path}`,
  ];
  return facts.filter(Boolean).join(', ');
}
