import { useEffect, useRef, type KeyboardEvent, type ReactNode } from 'react';
import type { Fit } from '../../src-shared/games/looks.js';
import type { Target } from '../../src-shared/requests.js';
import { changeOptions, useOptions } from '../state/navigation.js';
import { useRequest } from '../state/use-request.js';
import { Thumbnail } from '../thumbnails/thumbnail.js';
import { subjectOf } from '../ui/choice-grid.js';
import { Dialog } from '../ui/dialog.js';
import { moveByKey } from '../ui/keys.js';
import { Failure } from '../ui/notice.js';

const MEANINGS: Record<Fit['status'], string> = {
  own: '(a model made for that body)',
  fallback: "(another build's model)",
  missing: '(the game draws nothing there)',
};

interface Props {
  readonly target: Target;
  readonly base: Target;
  readonly title: string;
  readonly onClose: () => void;
}

export function FitsDialog({ target, base, title, onClose }: Props): ReactNode {
  const { value: fits, error } = useRequest('fits', { ...target, options: useOptions(target.name) });
  const wear = ({ options }: Fit): void => {
    changeOptions(target.name, options);
    onClose();
  };
  return (
    <Dialog title={`${title} on every body`} onClose={onClose}>
      {error && <Failure title="The bodies cannot be listed" error={error} />}
      {!error && !fits && <p className="hint">Reading…</p>}
      {fits?.length === 0 && <p>No body of this source wears it. Open it over the game that it was made for.</p>}
      {fits && fits.length > 0 && (
        <>
          <ul className="fit-legend">
            {Object.entries(MEANINGS).map(([status, meaning]) => (
              <li key={status} className="hint">
                <span className="fit-status" data-status={status}>
                  {fits.filter((fit) => fit.status === status).length} {status}
                </span>{' '}
                {meaning}
              </li>
            ))}
          </ul>
          <FitTable fits={fits} base={base} onWear={wear} />
        </>
      )}
    </Dialog>
  );
}

function FitTable({
  fits,
  base,
  onWear,
}: {
  fits: readonly Fit[];
  base: Target;
  onWear: (fit: Fit) => void;
}): ReactNode {
  const table = useRef<HTMLTableElement>(null);
  const bodies = [...new Set(fits.map(({ body }) => body))];
  const rows = bodies.map((body) => [body, fits.filter((fit) => fit.body === body)] as const);
  const builds = [...new Set(fits.map(({ build }) => build))];
  const first = fits.find(({ isShown }) => isShown) ?? fits.find(({ picture }) => picture) ?? fits[0];
  useEffect(() => table.current?.querySelector<HTMLElement>('[tabindex="0"]')?.focus(), []);

  function onKeyDown(event: KeyboardEvent): void {
    const cells = [...table.current!.querySelectorAll('button')];
    const next = moveByKey(event, cells.indexOf(event.target as HTMLButtonElement), cells.length, builds.length);
    if (next !== undefined) cells[next]!.focus();
  }

  const cell = (fit: Fit): ReactNode => (
    <button
      type="button"
      aria-label={[`${fit.body}, ${fit.build}: ${fit.status}`, fit.problem].filter(Boolean).join('. ')}
      aria-current={fit.isShown}
      aria-disabled={fit.problem !== undefined}
      tabIndex={fit === first ? 0 : -1}
      title={[fit.status === 'missing' ? `There is no ${fit.model}` : fit.model, fit.problem]
        .filter(Boolean)
        .join('. ')}
      onClick={() => fit.problem === undefined && onWear(fit)}
      onKeyDown={onKeyDown}
    >
      {fit.picture && <Thumbnail subject={subjectOf(fit.picture, base)} />}
      <span className="fit-status" data-status={fit.status}>
        {fit.status}
      </span>
    </button>
  );
  return (
    <div className="fits">
      <table ref={table}>
        <thead>
          <tr>
            <td />
            {builds.map((build) => (
              <th key={build} scope="col">
                {build}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([body, cells]) => (
            <tr key={body}>
              <th scope="row">
                {body}
                {cells.every(({ problem }) => problem) && <span className="hint">{cells[0]!.problem}</span>}
              </th>
              {cells.map((fit) => (
                <td key={fit.build}>{cell(fit)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
