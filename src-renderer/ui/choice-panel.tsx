import { useEffect, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import type { Choice, ChoiceControl } from '../../src-shared/games/controls.js';
import type { Target } from '../../src-shared/requests.js';
import { ChoiceGrid } from './choice-grid.js';

interface Props {
  readonly control: ChoiceControl;
  readonly base: Target;
  /** What the field starts with. */
  readonly typed: string;
  readonly isLoading: boolean;
  readonly onChoose: (value: string, isRepeat?: boolean) => void;
  readonly onClose: () => void;
}

export function isTyping({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  return /^[\p{L}\p{N}]$/u.test(key) && !ctrlKey && !metaKey && !altKey;
}

function focusIn(panel: HTMLElement | null, selector: string): void {
  panel?.querySelector<HTMLElement>(selector)?.focus({ preventScroll: true });
}

function matching(choices: readonly Choice[], text: string, number: string | undefined): readonly Choice[] {
  const words = text.toLowerCase().split(/\s+/);
  return choices.filter(
    ({ value, label }) => value === number || words.every((word) => label.toLowerCase().includes(word)),
  );
}

/** A picker unfolded: a field that takes a number or narrows the choices, above their pictures. */
export function ChoicePanel({ control, base, typed, isLoading, onChoose, onClose }: Props): ReactNode {
  const { label, takesNumbers, idle } = control;
  const [text, setText] = useState(typed);
  const panel = useRef<HTMLFieldSetElement>(null);
  const number = takesNumbers && /^\s*\d{1,9}\s*$/.test(text) ? String(Number(text)) : undefined;
  const choices = matching(control.choices, text, number);
  const isAbsent = number !== undefined && !choices.some(({ value }) => value === number);

  useEffect(() => {
    focusIn(panel.current, typed ? 'input' : '[role=listbox]');
  }, [typed]);
  useEffect(() => {
    if (!isLoading) panel.current?.scrollIntoView({ block: 'nearest' });
  }, [isLoading]);

  function onFieldKey(event: KeyboardEvent): void {
    const wanted = text.trim() ? (number ?? choices[0]?.value) : undefined;
    if (event.key === 'Enter' && wanted !== undefined) {
      onChoose(wanted);
      setText('');
    } else if (event.key !== 'ArrowDown') return;
    event.preventDefault();
    focusIn(panel.current, '[role=listbox]');
  }

  function onKeyDown(event: KeyboardEvent): void {
    const isInGrid = !(event.target instanceof HTMLInputElement);
    // The key then goes on into the field.
    if (isInGrid && (isTyping(event) || event.key === 'Backspace')) focusIn(panel.current, 'input');
    if (event.key !== 'Escape' && !(isInGrid && event.key === 'Enter' && !event.defaultPrevented)) return;
    event.preventDefault();
    onClose();
  }

  const count = control.choices.filter(({ picture }) => picture).length;
  const found = choices.filter(({ picture }) => picture).length;
  return (
    <fieldset ref={panel} className="choice-panel" aria-label={`${label} picker`} onKeyDown={onKeyDown}>
      <div className="row">
        <input
          aria-label={`${label}: ${takesNumbers ? 'number or name' : 'name'}`}
          placeholder={takesNumbers ? 'Type a number or a name' : 'Type a name'}
          value={text}
          onChange={(event) => setText(event.target.value)}
          onKeyDown={onFieldKey}
        />
        <output className="figure">{isLoading ? 'Reading…' : found < count ? `${found} of ${count}` : count}</output>
      </div>
      <ChoiceGrid control={{ ...control, choices }} base={base} onChoose={onChoose} />
      {isAbsent && <p className="hint">There is no {number} here. Enter takes it all the same.</p>}
      {!isAbsent && choices.length === 0 && <p className="hint">Nothing matches.</p>}
      {count === 0 && !text && !isLoading && <p className="hint">The open source has none for this body.</p>}
      {idle && <p className="hint">{idle}.</p>}
    </fieldset>
  );
}
