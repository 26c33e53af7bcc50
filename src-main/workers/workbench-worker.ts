import { parentPort, workerData } from 'node:worker_threads';
import { z } from 'zod';
import { INPUTS, type Method, type Reply } from '../../src-shared/api.js';
import { messageOf } from '../../src-shared/bytes/format-error.js';
import { copiedOnce, SCENE_METHODS } from '../../src-shared/large-arrays.js';
import { threadTidier } from '../memory.js';
import { Workbench, type WorkbenchSettings } from '../workbench/workbench.js';
import type { Call, FromWorkbench } from './messages.js';

const port = parentPort!;
const noteWork = threadTidier();
const { api } = new Workbench(workerData as WorkbenchSettings, (event) => send({ event }));

port.on('message', ({ id, method, input }: Call) => {
  void answer(method, input).then((reply) => send({ id, reply }, SCENE_METHODS.includes(method)));
});

function send(message: FromWorkbench, holdsScene = false): void {
  const { value, transfer } = holdsScene ? copiedOnce(message) : { value: message, transfer: [] };
  port.postMessage(value, transfer);
  noteWork();
}

async function answer(method: unknown, input: unknown): Promise<Reply> {
  if (typeof method !== 'string' || !Object.hasOwn(INPUTS, method)) return { error: 'There is no such request' };
  const checked = INPUTS[method as Method].safeParse(input);
  if (!checked.success) return { error: `The request ${method} is not valid: ${z.prettifyError(checked.error)}` };
  try {
    return { value: await (api[method as Method] as (input: unknown) => unknown)(checked.data) };
  } catch (error) {
    return { error: messageOf(error) };
  }
}
