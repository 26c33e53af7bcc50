import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { PreferenceFile } from '../../src-main/workbench/preferences.js';
import { replaceOwnFiles, writeOutputFile } from '../../src-main/write-plan/write-output.js';
import { flatTga, RED, triangleModel } from '../support/art.js';
import { withFault } from '../support/faults.js';
import { bytesOf, hak, keyed, mod, textOf } from '../support/installs.js';
import { ROOT, run, serve } from '../support/processes.js';
import { makeFolder, open, writeTree } from '../support/workspace.js';

const ART = { 'a.mdl': triangleModel('skin'), 'skin.tga': flatTga(RED), 'bomb.mdl': triangleModel() };
const art = makeFolder(ART);
const archive = `${makeFolder({ 'art.hak': hak(ART), 'other.hak': hak({ 'b.txt': 'b' }) })}/art.hak`;

function contentsOf(folder: string) {
  const files = fs.readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isFile());
  return Object.fromEntries(files.map(({ name }) => [name, fs.readFileSync(path.join(folder, name), 'latin1')]));
}

describe.each<[string, string, (out: string) => string[], number?]>([
  ['export', 'a.gltf', (out) => ['export', art, 'a.mdl', '--format', 'gltf', '--out', out], 1],
  ['extract', 'a.mdl', (out) => ['extract', archive, 'a.mdl', '--out', out]],
  ['pack', 'a.hak', (out) => ['pack', art, '--out', `${out}/a.hak`]],
  ['lift', 'a.hak', (out) => ['lift', archive, 'a.mdl', '--into', `${archive}/../other.hak`, '--out', `${out}/a.hak`]],
  ['look', 'a.look.json', (out) => ['look', art, 'a.mdl', '--out', out]],
  ['a baseline', 'known.json', (out) => ['check', art, 'a.mdl', '--write-baseline', `${out}/known.json`]],
])('%s, over an older file', (_, file, command, skip) => {
  test('a full disk is named, and leaves the folder as it was', async () => {
    const folder = makeFolder({ [file]: 'mine' });
    const { status, stderr } = await run([...command(folder), '--force'], withFault({ write: 'full', folder, skip }));
    expect([status, stderr]).toEqual([expect.toBeOneOf([1, 2]), expect.stringContaining('the disk is full')]);
    expect(contentsOf(folder)).toEqual({ [file]: 'mine' });
  });

  test('a kill leaves the older file, and the next write there clears up', async () => {
    const folder = makeFolder({ [file]: 'mine' });
    await run([...command(folder), '--force'], withFault({ write: 'SIGKILL', folder, skip }));
    expect(fs.readdirSync(folder).length).toBeGreaterThan(1);
    replaceOwnFiles(folder, [{ name: 'next', bytes: bytesOf('') }]);
    expect(contentsOf(folder)).toEqual({ [file]: 'mine', next: '' });
  });
});

test.skipIf(process.platform === 'win32')('a pack that is told to stop leaves nothing', async () => {
  const folder = makeFolder();
  await run(['pack', art, '--out', `${folder}/a.hak`], withFault({ write: 'SIGTERM', folder }));
  expect(contentsOf(folder)).toEqual({});
});

test("of two runs that write one file, the slower is refused, and its temporary file is not another's to remove", async () => {
  const folder = makeFolder();
  async function* slowly() {
    yield bytesOf('slow');
    expect((await run(['extract', art, 'a.mdl', '--out', folder])).status).toBe(0);
    expect(fs.readdirSync(folder)).toHaveLength(2);
  }
  await expect(writeOutputFile(`${folder}/a.mdl`, slowly(), { onConflict: 'refuse' })).rejects.toThrow(
    'already exists',
  );
  expect(contentsOf(folder)).toEqual({ 'a.mdl': ART['a.mdl'] });
});

describe('settings', () => {
  const SAVED = { 'settings.json': '{"version":1,"theme":"dark"}' };

  test('a full disk leaves them as they were', async () => {
    const folder = makeFolder(SAVED);
    const call = await serve(art, { MENAGERIE_HOME: folder, ...withFault({ write: 'full', folder }) });
    expect((await call('savePreferences', { theme: 'light' })).error).toContain('settings.json: the disk is full');
    expect(contentsOf(folder)).toEqual(SAVED);
  });

  test('so does a kill, whose lock and temporary file the next run removes', async () => {
    const folder = makeFolder(SAVED);
    const call = await serve(art, { MENAGERIE_HOME: folder, ...withFault({ write: 'SIGKILL', folder }) });
    await expect(call('savePreferences', { theme: 'light' })).rejects.toThrow('fetch failed');
    // Until it is reaped, the dead process still counts as running.
    await run(['--version']);
    new PreferenceFile(folder).update({ sidebarTab: 'layers' });
    expect(new PreferenceFile(folder).read()).toEqual({ values: { theme: 'dark', sidebarTab: 'layers' } });
    expect(Object.keys(contentsOf(folder))).toEqual(['settings.json']);
  });

  test("two instances that save at once keep each other's changes", async () => {
    const MENAGERIE_HOME = makeFolder();
    const [one, two] = await Promise.all([serve(art, { MENAGERIE_HOME }), serve(art, { MENAGERIE_HOME })]);
    for (const round of 'abcdefghijklmnopqrstuvwxyz') {
      await Promise.all([
        one('savePreferences', { sidebarTab: round }),
        two('savePreferences', { exportFormat: round }),
      ]);
      expect(new PreferenceFile(MENAGERIE_HOME).read()).toEqual({ values: { sidebarTab: round, exportFormat: round } });
    }
  });

  test('one bad value costs no other, and a file that cannot be read is left alone', () => {
    const damaged = new PreferenceFile(makeFolder({ 'settings.json': '{"theme":"plaid","exportFormat":"obj"}' }));
    damaged.update({ sidebarTab: 'layers' });
    expect(damaged.read()).toEqual({ values: { exportFormat: 'obj', sidebarTab: 'layers' } });

    const folder = makeFolder({ 'settings.json/inside': '' });
    new PreferenceFile(folder).update({ theme: 'dark' });
    expect(new PreferenceFile(folder).read().problem).toContain('settings are not kept');
    expect(fs.readdirSync(folder)).toEqual(['settings.json']);
  });
});

describe('the cache', () => {
  const USED_BY = ['used-by', archive, 'skin.tga'];
  const ANSWER = { status: 0, stdout: expect.stringContaining('a.mdl') };
  const MENAGERIE_HOME = makeFolder();
  const cached = (pattern: RegExp) =>
    fs
      .readdirSync(`${MENAGERIE_HOME}/cache`, { recursive: true, encoding: 'utf8' })
      .flatMap((name) => (pattern.test(name) ? `${MENAGERIE_HOME}/cache/${name}` : []));
  const databases = () => cached(/\.sqlite$/);
  const tables = () => cached(/^tables-\d+[/\\]/);

  test('two instances may fill it at once', async () => {
    const both = await Promise.all([run(USED_BY, { MENAGERIE_HOME }), run(USED_BY, { MENAGERIE_HOME })]);
    expect(both).toMatchObject([ANSWER, ANSWER]);
    expect([databases().length, tables().length]).toEqual([1, 1]);
  });

  test('locked, it is done without', async () => {
    const Database = createRequire(import.meta.url)('better-sqlite3');
    for (const file of databases()) {
      const database = new Database(file).exec('PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE');
      onTestFinished(() => void database.close());
    }
    expect(await run(USED_BY, { MENAGERIE_HOME })).toMatchObject(ANSWER);
  });

  // Root may write anywhere until it gives that right up.
  const asUser = process.getuid?.() === 0 ? ['setpriv', '--bounding-set=-dac_override'] : ['env'];
  test.skipIf(spawnSync(asUser[0]!, [...asUser.slice(1), 'true']).status !== 0)('read-only, too', async () => {
    const places = [...databases(), ...tables(), `${MENAGERIE_HOME}/cache`];
    for (const place of places) fs.chmodSync(place, 0o555);
    onTestFinished(() => places.forEach((place) => fs.chmodSync(place, 0o755)));
    const launcher = [...asUser, process.execPath, `${ROOT}/bin/menagerie.mjs`];
    const extract = ['extract', archive, 'a.mdl', '--out', `${MENAGERIE_HOME}/cache`];
    expect(await run(USED_BY, { MENAGERIE_HOME }, launcher)).toMatchObject(ANSWER);
    expect((await run(extract, { MENAGERIE_HOME }, launcher)).stderr).toContain('a.mdl: permission is denied');
  });

  test('corrupt, it is made anew', async () => {
    for (const file of [...databases(), ...tables()]) fs.writeFileSync(file, 'junk'.repeat(4000));
    expect(await run(USED_BY, { MENAGERIE_HOME })).toMatchObject(ANSWER);
    for (const file of databases()) expect(fs.readFileSync(file, 'latin1')).toMatch(/^SQLite/);
    for (const file of tables()) expect(fs.readFileSync(file, 'latin1')).toContain('skin.tga');
  });
});

test('a HAK that is replaced or removed while open never gives the wrong bytes', async () => {
  const folder = makeFolder({ 'a.hak': hak({ 'a.txt': 'first', 'b.txt': 'other' }) });
  const session = await open({ source: `${folder}/a.hak` });
  session.disk.release();
  writeTree(folder, { 'a.hak': hak({ 'a.txt': 'a longer one', 'b.txt': 'other' }) });
  expect(() => textOf(session, 'b.txt')).toThrow('a.hak: it has changed since it was opened');
  session.disk.release();
  fs.rmSync(`${folder}/a.hak`);
  expect(() => textOf(session, 'b.txt')).toThrow('a.hak: there is no such file');
});

test('a window opens without the user folder, module, server and added path that have gone, and says so', async () => {
  const call = await serve(art, {});
  const [source, gone] = [makeFolder(keyed(ART)), makeFolder()];
  const request = { source, user: `${gone}/user`, module: `${gone}/a.mod`, server: 'Vale', added: [`${gone}/a`, art] };
  const { value } = await call('open', request);
  expect(value.request).toEqual(request);
  expect(value.losses.remaining).toEqual({ source, added: [art] });
  expect(value.losses.messages.join('\n')).toMatch(
    /user is gone.*a\.mod is gone.*a is gone.*Vale: there is no such server/s,
  );
  expect((await call('open', value.losses.remaining)).value.losses).toBeUndefined();
});

test('spaces and other alphabets work in every path, even that of the program', async () => {
  const folder = path.join(makeFolder(), 'Моды и 模型 #1 (100%)');
  for (const part of ['bin', 'out/main', 'out/renderer', 'package.json'])
    fs.cpSync(`${ROOT}/${part}`, `${folder}/app/${part}`, { recursive: true });
  fs.symlinkSync(`${ROOT}/node_modules`, `${folder}/app/node_modules`, 'junction');
  writeTree(`${folder}/игра`, keyed({ 'a.mdl': triangleModel('skin') }));
  writeTree(`${folder}/사용자 폴더`, { 'modules/мир.mod': mod(['art']), 'hak/art.hak': hak(ART) });
  const source = [`${folder}/игра`, '--user', `${folder}/사용자 폴더`, '--module', 'мир'];
  const inFolder = (...args: string[]) =>
    run(args, { MENAGERIE_HOME: `${folder}/ホーム` }, [process.execPath, `${folder}/app/bin/menagerie.mjs`]);
  expect(await inFolder('export', ...source, 'a.mdl', '--out', `${folder}/έξοδος`)).toMatchObject({
    status: 0,
    stderr: '',
  });
  expect(fs.readdirSync(`${folder}/έξοδος`)).toEqual(['a.glb']);
  expect(await inFolder('used-by', ...source, 'skin.tga')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('a.mdl'),
  });
  expect(fs.existsSync(`${folder}/ホーム/cache`)).toBe(true);
});
