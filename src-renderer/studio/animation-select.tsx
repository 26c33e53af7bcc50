import { useState, type ReactNode } from 'react';
import { counted } from '../../src-shared/names.js';
import { matchesFilter } from './animation-filter.js';
import { REST_POSE } from './use-shown.js';

/** A shorter list fits on the screen, and gets no filter. */
const MIN_FILTERED_COUNT = 20;

interface Props {
  readonly label: string;
  readonly names: readonly string[];
  readonly value: string;
  readonly disabled?: boolean;
  readonly onChange: (name: string) => void;
}

/** Chooses one animation or the rest pose. Enter in the filter chooses the exact match, or else the first. */
export function AnimationSelect({ label, names, value, disabled, onChange }: Props): ReactNode {
  const [filter, setFilter] = useState('');
  const hasFilter = names.length >= MIN_FILTERED_COUNT;
  const matches = hasFilter ? names.filter((name) => matchesFilter(name, filter)) : names;
  const isValueHidden = value !== REST_POSE && !matches.includes(value);

  function chooseMatch(): void {
    const match = matches.find((name) => name.toLowerCase() === filter.trim().toLowerCase()) ?? matches[0];
    if (match !== undefined && filter.trim() !== '') onChange(match);
  }

  return (
    <span className="animation-select">
      <select aria-label={label} value={value} disabled={disabled} onChange={(event) => onChange(event.target.value)}>
        <option value={REST_POSE}>Rest pose</option>
        {isValueHidden && <option value={value}>{value}</option>}
        {matches.map((name) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
      {hasFilter && (
        <input
          type="search"
          aria-label="Filter the menu"
          title={`Filter the menu of ${counted(names.length, 'animation')}. Enter chooses the first match`}
          placeholder="Filter"
          value={filter}
          disabled={disabled}
          aria-invalid={matches.length === 0}
          onChange={(event) => setFilter(event.target.value)}
          onKeyDown={(event) => {
            if (event.key !== 'Enter') return;
            event.preventDefault();
            chooseMatch();
          }}
        />
      )}
    </span>
  );
}
