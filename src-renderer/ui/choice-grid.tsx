import { Ban, FileQuestion } from 'lucide-react';
import { useEffect, useId, useLayoutEffect, useState, type KeyboardEvent, type ReactNode } from 'react';
import type { Choice, ChoiceControl, Options, Picture } from '../../src-shared/games/controls.js';
import type { Subject, Target } from '../../src-shared/requests.js';
import { Thumbnail } from '../thumbnails/thumbnail.js';
import { moveByKey } from './keys.js';
import { useVirtualRows } from './virtual-rows.js';

const LEAST_CELL_WIDTH = 74;
const CELL_HEIGHT = 90;
/** The half row shows that there are more. */
const ROWS_IN_VIEW = 3.5;
const ROWS_IN_A_PAGE = 3;
const BORDERS = 2;

export function subjectOf({ name, options }: Picture, base: Target, under?: Options): Subject {
  return { ...(name === undefined ? base : { name }), options: { ...under, ...options } };
}

interface Props {
  readonly control: ChoiceControl;
  readonly base: Target;
  readonly onChoose: (value: string, isRepeat?: boolean) => void;
}

/** Only the rows near the view exist. Moving the cursor chooses at once. */
export function ChoiceGrid({ control, base, onChoose }: Props): ReactNode {
  const { label, value, choices, missing, pictureOptions } = control;
  const [columns, setColumns] = useState(4);
  const rowCount = Math.ceil(choices.length / columns);
  const { scroller, items, spacer, virtualizer } = useVirtualRows(rowCount, CELL_HEIGHT);
  const chosen = choices.findIndex((choice) => choice.value === value);
  const chosenRow = Math.floor(chosen / columns);
  const id = useId();

  useLayoutEffect(() => {
    const element = scroller.current!;
    const measure = (): void => setColumns(Math.max(2, Math.floor(element.offsetWidth / LEAST_CELL_WIDTH)));
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, [scroller]);
  useEffect(() => {
    if (rowCount > 0) virtualizer.scrollToIndex(Math.max(0, chosenRow));
  }, [virtualizer, chosenRow, rowCount]);

  function onKeyDown(event: KeyboardEvent): void {
    const moved = moveByKey(event, chosen, choices.length, columns);
    if (moved === undefined) return;
    const page = ROWS_IN_A_PAGE * columns;
    const limited = event.key.startsWith('Page') ? Math.max(chosen - page, Math.min(chosen + page, moved)) : moved;
    const next = chosen < 0 && event.key !== 'End' ? 0 : limited;
    if (next !== chosen) onChoose(choices[next]!.value, event.repeat);
  }

  function pictureOf({ picture }: Choice, index: number): ReactNode {
    if (picture) return <Thumbnail subject={subjectOf(picture, base, pictureOptions)} />;
    return missing && index === chosen ? <FileQuestion aria-hidden /> : <Ban aria-hidden />;
  }

  const cells = items.flatMap(({ index: row, start }) =>
    choices.slice(row * columns, (row + 1) * columns).map((choice, column) => {
      const index = row * columns + column;
      return (
        <div
          key={choice.value}
          id={`${id}-${index}`}
          role="option"
          aria-selected={index === chosen}
          aria-posinset={index + 1}
          aria-setsize={choices.length}
          title={choice.label}
          style={{ top: start, left: `${(100 * column) / columns}%`, width: `${100 / columns}%`, height: CELL_HEIGHT }}
          onClick={() => index !== chosen && onChoose(choice.value)}
        >
          <span className="choice-picture">{pictureOf(choice, index)}</span>
          <span className="clipped">{choice.label}</span>
        </div>
      );
    }),
  );
  return (
    <div
      ref={scroller}
      className="choice-grid"
      role="listbox"
      aria-label={`${label} choices`}
      aria-activedescendant={items.some(({ index }) => index === chosenRow) ? `${id}-${chosen}` : undefined}
      tabIndex={0}
      style={{ height: Math.min(rowCount, ROWS_IN_VIEW) * CELL_HEIGHT + BORDERS }}
      onKeyDown={onKeyDown}
    >
      <div style={spacer}>{cells}</div>
    </div>
  );
}
