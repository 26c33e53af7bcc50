import { expect, test } from 'vitest';
import { flatTga, RED, triangleModel } from '../support/art.js';
import { run } from '../support/command-line.js';
import { hak } from '../support/installs.js';
import { makeFolder } from '../support/workspace.js';
import { smallMap } from '../support/warcraft3-map.js';

test.each([
  ['hak/art.hak', hak({ 'a.mdl': triangleModel() }), 'art.hak'],
  ['art.mod', hak({ 'a.mdl': triangleModel() }), 'art.mod'],
  ['isle.w3x', smallMap(), 'isle.w3x'],
])('check of a directory that has only %s exits with 2, and names it', async (file, bytes, name) => {
  expect(await run('check', makeFolder({ [file]: bytes }))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(`1 archive was not opened: ${name}`),
  });
});

test('check names an archive that lies among the files that it checked', async () => {
  const { stderr } = await run(
    'check',
    makeFolder({ 'textures/a.tga': flatTga(RED), 'mods/a/old.bsa': 'BSA' }),
    '--game',
    'gamebryo',
  );
  expect(stderr).toContain('1 archive was not opened: mods/a/old.bsa');
});

test.each(['fur.txi', 'fur.mtr', 'woods.set'])('%s with more lines than the limit is refused by name', async (name) => {
  const source = makeFolder({
    'wolf.mdl': triangleModel('fur'),
    'fur.tga': flatTga(RED),
    [name]: '\n'.repeat(5_000_001),
  });
  const { status, stdout } = await run('check', source);
  expect([status, stdout]).toEqual([1, expect.stringMatching(new RegExp(`${name} .*limit of 5,000,000 lines`))]);
});
