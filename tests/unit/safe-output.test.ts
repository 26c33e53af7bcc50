import fs from 'node:fs';
import path from 'node:path';
import { decode } from 'fast-png';
import { describe, expect, test } from 'vitest';
import { pack } from '../../src-main/toolkit/convert/pack.js';
import { makeSite } from '../../src-main/toolkit/convert/site.js';
import { runJob } from '../../src-main/workbench/jobs.js';
import type { ConflictPolicy } from '../../src-shared/api/write-plan.js';
import { bioWareDds, BLUE, BLUE_BLOCK, flatTga, GREEN, model, RED, triangleModel } from '../support/art.js';
import { run, runJson } from '../support/command-line.js';
import { CompiledModel } from '../support/compiled-model.js';
import { withFault } from '../support/faults.js';
import { hak, keyed, mod } from '../support/installs.js';
import { run as runWithEnvironment } from '../support/processes.js';
import { readTree } from '../support/read-tree.js';
import { makeFolder, open, openFiles } from '../support/workspace.js';

const WOLVES = {
  'wolf.mdl': triangleModel('big_fur'),
  'wolf_big.mdl': triangleModel('fur'),
  'big_fur.tga': flatTga(RED),
  'fur.tga': flatTga(BLUE),
};
const listNames = (directory: string) => Object.keys(readTree(directory));

describe.each([
  ['gltf', /\.png$/],
  ['obj', /\.png$/],
  ['model00a', /\.Mat00$/],
])('an export as %s', (format, editedName) => {
  async function exportWolves(folder: string, onConflict: ConflictPolicy) {
    const subjects = [{ name: 'wolf.mdl' }, { name: 'wolf_big.mdl' }];
    return runJob(await openFiles(WOLVES), { kind: 'export', folder, onConflict, format, animations: 'all', subjects });
  }

  test('names an edited companion, counts files, and replaces only what was accepted', async () => {
    const folder = makeFolder();
    const { fileCounts } = await exportWolves(folder, 'ask');
    expect(fileCounts.created).toBe(listNames(folder).length);
    const edited = listNames(folder).find((name) => editedName.test(name))!;
    fs.writeFileSync(path.join(folder, edited), 'edited');
    const before = readTree(folder);

    const { existingFiles } = (await exportWolves(folder, 'ask')).confirmation!;
    expect(existingFiles.map(({ name }) => name.toLowerCase()).toSorted()).toEqual(
      [`wolf.${format}`, `wolf_big.${format}`, edited.toLowerCase()].toSorted(),
    );
    const keep = [path.join(folder, edited)];
    const replace = existingFiles.map((file) => file.path).filter((file) => !keep.includes(file));
    expect((await exportWolves(folder, { replace, keep })).fileCounts).toMatchObject({ replaced: 2, kept: 1 });
    expect(readTree(folder)).toEqual(before);
  });

  test('keeps both under numbered names, with companions of their own', async () => {
    const folder = makeFolder();
    await exportWolves(folder, 'ask');
    const before = readTree(folder);
    await exportWolves(folder, 'keep-both');
    expect(readTree(folder)).toMatchObject(before);
    expect(listNames(folder).filter((name) => /^wolf(_big)?_2\./.test(name))).toHaveLength(Object.keys(before).length);
  });
});

test.each([
  ['gltf', 'gltf'],
  ['obj', 'mtl'],
])('as %s, wolf with big_fur and wolf_big with fur get a PNG each, even in two runs', async (format, referrer) => {
  const [source, out] = [makeFolder(WOLVES), makeFolder()];
  for (const name of ['wolf.mdl', 'wolf_big.mdl']) {
    expect((await run('export', source, name, '--format', format, '--out', out, '--force')).status).toBe(0);
  }
  const readColour = (stem: string) => {
    const [png] = /[\w.]+\.png/.exec(fs.readFileSync(`${out}/${stem}.${referrer}`, 'utf8'))!;
    return Array.from(decode(fs.readFileSync(`${out}/${png}`)).data.subarray(0, 3));
  };
  expect([readColour('wolf'), readColour('wolf_big')]).toEqual([RED.slice(0, 3), BLUE.slice(0, 3)]);
});

test('the command names every file in the way, says what --force replaced, and takes --name', async () => {
  const [source, out] = [makeFolder(WOLVES), makeFolder({ 'pet.obj': 'mine', 'pet.big_fur.png': 'repainted' })];
  const command = ['export', source, 'wolf.mdl', '--format', 'obj', '--name', 'pet', '--out', out];
  expect(await run(...command)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/pet\.obj.*pet\.big_fur\.png.*--force/),
  });
  expect(listNames(out)).toEqual(['pet.big_fur.png', 'pet.obj']);
  expect((await run(...command, '--force')).stderr).toContain('Replaced 2 files: pet.obj, pet.big_fur.png');
  expect((await run('export', source, '*.mdl', '--name', 'pet', '--out', out)).status).toBe(2);
  expect((await run('export', source, 'wolf.mdl', '--name', '../pet', '--out', out)).status).toBe(2);
});

describe('no input of a run is its output', () => {
  test('skin.dds, converted beside skin.tga, gets a number', async () => {
    const directory = makeFolder({ 'skin.tga': flatTga(GREEN), 'skin.dds': bioWareDds(4, 4, 3, BLUE_BLOCK) });
    const before = readTree(directory);
    const { status, json } = await runJson(
      'extract',
      directory,
      '*',
      '--convert',
      'tga',
      '--out',
      directory,
      '--force',
    );
    expect([status, json.map(({ file }: { file: string }) => path.basename(file))]).toEqual([
      0,
      ['skin_2.tga', 'skin.tga'],
    ]);
    expect(readTree(directory)).toEqual({ ...before, 'skin_2.tga': expect.any(String) });
  });

  test.each([['extract', '--convert', 'mdl'], ['edit']])(
    '%s does not decompile a model over itself',
    async (command, ...flags) => {
      const directory = makeFolder({ 'tiny.mdl': new CompiledModel().bytes });
      const before = readTree(directory);
      expect(await run(command, directory, 'tiny.mdl', ...flags, '--out', directory, '--force')).toMatchObject({
        status: 1,
        stderr: expect.stringMatching(/tiny\.mdl: it is an input of this run/),
      });
      expect(readTree(directory)).toEqual(before);
    },
  );

  test("a hidden copy is not extracted over the winner's file in the same run", async () => {
    const directory = makeFolder({ 'a.txt': 'lower' });
    const added = makeFolder({ 'a.txt': 'upper' });
    expect(
      (await run('extract', directory, 'a.txt', '--add', added, '--all', '--out', directory, '--force')).status,
    ).toBe(1);
    expect(readTree(directory)['a.txt']).toBe('lower');
  });
});

test('edit refuses the second of two different files of one name, and shares an identical one', async () => {
  const source = makeFolder({
    'a/wolf.mdl': triangleModel('fur'),
    'b/wolf.mdl': triangleModel(),
    'c/fox.mdl': triangleModel('fur'),
    'fur.tga': flatTga(RED),
  });
  const out = makeFolder();
  const { status, json } = await runJson(
    'edit',
    source,
    'a/wolf.mdl',
    'b/wolf.mdl',
    'c/fox.mdl',
    '--out',
    out,
    '--force',
  );
  expect([status, json]).toMatchObject([
    1,
    [
      { files: ['wolf.mdl', 'fur.tga'] },
      { error: expect.stringContaining('a different wolf.mdl') },
      { files: ['fox.mdl', 'fur.tga'] },
    ],
  ]);
  expect(readTree(out)['wolf.mdl']).toContain('bitmap fur');
});

describe('the load order', () => {
  const user = makeFolder({ 'modules/m.mod': mod(['art']), 'hak/art.hak': hak({ 'a.txt': 'a' }) });
  fs.mkdirSync(`${user}/override`);
  const request = { source: makeFolder(keyed({ 'b.txt': 'b' })), user, module: 'm' };

  test('is named before an extract writes into override', async () => {
    const job = { kind: 'extract', folder: `${user}/override`, onConflict: 'ask' } as const;
    const { confirmation } = await runJob(await open(request), { ...job, targets: [{ name: 'a.txt' }] });
    expect(confirmation).toMatchObject({
      existingFiles: [],
      newFileCount: 1,
      extendedLayers: [expect.stringContaining('override')],
    });
    expect(fs.readdirSync(job.folder)).toEqual([]);
    const { stderr } = await run('extract', request.source, 'b.txt', '--user', user, '--out', job.folder);
    expect(stderr).toMatch(/warning: .*override: it is in the load order/);
  });

  test('is named before a pack replaces a mounted HAK', async () => {
    const { layers } = (await open(request)).catalog;
    const packRequest = {
      folder: makeFolder({ 'c.txt': 'c' }),
      file: `${user}/hak/art.hak`,
      onConflict: 'ask',
    } as const;
    expect(await pack(packRequest, {}, { layers })).toMatchObject({
      confirmation: { existingFiles: [{ name: 'art.hak', layer: 'art.hak' }] },
    });
  });
});

test('a new gallery deletes the images that only the earlier one showed, and no file of the user', async () => {
  const createTable = (...races: string[]) =>
    ['2DA V2.0', '', 'LABEL RACE MODELTYPE', ...races.map((race, row) => `${row} Beast ${race} S`)].join('\n');
  const darkroom = { photograph: async () => ({ width: 1, height: 1, pixels: Uint8Array.from(RED) }), close() {} };
  const folder = makeFolder();
  async function draw(table: string, onConflict: ConflictPolicy) {
    const session = await openFiles({ ...WOLVES, 'torn.mdl': '\0\0\0\0\x01', 'appearance.2da': table });
    return makeSite(session, { folder, onConflict }, {}, async () => darkroom);
  }
  await draw(createTable('wolf', 'wolf', 'wolf_big'), 'refuse');
  fs.writeFileSync(`${folder}/pictures/logo.png`, 'mine');

  expect(await draw(createTable('wolf', 'torn'), 'ask')).toMatchObject({
    confirmation: {
      existingFiles: [
        { name: 'index.html' },
        { name: 'pictures/appearance-2.png', action: 'delete' },
        { name: 'pictures/appearance-0.png', action: 'replace' },
        { name: 'pictures/appearance-1.png', action: 'replace' },
      ],
    },
  });
  expect(await draw(createTable('wolf', 'torn'), 'replace')).toMatchObject({
    warnings: [
      { code: 'stray-files' },
      { message: expect.stringContaining('Replaced 2 files') },
      { message: expect.stringContaining('Deleted 2 files') },
    ],
  });
  expect(listNames(folder)).toEqual(['index.html', 'pictures/appearance-0.png', 'pictures/logo.png']);
});

test.each(['extract', 'export', 'edit', 'look'])('a full disk stops %s with one message', async (command) => {
  const source = makeFolder(Object.fromEntries('abcdef'.split('').map((name) => [`${name}.mdl`, triangleModel()])));
  const folder = makeFolder();
  const environment = withFault({ write: 'full', folder, skip: 2 });
  const { status, stderr } = await runWithEnvironment([command, source, '*.mdl', '--out', folder], environment);
  expect([status, stderr.match(/the disk is full/g)?.length]).toEqual([1, 1]);
  expect(stderr).toMatch(/3 (more )?subjects not/);
  expect(listNames(folder).map((name) => name[0])).toEqual(['a', 'b']);
});

test('an export that lacks an animation, has no faces or has open shells carries a warning', async () => {
  const session = await openFiles({ 'open.mdl': triangleModel(), 'empty.mdl': model() });
  async function listWarningCodes(name: string, format: string, animations: string[]) {
    const job = { kind: 'export', folder: makeFolder(), onConflict: 'refuse', format, animations } as const;
    const [result] = (await runJob(session, { ...job, subjects: [{ name }] })).results;
    return (
      'warnings' in result! && result.warnings.flatMap(({ severity, code }) => (severity === 'warning' ? code : []))
    );
  }
  expect(await listWarningCodes('open.mdl', 'glb', ['walk'])).toEqual(['missing-animation']);
  expect(await listWarningCodes('empty.mdl', 'glb', [])).toEqual(['nothing-drawn']);
  expect(await listWarningCodes('open.mdl', 'stl', [])).toEqual(['open-shells']);
});

test('a look that is saved again keeps its name and letter case', async () => {
  const out = makeFolder();
  await run('look', 'demo', 'knight.utc', '--name', 'Sir Aldous', '--out', out);
  expect(
    (await run('look', 'demo', `${out}/Sir Aldous.look.json`, '--set', 'hair=3', '--out', out, '--force')).status,
  ).toBe(0);
  expect(readTree(out)).toEqual({ 'Sir Aldous.look.json': expect.stringContaining('"hair": "3"') });
});

test('a baseline replaces an earlier one in the checked directory, and no file that was checked', async () => {
  const source = makeFolder({ ...WOLVES, 'known.json': '{}' });
  const writeBaseline = (name: string) => run('check', source, '--write-baseline', `${source}/${name}`, '--force');
  expect([(await writeBaseline('known.json')).status, (await writeBaseline('wolf.mdl')).status]).toEqual([0, 2]);
  expect(readTree(source)).toMatchObject({
    'known.json': expect.stringContaining('findings'),
    'wolf.mdl': WOLVES['wolf.mdl'],
  });
});

test('a subject that edit cannot write completely leaves none of its files', async () => {
  const out = makeFolder({ 'big_fur.tga/inside': '' });
  expect((await run('edit', makeFolder(WOLVES), 'wolf.mdl', '--out', out)).status).toBe(1);
  expect(fs.readdirSync(out)).toEqual(['big_fur.tga']);
});

test('a conversion that applies to no file is a warning', async () => {
  const { stderr } = await run('extract', makeFolder(WOLVES), '*.mdl', '--convert', 'png', '--out', makeFolder());
  expect(stderr).toContain('warning: No file was converted');
});

test('edit --force names the edits that it replaced', async () => {
  const out = makeFolder({ 'wolf.mdl': triangleModel() });
  const { stderr } = await run('edit', makeFolder(WOLVES), 'wolf.mdl', '--add', out, '--out', out, '--force');
  expect(stderr).toContain('Replaced 1 file: wolf.mdl');
});

test('a file that is extracted into its own directory is not written again in lower case', async () => {
  const directory = makeFolder({ 'Wolf.MDL': triangleModel() });
  expect((await run('extract', directory, '*', '--out', directory, '--force')).status).toBe(0);
  expect(fs.readdirSync(directory)).toEqual(['Wolf.MDL']);
});
