import type { ReactNode } from 'react';
import { useSession } from '../state/source.js';

/** A filter holds a layer by its id, as its position changes when others come and go. */
export function useLayerPosition(id: string | undefined): number | undefined {
  const position = useSession().layers.findIndex((layer) => layer.id === id);
  return position < 0 ? undefined : position;
}

interface Props {
  readonly position: number | undefined;
  readonly onChange: (id: string | undefined) => void;
}

export function LayerFilter({ position = -1, onChange }: Props): ReactNode {
  const { layers } = useSession();
  return (
    <select aria-label="Layer" value={position} onChange={({ target }) => onChange(layers[Number(target.value)]?.id)}>
      <option value={-1}>All layers</option>
      {Array.from(layers.entries(), ([index, { label }]) => (
        <option key={index} value={index}>
          {label}
        </option>
      ))}
    </select>
  );
}
