import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { encodeWire } from '../../src-shared/wire.js';
import { PAGE_HEADERS, readPageFile } from './page.js';

export const LOOPBACK = '127.0.0.1';

export interface Loopback {
  /** Holds the token, and opens as it stands. */
  readonly address: string;
  close(): void;
}

/** `route` is the path after the token. */
type Respond = (route: string, request: http.IncomingMessage, response: http.ServerResponse) => Promise<void>;

/** Listens on loopback, to callers that know the token and come from no other site. */
export async function listenOnLoopback(port: number, respond: Respond): Promise<Loopback> {
  const token = randomBytes(18).toString('hex');
  const server = http.createServer((request, response) => {
    handle(request, response).catch(() => refuse(response, 400, 'The request could not be read.'));
  });
  await once(server.listen(port, LOOPBACK), 'listening');
  const hosts = [LOOPBACK, 'localhost'].map((name) => `${name}:${(server.address() as AddressInfo).port}`);

  async function handle(request: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
    const { host = '', origin } = request.headers;
    // A site that points its own name at loopback still sends that name as the host.
    if (!hosts.includes(host)) return refuse(response, 403, 'This host name is not served.');
    if (origin !== undefined && origin !== `http://${host}`) return refuse(response, 403, 'Other origins are refused.');
    const [, given = '', route] = /^\/([^/?]*)(?:\/([^?]*))?/.exec(request.url ?? '') ?? [];
    if (!isSame(given, token)) return refuse(response, 403, 'Use the whole address that Menagerie printed.');
    if (route === undefined) response.writeHead(302, { Location: `/${token}/` }).end();
    else await respond(route, request, response);
  }

  return { address: `http://${hosts[0]}/${token}/`, close: () => server.close().closeAllConnections() };
}

export async function sendPageFile(response: http.ServerResponse, route: string): Promise<void> {
  const file = await readPageFile(route);
  if (file) response.writeHead(200, { ...PAGE_HEADERS, 'Content-Type': file.mediaType }).end(file.bytes);
  else refuse(response, 404, 'There is no such page.');
}

export function sendValue(response: http.ServerResponse, value: unknown): void {
  const bytes = encodeWire(value);
  response.writeHead(200, { ...PAGE_HEADERS, 'Content-Type': 'application/octet-stream' }).end(bytes);
}

/** Begins a response that stays open. */
export function startEventStream(response: http.ServerResponse): void {
  response.writeHead(200, { ...PAGE_HEADERS, 'Content-Type': 'text/event-stream' }).write(':\n\n');
}

export function refuse(response: http.ServerResponse, status: number, reason: string): void {
  response.writeHead(status, { ...PAGE_HEADERS, 'Content-Type': 'text/plain' }).end(reason);
}

function isSame(given: string, token: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(token)];
  return a.length === b.length && timingSafeEqual(a, b);
}
