import { Worker } from 'node:worker_threads';
import { createDiagnostic } from '../../src-shared/diagnostics/diagnostic.js';
import type { SourceRequest } from '../../src-shared/requests.js';
import type { Sequence } from '../../src-shared/subjects.js';
import { builtPath } from '../places.js';
import type { SurveyAnswer, SurveyName, SurveyReply } from '../toolkit/surveys.js';
import type { JobControl } from '../workbench/batch.js';
import type { Session } from '../workbench/session.js';
import { Slices } from '../workbench/slices.js';
import { whenEnded } from './crashes.js';
import { workerCount } from './worker-count.js';

export interface SurveyOrder {
  readonly cacheFolder: string;
  readonly source: SourceRequest;
  readonly survey: SurveyName;
}

interface Survey<Name extends SurveyName> {
  readonly survey: Name;
  readonly verb: string;
  /** There can be millions, so they need not all be strings at once. */
  readonly names: Sequence<string>;
  /** Steps to take first when it runs in this thread, which no one name should then hold up for long. */
  readonly groundwork?: Iterator<unknown>;
}

/** Neighbours in a list share most of their files, so they go to one thread and its cache. */
const BATCH_SIZE = 16;

/**
 * Asks one question of every name, in as many threads as there are cores. Replies come in no fixed order. A name that
 * brings its thread down gets an error, and the rest go on, unless `sparesThreads` has kept the work in this one.
 * Resolves to false if it was cancelled.
 */
export async function runSurvey<Name extends SurveyName>(
  session: Session,
  { survey, verb, names, groundwork }: Survey<Name>,
  onReply: (reply: SurveyReply<SurveyAnswer<Name>>) => void,
  { signal, onProgress, sparesThreads }: JobControl = {},
): Promise<boolean> {
  const order: SurveyOrder = { cacheFolder: session.settings.tables.folder, source: session.request, survey };
  /** What a lost thread had left to do. */
  const returned: string[][] = [];
  let next = 0;
  let done = 0;
  const isWanted = (): boolean => (next < names.length || returned.length > 0) && !signal?.aborted;
  const report = (reply: SurveyReply): void => {
    onProgress?.({ label: `${verb} ${reply.name}`, done: done++, total: names.length });
    onReply(reply as SurveyReply<SurveyAnswer<Name>>);
  };

  function takeBatch(): string[] {
    const length = Math.min(BATCH_SIZE, names.length - next);
    return returned.pop() ?? Array.from({ length }, () => names.at(next++)!);
  }

  async function runHere(): Promise<void> {
    const { replyTo } = await import('../toolkit/surveys.js');
    const slices = new Slices();
    while (isWanted() && groundwork?.next().done === false) {
      if (!slices.isOver) continue;
      onProgress?.({ label: 'Getting ready', done: 0, total: names.length });
      await slices.next();
    }
    while (isWanted()) {
      report(replyTo(session, survey, names.at(next++)!));
      if (slices.isOver) await slices.next();
    }
  }

  function runWorker(): Promise<void> {
    const worker = new Worker(builtPath('main', 'survey-worker.js'), { workerData: order });
    const stop = (): void => void worker.terminate();
    let batch: string[] = [];
    let isReady = false;
    const handOut = (): void => {
      batch = takeBatch();
      if (batch.length > 0) worker.postMessage(batch);
      else stop();
    };
    signal?.addEventListener('abort', stop);
    worker.on('message', (reply: SurveyReply | 'ready') => {
      isReady = true;
      if (reply === 'ready') return;
      batch.shift();
      report(reply);
      if (batch.length === 0 && !signal?.aborted) handOut();
    });
    handOut();
    return new Promise((resolve, reject) => {
      whenEnded(worker, (cause) => {
        signal?.removeEventListener('abort', stop);
        if (!isReady && !signal?.aborted) {
          // No name is to blame, and every further thread would fail alike.
          next = names.length;
          returned.length = 0;
          return reject(new Error(`The source could not be read again: ${cause}`));
        }
        const [failed, ...rest] = batch;
        if (failed !== undefined && !signal?.aborted) {
          report({ name: failed, error: createDiagnostic('error', 'unexpected-error', cause, { resource: failed }) });
        }
        if (rest.length > 0) returned.push(rest);
        resolve();
      });
    });
  }

  const length = workerCount(names.length, BATCH_SIZE);
  await Promise.all(
    Array.from({ length }, async () => {
      while (isWanted()) await (sparesThreads && length === 1 ? runHere() : runWorker());
    }),
  );
  return !signal?.aborted;
}
