import { File } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import type { Row } from '../../src-shared/api/lists.js';
import { UnsavedTag } from '../looks/unsaved-tag.js';
import { Thumbnail } from '../thumbnails/thumbnail.js';
import { UnavailableTag } from '../ui/unavailable-tag.js';

/** A row of a listing as a picture with a caption. */
export const Tile = memo(function Tile({ row }: { row: Row | undefined }): ReactNode {
  if (!row) return <span className="thumbnail" data-state="waiting" />;
  const { name, copy, label, folder = '', detail, problem, isUnavailable, isPlainFile } = row;
  return (
    <div className="tile" title={[folder + label, detail, problem].filter(Boolean).join('\n')}>
      {isPlainFile ? (
        <span className="thumbnail" data-state="blank">
          <File aria-hidden />
        </span>
      ) : (
        <Thumbnail subject={{ name, copy }} />
      )}
      <span className="label clipped" data-dim={Boolean(problem) || Boolean(copy)}>
        {label}
      </span>
      <span className="caption clipped">{detail}</span>
      {isUnavailable ? (
        <UnavailableTag reason={problem} />
      ) : copy ? (
        <span className="tag">hidden</span>
      ) : (
        <UnsavedTag subjectName={name} />
      )}
    </div>
  );
});
