import type http from 'node:http';
import { buffer } from 'node:stream/consumers';
import { decodeWire } from '../../../src-shared/wire.js';
import type { WorkbenchSettings } from '../../workbench/workbench.js';
import { WorkbenchClient } from '../../workers/workbench-client.js';
import { leaveWorkingFolder, type Ask } from '../access/gate.js';
import { listenOnLoopback, refuse, sendPageFile, sendValue, startEventStream } from '../loopback.js';
import { ServedGate } from './served-gate.js';

const MAX_BODY_BYTES = 512 * 1024 * 1024;

export interface Server {
  /** Holds the token, and opens as it stands. */
  readonly address: string;
  close(): Promise<void>;
}

export interface ServerOptions {
  readonly port?: number;
  /** Absolute directories that the page may read and write, besides the defaults. */
  readonly allowedDirectories?: readonly string[];
  /** Without it, a request for any other path fails. */
  readonly ask?: Ask;
}

/** Serves the window to a browser on this machine. */
export async function startServer(
  settings: WorkbenchSettings,
  { port = 0, allowedDirectories = [], ask }: ServerOptions,
): Promise<Server> {
  const listeners = new Set<http.ServerResponse>();
  const loopback = await listenOnLoopback(port, async (route, request, response) => {
    if (request.method === 'POST' && route.startsWith('api/'))
      await answer(route.slice('api/'.length), request, response);
    else if (request.method !== 'GET') refuse(response, 405, 'This method is not served.');
    else if (route === 'events') {
      startEventStream(response);
      listeners.add(response.on('close', () => listeners.delete(response)));
    } else await sendPageFile(response, route);
  });
  const gate = new ServedGate((method, input) => workbench.call(method, input), settings.home, ask);
  const workbench: WorkbenchClient = new WorkbenchClient(settings, (event) => {
    for (const listener of listeners) listener.write(`data: ${JSON.stringify(event)}\n\n`);
  });
  leaveWorkingFolder();

  async function answer(method: string, request: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
    if (!(Number(request.headers['content-length']) <= MAX_BODY_BYTES)) {
      return refuse(response, 413, 'The request is too large. Open the file by its path instead.');
    }
    const input = decodeWire(await buffer(request));
    sendValue(response, await gate.call(method, input));
  }

  async function close(): Promise<void> {
    loopback.close();
    await workbench.close();
  }

  await gate.initialise(settings.source, allowedDirectories).catch(async (error: unknown) => {
    await close();
    throw error;
  });
  return { address: loopback.address, close };
}
