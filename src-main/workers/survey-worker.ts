import { parentPort, workerData } from 'node:worker_threads';
import { TableCache } from '../catalog/table-cache.js';
import { threadTidier } from '../memory.js';
import { replyTo } from '../toolkit/surveys.js';
import { openSession } from '../workbench/session.js';
import type { SurveyOrder } from './survey-pool.js';

const port = parentPort!;
const noteWork = threadTidier();
const { cacheFolder, source, survey } = workerData as SurveyOrder;
const session = await openSession(source, { tables: new TableCache(cacheFolder), toleratesLoss: true });

port.postMessage('ready');
port.on('message', (names: string[]) => {
  for (const name of names) port.postMessage(replyTo(session, survey, name));
  noteWork();
});
