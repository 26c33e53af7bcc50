import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { runJob } from '../../src-main/workbench/jobs.js';
import type { Session } from '../../src-main/workbench/session.js';
import type { ExtractJob } from '../../src-shared/requests.js';
import { runJson } from '../support/command-line.js';
import { writeMap } from '../support/mpq.js';
import { BLUE, GREEN, pyramid, smallMap } from '../support/warcraft3-map.js';
import { exportOne, makeFolder, open } from '../support/workspace.js';

const mapFile = (bytes: Uint8Array) => path.join(makeFolder({ 'a.w3x': bytes }), 'a.w3x');

function filesIn(folder: string) {
  const names = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return names
    .filter((name) => fs.statSync(path.join(folder, name)).isFile())
    .map((name) => name.replaceAll('\\', '/'))
    .toSorted();
}

async function extract(session: Session, names: string[], settings: Partial<ExtractJob> = {}) {
  const job = {
    kind: 'extract',
    folder: makeFolder(),
    onConflict: 'refuse',
    targets: names.map((name) => ({ name })),
    ...settings,
  } as const;
  return { ...(await runJob(session, job)), folder: job.folder };
}

test('the command writes a model and its textures at their import paths, and names what is missing', async () => {
  const out = makeFolder();
  const { status, json, stderr } = await runJson(
    'extract',
    mapFile(smallMap()),
    '*.mdx',
    '--with-dependencies',
    '--out',
    out,
  );
  const names = ['units/custom/cairn.mdx', 'war3mapimported/obelisk.mdx', 'textures/moss.blp'];
  expect([status, json]).toEqual([0, names.map((name) => ({ name, file: path.join(out, name) }))]);
  expect(fs.readFileSync(path.join(out, 'textures/moss.blp'))).toEqual(GREEN);
  expect(stderr).toContain('units/custom/cairn.mdx: missing texture textures/stock.blp');
});

test("a shared texture is written once, and one that differs is the user's", async () => {
  const session = await open({
    source: mapFile(
      writeMap({ 'a.mdx': pyramid('t.blp'), 'b.mdx': pyramid('t.blp'), 'c.mdx': pyramid('t.blp'), 't.blp': GREEN }),
    ),
  });
  const { folder, results } = await extract(session, ['a.mdx', 'T.blp'], { withDependencies: true });
  expect([results.length, filesIn(folder)]).toEqual([2, ['a.mdx', 't.blp']]);
  const again = await extract(session, ['b.mdx'], { folder, withDependencies: true });
  expect(again.results.filter((result) => 'error' in result)).toEqual([]);
  fs.writeFileSync(path.join(folder, 't.blp'), BLUE);
  expect((await extract(session, ['c.mdx'], { folder, withDependencies: true })).results[1]).toMatchObject({
    exists: true,
  });
  expect(fs.readFileSync(path.join(folder, 't.blp'))).toEqual(BLUE);
});

test('a texture that its archive does not list gets the name that the model asks for', async () => {
  const model = path.join(makeFolder({ 'm.mdx': pyramid('Secret\\Skin.blp') }), 'm.mdx');
  const session = await open({ source: mapFile(writeMap({ 'Secret\\Skin.blp': GREEN }, { listed: false })) });
  expect(filesIn((await extract(session, [model], { withDependencies: true })).folder)).toEqual([
    'm.mdx',
    'secret/skin.blp',
  ]);
});

test("a table's row gives the files that it needs", async () => {
  const { folder, results } = await extract(await open({ source: 'demo' }), ['appearance:0'], {
    withDependencies: true,
  });
  expect(results.filter((result) => 'error' in result)).toEqual([]);
  expect(filesIn(folder)).toEqual(expect.arrayContaining(['appearance.2da', expect.stringMatching(/\.mdl$/)]));
});

test('no name leads outside the folder', async () => {
  const names = ['..\\..\\up.txt', 'C:\\drive.txt', '\\root.txt', 'aux\\con.txt'];
  const session = await open({ source: mapFile(writeMap(Object.fromEntries(names.map((name) => [name, 'x'])))) });
  const outer = makeFolder();
  await extract(
    session,
    names.map((name) => name.replace(/^\\/, '')),
    { folder: path.join(outer, 'a/b') },
  );
  expect(filesIn(outer)).toEqual(
    ['__/__/up.txt', '_aux/_con.txt', 'c_/drive.txt', 'root.txt'].map((name) => `a/b/${name}`),
  );
});

test('a link in the folder is not followed', async () => {
  const [folder, elsewhere] = [makeFolder(), makeFolder()];
  fs.symlinkSync(elsewhere, path.join(folder, 'textures'), 'junction');
  const { results } = await extract(await open({ source: mapFile(smallMap()) }), ['textures/moss.blp'], { folder });
  expect([results[0], filesIn(elsewhere)]).toMatchObject([{ error: expect.stringContaining('is a link') }, []]);
});

test("an export is named for the model's file, without its folders", async () => {
  const { file } = await exportOne(await open({ source: mapFile(smallMap()) }), 'war3mapImported\\Obelisk.mdx');
  expect(path.basename(file)).toBe('obelisk.glb');
});
