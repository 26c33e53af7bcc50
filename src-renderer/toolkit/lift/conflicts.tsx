import { useState, type ReactNode } from 'react';
import type { MergeReport } from '../../../src-shared/api/lift.js';
import type { Conflict, RowVersion } from '../../../src-shared/games/lifting.js';

/** The layer that wins, by row. */
export type Choices = Readonly<Record<string, string>>;

interface Props {
  readonly report: MergeReport;
  readonly choices: Choices;
  readonly onChange: (choices: Choices) => void;
}

const PAGE = 100;

export function Conflicts({ report: { conflicts, columns, layers }, choices, onChange }: Props): ReactNode {
  const [shownCount, setShownCount] = useState(PAGE);
  const openFor = (layer: string): Conflict[] =>
    conflicts.filter(
      ({ row, versions }) =>
        !(row in choices) && versions.some((each) => !each.isBroken && each.layers.includes(layer)),
    );
  const cellsOf = (conflict: Conflict, { cells }: RowVersion): string =>
    conflict.columns.map((column) => `${column} ${cells[columns.indexOf(column)] ?? '–'}`).join(' · ');

  return (
    <section className="merge-conflicts" aria-label="Conflicts">
      <div className="merge-all">
        <span>Settle every open conflict with</span>
        {layers.map(({ layer }) => (
          <button
            key={layer}
            type="button"
            className="button"
            disabled={openFor(layer).length === 0}
            onClick={() =>
              onChange({ ...choices, ...Object.fromEntries(openFor(layer).map(({ row }) => [row, layer])) })
            }
          >
            {layer}
          </button>
        ))}
      </div>
      {conflicts.slice(0, shownCount).map((conflict) => (
        <fieldset key={conflict.row}>
          <legend>Row {conflict.row}</legend>
          {conflict.versions.some(({ isBroken }) => isBroken) && (
            <p className="hint">
              A broken row has lost or shifted cells. If you choose it, it is written as the game reads it.
            </p>
          )}
          {conflict.versions.map((version) => (
            <label key={version.layers[0]} title={cellsOf(conflict, version)}>
              <input
                type="radio"
                name={`row ${conflict.row}`}
                checked={version.layers.includes(choices[conflict.row] ?? '')}
                onChange={() => onChange({ ...choices, [conflict.row]: version.layers[0]! })}
              />
              <span className="clipped">
                {version.layers.join(', ')}
                {version.isBroken && ' (broken row)'}
              </span>
              <span className="clipped hint">{cellsOf(conflict, version)}</span>
            </label>
          ))}
        </fieldset>
      ))}
      {conflicts.length > shownCount && (
        <button type="button" className="button" onClick={() => setShownCount(shownCount + PAGE)}>
          Show more
        </button>
      )}
    </section>
  );
}
