import { ChevronLeft, ChevronRight, LayoutGrid } from 'lucide-react';
import { useId, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { create } from 'zustand';
import type { Choice, ChoiceControl } from '../../src-shared/games/controls.js';
import type { Target } from '../../src-shared/requests.js';
import { optionsOf } from '../state/navigation.js';
import { useSession } from '../state/source.js';
import { showError } from '../state/toasts.js';
import { call } from '../workbench.js';
import { ChoicePanel, isTyping } from './choice-panel.js';
import { IconButton } from './icon-button.js';

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** One grid is open at a time. `typed` is what the user began to type on its closed picker. */
const useUnfolded = create<{ picker?: string; typed?: string }>(() => ({}));

interface Props {
  readonly target: Target;
  readonly base: Target;
  readonly control: ChoiceControl;
  readonly onChoose: (value: string, isRepeat?: boolean) => void;
}

/** A stepper round a plain list, or round a button that unfolds into pictures. */
export function ChoicePicker({ target, base, control, onChoose }: Props): ReactNode {
  const { id, label, value, idle, missing, hasMore, pictureOptions } = control;
  const { revision } = useSession();
  const [more, setMore] = useState<{ revision: number; choices: readonly Choice[] }>();
  const isComplete = !hasMore || more?.revision === revision;
  const choices = more?.choices ?? control.choices;
  const picker = useId();
  const typed = useUnfolded((state) => (state.picker === picker ? state.typed : undefined));
  const button = useRef<HTMLButtonElement>(null);

  async function allChoices(): Promise<readonly Choice[]> {
    if (isComplete) return choices;
    const loaded = await call('moreChoices', { subject: { ...target, options: optionsOf(target.name) }, control: id });
    setMore({ revision, choices: loaded });
    return loaded;
  }
  const load = (): void => void allChoices().catch(showError);

  function stepBy(by: number, isRepeat?: boolean): void {
    allChoices().then((all) => {
      const next = all.at((all.findIndex((choice) => choice.value === value) + by) % all.length);
      return next && onChoose(next.value, isRepeat);
    }, showError);
  }

  function unfold(text = ''): void {
    useUnfolded.setState({ picker, typed: text });
    load();
  }

  function fold(): void {
    useUnfolded.setState({ picker: undefined });
    button.current?.focus();
  }

  function onKeyDown(event: KeyboardEvent): void {
    const by = event.altKey ? undefined : STEPS[event.key];
    if (by) stepBy(by, event.repeat);
    else if (isTyping(event)) unfold(event.key);
    else if (event.key === 'Escape') fold();
    else return;
    event.preventDefault();
  }

  const isFixed = choices.length < 2 && !hasMore;
  const chosenLabel = choices.find((choice) => choice.value === value)?.label ?? value;
  return (
    <>
      <div className="control" data-idle={idle !== undefined} data-missing={missing} title={idle}>
        <span>{label}</span>
        <div className="stepper">
          <IconButton
            icon={ChevronLeft}
            label={`Previous: ${label}`}
            tabIndex={-1}
            disabled={isFixed}
            onClick={() => stepBy(-1)}
          />
          {pictureOptions ? (
            <button
              ref={button}
              type="button"
              className="unfolder"
              aria-label={`${label}: ${chosenLabel}`}
              aria-expanded={typed !== undefined}
              onClick={() => (typed === undefined ? unfold() : fold())}
              onKeyDown={onKeyDown}
            >
              <span className="clipped">{chosenLabel}</span>
              <LayoutGrid aria-hidden />
            </button>
          ) : (
            <select
              aria-label={label}
              value={value}
              onFocus={load}
              onPointerDown={load}
              onChange={(event) => onChoose(event.target.value)}
            >
              {choices.map((choice) => (
                <option key={choice.value} value={choice.value}>
                  {choice.label}
                </option>
              ))}
            </select>
          )}
          <IconButton
            icon={ChevronRight}
            label={`Next: ${label}`}
            tabIndex={-1}
            disabled={isFixed}
            onClick={() => stepBy(1)}
          />
        </div>
      </div>
      {typed !== undefined && (
        <ChoicePanel
          key={typed}
          control={{ ...control, choices }}
          base={base}
          typed={typed}
          isLoading={hasMore === true && !more}
          onChoose={onChoose}
          onClose={fold}
        />
      )}
    </>
  );
}
