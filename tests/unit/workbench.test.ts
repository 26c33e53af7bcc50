import fs from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { Workbench } from '../../src-main/workbench/workbench.js';
import type { WorkbenchEvent } from '../../src-shared/api.js';
import { flatTga, GREEN, imageOf, pixelsOf, RED, triangleModel } from '../support/art.js';
import { hak, keyed, mod } from '../support/installs.js';
import { makeFolder, writeTree, type Files } from '../support/workspace.js';

const PATIENTLY = { timeout: 30_000 };

async function openWorkbench(userFiles: Files, module?: string) {
  const events: WorkbenchEvent[] = [];
  const { api } = new Workbench(
    { home: { settings: makeFolder(), cache: makeFolder() } },
    (event) => void events.push(event),
  );
  onTestFinished(() => api.close(undefined));
  const source = makeFolder(keyed({ 'box.mdl': triangleModel('a'), 'a.tga': flatTga(GREEN) }));
  const request = { source, user: makeFolder(userFiles), module };
  await api.open(request);
  return {
    api,
    request,
    colour: async () => pixelsOf(imageOf((await api.preview({ name: 'box.mdl' })).scene))[0],
    refreshes: () => events.flatMap((event) => (event.type === 'refreshed' ? [event.session] : [])),
  };
}

const painted = {
  'modules/a.mod': mod(['paint']),
  'modules/b.mod': mod([]),
  'hak/paint.hak': hak({ 'a.tga': flatTga(RED) }),
};

test.each([
  ['a file is edited', { 'override/a.tga': flatTga(GREEN) }, 'override/a.tga'],
  ['a file is added', { 'override/other.txt': '' }, 'override/a.tga'],
  ['a folder appears', {}, 'development/a.tga'],
])('the preview follows when %s', async (_, before, file) => {
  const { request, colour, refreshes } = await openWorkbench(before);
  expect(await colour()).toEqual(GREEN);
  writeTree(request.user, { [file]: flatTga(RED) });
  await expect.poll(colour, PATIENTLY).toEqual(RED);
  expect(refreshes()[0]).toMatchObject({ id: 1, revision: 1 });
});

test('deleting an override brings back the copy below it', async () => {
  const { request, colour } = await openWorkbench({ 'override/a.tga': flatTga(RED) });
  expect(await colour()).toEqual(RED);
  fs.rmSync(`${request.user}/override/a.tga`);
  await expect.poll(colour, PATIENTLY).toEqual(GREEN);
});

test('a HAK that is repacked twice is followed both times', async () => {
  const { request, colour } = await openWorkbench(painted, 'a');
  expect(await colour()).toEqual(RED);
  writeTree(request.user, { 'hak/paint.hak': hak({ 'b.txt': 'no texture' }) });
  await expect.poll(colour, PATIENTLY).toEqual(GREEN);
  writeTree(request.user, painted);
  await expect.poll(colour, PATIENTLY).toEqual(RED);
});

test('a half-written module is reported, and picked up once it is whole', async () => {
  const { request, colour, refreshes } = await openWorkbench(painted, 'a');
  writeTree(request.user, { 'modules/a.mod': 'MOD V1.0' });
  await expect.poll(() => refreshes().at(-1)?.warnings[0], PATIENTLY).toMatchObject({ resource: 'a.mod' });
  expect(await colour()).toEqual(RED);
  writeTree(request.user, { 'modules/a.mod': mod([]) });
  await expect.poll(colour, PATIENTLY).toEqual(GREEN);
});

test('nothing of one module survives a switch to another', async () => {
  const { api, request, colour } = await openWorkbench(painted, 'a');
  expect(await colour()).toEqual(RED);
  const session = await api.open({ ...request, module: 'b' });
  expect(await colour()).toEqual(GREEN);
  expect(session?.layers.map(({ label }) => label)).toEqual(['b.mod', 'nwn_base.key']);
});

test('an opening that fails or is cancelled leaves the last one open', async () => {
  const { api, request, colour } = await openWorkbench(painted, 'a');
  await expect(api.open({ ...request, module: 'absent' })).rejects.toThrow('absent');
  const opening = api.open({ ...request, module: 'b' });
  await api.cancel({ task: 'open' });
  expect(await opening).toBeNull();
  expect(await colour()).toEqual(RED);
});
