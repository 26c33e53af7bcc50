import { expect, onTestFinished, test } from 'vitest';
import { JobQueue } from '../../src-main/workbench/job-queue.js';
import { Workbench } from '../../src-main/workbench/workbench.js';
import { triangleModel } from '../support/art.js';
import { makeFolder } from '../support/workspace.js';

const waitForAbort = ({ signal }: AbortController) =>
  new Promise<string>((resolve) => signal.addEventListener('abort', () => resolve('cancelled')));

test('a job that is requested during another runs after it', async () => {
  const { api } = new Workbench({ home: { settings: makeFolder(), cache: makeFolder() } }, () => undefined);
  onTestFinished(() => api.close(undefined));
  await api.open({ source: makeFolder({ 'box.mdl': triangleModel() }) });
  const reports = await Promise.all([api.check(undefined), api.check(undefined)]);
  expect(reports).toMatchObject([{ isCancelled: false }, { isCancelled: false }]);
});

test('cancelling a waiting job leaves the running one alone, and the reverse', async () => {
  const queue = new JobQueue();
  const running = queue.enqueue('batch', waitForAbort);
  const cancelled = Promise.allSettled([queue.enqueue('check', async () => 'ran')]);
  const last = queue.enqueue('pack', async () => 'ran');
  await queue.cancel('check');
  expect(await cancelled).toMatchObject([{ status: 'rejected' }]);
  expect(queue.waitingCount).toBe(1);
  await queue.cancel('batch');
  expect(await Promise.all([running, last])).toEqual(['cancelled', 'ran']);
});

test('cancelling without a name starts no waiting job', async () => {
  const queue = new JobQueue();
  const outcomes = Promise.allSettled([queue.enqueue('batch', waitForAbort), queue.enqueue('pack', async () => 'ran')]);
  await queue.cancel();
  expect(await outcomes).toMatchObject([{ value: 'cancelled' }, { status: 'rejected' }]);
});
