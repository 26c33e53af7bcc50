import './comparison.css';
import { ArrowLeftRight, X } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { baseName } from '../../../src-shared/names.js';
import { IconButton } from '../../ui/icon-button.js';
import { closeComparison, showComparison, type Comparison } from './comparison.js';
import { ContainerChanges } from './container-changes.js';
import { FileChanges } from './file-changes.js';

function titleOf({ kind, from, to }: Comparison): string {
  const names = kind === 'files' ? [from, to].map(({ name }) => baseName(name)) : [from.label, to.label];
  return [...new Set(names)].join(' → ');
}

export function ComparisonView({ comparison }: { comparison: Comparison }): ReactNode {
  const { kind, from, to } = comparison;
  const pane = useRef<HTMLElement>(null);
  // What opened it is gone from the page, and the keyboard's focus with it.
  useEffect(() => pane.current?.focus(), []);
  const key = JSON.stringify(comparison);
  return (
    <main
      ref={pane}
      className="pane centre comparison"
      tabIndex={-1}
      onKeyDown={(event) => event.key === 'Escape' && closeComparison()}
    >
      <header className="heading">
        <div className="selectable">
          <h1 className="clipped">{titleOf(comparison)}</h1>
          <span>Comparison</span>
        </div>
        <IconButton
          icon={ArrowLeftRight}
          label="Swap the sides"
          onClick={() => showComparison({ kind, from: to, to: from } as Comparison)}
        />
        <IconButton icon={X} label="Close the comparison" shortcut="Esc" onClick={closeComparison} />
      </header>
      {kind === 'files' ? (
        <FileChanges key={key} from={from} to={to} />
      ) : (
        <ContainerChanges key={key} from={from} to={to} />
      )}
    </main>
  );
}
