import type { Home } from '../places.js';
import type { OpenSource } from './open-source.js';
import type { TaskInput, TaskName, TaskResult } from './tasks.js';

/** What the workbench lends to each group of requests. */
export interface Bench {
  readonly home: Home;
  /** Throws when nothing is open. */
  source(): OpenSource;
  /** Runs between other requests, one at a time, with progress and Cancel in the window's top bar. */
  run<Name extends TaskName>(task: Name, input: TaskInput<Name>): Promise<TaskResult<Name>>;
}
