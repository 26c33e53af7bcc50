import { TriangleAlert } from 'lucide-react';
import type { MouseEvent, ReactNode } from 'react';
import type { Row } from '../../src-shared/api/lists.js';
import { UnsavedTag } from '../looks/unsaved-tag.js';
import { select } from '../state/navigation.js';
import { LikenessTag } from '../toolkit/explain/standings.js';
import { formatSize } from '../ui/format.js';
import { UnavailableTag } from '../ui/unavailable-tag.js';

/** The list keeps its cursor, so that the user can go on down it. */
export function openRival(row: Row | undefined): void {
  if (row?.rival) select({ name: row.name, copy: row.rival.copy }, true);
}

/** A long path gives up the end of its folder, so that the file's own name stays in view. */
function RowLabel({ row: { label, folder, problem, copy } }: { row: Row }): ReactNode {
  const isDim = Boolean(problem) || Boolean(copy);
  const title = problem ?? (folder ?? '') + label;
  return (
    <span className={folder ? 'label path' : 'label clipped'} data-dim={isDim} title={title}>
      {folder && <span className="clipped">{folder}</span>}
      {folder ? <span className="clipped">{label}</span> : label}
    </span>
  );
}

export function RowView({ row }: { row: Row | undefined }): ReactNode {
  if (!row) return <span className="detail">…</span>;
  const { detail, size, hides, copy, problem, isUnavailable, rival } = row;
  if (rival && !isUnavailable) return <RivalRow row={row} rival={rival} />;
  return (
    <>
      <RowLabel row={row} />
      {problem && <TriangleAlert aria-label={problem} />}
      {isUnavailable && <UnavailableTag reason={problem} />}
      <UnsavedTag subjectName={row.name} />
      {copy ? <span className="tag">hidden</span> : undefined}
      {hides && !copy ? (
        <span className="tag accent" title={`It hides ${hides} more`}>
          +{hides}
        </span>
      ) : undefined}
      <span className="row-details">
        <span className="detail clipped">{detail}</span>
        {size !== undefined && !isUnavailable && <span className="figure">{formatSize(size)}</span>}
      </span>
    </>
  );
}

function RivalRow({ row, rival }: { row: Row; rival: NonNullable<Row['rival']> }): ReactNode {
  const { copy } = row;
  function jump(event: MouseEvent): void {
    event.stopPropagation();
    openRival(row);
  }
  return (
    <>
      <RowLabel row={row} />
      <span className="detail clipped">
        {copy ? 'under ' : 'over '}
        <span className="rival" title={`Open the copy in ${rival.layer} (R)`} onClick={jump}>
          {rival.layer}
        </span>
      </span>
      <LikenessTag likeness={rival.likeness} />
    </>
  );
}
