import { create } from 'zustand';
import type { CheckReport, CheckSummary } from '../../../src-shared/api/check.js';
import { messageOf } from '../../../src-shared/bytes/format-error.js';
import type { Severity } from '../../../src-shared/diagnostics/diagnostic.js';
import { useSession, useSource } from '../../state/source.js';
import { call } from '../../workbench.js';
import { fetchReport } from './fetch-report.js';

/** It outlives the panel, so that a visit to another tab loses nothing. The backend holds the report for a reload. */
interface CheckState {
  /** The opening that all else here belongs to. */
  readonly sessionId?: number;
  /** Whether the backend's last report is still being fetched. */
  readonly isRestoring: boolean;
  readonly isRunning: boolean;
  readonly error?: string;
  readonly report?: CheckReport;
  readonly reportId?: number;
  /** Whether files have changed since the report was made. */
  readonly isOutdated: boolean;
  readonly text: string;
  readonly layer?: string;
  /** The groups that the user has opened or closed. */
  readonly folds: Readonly<Record<string, boolean>>;
  /** The key of the row that is picked. */
  readonly cursor?: string;
}

const INITIAL_STATE: CheckState = { isRestoring: false, isRunning: false, isOutdated: false, text: '', folds: {} };

const useStore = create<CheckState>(() => INITIAL_STATE);

useSource.subscribe(({ session }, previous) => {
  if (session === previous.session) return;
  if (session?.id === previous.session?.id) return changeCheck({ isOutdated: true });
  useStore.setState({ ...INITIAL_STATE, sessionId: session?.id, isRestoring: session !== undefined }, true);
  if (session) void restoreCheck(session.id);
});

export function useCheck(): CheckState {
  return useStore();
}

export function changeCheck(changes: Partial<CheckState>): void {
  useStore.setState(changes);
}

/** Shows the report that `request` gives, unless another source has been opened by then. */
async function loadReport(request: () => Promise<CheckSummary | undefined>): Promise<void> {
  const { session } = useSource.getState();
  const isCurrent = (): boolean => useStore.getState().sessionId === session?.id;
  try {
    const summary = await request();
    if (!summary || !isCurrent()) return;
    const sessionAtReply = useSource.getState().session;
    const { report: shownReport, reportId } = useStore.getState();
    const report = summary.reportId === reportId ? shownReport : await fetchReport(summary);
    const isOutdated = summary.isOutdated || useSource.getState().session !== sessionAtReply;
    if (isCurrent()) changeCheck({ report, reportId: summary.reportId, isOutdated });
  } catch (error) {
    if (isCurrent()) changeCheck({ error: messageOf(error) });
  }
}

async function restoreCheck(sessionId: number): Promise<void> {
  let isRunning = false;
  await loadReport(async () => {
    const last = await call('getLastCheck', undefined);
    ({ isRunning } = last);
    return last.summary;
  });
  if (useStore.getState().sessionId !== sessionId) return;
  changeCheck({ isRestoring: false });
  if (isRunning) await startCheck();
}

/** Joins the backend's check, if one of this source is running. */
export async function startCheck(): Promise<void> {
  const { sessionId, isRunning } = useStore.getState();
  if (isRunning) return;
  changeCheck({ isRunning: true, error: undefined });
  await loadReport(() => call('check', undefined));
  if (useStore.getState().sessionId === sessionId) changeCheck({ isRunning: false });
}

/** For the tab's badge. A report holds the source's warnings too, except those that have come since. */
export function useProblemCount(): number {
  const { warnings } = useSession();
  const { report } = useCheck();
  return Math.max(countProblems(warnings), countProblems(report?.findings ?? []));
}

function countProblems(items: readonly { readonly severity: Severity }[]): number {
  return items.filter(({ severity }) => severity !== 'note').length;
}
