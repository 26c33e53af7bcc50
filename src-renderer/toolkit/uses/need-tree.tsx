import { ChevronDown, ChevronRight } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import type { Need, NeedList } from '../../../src-shared/api/uses.js';
import { someOf } from '../../../src-shared/names.js';
import { toLines } from '../../../src-shared/toolkit/uses/tree.js';
import { useSession } from '../../state/source.js';
import { ClippedName } from '../../ui/clipped.js';
import { openTool } from '../tool.js';
import { ResourceLink } from './resource-link.js';
import { UsedByDialog } from './used-by-dialog.js';

/** A longer tree starts folded. */
const MOST_UNFOLDED = 40;
const LINES_PER_PAGE = 300;
/** Deeper lines would leave no room for their names. */
const MOST_INDENTS = 6;

/** Each name once, under the first thing that asked for it. */
export function NeedTree({ list: { name, needs } }: { list: NeedList }): ReactNode {
  const lines = useMemo(() => toLines(name, needs), [name, needs]);
  const [chosen, setChosen] = useState<ReadonlyMap<string, boolean>>(new Map());
  const [limit, setLimit] = useState(LINES_PER_PAGE);
  const { layers } = useSession();
  // Where there is one layer, its name on every line would only take room.
  const detailOf = ({ detail }: Need): string | undefined =>
    layers.length === 1 && detail === layers[0]!.label ? undefined : detail;
  const isOpen = (need: Need): boolean => chosen.get(need.name) ?? lines.length <= MOST_UNFOLDED;
  const visible: typeof lines = [];
  for (let at = 0; at < lines.length; at += isOpen(lines[at]!.item) ? 1 : 1 + lines[at]!.below)
    visible.push(lines[at]!);
  return (
    <>
      <ul className="use-list need-tree" aria-label="Files used">
        {visible.slice(0, limit).map(({ item, depth, below }) => (
          <li
            key={item.name}
            className="use-line"
            aria-level={depth + 1}
            style={{ paddingLeft: 10 * Math.min(depth, MOST_INDENTS) }}
            title={`${item.name}: ${[item.wantedAs, item.detail].filter(Boolean).join(', ')}\nAsked for by ${someOf(item.askedBy)}`}
          >
            {below > 0 ? (
              <button
                type="button"
                className="fold"
                aria-label={`What ${item.name} uses`}
                aria-expanded={isOpen(item)}
                onClick={() => setChosen(new Map(chosen).set(item.name, !isOpen(item)))}
              >
                {isOpen(item) ? <ChevronDown aria-hidden /> : <ChevronRight aria-hidden />}
              </button>
            ) : (
              <span className="fold" />
            )}
            <NeedLink need={item} />
            <span className="detail clipped" title={detailOf(item)}>
              {detailOf(item)}
            </span>
          </li>
        ))}
      </ul>
      {visible.length > limit && (
        <button type="button" className="button" onClick={() => setLimit(limit + LINES_PER_PAGE)}>
          Show more
        </button>
      )}
    </>
  );
}

/** A missing name cannot be opened, so it leads to what else wants it. */
export function NeedLink({
  need: { name, opens, isMissing },
}: {
  need: Pick<Need, 'name' | 'opens' | 'isMissing'>;
}): ReactNode {
  if (!isMissing) return <ResourceLink name={name} opens={opens} />;
  return (
    <button
      type="button"
      className="link missing"
      title={`Find all that uses ${name}`}
      onClick={() => openTool(UsedByDialog, [{ name }])}
    >
      <ClippedName>{name}</ClippedName>
    </button>
  );
}
