import { useState, type KeyboardEvent, type ReactNode } from 'react';
import type { ColourControl } from '../../src-shared/games/controls.js';
import { moveByKey } from './keys.js';

const COLUMNS = 16;

/** A swatch that unfolds into the game's palette. */
export function ColourPicker({
  control,
  onChange,
}: {
  control: ColourControl;
  onChange: (value: string, isRepeat?: boolean) => void;
}): ReactNode {
  const { label, swatches, idle } = control;
  const [isOpen, setIsOpen] = useState(false);
  const chosen = Number(control.value);

  function onKeyDown(event: KeyboardEvent<HTMLElement>, index: number): void {
    const next = moveByKey(event, index, swatches.length, COLUMNS);
    if (next === undefined) return;
    onChange(String(next), event.repeat);
    (event.currentTarget.parentElement?.children[next] as HTMLElement | undefined)?.focus();
  }

  return (
    <>
      <div className="control" data-idle={idle !== undefined} title={idle}>
        <span>{label}</span>
        <button
          type="button"
          className="colour"
          aria-label={`${label}: ${chosen}`}
          aria-expanded={isOpen}
          onClick={() => setIsOpen(!isOpen)}
        >
          <span className="swatch" style={{ background: swatches[chosen] }} />
          {chosen}
        </button>
      </div>
      {isOpen && swatches.length === 0 && <p className="hint">This colour's palette is missing.</p>}
      {isOpen && swatches.length > 0 && (
        <fieldset className="palette" aria-label={`${label} palette`}>
          {Array.from(swatches.entries(), ([index, colour]) => (
            <button
              key={index}
              type="button"
              title={String(index)}
              aria-label={`Colour ${index}`}
              aria-pressed={index === chosen}
              tabIndex={index === Math.min(chosen, swatches.length - 1) ? 0 : -1}
              style={{ background: colour }}
              onClick={() => onChange(String(index))}
              onKeyDown={(event) => onKeyDown(event, index)}
            />
          ))}
        </fieldset>
      )}
    </>
  );
}
