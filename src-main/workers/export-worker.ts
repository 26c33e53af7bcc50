import { parentPort, workerData } from 'node:worker_threads';
import { sequenceOf } from '../../src-shared/subjects.js';
import { TableCache } from '../catalog/table-cache.js';
import { draftExport } from '../workbench/export-draft.js';
import { openSession } from '../workbench/session.js';
import { ExportQueue, type DraftReply, type ExportOrder } from './export-queue.js';

const { cacheFolder, source, job, counters } = workerData as ExportOrder;
const subjects = sequenceOf(job.subjects);
const queue = new ExportQueue(subjects.length, counters);
const session = await openSession(source, { tables: new TableCache(cacheFolder), toleratesLoss: true });

for (let index; (index = queue.take()) !== undefined; queue.waitForRoom()) {
  const draft = queue.hold(await draftExport(session, job, subjects.at(index)!));
  parentPort!.postMessage({ index, draft } satisfies DraftReply);
}
