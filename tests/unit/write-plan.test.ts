import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { mentionsOf } from '../../src-main/hosts/access/request-paths.js';
import { prepareDirectory } from '../../src-main/write-plan/temporary-files.js';
import { writeOutputFile } from '../../src-main/write-plan/write-output.js';
import { WritePlan } from '../../src-main/write-plan/write-plan.js';
import { bytesOf } from '../support/installs.js';
import { readTree } from '../support/read-tree.js';
import { makeFolder } from '../support/workspace.js';

const NEW = bytesOf('new');
const createOutputs = (...names: string[]) => names.map((name) => ({ name, bytes: NEW }));
const REPLACE = { onConflict: 'replace' } as const;

function spyOnFs<Name extends 'writeFileSync' | 'renameSync' | 'mkdirSync'>(name: Name) {
  const spy = vi.spyOn(fs, name);
  onTestFinished(() => spy.mockRestore());
  return spy;
}

test('no file has its name before the commit, and a plan that is not committed leaves nothing', () => {
  const parent = makeFolder();
  const plan = new WritePlan(`${parent}/deep/out`, { onConflict: 'refuse' });
  plan.add(createOutputs('a.gltf', 'textures/a.png'));
  expect(Object.keys(readTree(parent)).filter((name) => !name.endsWith('.tmp'))).toEqual([]);
  plan[Symbol.dispose]();
  expect(fs.readdirSync(parent)).toEqual([]);
});

test('a confirmation lists each existing file that differs, and the answer replaces only those accepted', () => {
  const before = { 'a.gltf': 'old', 'a.skin.png': 'repainted', 'a.eyes.png': 'new', 'b.gltf': 'old' };
  const directory = makeFolder(before);
  const outputs = createOutputs('a.gltf', 'a.bin', 'a.skin.png', 'a.eyes.png');
  using asking = new WritePlan(directory, { onConflict: 'ask' });
  asking.add(outputs);
  expect(asking.getConfirmation()).toMatchObject({
    existingFiles: [{ name: 'a.gltf' }, { name: 'a.skin.png' }],
    newFileCount: 1,
  });
  expect(() => asking.commit()).toThrow('before it is confirmed');
  expect(readTree(directory)).toEqual(before);

  const onConflict = { replace: [path.join(directory, 'a.gltf')], keep: [path.join(directory, 'a.skin.png')] };
  using answered = new WritePlan(directory, { onConflict });
  answered.add(outputs);
  answered.commit();
  expect(readTree(directory)).toEqual({ ...before, 'a.gltf': 'new', 'a.bin': 'new' });
  expect(answered.fileCounts).toEqual({ created: 1, replaced: 1, deleted: 0, unchanged: 1, kept: 1 });
});

test('a file that appears after the question is asked about too', () => {
  const directory = makeFolder({ 'a.txt': 'old', 'b.txt': 'late' });
  using plan = new WritePlan(directory, { onConflict: { replace: [path.join(directory, 'a.txt')], keep: [] } });
  for (const output of createOutputs('a.txt', 'b.txt')) plan.add([output]);
  expect(plan.getConfirmation()?.existingFiles.map(({ name }) => name)).toEqual(['a.txt', 'b.txt']);
});

test('two outputs of one name, in any letter case, are refused', () => {
  using plan = new WritePlan(makeFolder(), REPLACE);
  plan.add(createOutputs('Wolf.png'));
  expect(() => plan.add(createOutputs('wolf.PNG'))).toThrow('two different outputs');
});

test('when one file of a group cannot be renamed, the others go back to what they were', () => {
  const before = { 'a.gltf': 'old', 'a.bin': 'mine' };
  const directory = makeFolder(before);
  const { renameSync } = fs;
  spyOnFs('renameSync').mockImplementation((from, to) => {
    if (String(to).endsWith('a.gltf')) throw Object.assign(new Error('EBUSY'), { code: 'EBUSY' });
    renameSync(from, to);
  });
  using plan = new WritePlan(directory, REPLACE);
  plan.add(createOutputs('a.gltf', 'a.bin', 'a.png'));
  expect(() => plan.commit()).toThrow('a.gltf');
  expect(readTree(directory)).toEqual(before);
});

test("a directory that exists is not created again, as Windows throws for a drive's root", () => {
  const root = path.parse(process.cwd()).root;
  const mkdir = spyOnFs('mkdirSync');
  expect(prepareDirectory(root)).toEqual([]);
  expect(mkdir).not.toHaveBeenCalled();
});

describe.skipIf(process.platform === 'win32')('replacing a file', () => {
  test('syncs it before the rename', async () => {
    const directory = makeFolder({ 'a.hak': 'old' });
    const [write, rename] = [spyOnFs('writeFileSync'), spyOnFs('renameSync')];
    await writeOutputFile(`${directory}/a.hak`, NEW, REPLACE);
    expect(write).toHaveBeenCalledExactlyOnceWith(expect.any(String), NEW, expect.objectContaining({ flush: true }));
    expect(write).toHaveBeenCalledBefore(rename);
  });

  test.each([0o600, 0o666, 0o755, 0o444])('keeps the mode %d', async (mode) => {
    const file = `${makeFolder({ 'a.hak': 'old' })}/a.hak`;
    fs.chmodSync(file, mode);
    await writeOutputFile(file, NEW, REPLACE);
    expect([fs.readFileSync(file, 'utf8'), fs.statSync(file).mode & 0o777]).toEqual(['new', mode]);
  });

  test.each([
    ['a file', { 'real.hak': 'old' }],
    ['nothing', {}],
  ])('writes through a chain of symbolic links to %s', async (_, files) => {
    const [directory, server] = [makeFolder(), makeFolder(files)];
    fs.symlinkSync('real.hak', `${server}/current.hak`);
    fs.symlinkSync(`${server}/current.hak`, `${directory}/a.hak`);
    expect(await writeOutputFile(`${directory}/a.hak`, NEW, { onConflict: 'ask' })).toMatchObject({
      confirmation: { existingFiles: [{ name: 'a.hak', path: `${server}/real.hak`, isLink: true }] },
    });
    await writeOutputFile(`${directory}/a.hak`, NEW, REPLACE);
    expect(fs.readlinkSync(`${directory}/a.hak`)).toBe(`${server}/current.hak`);
    expect(readTree(server)).toEqual({ 'current.hak': 'new', 'real.hak': 'new' });
  });

  test('is refused for an input, by whatever link', async () => {
    const directory = makeFolder({ 'source/a.2da': 'input' });
    fs.symlinkSync(`${directory}/source`, `${directory}/alias`);
    const options = { ...REPLACE, inputs: [`${directory}/source/a.2da`] };
    await expect(writeOutputFile(`${directory}/alias/a.2da`, NEW, options)).rejects.toMatchObject({
      diagnostic: { code: 'output-is-input' },
    });
    expect(readTree(`${directory}/source`)).toEqual({ 'a.2da': 'input' });
  });

  test('is refused for a link to a device', async () => {
    const file = `${makeFolder()}/a.hak`;
    fs.symlinkSync('/dev/null', file);
    await expect(writeOutputFile(file, NEW, REPLACE)).rejects.toThrow('not a regular file');
  });
});

test('a page must list the files that it replaces, and each counts as a write', () => {
  const request = { folder: '/exports', name: 'a' };
  expect(() => mentionsOf('savePicture', { ...request, ...REPLACE })).toThrow('not valid');
  expect(mentionsOf('savePicture', { ...request, onConflict: { replace: ['/elsewhere/a.png'], keep: [] } })).toEqual([
    { text: '/exports', use: 'write' },
    { text: '/elsewhere', use: 'write' },
  ]);
});

test('a shared file of a refused group is left for a later group to write', () => {
  const directory = makeFolder({ 'a.utc': 'mine' });
  using plan = new WritePlan(directory, { onConflict: 'refuse', sharesFiles: true });
  expect(() => plan.add(createOutputs('a.utc', 'sword.uti'))).toThrow('already exists');
  expect(plan.hasPlanned({ name: 'sword.uti', bytes: NEW })).toBe(false);
  plan.add(createOutputs('b.utc', 'sword.uti'));
  plan.commit();
  expect(readTree(directory)).toEqual({ 'a.utc': 'mine', 'b.utc': 'new', 'sword.uti': 'new' });
});

test.each(['a.gltf', 'a.bin'])('keeping %s skips its whole group, and no other', (keptName) => {
  const before = { 'a.gltf': 'old', 'a.bin': 'old' };
  const directory = makeFolder(before);
  const paths = Object.keys(before).map((name) => path.join(directory, name));
  const [keep, replace] = [true, false].map((isKept) => paths.filter((file) => file.endsWith(keptName) === isKept));
  using plan = new WritePlan(directory, { onConflict: { replace: replace!, keep: keep! } });
  plan.add([...createOutputs('a.gltf', 'a.png'), { name: 'a.bin', bytes: NEW, isRequired: true }]);
  plan.add(createOutputs('b.gltf'));
  plan.commit();
  expect([readTree(directory), plan.fileCounts]).toMatchObject([
    { ...before, 'b.gltf': 'new' },
    { created: 1, kept: 2 },
  ]);
  expect(fs.existsSync(path.join(directory, 'a.png'))).toBe(false);
});
