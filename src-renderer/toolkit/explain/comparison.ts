import { create } from 'zustand';
import type { LayerInfo } from '../../../src-shared/api.js';
import type { ContainerName, NamedSide } from '../../../src-shared/api/explain.js';
import { setEnlarged } from '../../gallery/gallery-state.js';
import { useNavigation } from '../../state/navigation.js';
import { useSource } from '../../state/source.js';

/** A module, layer, archive or folder. */
export interface ContainerSide {
  readonly within: ContainerName;
  readonly label: string;
}

export type Comparison =
  | { readonly kind: 'files'; readonly from: NamedSide; readonly to: NamedSide }
  | { readonly kind: 'containers'; readonly from: ContainerSide; readonly to: ContainerSide };

/** While there is one, it takes the place of the selection's viewer. */
export const useComparison = create<{ comparison?: Comparison }>(() => ({}));

export function showComparison(comparison: Comparison): void {
  setEnlarged(false);
  useComparison.setState({ comparison });
}

export function closeComparison(): void {
  useComparison.setState({ comparison: undefined });
}

/** A side names its layer by index, which changes when a reload adds or removes a layer. Closes it if its layer is gone. */
function followLayers(previousLayers: readonly LayerInfo[], layers: readonly LayerInfo[]): void {
  const { comparison } = useComparison.getState();
  if (!comparison) return;
  const [from, to] = [comparison.from, comparison.to].map((side) => {
    if (typeof side.within !== 'number') return side;
    const layerId = previousLayers[side.within]?.id;
    const within = layers.findIndex(({ id }) => id === layerId);
    return within < 0 ? undefined : { ...side, within };
  });
  useComparison.setState({ comparison: from && to && ({ ...comparison, from, to } as Comparison) });
}

useNavigation.subscribe((now, before) => {
  if (now.history !== before.history || now.position !== before.position) closeComparison();
});
useSource.subscribe(({ session }, before) => {
  if (session?.id !== before.session?.id) closeComparison();
  else if (session && before.session && session !== before.session) followLayers(before.session.layers, session.layers);
});
