import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { assemble } from '../../src-main/workbench/assemble.js';
import { toPortablePath } from '../../src-main/workbench/look-paths.js';
import { describeLook, getLookWarnings } from '../../src-main/workbench/saved-looks.js';
import { writeLookFile, type SavedLook } from '../../src-shared/look-file.js';
import { triangleModel } from '../support/art.js';
import { makeFolder, open, openFiles } from '../support/workspace.js';

afterEach(() => void vi.restoreAllMocks());

function writeLook(directory: string, look: SavedLook) {
  const file = path.join(directory, 'x.look.json');
  fs.writeFileSync(file, writeLookFile(look));
  return file;
}

test.each([
  ['C:\\Users\\ann\\vault\\b.utc', 'C:\\Users\\ann\\looks', '../vault/b.utc'],
  ['C:\\Users\\ann\\vault\\b.utc', 'C:\\looks', '~/vault/b.utc'],
  ['c:\\users\\ANN\\vault\\b.utc', 'D:\\looks', '~/vault/b.utc'],
  ['D:\\looks\\~\\b.utc', 'D:\\looks', './~/b.utc'],
  ['E:\\vault\\b.utc', 'D:\\looks', undefined],
  ['\\\\server\\share\\b.utc', 'D:\\looks', undefined],
])('on Windows, %s is stored by a look in %s as %s', (file, lookDirectory, expected) => {
  expect(toPortablePath(file, lookDirectory, 'C:\\Users\\ann', path.win32)).toBe(expected);
});

test('a look holds no user name, and still finds a base in the home directory', async () => {
  const home = path.join(makeFolder({ 'ann/box.mdl': triangleModel(), 'ann/vault/b.mdl': triangleModel() }), 'ann');
  vi.spyOn(os, 'homedir').mockReturnValue(home);
  const session = await open({ source: home, added: [makeFolder({ 'box.mdl': triangleModel() })] });
  const directory = makeFolder();
  for (const [base, file] of [
    [{ name: path.join(home, 'vault/b.mdl') }, 'vault/b.mdl'],
    [{ name: 'box.mdl', copy: 1 }, 'box.mdl'],
  ] as const) {
    const look = describeLook(session, base, {}, directory);
    expect(JSON.stringify(look)).not.toMatch(/\bann\b/);
    expect(assemble(session, { name: writeLook(directory, look) }).files[1]?.file).toBe(path.join(home, file));
  }
});

test('an absolute path in an option is cut to the name of its resource', async () => {
  const session = await openFiles({ 'box.mdl': triangleModel() });
  const options = { with: '/home/ann/box.mdl,C:\\Users\\ann\\hat.mdl,plain' };
  expect(describeLook(session, { name: 'box.mdl' }, options, makeFolder()).options).toEqual({
    with: 'box.mdl,hat.mdl,plain',
  });
});

test('a look tells apart two layers with the same label', async () => {
  const root = makeFolder(Object.fromEntries(['a', 'b', 'c'].map((name) => [`${name}/src/box.mdl`, triangleModel()])));
  const [source = '', ...added] = ['a', 'b', 'c'].map((name) => path.join(root, name, 'src'));
  const session = await open({ source, added });
  const directory = makeFolder();
  const name = writeLook(directory, describeLook(session, { name: 'box.mdl', copy: 1 }, {}, directory));
  expect(assemble(session, { name }).files[1]?.file).toBe(path.join(root, 'b/src/box.mdl'));
});

test('a look with an absolute path opens, and one of a base on another drive warns and looks beside itself', async () => {
  const session = await openFiles({ 'box.mdl': triangleModel() });
  const vault = makeFolder({ 'B.mdl': triangleModel() });
  const file = path.join(vault, 'B.mdl');
  const toLook = (paths: string[]) => ({ game: 'nwn', base: { name: 'b.mdl', paths }, options: {} });
  expect(assemble(session, { name: writeLook(makeFolder(), toLook(['../moved/B.mdl', file])) }).base.name).toBe(file);
  expect(assemble(session, { name: writeLook(vault, toLook([])) }).files[1]?.size).toBe(triangleModel().length);
  expect(getLookWarnings(toLook([]))).toMatchObject([{ severity: 'warning', resource: 'b.mdl' }]);
  expect(getLookWarnings(toLook(['b.mdl']))).toEqual([]);
});
