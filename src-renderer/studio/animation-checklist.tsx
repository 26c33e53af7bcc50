import { useState, type ReactNode } from 'react';
import { counted } from '../../src-shared/names.js';
import { formatCount } from '../ui/format.js';
import { matchesFilter } from './animation-filter.js';

interface Props {
  readonly names: readonly string[];
  readonly chosen: readonly string[];
  readonly onChange: (names: string[]) => void;
}

/** Chooses any number of animations. One that the filter hides stays chosen. */
export function AnimationChecklist({ names, chosen, onChange }: Props): ReactNode {
  const [filter, setFilter] = useState('');
  const matches = names.filter((name) => matchesFilter(name, filter));
  const chosenNames = new Set(chosen);
  const setChecked = (changedNames: readonly string[], isChecked: boolean): void =>
    onChange(names.filter((name) => (changedNames.includes(name) ? isChecked : chosenNames.has(name))));
  const areAllChecked = matches.length > 0 && matches.every((name) => chosenNames.has(name));
  return (
    <>
      <div className="animation-checklist-tools">
        <input
          type="search"
          aria-label="Filter animations"
          placeholder={`Filter ${counted(names.length, 'animation')}`}
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
          // Enter would submit the dialog.
          onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
        />
        <button
          type="button"
          className="button"
          disabled={matches.length === 0}
          onClick={() => setChecked(matches, !areAllChecked)}
        >
          {areAllChecked ? 'Clear' : 'Select'} {formatCount(matches.length)}
        </button>
        <span className="figure">{formatCount(chosenNames.size)} selected</span>
      </div>
      <div className="check-list">
        {matches.map((name) => (
          <label key={name}>
            <input
              type="checkbox"
              checked={chosenNames.has(name)}
              onChange={(event) => setChecked([name], event.target.checked)}
            />
            <span className="clipped">{name}</span>
          </label>
        ))}
        {matches.length === 0 && <p className="hint">No animation matches.</p>}
      </div>
    </>
  );
}
