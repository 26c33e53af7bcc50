import { TriangleAlert } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { NeedList } from '../../../src-shared/api/uses.js';
import { formatCount } from '../../ui/format.js';
import type { MissingResource } from './missing-resources.js';
import { NeedLink } from './need-tree.js';
import { ResourceLink } from './resource-link.js';

/** A table may name thousands. */
const INITIAL_ITEM_COUNT = 50;

interface Props {
  readonly title: string;
  readonly hint?: string;
  readonly describeRole: (role: string) => string;
  readonly resources: readonly MissingResource[];
  /** Resolves each referrer to what its link opens. Undefined while it loads. */
  readonly needList: NeedList | undefined;
}

export function MissingList({ title, hint, describeRole, resources, needList }: Props): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  if (resources.length === 0) return undefined;
  const listed = showsAll ? resources : resources.slice(0, INITIAL_ITEM_COUNT);
  return (
    <>
      <h3>
        {title} <span className="figure">{formatCount(resources.length)}</span>
      </h3>
      {hint && <p className="hint">{hint}</p>}
      <ul className="warnings" aria-label={title}>
        {listed.map(({ name, role, referrers: [referrer, ...otherReferrers] }) => (
          <li key={`${name} ${role}`}>
            <TriangleAlert aria-hidden />
            <span className="selectable">
              <NeedLink need={{ name, opens: name, isMissing: true }} />{' '}
              <span className="detail">
                {describeRole(role)}
                {needList && referrer !== undefined && referrer !== needList.name && (
                  <>
                    {' for '}
                    <ResourceLink name={referrer} opens={needList.referrerTargets[referrer] ?? referrer} />
                    {otherReferrers.length > 0 && ` and ${formatCount(otherReferrers.length)} more`}
                  </>
                )}
              </span>
            </span>
          </li>
        ))}
      </ul>
      {listed.length < resources.length && (
        <button type="button" className="button" onClick={() => setShowsAll(true)}>
          Show all {formatCount(resources.length)}
        </button>
      )}
    </>
  );
}
