import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import type { Reply, WorkbenchEvent } from '../../src-shared/api.js';
import type { ThumbnailFailure } from '../../src-shared/api/thumbnails.js';
import { beFrugal, FRUGAL_LIMITS, threadTidier } from '../memory.js';
import { builtPath } from '../places.js';
import type { WorkbenchSettings } from '../workbench/workbench.js';
import { whenEnded } from './crashes.js';
import type { Call, FromWorkbench } from './messages.js';

const JOB_END_MILLISECONDS = 3000;

function thumbnailNameOf({ method, input }: Omit<Call, 'id'>): string | undefined {
  const name = (input as { subject?: { name?: unknown } } | undefined)?.subject?.name;
  return method === 'prepareThumbnail' && typeof name === 'string' ? name : undefined;
}

/** A host's handle on the workbench, which runs in a thread of its own so that no host is ever held up. */
export class WorkbenchClient {
  private worker?: Worker;
  private readonly waiting = new Map<number, Call & { readonly resolve: (reply: Reply) => void }>();
  /** The subjects whose thumbnails brought the workbench down. The gallery asks again, and would do so again. */
  private readonly fatalThumbnails = new Map<string, string>();
  private readonly noteWork: () => void;
  private lastId = 0;
  private lastSessionId = 0;
  private isInJob = false;
  private isWary = false;
  private isClosed = false;

  constructor(
    private readonly settings: WorkbenchSettings,
    private readonly onEvent: (event: WorkbenchEvent) => void,
  ) {
    beFrugal();
    this.noteWork = threadTidier();
    this.worker = this.start();
  }

  call(method: unknown, input: unknown): Promise<Reply> {
    const reason = this.fatalThumbnails.get(thumbnailNameOf({ method, input }) ?? '');
    if (reason) return Promise.resolve({ value: { kind: 'failure', reason } satisfies ThumbnailFailure });
    const call: Call = { id: ++this.lastId, method, input };
    return new Promise((resolve) => {
      this.waiting.set(call.id, { ...call, resolve });
      (this.worker ??= this.start()).postMessage(call);
    });
  }

  /** A job gets a moment to finish the file in hand, or to remove it. */
  async close(): Promise<void> {
    this.isClosed = true;
    const patience = sleep(JOB_END_MILLISECONDS, undefined, { ref: false });
    if (this.worker) await Promise.race([this.call('cancel', { task: 'job' }), patience]);
    await this.worker?.terminate();
  }

  private start(): Worker {
    const workerData: WorkbenchSettings = { ...this.settings, lastSessionId: this.lastSessionId, isWary: this.isWary };
    // Each further thread of a job would hold an index, and the window needs a core for itself.
    const env = { MENAGERIE_WORKERS: '1', ...process.env };
    const worker = new Worker(builtPath('main', 'workbench-worker.js'), {
      workerData,
      env,
      resourceLimits: FRUGAL_LIMITS,
    });
    worker.on('message', (message: FromWorkbench) => {
      this.noteWork();
      if ('event' in message) {
        const { event } = message;
        if (event.type === 'opened') this.lastSessionId = event.session.id;
        if (event.type === 'progress' && event.task === 'job') this.isInJob = event.progress !== undefined;
        return this.onEvent(event);
      }
      this.waiting.get(message.id)?.resolve(message.reply);
      this.waiting.delete(message.id);
    });
    whenEnded(worker, (cause) => {
      this.worker = undefined;
      const { isInJob } = this;
      this.isWary ||= isInJob;
      this.isInJob = false;
      const error = `The workbench stopped: ${this.isClosed ? 'it was closed' : cause}`;
      // Thumbnails are answered in turn, so the oldest was in hand, unless a job was.
      const name = [...this.waiting.values()].map(thumbnailNameOf).find(Boolean);
      if (name && !isInJob) this.fatalThumbnails.set(name, `${name}: ${cause}`);
      for (const { resolve } of this.waiting.values()) resolve({ error });
      this.waiting.clear();
      if (!this.isClosed) this.onEvent({ type: 'stopped', error });
    });
    return worker;
  }
}
