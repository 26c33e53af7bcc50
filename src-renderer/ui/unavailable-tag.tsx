import type { ReactNode } from 'react';

/** Marks an entry whose content is lost, as in a truncated archive. */
export function UnavailableTag({ reason }: { reason: string | undefined }): ReactNode {
  return (
    <span className="tag warning" title={reason}>
      unavailable
    </span>
  );
}
