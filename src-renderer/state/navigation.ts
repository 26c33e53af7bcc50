import { create } from 'zustand';
import type { Options } from '../../src-shared/games/controls.js';
import type { Selection, Target } from '../../src-shared/requests.js';
import { savePreferences, usePreferences } from './preferences.js';
import { getUnsavedLooks, storeUnsavedLook } from './unsaved-looks.js';

const SIDEBAR_TABS = ['subjects', 'resources', 'layers', 'problems'] as const;
export type SidebarTab = (typeof SIDEBAR_TABS)[number];

/** A subject's options, and how they came to be. */
interface Dressing {
  readonly options: Options;
  /** Those that the game opens it with, once it has been asked. */
  readonly opening?: Options;
  /** Those that it had when its look was last saved. */
  readonly saved?: Options;
  /** In both, the nearest is last. */
  readonly past: readonly Options[];
  readonly future: readonly Options[];
}

interface Navigation {
  /** The path of the source that all else here belongs to. */
  readonly source: string;
  readonly history: readonly Selection[];
  readonly position: number;
  /** By the subject's name. */
  readonly dressings: ReadonlyMap<string, Dressing>;
  readonly search: string;
  /** Rises when something is opened other than from a list, whose cursor then follows. */
  readonly jumps: number;
  /** Which of the game's lists of subjects is shown, if not all. */
  readonly subjectList?: string;
  /** The resource list's filters. The layer goes by its path, as its position changes when others come and go. */
  readonly type?: string;
  readonly layer?: string;
  /** The subject list's. It is separate, so that browsing one layer's files does not empty that list. */
  readonly subjectLayer?: string;
}

const MOST_REMEMBERED = 200;
const UNDRESSED: Dressing = { options: {}, past: [], future: [] };
const EMPTY: Navigation = {
  source: '',
  history: [],
  position: -1,
  dressings: new Map(),
  search: '',
  type: undefined,
  layer: undefined,
  subjectLayer: undefined,
  subjectList: undefined,
  jumps: 0,
};

export const useNavigation = create<Navigation>(() => EMPTY);

export function keyOf({ name, copy = 0 }: Target): string {
  return `${copy} ${name}`;
}

export function selectionOf({ history, position }: Navigation): Selection | undefined {
  return history[position];
}

/** Subjects start with the options that were remembered for them in this source, and with their unsaved changes. */
export function resetNavigation(source: string, selection: Selection | undefined, search = ''): void {
  const remembered = usePreferences.getState().rememberedOptions?.[source] ?? {};
  const unsaved = getUnsavedLooks(source);
  const dressings = new Map(
    Object.keys({ ...remembered, ...unsaved }).map((name): [string, Dressing] => {
      const options = { ...remembered[name], ...unsaved[name] };
      return [name, { ...UNDRESSED, options, saved: unsaved[name] ? undefined : options }];
    }),
  );
  const history = selection ? [selection] : [];
  useNavigation.setState({ ...EMPTY, source, search, dressings, history, position: history.length - 1 });
  savePreferences({ lastSelection: selection ?? null });
}

/** With `layerId`, or as a hidden copy, the selection stays with its layer. Otherwise it follows the winner. */
export function select({ name, copy, layerId }: Selection, isFromList = false): void {
  const state = useNavigation.getState();
  const current = selectionOf(state);
  const target = { name, copy, layerId };
  if (current && keyOf(current) === keyOf(target)) {
    if (!copy && layerId !== current.layerId) replaceSelection(current, target);
    return;
  }
  const history = [...state.history.slice(0, state.position + 1), target].slice(-MOST_REMEMBERED);
  useNavigation.setState({ history, position: history.length - 1, jumps: state.jumps + (isFromList ? 0 : 1) });
  savePreferences({ lastSelection: target });
}

/** Updates an entry of the history, if it is still there. */
export function replaceSelection(entry: Selection, replacement: Selection): void {
  const { history, position } = useNavigation.getState();
  const index = history.indexOf(entry);
  if (index < 0) return;
  useNavigation.setState({ history: history.with(index, replacement) });
  if (index === position) savePreferences({ lastSelection: replacement });
}

/** Clears each layer filter whose layer is not among `layerIds`. */
export function clearStaleLayerFilters(layerIds: readonly string[]): void {
  const keepIfMounted = (id: string | undefined): string | undefined => layerIds.find((each) => each === id);
  useNavigation.setState(({ layer, subjectLayer }) => ({
    layer: keepIfMounted(layer),
    subjectLayer: keepIfMounted(subjectLayer),
  }));
}

export function step(by: -1 | 1): void {
  const { history, position, jumps } = useNavigation.getState();
  const target = history[position + by];
  if (!target) return;
  useNavigation.setState({ position: position + by, jumps: jumps + 1 });
  savePreferences({ lastSelection: target });
}

function dressingOf(name: string, { dressings } = useNavigation.getState()): Dressing {
  return dressings.get(name) ?? UNDRESSED;
}

function dress(name: string, changes: Partial<Dressing>): void {
  const dressing = { ...dressingOf(name), ...changes };
  useNavigation.setState(({ dressings }) => ({ dressings: new Map(dressings).set(name, dressing) }));
  const { source } = useNavigation.getState();
  // Only subjects have opening options. The options of other files, such as an image's palette, are not a look.
  if (dressing.opening || Object.hasOwn(getUnsavedLooks(source), name)) {
    storeUnsavedLook(source, name, getUnsavedChanges(dressing));
  }
}

function getUnsavedChanges({ options, opening = {}, saved }: Dressing): Options {
  if (saved && isSame(options, saved)) return {};
  return Object.fromEntries(Object.entries(options).filter(([id, value]) => value !== opening[id]));
}

export function isSame(a: Options, b: Options): boolean {
  return Object.keys({ ...a, ...b }).every((id) => a[id] === b[id]);
}

export function useOptions(name: string): Options {
  return useNavigation((state) => dressingOf(name, state).options);
}

/** Of every subject that has been given any. */
export function allOptions(): { name: string; options: Options }[] {
  return Array.from(useNavigation.getState().dressings, ([name, { options }]) => ({ name, options }));
}

export function optionsOf(name: string): Options {
  return dressingOf(name).options;
}

/** With `joinsLast`, as while a key is held, it is undone together with the change before it. */
export function changeOptions(
  name: string,
  changes: Options,
  dropped: readonly string[] = [],
  joinsLast = false,
): void {
  const { options: before, past } = dressingOf(name);
  const kept = Object.entries(before).filter(([id]) => !dropped.includes(id));
  const options = { ...Object.fromEntries(kept), ...changes };
  if (isSame(options, before)) return;
  const isJoined = joinsLast && past.length > 0;
  dress(name, { options, past: isJoined ? past : [...past, before].slice(-MOST_REMEMBERED), future: [] });
}

export function resetOptions(name: string): void {
  const { options, opening = {} } = dressingOf(name);
  changeOptions(name, opening, Object.keys(options));
}

export function undoOptions(name: string): void {
  const { options, past, future } = dressingOf(name);
  if (past.length > 0) dress(name, { options: past.at(-1), past: past.slice(0, -1), future: [...future, options] });
}

export function redoOptions(name: string): void {
  const { options, past, future } = dressingOf(name);
  if (future.length > 0) dress(name, { options: future.at(-1), past: [...past, options], future: future.slice(0, -1) });
}

export function useDressing(name: string): { canUndo: boolean; canRedo: boolean; isChanged: boolean } {
  const { options, opening = {}, past, future } = useNavigation((state) => dressingOf(name, state));
  return { canUndo: past.length > 0, canRedo: future.length > 0, isChanged: !isSame(options, opening) };
}

export function hasOpeningOptions(name: string): boolean {
  return dressingOf(name).opening !== undefined;
}

/** They lie under whatever the user has changed, and are not a step to undo. */
export function setOpeningOptions(name: string, opening: Options): void {
  const { options } = dressingOf(name);
  const all = { ...opening, ...options };
  dress(name, { opening, options: isSame(all, options) ? options : all });
}

export function markOptionsSaved(name: string): void {
  dress(name, { saved: optionsOf(name) });
}

export function useSidebarTab(): SidebarTab {
  return usePreferences(({ sidebarTab }) => SIDEBAR_TABS.find((tab) => tab === sidebarTab) ?? 'subjects');
}

export function showSidebarTab(sidebarTab: SidebarTab): void {
  if (usePreferences.getState().sidebarTab !== sidebarTab) savePreferences({ sidebarTab });
}
