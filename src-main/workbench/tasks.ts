import { EXPLAIN_TASKS } from '../toolkit/explain/tasks.js';
import { USES_TASKS } from '../toolkit/uses/tasks.js';
import { CHECK_TASKS } from '../toolkit/check/tasks.js';
import { LIFT_TASKS } from '../toolkit/lift/tasks.js';
import { CONVERT_TASKS } from '../toolkit/convert/tasks.js';
import type { JobControl } from './batch.js';
import { runJob } from './jobs.js';
import { openSession, type Session } from './session.js';

/** Long enough for a task to come back to the tables that all its steps need. */
const TRIM_MILLISECONDS = 50;

/** The window's long work. Each pauses between its steps, and the page's other requests are answered then. */
const TASKS = {
  batch: runJob,
  ...EXPLAIN_TASKS,
  ...USES_TASKS,
  ...CHECK_TASKS,
  ...LIFT_TASKS,
  ...CONVERT_TASKS,
} satisfies Record<string, (session: Session, input: never, control: JobControl) => unknown>;

export type TaskName = keyof typeof TASKS;
export type TaskInput<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[1];
export type TaskResult<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;

/**
 * A task gets its own reading of the source, so that it sees the disk as it is now, and its memos go when it ends. That
 * costs little, since it shares the index and all that is decoded with the reading on show.
 */
export async function runBeside<Name extends TaskName>(
  shown: Session,
  task: Name,
  input: TaskInput<Name>,
  control: JobControl,
): Promise<TaskResult<Name>> {
  const session = await openSession(shown.request, { ...shown.settings, toleratesLoss: true, previous: shown });
  let nextTrim = 0;
  const onProgress: JobControl['onProgress'] = (progress) => {
    if (performance.now() > nextTrim) {
      session.decoded.trim();
      nextTrim = performance.now() + TRIM_MILLISECONDS;
    }
    control.onProgress?.(progress);
  };
  return (await TASKS[task](session, input as never, { ...control, onProgress })) as TaskResult<Name>;
}
