import { create } from 'zustand';
import type { SessionInfo } from '../../src-shared/api.js';
import type { Target } from '../../src-shared/requests.js';
import { keyOf } from '../state/navigation.js';
import { useSource } from '../state/source.js';

/** As many as the history has entries. */
const MAX_TARGET_COUNT = 200;

/** One viewer's state for each target. It outlives the viewer's component, and is reset with the source. */
export interface ViewState<State> {
  readonly useValue: (target: Target) => State;
  readonly getValue: (target: Target) => State;
  readonly update: (target: Target, changes: Partial<State>) => void;
}

/** Mounting or unmounting a layer leaves it the same, as it does the history. */
function getSourceKey(session: SessionInfo | undefined): string {
  const { source, user, module, server } = session?.request ?? {};
  return JSON.stringify([source, user, module, server]);
}

export function createViewState<State extends object>(initialState: State): ViewState<State> {
  const useStore = create<{ byTarget: ReadonlyMap<string, State> }>(() => ({ byTarget: new Map() }));
  useSource.subscribe(({ session }, previous) => {
    if (session !== previous.session && getSourceKey(session) !== getSourceKey(previous.session))
      useStore.setState({ byTarget: new Map() });
  });
  const getValue = (target: Target): State => useStore.getState().byTarget.get(keyOf(target)) ?? initialState;
  return {
    useValue: (target) => useStore(({ byTarget }) => byTarget.get(keyOf(target)) ?? initialState),
    getValue,
    update(target, changes) {
      const key = keyOf(target);
      const byTarget = new Map(useStore.getState().byTarget);
      // A Map iterates in insertion order, so the first key is the least recently updated.
      byTarget.delete(key);
      byTarget.set(key, { ...getValue(target), ...changes });
      if (byTarget.size > MAX_TARGET_COUNT) byTarget.delete(byTarget.keys().next().value!);
      useStore.setState({ byTarget });
    },
  };
}
