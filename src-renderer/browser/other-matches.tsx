import type { ReactNode } from 'react';
import { counted } from '../../src-shared/names.js';
import type { ListQuery } from '../../src-shared/requests.js';
import { showSidebarTab, useNavigation } from '../state/navigation.js';
import { useSession } from '../state/source.js';

function showUnfiltered(list: ListQuery['list']): void {
  useNavigation.setState(
    list === 'resources' ? { type: undefined, layer: undefined } : { subjectList: undefined, subjectLayer: undefined },
  );
  showSidebarTab(list);
}

/** A link from `openList` to the search's matches in the other list. */
export function OtherMatches({ openList, count }: { openList: ListQuery['list']; count: number }): ReactNode {
  const { wording } = useSession();
  const otherList = openList === 'subjects' ? 'resources' : 'subjects';
  return (
    <button type="button" className="link other-matches" onClick={() => showUnfiltered(otherList)}>
      {counted(count, 'match', 'matches')} in {otherList === 'resources' ? 'Resources' : wording.subjects}
    </button>
  );
}
