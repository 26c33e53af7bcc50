import { GitCompareArrows } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Inspection } from '../../src-shared/api.js';
import { OUTSIDE } from '../../src-shared/games/resources.js';
import type { Target } from '../../src-shared/requests.js';
import { getCopyLabels } from '../../src-shared/toolkit/explain/distinct-labels.js';
import { select } from '../state/navigation.js';
import { useLoad } from '../state/use-request.js';
import { showComparison } from '../toolkit/explain/comparison.js';
import { LikenessTag } from '../toolkit/explain/standings.js';
import { formatSize } from '../ui/format.js';
import { IconButton } from '../ui/icon-button.js';
import { Link, targetOf } from '../ui/link.js';
import { UnavailableTag } from '../ui/unavailable-tag.js';
import { call } from '../workbench.js';

/** Every copy of a resource, each of which can be opened, and why one wins. */
export function Copies({
  target,
  inspection: { name, copies, rule, rivals, layerIds },
}: {
  target: Target;
  inspection: Inspection;
}): ReactNode {
  const { value: likenesses, isLoading } = useLoad([target.name, copies.length], async () =>
    copies.length > 1 ? call('likenessOfCopies', { name: target.name }) : [],
  );
  if (copies.length === 0) return undefined;
  const labels = getCopyLabels(copies);
  const outsiders = copies.filter(({ kind }) => kind === OUTSIDE).length;
  const others = rivals.filter((rival) => rival.name !== name);
  const targetAt = (index: number): Target => ({ ...targetOf(copies[index]!), copy: Math.max(0, index - outsiders) });
  return (
    <>
      <h3>{copies.length === 1 ? 'Comes from' : 'Copies'}</h3>
      <ol className="layers" aria-label="Copies">
        {Array.from(copies.entries(), ([index, copy]) => (
          <li key={index}>
            <button
              type="button"
              title={copy.file}
              aria-pressed={index === (target.copy ?? 0)}
              onClick={() => select({ ...targetAt(index), layerId: layerIds?.[index] })}
            >
              <span className="layer-name">{labels[index]}</span>
              {copies.length > 1 && index === 0 && <span className="tag accent">wins</span>}
              {copy.unavailable === undefined ? (
                <>
                  {!isLoading && <LikenessTag likeness={likenesses?.[index]} />}
                  <span className="figure">{formatSize(copy.size)}</span>
                </>
              ) : (
                <UnavailableTag reason={copy.unavailable} />
              )}
            </button>
            {index > 0 && (
              <IconButton
                icon={GitCompareArrows}
                label={`Compare copy ${index} with the winner`}
                onClick={() => showComparison({ kind: 'files', from: targetAt(index), to: targetAt(0) })}
              />
            )}
          </li>
        ))}
      </ol>
      {(copies.length > 1 || others.length > 0) && <p className="hint selectable">{rule}</p>}
      {others.map((rival) => (
        <Link key={rival.name} {...targetOf(rival)}>
          {rival.name} in {rival.layer}
        </Link>
      ))}
    </>
  );
}
