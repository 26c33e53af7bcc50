interface QueuedJob {
  readonly name: string;
  readonly controller: AbortController;
  readonly start: () => void;
  readonly ended: Promise<void>;
}

/** Runs jobs one at a time, in the order of their requests. */
export class JobQueue {
  /** The first is running. */
  private readonly jobs: QueuedJob[] = [];

  get waitingCount(): number {
    return Math.max(0, this.jobs.length - 1);
  }

  /** @throws If the job is cancelled before it starts. After that, `run` decides what a cancellation returns. */
  async enqueue<Result>(name: string, run: (controller: AbortController) => Promise<Result>): Promise<Result> {
    const [started, ended] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
    const job = { name, controller: new AbortController(), start: started.resolve, ended: ended.promise };
    this.jobs.push(job);
    try {
      if (this.jobs.length > 1) {
        job.controller.signal.addEventListener('abort', () => job.start());
        await started.promise;
        if (job.controller.signal.aborted) throw new Error('The job was cancelled before it started.');
      }
      return await run(job.controller);
    } finally {
      this.jobs.splice(this.jobs.indexOf(job), 1);
      this.jobs[0]?.start();
      ended.resolve();
    }
  }

  /**
   * Resolves when the cancelled jobs have ended.
   * @param name Cancels the oldest job of this name, running or waiting. Without it, every job is cancelled.
   */
  async cancel(name?: string): Promise<void> {
    const cancelledJobs =
      name === undefined ? [...this.jobs] : this.jobs.filter((job) => job.name === name).slice(0, 1);
    for (const { controller } of cancelledJobs) controller.abort();
    await Promise.all(cancelledJobs.map(({ ended }) => ended));
  }
}
