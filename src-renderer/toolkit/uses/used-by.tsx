import './uses.css';
import { useState, type ReactNode } from 'react';
import { baseName, counted } from '../../../src-shared/names.js';
import { Warnings } from '../../ui/notice.js';
import { Tabs } from '../../ui/tabs.js';
import { ResourceLink } from './resource-link.js';
import { SurveyPrompt, Unread, useSurveyed } from './survey.js';

const REACHES = [
  { id: 'direct', label: 'Directly' },
  { id: 'all', label: 'All the way up' },
] as const;
const FIRST_SHOWN = 12;
const MORE_SHOWN = 200;

/** What uses a resource, a row or a missing name. Give it the name as its key. */
export function UsedBy({ name, isAsked }: { name: string; isAsked?: boolean }): ReactNode {
  const [reach, setReach] = useState<(typeof REACHES)[number]['id']>('direct');
  const [limit, setLimit] = useState(FIRST_SHOWN);
  const { value, error, isLoading } = useSurveyed('usedBy', { name, all: reach === 'all', limit });
  if (error) return <Warnings items={[error]} />;
  if (value === undefined) return undefined;
  if (value === null) return <SurveyPrompt action="Find what uses it" isAsked={isAsked} />;
  const { total, users, note, unread } = value;
  return (
    <div className="used-by" aria-busy={isLoading}>
      {note && <p className="hint">{note}</p>}
      {total === 0 ? (
        <p className="hint">Nothing is seen to use it. The game or a script still may.</p>
      ) : (
        <>
          <Tabs look="segments" label="Users" tabs={REACHES} value={reach} onChange={setReach} />
          <ul className="use-list" aria-label="Used by">
            {users.map((user) => (
              <li key={user.name}>
                <div className="use-line">
                  <ResourceLink name={user.name} opens={user.opens} text={baseName(user.name)} />
                  <span className="detail clipped" title={user.detail}>
                    {user.detail}
                  </span>
                </div>
                <div className="detail clipped">
                  {user.depth > 1
                    ? `through ${user.uses}`
                    : user.uses === name
                      ? `as ${user.wantedAs}`
                      : `${user.uses}, as ${user.wantedAs}`}
                </div>
              </li>
            ))}
          </ul>
        </>
      )}
      {total > users.length && (
        <button type="button" className="button" onClick={() => setLimit(limit + MORE_SHOWN)}>
          Show more of {counted(total, 'user')}
        </button>
      )}
      <Unread unread={unread} />
    </div>
  );
}
