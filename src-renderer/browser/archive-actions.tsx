import { FolderOpen, Layers } from 'lucide-react';
import type { ReactNode } from 'react';
import { mountPath, openSource, requestFor, useSession } from '../state/source.js';
import { useRequest } from '../state/use-request.js';
import { browseLayer } from '../toolkit/explain/standings.js';

/** Offers to open or mount `file`, if it is an archive or a module of any game. */
export function ArchiveActions({ file }: { file: string }): ReactNode {
  const { layers, request } = useSession();
  const { value: identity, isLoading } = useRequest('identify', { path: file });
  if (!identity || isLoading || (identity.kind !== 'archive' && identity.kind !== 'module')) return undefined;
  const { kind, isForeign } = identity;
  const layer = layers.find(({ path }) => path === file);
  return (
    <div className="archive-actions">
      {request.source !== file && (
        <button type="button" className="button primary" onClick={() => void openSource(requestFor(file))}>
          <FolderOpen aria-hidden /> Open this {kind}
        </button>
      )}
      {!isForeign && (
        <button
          type="button"
          className="button"
          onClick={() => void (layer ? browseLayer(layer.id) : mountPath(file, kind))}
        >
          <Layers aria-hidden /> {layer ? 'Show its files' : 'Mount on top'}
        </button>
      )}
    </div>
  );
}
