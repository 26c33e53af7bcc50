import type { JobFailure, JobReport, JobSuccess } from '../../../src-shared/api/jobs.js';
import type { ConflictPolicy, NeedsConfirmation } from '../../../src-shared/api/write-plan.js';
import { messageOf } from '../../../src-shared/bytes/format-error.js';
import { formatDiagnostic, formatDiagnostics } from '../../../src-shared/diagnostics/diagnostic.js';
import { baseName, counted, someOf } from '../../../src-shared/names.js';
import { isFatalWriteError, type JobControl } from '../../workbench/batch.js';
import { warnAbout, type SubjectFlags } from './subjects.js';
import { CallError, EXIT, exitOnSignals, printJson, printLines, report, showProgress } from './terminal.js';

const MAX_REPLACED_NAMES = 50;

/** Whatever `run` throws is a usage error, unless the disk is full. */
export async function asCall<Result>(run: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await run();
  } catch (error) {
    throw isFatalWriteError(error) ? error : new CallError(messageOf(error));
  }
}

/** The first Ctrl+C finishes the file in hand, so that what was done can be reported. A second one stops at once. */
export function cancellable<Result>(run: (control: JobControl) => Promise<Result>): Promise<Result> {
  const controller = new AbortController();
  const cancel = (): void => controller.abort();
  process.once('SIGINT', cancel);
  return run({ signal: controller.signal, onProgress: showProgress }).finally(() => process.off('SIGINT', cancel));
}

/** The policy that `--force` stands for. */
export function toConflictPolicy(force: boolean | undefined): ConflictPolicy {
  return force ? 'replace' : 'refuse';
}

/** Narrows the type of a result. Only the window's policies lead to a confirmation. */
export function withoutConfirmation<Result extends object>(result: Result): Exclude<Result, NeedsConfirmation> {
  if ('confirmation' in result) throw new Error('The command line cannot confirm a write plan');
  return result as Exclude<Result, NeedsConfirmation>;
}

interface ResultFormat {
  readonly toJson?: (result: JobSuccess, warnings: string[]) => object;
  readonly failureToJson?: (failure: JobFailure) => object;
  /** The paths to print without `--json`. */
  readonly toLines?: (result: JobSuccess) => readonly string[];
}

export async function runAndPrint(
  run: (control: JobControl) => Promise<JobReport>,
  flags: SubjectFlags,
  {
    toJson = (result, warnings) => ({ ...result, warnings }),
    failureToJson = (failure) => failure,
    toLines = ({ file, files = [file] }) => files,
  }: ResultFormat = {},
): Promise<number> {
  exitOnSignals();
  const { results: all, replacedFiles, warnings, isCancelled } = await cancellable(run);
  const results = all.map((result) => ('error' in result ? withAdvice(result) : result));
  for (const result of results) {
    if ('error' in result) report('error', result.error);
    else for (const warning of result.warnings) warnAbout(result.subject, warning);
  }
  for (const warning of warnings) report('warning', formatDiagnostic(warning));
  if (replacedFiles.length > 0) {
    const names = replacedFiles.map((file) => baseName(file));
    report('note', `Replaced ${counted(names.length, 'file')}: ${someOf(names, MAX_REPLACED_NAMES)}`);
  }
  if (!flags.json) printLines(results.flatMap((result) => ('file' in result ? toLines(result) : [])));
  else
    printJson(
      results.map((result) =>
        'error' in result ? failureToJson(result) : toJson(result, formatDiagnostics(result.warnings)),
      ),
    );
  if (isCancelled) report('error', 'Cancelled before the end');
  return isCancelled || results.some((result) => 'error' in result) ? EXIT.subjectFailed : EXIT.done;
}

function withAdvice({ subject, error, exists }: JobFailure): JobFailure {
  return { subject, error: exists ? `${error}. Use --force to replace it` : error };
}
