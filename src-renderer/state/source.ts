import { create } from 'zustand';
import type { Progress, SessionInfo, Task, WorkbenchEvent } from '../../src-shared/api.js';
import { CrashCount, CRASHES_PARAMETER, MOST_CRASHES } from '../../src-shared/crash-count.js';
import type { SourceKind } from '../../src-shared/games/game.js';
import { LOOK_ENDING } from '../../src-shared/look-file.js';
import { baseName, someOf } from '../../src-shared/names.js';
import type { Selection, SourceRequest } from '../../src-shared/requests.js';
import { call, transport } from '../workbench.js';
import {
  clearStaleLayerFilters,
  resetNavigation,
  select,
  selectionOf,
  showSidebarTab,
  useNavigation,
} from './navigation.js';
import { savePreferences, usePreferences } from './preferences.js';
import { dismissErrors, dismissToast, showError, showToast, type Toast } from './toasts.js';

interface SourceState {
  readonly isStarting: boolean;
  readonly session?: SessionInfo;
  readonly progress: Readonly<Partial<Record<Task, Progress>>>;
  /** Rises when more subjects can be found by their labels. */
  readonly describedCount: number;
  readonly defaultFolder: string;
  readonly homeDirectory: string;
}

const MOST_RECENT = 8;

export const useSource = create<SourceState>(() => ({
  isStarting: true,
  progress: {},
  describedCount: 0,
  defaultFolder: '',
  homeDirectory: '',
}));

/** For components below the workspace, which exists only while something is open. */
export function useSession(): SessionInfo {
  return useSource((state) => state.session!);
}

/** How many openings this page is waiting for. Any other opening comes from another tab. */
let ownOpenings = 0;

function onEvent(event: WorkbenchEvent): void {
  const { progress, describedCount, session } = useSource.getState();
  if (event.type === 'progress') useSource.setState({ progress: { ...progress, [event.task]: event.progress } });
  else if (event.type === 'described') useSource.setState({ describedCount: describedCount + 1 });
  else if (event.type === 'stopped') void recover(event.error);
  else if (event.type === 'refreshed') {
    if (event.session.id === session?.id) useSource.setState({ session: event.session });
  } else if (ownOpenings === 0 && session && event.session.id > session.id) {
    void adopt(event.session, currentSubject());
  }
}

const workbenchCrashes = new CrashCount();

/** The page keeps its history and its dressing, and gives a new workbench the same source. */
async function recover(error: string): Promise<void> {
  const { session } = useSource.getState();
  useSource.setState({ progress: {} });
  if (!session) return;
  const crashes = workbenchCrashes.add();
  if (crashes > 1) useNavigation.setState({ history: [], position: -1 });
  const isOpen = crashes < MOST_CRASHES && (await openSource(session.request));
  if (crashes >= MOST_CRASHES) closeSource();
  // The workbench may have gone down before it saved this.
  savePreferences({ lastSelection: selectionOf(useNavigation.getState()) ?? null });
  if (isOpen || crashes >= MOST_CRASHES) showError(`${error}. ${outcomeOf(crashes)}`);
}

function outcomeOf(crashes: number): string {
  if (crashes >= MOST_CRASHES) return 'The source was closed.';
  return crashes > 1 ? 'The source was opened again, without what was on show.' : 'The source was opened again.';
}

export async function startUp(): Promise<void> {
  transport.subscribe(onEvent);
  try {
    const { preferences, source, defaultFolder, homeDirectory, warnings } = await call('startUp', undefined);
    usePreferences.setState(preferences);
    useSource.setState({ defaultFolder, homeDirectory });
    const request = source ?? preferences.lastSource;
    const isAsLeft = request?.source === preferences.lastSource?.source;
    const crashes = Number(new URLSearchParams(location.search).get(CRASHES_PARAMETER));
    const wanted = (isAsLeft && crashes < 2 && preferences.lastSelection) || undefined;
    if (crashes >= MOST_CRASHES) closeSource();
    else if (request) await openSource(request, wanted);
    if (crashes > 0) showError(`The window stopped unexpectedly. ${request ? outcomeOf(crashes) : ''}`);
    for (const warning of warnings) showError(warning);
  } catch (error) {
    showError(error);
  }
  useSource.setState({ isStarting: false });
}

/** Throws if it cannot be opened, and gives false if that was cancelled. `wanted` is shown if the source has it. */
export async function openOrThrow(request: SourceRequest, wanted?: Selection): Promise<boolean> {
  ownOpenings++;
  try {
    const session = await call('open', request);
    if (!session) return false;
    dismissErrors();
    await adopt(session, wanted);
    remember(session);
    announceLosses(session);
    announceIncompleteLayers(session);
    return true;
  } finally {
    ownOpenings--;
  }
}

function announceLosses({ losses }: SessionInfo): void {
  if (!losses) return;
  const forget = { label: 'Forget it', run: () => void openSource(losses.remaining, currentSubject()) };
  showToast({ kind: 'error', message: losses.messages.join('. '), actions: [forget] });
}

function announceIncompleteLayers({ id, warnings }: SessionInfo): void {
  const labels = warnings.flatMap(({ code, layer }) => (code === 'truncated-layer' ? (layer ?? []) : []));
  if (labels.length === 0) return;
  const toast: Toast = {
    kind: 'warning',
    message: `Some files of ${someOf([...new Set(labels)])} are lost, and are marked as unavailable.`,
    actions: [{ label: 'Show why', run: () => showSidebarTab('problems') }],
  };
  showToast(toast);
  const unsubscribe = useSource.subscribe(({ session }) => {
    if (session?.id === id) return;
    dismissToast(toast);
    unsubscribe();
  });
}

/** Whether it opened. A failure is shown to the user. */
export function openSource(request: SourceRequest, wanted?: Selection): Promise<boolean> {
  return openOrThrow(request, wanted).catch((error: unknown) => {
    showError(error);
    return false;
  });
}

async function adopt(session: SessionInfo, wanted: Selection | undefined): Promise<void> {
  const before = useSource.getState().session?.request;
  const { source, user, module, server } = session.request;
  const isSameSource = source === before?.source;
  const present = await ifPresent(wanted);
  // Adding or removing a layer leaves the user's history and dressing as they were.
  if (
    !isSameSource ||
    user !== before.user ||
    module !== before.module ||
    server !== before.server ||
    (wanted && !present)
  ) {
    const fallback = session.suggestion === undefined ? undefined : { name: session.suggestion };
    resetNavigation(source, present ?? fallback, isSameSource ? useNavigation.getState().search : '');
  }
  // After a reload or a restart, the stored tab belongs to the source that was left open.
  const isResumed = before === undefined && source === usePreferences.getState().lastSource?.source;
  if (!isSameSource && !isResumed && !wanted) {
    const hasSubjects = session.kind !== 'file' && session.subjectLists.some(({ count }) => count > 0);
    showSidebarTab(hasSubjects ? 'subjects' : 'resources');
  }
  clearStaleLayerFilters(session.layers.map(({ id }) => id));
  useSource.setState({ session });
}

export function currentSubject(): Selection | undefined {
  const selection = selectionOf(useNavigation.getState());
  return selection && { name: selection.name, layerId: selection.layerId };
}

/** Opens the same source another way, such as with another module, and stays on the same subject if it is still there. */
export function reopen(changes: Partial<SourceRequest>): Promise<boolean> {
  return openSource({ ...useSource.getState().session!.request, ...changes }, currentSubject());
}

export function closeSource(): void {
  useSource.setState({ session: undefined });
  savePreferences({ lastSource: null });
  call('close', undefined).catch(showError);
}

/** Over an installation, a path is seen as the game would see it. Otherwise it is opened on its own. */
export async function openPath(path: string): Promise<void> {
  const { session } = useSource.getState();
  if (path.toLowerCase().endsWith(LOOK_ENDING) && (await openLook(path))) return;
  const { kind, isForeign } = await call('identify', { path });
  if (session?.kind !== 'installation' || kind === 'installation' || isForeign) await openSource(requestFor(path));
  else if (kind === 'file') select({ name: path });
  else await mountPath(path, kind);
}

/** Opens a look over the open source, or else over the recent source that it was saved with. False if there is neither. */
async function openLook(file: string): Promise<boolean> {
  if (useSource.getState().session) {
    // This asks for access to the file, if it has none.
    await call('identify', { path: file });
    select({ name: file });
    return true;
  }
  const { savedLooks = [], recent = [] } = usePreferences.getState();
  const look = savedLooks.find((each) => each.file === file);
  const request = recent.find((each) => each.request.source === look?.source)?.request;
  if (request) await openSource({ ...request, module: look?.module }, { name: file });
  return request !== undefined;
}

/** Mounts a module as the installation's module. Anything else goes on top, and its files are listed. */
export async function mountPath(path: string, kind: SourceKind): Promise<void> {
  const session = useSource.getState().session!;
  if (kind === 'module' && session.kind === 'installation') await reopen({ module: path });
  else if (await reopen({ added: [...(session.request.added ?? []).filter((each) => each !== path), path] })) {
    const layer = useSource.getState().session?.layers.find((each) => each.path === path)?.id;
    useNavigation.setState({ layer, type: undefined, search: '' });
    showSidebarTab('resources');
  }
}

/** A source that was open before comes back with the user folder and the module that it had. */
export function requestFor(source: string): SourceRequest {
  return usePreferences.getState().recent?.find(({ request }) => request.source === source)?.request ?? { source };
}

async function ifPresent(target: Selection | undefined): Promise<Selection | undefined> {
  // The viewer says so if its layer has gone.
  if (target?.layerId !== undefined) return target;
  return (
    target &&
    call('inspect', target).then(
      () => target,
      () => undefined,
    )
  );
}

function remember({ title, request, module }: SessionInfo): void {
  const others = (usePreferences.getState().recent ?? []).filter((each) => each.request.source !== request.source);
  const entry = { title: module && baseName(module.path) !== title ? `${title} · ${module.name}` : title, request };
  savePreferences({ lastSource: request, recent: [entry, ...others].slice(0, MOST_RECENT) });
}
