import type { ReactNode } from 'react';
import type { Difference, Fact } from '../../../src-shared/toolkit/explain/difference.js';
import { formatCount, formatSize } from '../../ui/format.js';

type Side = 'from' | 'to';

/**
 * How the headings lie, to match what is below them: over two halves, over the two value columns of a table, or one
 * above the other for lines that are marked with a minus or a plus.
 */
export type HeadingLayout = 'halves' | 'columns' | 'stacked';

export function getCopyTitle(difference: Difference, side: Side): string {
  const [{ name }, layer] = [difference[side], difference.layerLabels[side]];
  return difference.from.name === difference.to.name ? layer : `${name} in ${layer}`;
}

export function CopyHeadings({ difference, layout }: { difference: Difference; layout: HeadingLayout }): ReactNode {
  return (
    <div className="twin-heads selectable" data-layout={layout}>
      {(['from', 'to'] as const).map((side) => {
        const direction = side === 'from' ? 'From' : 'To';
        return (
          <section key={side} aria-label={direction} data-side={side}>
            <h2>
              <span className="direction">
                {layout === 'stacked' && (side === 'from' ? '− ' : '+ ')}
                {direction}
              </span>
              <span className="copy-title">{getCopyTitle(difference, side)}</span>
              {difference.winner === side && <span className="tag accent">wins</span>}
              <span className="figure">{formatSize(difference[side].size)}</span>
            </h2>
            <Facts facts={difference.facts} side={side} />
          </section>
        );
      })}
    </div>
  );
}

function Facts({ facts, side }: { facts: readonly Fact[]; side: Side }): ReactNode {
  return (
    <ul className="hint">
      {facts.map((fact) => {
        const value = fact[side];
        return (
          <li key={fact.label} data-differs={fact.from !== fact.to}>
            {fact.label} <strong>{typeof value === 'number' ? formatCount(value) : value}</strong>
          </li>
        );
      })}
    </ul>
  );
}
