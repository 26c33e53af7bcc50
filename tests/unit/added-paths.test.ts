import path from 'node:path';
import { expect, test } from 'vitest';
import { readBytes } from '../../src-main/workbench/inspect.js';
import { makeFolder, open } from '../support/workspace.js';

test('adding one file mounts that file, and not its neighbours', async () => {
  const added = path.join(makeFolder({ 'a.txt': 'new', 'b.txt': 'new' }), 'a.txt');
  const session = await open({ source: makeFolder({ 'a.txt': 'old', 'b.txt': 'old' }), added: [added] });
  const texts = ['a.txt', 'b.txt'].map((name) => Buffer.from(readBytes(session, { name })).toString());
  expect(texts).toEqual(['new', 'old']);
});

test('a path to add that does not exist is refused', async () => {
  const source = makeFolder();
  await expect(open({ source, added: [path.join(source, 'gone.hak')] })).rejects.toThrow('gone.hak: there is no such');
});
