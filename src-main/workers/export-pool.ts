import { setImmediate as yieldToEvents } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import type { ExportJob, Subject } from '../../src-shared/requests.js';
import { sequenceOf, type Sequence } from '../../src-shared/subjects.js';
import { builtPath } from '../places.js';
import { draftExport, type Draft } from '../workbench/export-draft.js';
import type { Session } from '../workbench/session.js';
import { whenEnded } from './crashes.js';
import { ExportQueue, type DraftReply, type ExportOrder } from './export-queue.js';
import { workerCount } from './worker-count.js';

/** A thread takes as long to start as a few creatures take to export. */
const FEWEST_EACH = 4;

/** Drafts a job's exports on every core, this thread's too, and hands them over in the job's order. It writes nothing. */
export class ExportPool {
  private readonly subjects: Sequence<Subject>;
  private readonly queue: ExportQueue;
  private readonly workers: Worker[];
  private readonly drafts = new Map<number, Draft>();
  private handedOver = 0;
  private hasLostWorker = false;
  private onNews?: () => void;

  constructor(
    private readonly session: Session,
    private readonly job: ExportJob,
  ) {
    this.subjects = sequenceOf(job.subjects);
    this.queue = new ExportQueue(this.subjects.length);
    const length = workerCount(this.subjects.length, FEWEST_EACH) - 1;
    this.workers = Array.from({ length }, () => this.startWorker());
  }

  async next(): Promise<Draft> {
    const wanted = this.handedOver++;
    while (!this.drafts.has(wanted)) {
      // A lost thread may have taken any subject with it, so from then on this one does whichever is wanted.
      const index = this.hasLostWorker ? wanted : this.queue.isFull ? undefined : this.queue.take();
      if (index === undefined) await new Promise<void>((resolve) => (this.onNews = resolve));
      else {
        this.drafts.set(index, this.queue.hold(await draftExport(this.session, this.job, this.subjects.at(index)!)));
        if (index !== wanted) await yieldToEvents();
      }
    }
    const draft = this.drafts.get(wanted)!;
    this.drafts.delete(wanted);
    return this.queue.release(draft);
  }

  close(): void {
    for (const worker of this.workers) void worker.terminate();
  }

  private startWorker(): Worker {
    const { session, job, queue } = this;
    const cacheFolder = session.settings.tables.folder;
    const workerData: ExportOrder = { cacheFolder, source: session.request, job, counters: queue.counters };
    const worker = new Worker(builtPath('main', 'export-worker.js'), { workerData });
    whenEnded(worker, (_cause, exitCode) => {
      if (exitCode === 0) return;
      this.hasLostWorker = true;
      this.close();
      this.onNews?.();
    });
    return worker.on('message', ({ index, draft }: DraftReply) => {
      this.drafts.set(index, draft);
      this.onNews?.();
    });
  }
}
