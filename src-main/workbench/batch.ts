import { setImmediate as yieldToEvents } from 'node:timers/promises';
import type { Progress } from '../../src-shared/api.js';
import type { JobFailure, JobReport, JobResult } from '../../src-shared/api/jobs.js';
import { toDiagnostic } from '../../src-shared/diagnostics/diagnostic-error.js';
import { formatDiagnostic, type Diagnostic } from '../../src-shared/diagnostics/diagnostic.js';
import { baseName, counted } from '../../src-shared/names.js';
import type { Target } from '../../src-shared/requests.js';
import type { Sequence } from '../../src-shared/subjects.js';
import { getOutputPath, type PlannedFile } from '../write-plan/planned-file.js';
import type { WritePlan } from '../write-plan/write-plan.js';
import { Slices } from './slices.js';

export interface JobControl {
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
  /** Whether a survey with one worker may be the caller's own thread. It then takes no more memory, but shares any crash. */
  readonly sparesThreads?: boolean;
  /** A batch lists this many results of each kind (clean, with warnings, failed), and only counts the rest. */
  readonly mostListed?: number;
}

/** One item's files, as `WritePlan.add` returned them. */
export interface PlannedItem {
  readonly group: readonly PlannedFile[];
  readonly warnings: readonly Diagnostic[];
}

export interface Batch<Item> {
  /** For progress, such as `Exporting`. */
  readonly verb: string;
  readonly items: Sequence<Item>;
  readonly plan: WritePlan;
  /** Adds one group of files to `plan`. */
  readonly planItem: (item: Item) => PlannedItem | Promise<PlannedItem>;
}

/** After these, every further item would fail alike. */
const FATAL_SYSTEM_CODES: readonly unknown[] = ['ENOSPC', 'EDQUOT', 'EROFS'];

/**
 * Plans every item, then commits. One failure does not stop the rest, but a full disk does. After that or a cancel, the
 * items that were finished are committed.
 */
export async function runBatch<Item extends Target>(
  { verb, items, plan, planItem }: Batch<Item>,
  { signal, onProgress, mostListed = Infinity }: JobControl,
): Promise<JobReport> {
  const results = new ResultList(mostListed);
  /** Of the items that were planned, in the order of the plan's groups. */
  const itemIndices: number[] = [];
  let isCancelled = false;
  for (let index = 0; index < items.length; index++) {
    const item = items.at(index)!;
    onProgress?.({ label: `${verb} ${baseName(item.name)}`, done: index, total: items.length });
    await yieldToEvents();
    if ((isCancelled = signal?.aborted === true)) break;
    try {
      results.addSuccess(index, item.name, await planItem(item));
      itemIndices.push(index);
    } catch (error) {
      const failure = failureOf(item.name, error);
      if (!isFatalWriteError(error)) results.addFailure(index, failure);
      else {
        const remainingCount = items.length - index - 1;
        const rest =
          remainingCount > 0 ? `. The job stopped, with ${counted(remainingCount, 'more subject')} not written` : '';
        results.addFailure(index, { ...failure, error: failure.error + rest }, true);
        break;
      }
    }
  }

  const { fileCounts } = plan;
  const confirmation = plan.getConfirmation();
  if (confirmation) {
    return {
      results: [],
      fileCounts,
      replacedFiles: [],
      warnings: [],
      isCancelled,
      ...(!isCancelled && { confirmation }),
    };
  }
  const replacedFiles: string[] = [];
  const slices = new Slices();
  let groupCount = 0;
  for (const group of plan.getGroups()) {
    const index = itemIndices[groupCount++]!;
    try {
      plan.commitGroup(group);
      for (const file of group) {
        if (file.action === 'replace' && replacedFiles.length < mostListed) replacedFiles.push(getOutputPath(file));
      }
      if (group.every(({ action }) => action === 'keep' || action === 'unchanged') && group[0]!.action === 'keep')
        results.removeSuccess(index);
    } catch (error) {
      results.removeSuccess(index);
      results.addFailure(index, failureOf(items.at(index)!.name, error));
    }
    if (!slices.isOver) continue;
    onProgress?.({ label: 'Finishing', done: groupCount, total: itemIndices.length });
    await slices.next();
  }
  return { ...results.finish(), fileCounts, replacedFiles, warnings: plan.getWarnings(), isCancelled };
}

export function isFatalWriteError(error: unknown): boolean {
  return FATAL_SYSTEM_CODES.includes(toDiagnostic(error).data?.['systemCode']);
}

/** The message always names what failed. */
export function failureOf(subject: string, error: unknown): JobFailure {
  const diagnostic = toDiagnostic(error);
  const message = formatDiagnostic(diagnostic);
  if (diagnostic.code === 'output-exists') return { subject, error: message, exists: true };
  const isNamed = baseName(diagnostic.resource ?? '').toLowerCase() === baseName(subject).toLowerCase();
  return { subject, error: isNamed ? message : `${subject}: ${message}` };
}

/** The first results of each kind, by their items' indices, and a count of the rest. */
class ResultList {
  private readonly listed = new Map<number, JobResult>();
  private readonly unlisted = { written: 0, failed: 0 };
  private readonly capacity: Record<'clean' | 'warned' | 'failed', number>;

  constructor(maxCount: number) {
    this.capacity = { clean: maxCount, warned: maxCount, failed: maxCount };
  }

  addSuccess(index: number, subject: string, { group, warnings }: PlannedItem): void {
    if (this.capacity[warnings.some(({ severity }) => severity !== 'note') ? 'warned' : 'clean']-- <= 0) {
      this.unlisted.written++;
      return;
    }
    const files = group.map(getOutputPath);
    this.listed.set(index, { subject, file: files[0]!, ...(files.length > 1 && { files }), warnings });
  }

  removeSuccess(index: number): void {
    if (!this.listed.delete(index)) this.unlisted.written--;
  }

  addFailure(index: number, failure: JobFailure, isAlwaysListed = false): void {
    if (this.capacity.failed-- > 0 || isAlwaysListed) this.listed.set(index, failure);
    else this.unlisted.failed++;
  }

  finish(): Pick<JobReport, 'results' | 'unlisted'> {
    const { unlisted } = this;
    const results = [...this.listed].toSorted(([a], [b]) => a - b).map(([, result]) => result);
    return { results, ...(unlisted.written + unlisted.failed > 0 && { unlisted }) };
  }
}
