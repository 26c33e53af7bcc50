import './standings.css';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import type { Standings } from '../../../src-shared/api/explain.js';
import {
  LIKENESSES,
  STANDINGS,
  type LayerStandings,
  type Likeness,
  type Standing,
} from '../../../src-shared/toolkit/explain/standings.js';
import { showSidebarTab, useNavigation } from '../../state/navigation.js';
import { formatCount } from '../../ui/format.js';
import { Warnings } from '../../ui/notice.js';
import { useStandings } from './use-standings.js';

interface Filter {
  readonly standing?: Standing;
  readonly likeness?: Likeness;
}

const STANDING_LABELS: Record<Standing, string> = { wins: 'Wins', loses: 'Loses', alone: 'Alone' };
const LIKENESS_LABELS: Record<Likeness, string> = {
  identical: 'Identical',
  different: 'Different',
  unreadable: 'Unreadable',
};

/** Narrows the list of one layer's resources. It is dropped with a change of layer. */
export const useStandingFilter = create<Filter>(() => ({}));
useNavigation.subscribe(({ layer }, before) => layer === before.layer || useStandingFilter.setState({}, true));

export function browseLayer(layer: string, standing?: Standing): void {
  useNavigation.setState({ layer, type: undefined, search: '' });
  useStandingFilter.setState({ standing }, true);
  showSidebarTab('resources');
}

function countOf(standings: LayerStandings, standing: Standing): number {
  return standing === 'alone' ? standings.alone : standings[standing].total;
}

export function ComparingProgress({ standings }: { standings: Standings | undefined }): ReactNode {
  if (!standings || standings.done === standings.total) return undefined;
  return (
    <label className="comparing hint">
      <span>
        Comparing copies: {formatCount(standings.done)} of {formatCount(standings.total)}
      </span>
      <progress value={standings.done} max={standings.total} />
    </label>
  );
}

/** Under a layer in the load order. Each count opens its list. */
export function StandingCounts(props: { label: string; id: string; standings?: LayerStandings }): ReactNode {
  const { label, id, standings } = props;
  return (
    <div className="standing-counts" role="group" aria-label={`How ${label} fares`}>
      {STANDINGS.map((standing) => {
        const count = standings && countOf(standings, standing);
        const identical = standing === 'alone' ? 0 : (standings?.[standing].identical ?? 0);
        return (
          <button
            key={standing}
            type="button"
            data-standing={standing}
            disabled={!count}
            onClick={() => browseLayer(id, standing)}
          >
            <span>
              <strong>{count === undefined ? '…' : formatCount(count)}</strong>{' '}
              {standing === 'alone' ? standing : { wins: 'won', loses: 'lost' }[standing]}
            </span>{' '}
            {identical > 0 && <small>{formatCount(identical)} identical</small>}
          </button>
        );
      })}
    </div>
  );
}

/** Above the list of one layer's resources. */
export function StandingFilter({ layer }: { layer: number }): ReactNode {
  const { standings, error } = useStandings(layer);
  const { standing, likeness } = useStandingFilter();
  const own = standings?.layers[layer];
  const isCompared = standings !== undefined && standings.done === standings.total;
  const tallies = own && standing !== 'alone' ? (standing ? [own[standing]] : [own.wins, own.loses]) : [];
  const countLike = (each: Likeness): number => tallies.reduce((sum, tally) => sum + tally[each], 0);
  return (
    <div className="standing-filter">
      <div className="filters">
        <select
          aria-label="Standing"
          value={standing ?? ''}
          onChange={({ target }) => {
            const chosen = STANDINGS.find((each) => each === target.value);
            useStandingFilter.setState({ standing: chosen, likeness: chosen === 'alone' ? undefined : likeness });
          }}
        >
          <option value="">All it holds</option>
          {STANDINGS.map((each) => (
            <option key={each} value={each}>
              {STANDING_LABELS[each]} {own && `(${formatCount(countOf(own, each))})`}
            </option>
          ))}
        </select>
        <select
          aria-label="Against the rival"
          value={likeness ?? ''}
          disabled={!isCompared || tallies.every(({ total }) => total === 0)}
          onChange={({ target }) =>
            useStandingFilter.setState({ likeness: LIKENESSES.find((each) => each === target.value) })
          }
        >
          <option value="">Identical or not</option>
          {LIKENESSES.filter((each) => each !== 'unreadable' || each === likeness || countLike(each) > 0).map(
            (each) => (
              <option key={each} value={each}>
                {LIKENESS_LABELS[each]} ({formatCount(countLike(each))})
              </option>
            ),
          )}
        </select>
      </div>
      <ComparingProgress standings={standings} />
      <Warnings items={error ? [error] : []} />
    </div>
  );
}

export function LikenessTag({ likeness }: { likeness: Likeness | undefined }): ReactNode {
  return (
    likeness && (
      <span className="tag" data-likeness={likeness}>
        {likeness === 'different' ? 'differs' : likeness}
      </span>
    )
  );
}
