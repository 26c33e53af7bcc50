import type { ReactNode } from 'react';
import { baseName } from '../../src-shared/names.js';
import type { Selection } from '../../src-shared/requests.js';
import { select } from '../state/navigation.js';
import { useSession } from '../state/source.js';
import { Failure } from '../ui/notice.js';

interface Props {
  readonly selection: Selection;
  /** The label of the layer whose copy wins, if any copy is left. */
  readonly winningLayer?: string;
}

/** Shown in place of a copy that no longer exists, so that no other copy is mistaken for it. */
export function LostCopy({ selection: { name, copy, layerId }, winningLayer }: Props): ReactNode {
  const layer = useSession().layers.find(({ id }) => id === layerId);
  let cause = `Copy ${copy} of ${name} no longer exists.`;
  if (layer) cause = `${layer.label} no longer has ${name}.`;
  else if (layerId !== undefined) cause = `${baseName(layerId.split('\n').at(-1)!)} is no longer mounted.`;
  return (
    <main className="pane centre">
      <Failure title={`This copy of ${baseName(name)} has gone`} error={cause}>
        {winningLayer !== undefined && (
          <button type="button" className="button" onClick={() => select({ name })}>
            Show the copy in {winningLayer}
          </button>
        )}
      </Failure>
    </main>
  );
}
