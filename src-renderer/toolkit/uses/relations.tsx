import './uses.css';
import { useMemo, useState, type ReactNode } from 'react';
import type { NeedList } from '../../../src-shared/api/uses.js';
import { messageOf } from '../../../src-shared/bytes/format-error.js';
import type { Diagnostic } from '../../../src-shared/diagnostics/diagnostic.js';
import type { Target } from '../../../src-shared/requests.js';
import { GameOffer } from '../../shell/game-offer.js';
import { useOptions } from '../../state/navigation.js';
import { useSession } from '../../state/source.js';
import { useRequest } from '../../state/use-request.js';
import { Warnings } from '../../ui/notice.js';
import { call } from '../../workbench.js';
import { MissingList } from './missing-list.js';
import { findMissingNeeds, toMissingResources } from './missing-resources.js';
import { NeedTree } from './need-tree.js';
import { UsedBy } from './used-by.js';

interface Props {
  readonly target: Target;
  /** In the studio, what the preview lacks. These are counted over the viewport, so they get a list of their own. */
  readonly previewMissing?: readonly Diagnostic[];
  /** Goes after what is missing. */
  readonly children?: ReactNode;
}

/** For the right panel: what a resource or row lacks, what it uses, and what uses it. Give it the target as its key. */
export function Relations({ target, previewMissing, children }: Props): ReactNode {
  const subject = { ...target, options: useOptions(target.name) };
  const { id, revision } = useSession();
  const glance = useRequest('needs', { subject, isThorough: false });
  const key = JSON.stringify([subject, id, revision]);
  const [thorough, setThorough] = useState<{ key: string; list?: NeedList; error?: string }>();
  const asked = thorough?.key === key ? thorough : undefined;
  const isFollowing = asked !== undefined && !asked.list && !asked.error;
  const list = asked?.list ?? glance.value;
  const rest = useMemo(() => list && { ...list, needs: list.needs.filter(({ isMissing }) => !isMissing) }, [list]);
  const allMissing = findMissingNeeds(list?.needs ?? []);
  const missing = previewMissing ? toMissingResources(previewMissing, list?.needs) : allMissing;
  const missingNames = new Set(missing.map(({ name }) => name));
  const otherMissing = allMissing.filter(({ name }) => !missingNames.has(name));
  const followAll = (): void => {
    if (isFollowing) return;
    setThorough({ key });
    call('needs', { subject, isThorough: true }).then(
      (all) => setThorough({ key, list: all }),
      (error: unknown) => setThorough({ key, error: messageOf(error) }),
    );
  };
  const errors = [glance.error, asked?.error].filter((error) => error !== undefined);
  return (
    <>
      <MissingList title="Missing" describeRole={(role) => `missing ${role}`} resources={missing} needList={list} />
      {missing.length + otherMissing.length > 0 && <GameOffer />}
      {children}
      <MissingList
        title="Other broken references"
        hint="These were not found, but the preview does not need them."
        describeRole={(role) => role}
        resources={otherMissing}
        needList={list}
      />
      {rest && rest.needs.length > 0 && (
        <>
          <h3>Files used</h3>
          <NeedTree list={rest} />
        </>
      )}
      {list?.isPartial && (
        <button type="button" className="button" aria-disabled={isFollowing} onClick={followAll}>
          {isFollowing ? 'Following the rest…' : 'Follow the rest'}
        </button>
      )}
      <Warnings items={[...errors, ...(list?.problems ?? [])]} />
      <h3>Used by</h3>
      <UsedBy name={target.name} />
    </>
  );
}
