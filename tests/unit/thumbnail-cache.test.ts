import fs from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { ThumbnailStore } from '../../src-main/catalog/thumbnail-store.js';
import { Workbench } from '../../src-main/workbench/workbench.js';
import { mipmapWithin } from '../../src-shared/image/mipmap.js';
import type { SourceRequest, Subject } from '../../src-shared/requests.js';
import { BLUE, flatTga, GREEN, imageOf, pixelsOf, RED, tgaHeader, triangleModel } from '../support/art.js';
import { hak, keyed, mod } from '../support/installs.js';
import { makeFolder, writeTree, type Files } from '../support/workspace.js';

const PATIENTLY = { timeout: 30_000 };
const BOX = { name: 'box.mdl' };
const size = 32;

/** Stands for the page's drawing: the picture is the colour of the texture. */
const pictureOf = (colour: number[]) =>
  ({ kind: 'picture', url: `data:image/png;base64,${Buffer.from(colour).toString('base64')}` }) as const;

const install = (user: Files = {}) => ({
  source: makeFolder(keyed({ 'box.mdl': triangleModel('a'), 'a.tga': flatTga(GREEN) })),
  user: makeFolder(user),
});

async function start(request: SourceRequest, cache = makeFolder()) {
  let refreshes = 0;
  const { api } = new Workbench(
    { home: { settings: makeFolder(), cache } },
    ({ type }) => void (refreshes += Number(type === 'refreshed')),
  );
  onTestFinished(() => api.close(undefined));
  let session = (await api.open(request))!.id;
  const prepare = async (subject: Subject) => api.prepareThumbnail({ session, size, subject });
  return {
    api,
    prepare,
    reopen: async (module: string) => void (session = (await api.open({ ...request, module }))!.id),
    cached: async (subject: Subject = BOX) => (await api.findThumbnails({ session, size, subjects: [subject] }))![0],
    make: async (subject: Subject = BOX) => {
      const prepared = await prepare(subject);
      if (prepared?.kind !== 'sitter') throw new Error(JSON.stringify(prepared));
      const drawn = pictureOf(pixelsOf(imageOf(prepared.scene))[0]!);
      await api.keepThumbnail({ ticket: prepared.ticket, drawn });
      return drawn;
    },
    change: async (files: Files) => {
      const before = refreshes;
      writeTree(request.user!, files);
      await expect.poll(() => refreshes, PATIENTLY).toBeGreaterThan(before);
    },
  };
}

test.each([
  ['its texture is edited', { 'override/a.tga': flatTga(GREEN) }],
  ['an override appears', {}],
])('a picture is made again when %s', async (_, files) => {
  const { cached, make, change } = await start(install(files));
  expect(await cached()).toBeNull();
  await make();
  expect(await cached()).toEqual(pictureOf(GREEN));
  await change({ 'override/a.tga': flatTga(RED) });
  expect(await cached()).toBeNull();
  expect(await make()).toEqual(pictureOf(RED));
});

test('a picture outlives a change to a file that it never asked for, but not to one that it missed', async () => {
  const { cached, make, change } = await start(install());
  await make();
  await change({ 'override/b.tga': flatTga(RED) });
  expect(await cached()).toEqual(pictureOf(GREEN));
  await change({ 'override/a.txi': 'blending additive' });
  expect(await cached()).toBeNull();
});

test('a model that appears after the first picture can be pictured', async () => {
  const { make, change } = await start(install({ 'override/b.tga': flatTga(RED) }));
  await make();
  await change({ 'override/new.mdl': triangleModel('b') });
  expect(await make({ name: 'new.mdl' })).toEqual(pictureOf(RED));
});

test('a file edited before anything watched it is read afresh', async () => {
  const request = install({ 'override/b.mdl': triangleModel('b'), 'override/b.tga': flatTga(RED) });
  const { make } = await start(request);
  await make();
  writeTree(request.user, { 'override/b.tga': flatTga(BLUE) });
  expect(await make({ name: 'b.mdl' })).toEqual(pictureOf(BLUE));
});

test.each([
  ['a cache folder', () => makeFolder()],
  ['no usable cache folder', () => `${makeFolder({ file: '' })}/file`],
])('with %s, each module has its own picture, and switching back finds the old one', async (_, cache) => {
  const files = {
    'modules/a.mod': mod(['paint']),
    'modules/b.mod': mod([]),
    'hak/paint.hak': hak({ 'a.tga': flatTga(RED) }),
  };
  const { api, cached, make, reopen } = await start({ ...install(files), module: 'a' }, cache());
  await make();
  await reopen('b');
  expect(await cached()).toBeNull();
  expect(await api.prepareThumbnail({ session: 1, size, subject: BOX })).toBeNull();
  expect(await make()).toEqual(pictureOf(GREEN));
  await reopen('a');
  expect(await cached()).toEqual(pictureOf(RED));
});

test('a hidden copy, and a subject with options, have pictures of their own', async () => {
  const { cached, make } = await start(
    install({ 'override/box.mdl': triangleModel('b'), 'override/b.tga': flatTga(RED) }),
  );
  await make();
  await make({ ...BOX, copy: 1 });
  expect(await cached()).toEqual(pictureOf(RED));
  expect(await cached({ ...BOX, copy: 1 })).toEqual(pictureOf(GREEN));
  expect(await cached({ ...BOX, options: { skin: '3' } })).toBeNull();
});

test('a failure names the file, and is remembered until the file is mended', async () => {
  const { cached, prepare, change } = await start(install({ 'override/box.mdl': new Uint8Array(6) }));
  const failure = await prepare(BOX);
  expect(failure).toEqual({ kind: 'failure', reason: expect.stringContaining('box.mdl') });
  expect(await cached()).toEqual(failure);
  await expect(prepare({ name: 'absent.mdl' })).rejects.toThrow('absent.mdl');
  await change({ 'override/box.mdl': triangleModel('a') });
  expect(await cached()).toBeNull();
});

test('textures are shrunk before they are sent', async () => {
  const large = Uint8Array.from([...tgaHeader(2, 256, 128, 24), ...new Uint8Array(256 * 128 * 3)]);
  const { prepare } = await start(install({ 'override/a.tga': large }));
  expect(await prepare(BOX)).toMatchObject({ scene: { images: [{ width: 32, height: 16 }] } });
});

test('a mipmap averages each block of pixels', () => {
  const pixels = Uint8Array.from([RED, RED, GREEN, BLUE, RED, RED, GREEN, BLUE].flat());
  expect(pixelsOf(mipmapWithin({ width: 4, height: 2, pixels }, 2))).toEqual([RED, [0, 128, 128, 255]]);
  expect(pixelsOf(mipmapWithin({ width: 4, height: 2, pixels }, 1))).toEqual([[128, 64, 64, 255]]);
});

describe('thumbnails on disk', () => {
  const stored = { provenance: { names: [], listings: [], digest: '' }, result: pictureOf(RED) };

  test('a restart finds a picture without assembling, and still watches its files', async () => {
    const [request, cache] = [install({ 'override/a.tga': flatTga(RED) }), makeFolder()];
    const first = await start(request, cache);
    await first.make();
    await first.api.close(undefined);
    const { cached, change } = await start(request, cache);
    expect(await cached()).toEqual(pictureOf(RED));
    await change({ 'override/a.tga': flatTga(BLUE) });
    expect(await cached()).toBeNull();
  });

  test('the oldest go when the cache is full, unless they are still in use', () => {
    const store = new ThumbnailStore(makeFolder(), 4);
    onTestFinished(() => store.close());
    const has = (subject: string) => store.get(subject, () => true) !== undefined;
    for (const subject of 'abcd') store.put(subject, stored);
    expect(has('a')).toBe(true);
    store.put('e', stored);
    expect(['b', 'a', 'e'].map(has)).toEqual([false, true, true]);
  });

  test.each([
    ['one picture', (bytes: Buffer) => bytes.fill('A', bytes.indexOf('base64,'), bytes.indexOf('base64,') + 9)],
    ['the whole file', (bytes: Buffer) => bytes.fill(7)],
  ])('damage to %s costs only making it again', (_, damage) => {
    const folder = makeFolder();
    const store = new ThumbnailStore(folder);
    onTestFinished(() => store.close());
    store.put('a', stored);
    store.close();
    const file = `${folder}/${fs.readdirSync(folder)[0]}`;
    fs.writeFileSync(file, damage(fs.readFileSync(file)));
    expect(store.get('a', () => true)).toBeUndefined();
    store.put('a', stored);
    expect(new ThumbnailStore(folder).get('a', () => true)).toEqual(pictureOf(RED));
  });
});
