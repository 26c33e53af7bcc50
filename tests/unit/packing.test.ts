import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { pack } from '../../src-main/toolkit/convert/pack.js';
import { ascii, words } from '../support/art.js';
import { run, runJson } from '../support/command-line.js';
import { makeFolder, open, type Files } from '../support/workspace.js';

function requestFor(files: Files, name = 'out.hak') {
  return { folder: makeFolder(files), file: path.join(makeFolder(), name), onConflict: 'refuse' as const };
}
const besideIt = (file: string) => fs.readdirSync(path.dirname(file));

test('the same files give the same bytes, in either order and on different days', async () => {
  const first = requestFor({ 'a.mdl': 'model', 'a.tga': 'skin' });
  const second = requestFor({ 'A.TGA': 'skin', 'z/a.mdl': 'model' });
  fs.utimesSync(path.join(second.folder, 'A.TGA'), new Date(2002, 5, 18), new Date(2002, 5, 18));
  await pack(first);
  await pack(second);
  const key = (index: number, type: number) => [...ascii('a'.padEnd(16, '\0')), ...words(index, type)];
  const header = [...ascii('HAK V1.0'), ...words(0, 0, 2, 160, 160, 208, 0, 0, 0xffffffff), ...new Uint8Array(116)];
  const expected = [...header, ...key(0, 2002), ...key(1, 3), ...words(224, 5, 229, 4), ...ascii('modelskin')];
  expect([...fs.readFileSync(first.file)]).toEqual(expected);
  expect([...fs.readFileSync(second.file)]).toEqual(expected);
});

test('a file of several chunks comes back whole, and hidden files and the archive itself stay out', async () => {
  const large = Uint8Array.from({ length: 2_500_000 }, (_, at) => at % 251);
  const folder = makeFolder({
    'big.wav': large,
    'z.txt': '',
    '.git/HEAD': 'x',
    'wip/.nopack': '',
    'wip/a.blend': '',
    'out.erf': 'old',
  });
  const file = path.join(folder, 'out.erf');
  expect(await pack({ folder, file, onConflict: 'replace' })).toMatchObject({
    files: ['big.wav', 'z.txt'],
    skipped: ['.git', 'wip/'],
  });
  expect(Buffer.from((await open({ source: file })).resources().bytes('big.wav')!).equals(large)).toBe(true);
  expect(fs.readFileSync(file, 'latin1').slice(0, 8)).toBe('ERF V1.0');
});

test('every name that the game cannot load is listed, and nothing is written', async () => {
  const bad = ['README', 'a.blend', 'café.tga', 'my hat.mdl', 'one/Twin.tga', 'seventeen_letters.mdl', 'two/twin.tga'];
  const { folder, file } = requestFor(Object.fromEntries([...bad, 'sixteen_letters_.mdl'].map((name) => [name, 'x'])));
  const { status, json, stderr } = await runJson('pack', folder, '--out', file);
  expect(status).toBe(1);
  expect(json.refused.map((each: { path: string }) => each.path.normalize())).toEqual(bad);
  expect(stderr).toMatch(/seventeen_letters.mdl: its name has 17 characters/);
  expect(stderr).toMatch(/one\/Twin.tga: .* same name as two\/twin.tga/);
  expect(besideIt(file)).toEqual([]);
});

test('an archive past 2 GB is refused before anything is read', async () => {
  const request = requestFor({ 'a.wav': '' });
  fs.truncateSync(path.join(request.folder, 'a.wav'), 2 ** 31 - 192);
  expect(await pack(request)).toEqual({ error: expect.stringMatching(/2,147,483,648 bytes.*Split/) });
  expect(besideIt(request.file)).toEqual([]);
});

test('a cancel, or a file that changes on the way, leaves nothing behind', async () => {
  const request = requestFor({ 'a.txt': 'a', 'b.txt': 'b' });
  expect(await pack(request, { signal: AbortSignal.abort() })).toEqual({ error: expect.stringMatching(/Cancelled/) });
  const onProgress = () => fs.appendFileSync(path.join(request.folder, 'b.txt'), 'more');
  await expect(pack(request, { onProgress })).rejects.toThrow(/b.txt changed/);
  expect(besideIt(request.file)).toEqual([]);
});

test('an archive is replaced only with --force, and an unknown extension is a wrong call', async () => {
  const { folder, file } = requestFor({ 'a.txt': 'a' }, 'out.mod');
  fs.writeFileSync(file, 'mine');
  expect(await run('pack', folder, '--out', file)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/--force/),
  });
  expect(fs.readFileSync(file, 'utf8')).toBe('mine');
  expect(await runJson('pack', folder, '--out', file, '--force')).toMatchObject({
    status: 0,
    json: { file, files: ['a.txt'], warnings: [expect.stringMatching(/no module.ifo/)] },
  });
  expect(await run('pack', folder, '--out', `${file}.zip`)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/\.hak, \.erf, \.mod/),
  });
});
