import { once } from 'node:events';
import http from 'node:http';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import type { Reply } from '../../src-shared/api.js';
import { decodeWire, encodeWire } from '../../src-shared/wire.js';
import { run, start } from '../support/command-line.js';
import { validatorComplaints } from '../support/glb.js';
import { makeFolder } from '../support/workspace.js';

const outputDirectory = makeFolder();
const server = start(['serve', 'demo', '--allow', outputDirectory]);
const closed = once(server, 'close');
let printed = '';
let address: URL;

beforeAll(async () => {
  server.stdout.on('data', (chunk: Buffer) => (printed += chunk.toString()));
  await Promise.race([once(server.stdout, 'data'), closed]);
  address = new URL(printed);
});

afterAll(async () => {
  server.kill();
  await closed;
});

/** Every request goes to the server that this file started, whatever its headers say. */
async function request(route: string, headers: http.OutgoingHttpHeaders = {}, body?: Uint8Array) {
  const sent = http.request(address, { path: route, method: body ? 'POST' : 'GET', headers, agent: false }).end(body);
  const [response] = (await once(sent, 'response')) as [http.IncomingMessage];
  return { status: response.statusCode, headers: response.headers, body: await buffer(response) };
}

async function call(method: string, input: unknown) {
  const { body } = await request(`${address.pathname}api/${method}`, { origin: address.origin }, encodeWire(input));
  return decodeWire(body) as Reply;
}

test('it prints one loopback address, which opens as it stands', async () => {
  expect(printed).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\w{32,}\/\n$/);
  const { status, headers, body } = await request(address.pathname);
  expect([status, body.toString()]).toEqual([200, expect.stringContaining('<script')]);
  expect(headers['content-security-policy']).toContain("default-src 'self'");
});

test('a caller without the token is refused', async () => {
  const wrong = address.pathname.replace(/\w/g, '0');
  for (const route of ['/', '/index.html', wrong, `${wrong}events`])
    expect((await request(route)).status, route).toBe(403);
  expect((await request('/api/startUp', {}, encodeWire(undefined))).status).toBe(403);
});

test.each([
  { origin: 'http://elsewhere.invalid' },
  { origin: 'null' },
  { origin: 'http://127.0.0.1' },
  { host: 'elsewhere.invalid' },
])('a caller with the token and %j is refused', async (headers) => {
  expect((await request(address.pathname, headers)).status).toBe(403);
  expect((await request(`${address.pathname}api/startUp`, headers, encodeWire(undefined))).status).toBe(403);
});

test.each(['../main/cli.js', 'assets/../../main/cli.js', '..%2fmain%2fcli.js'])('%s is not served', async (route) => {
  expect((await request(address.pathname + route)).status).toBe(404);
});

test('requests that are unknown, invalid or unreadable are rejected, and it carries on', async () => {
  expect(await call('constructor', {})).toEqual({ error: expect.stringContaining('no such request') });
  expect(await call('open', { source: 7 })).toEqual({ error: expect.stringMatching(/not valid[^]*source/) });
  expect((await request(`${address.pathname}api/open`, {}, Uint8Array.of(1, 2))).status).toBe(400);
  expect(await call('startUp', undefined)).toMatchObject({ value: { source: { source: 'demo' } } });
});

test('it opens the demo, previews a creature and exports it', async () => {
  expect(await call('open', { source: 'demo' })).toMatchObject({ value: { title: 'Demo', warnings: [] } });
  const mesh = expect.objectContaining({ geometry: expect.objectContaining({ positions: expect.any(Float32Array) }) });
  expect(await call('preview', { name: 'mage.utc' })).toMatchObject({
    value: { scene: { meshes: expect.arrayContaining([mesh]) } },
  });

  const folder = outputDirectory;
  const subjects = [{ name: 'mage.utc' }];
  await call('runJob', { kind: 'export', folder, onConflict: 'refuse', format: 'glb', animations: ['walk'], subjects });
  expect(await validatorComplaints(path.join(folder, 'mage.glb'))).toEqual([]);
});

test('with --allow, the page lists, reads and writes only there', async () => {
  const outer = makeFolder({ 'allowed/a.txt': 'a', 'b.txt': 'b' });
  const allowed = path.join(outer, 'allowed');
  const child = start(['serve', 'demo', '--allow', allowed]);
  onTestFinished(() => void child.kill());
  const [line] = await Promise.race([once(child.stdout, 'data'), once(child, 'close')]);
  const ask = async (method: string, input: unknown) => {
    const response = await fetch(`${String(line).trim()}api/${method}`, { method: 'POST', body: encodeWire(input) });
    return decodeWire(new Uint8Array(await response.arrayBuffer())) as Reply;
  };
  const read = (name: string) => ask('readBytes', { target: { name }, offset: 0, length: 1 });
  const extract = (folder: string) =>
    ask('runJob', { kind: 'extract', folder, onConflict: 'refuse', targets: [{ name: 'appearance.2da' }] });
  await ask('open', { source: 'demo' });

  expect(await ask('browse', {})).toEqual({
    value: { asked: allowed, folder: allowed, entries: [expect.objectContaining({ name: 'a.txt' })] },
  });
  expect(await read(path.join(allowed, 'a.txt'))).toEqual({ value: Uint8Array.of(97) });
  expect(await extract(allowed)).toMatchObject({
    value: { results: [{ file: path.join(allowed, 'appearance.2da') }] },
  });
  const refusals = [
    ask('browse', { folder: outer }),
    ask('browse', { folder: path.join(outer, 'nothing') }),
    read(path.join(outer, 'b.txt')),
    read(`../${path.basename(outer)}/b.txt`),
    extract(outer),
  ];
  for (const reply of await Promise.all(refusals)) expect(reply).toHaveProperty('error');
});

test('a port that is taken is a wrong call', async () => {
  expect(await run('serve', '--port', address.port)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(address.port),
  });
});

test.runIf(process.platform === 'linux')('with no command and no display, the window is served', async () => {
  const child = start(['demo'], { DISPLAY: undefined, WAYLAND_DISPLAY: undefined });
  onTestFinished(() => void child.kill());
  const [line] = await Promise.race([once(child.stdout, 'data'), once(child, 'close')]);
  expect(String(line)).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\w+\/\n$/);
});
