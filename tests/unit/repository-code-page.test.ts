import path from 'node:path';
import { expect, test } from 'vitest';
import { run } from '../support/command-line.js';
import { makeFolder } from '../support/workspace.js';

test("a repository's JSON files are read in the stated code page, which an error asks for", async () => {
  const name = { type: 'cexolocstring', value: { 0: 'Волк' } };
  const directory = makeFolder({
    'module.ifo.json': JSON.stringify({ __data_type: 'IFO ', Mod_Name: name }),
    'wolf.utc.json': JSON.stringify({ __data_type: 'UTC ', FirstName: name }),
  });
  const command = ['cat', path.join(directory, 'module.ifo.json'), 'wolf.utc', '--json'];
  expect(await run(...command, '--code-page', '1251')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Волк'),
  });
  expect(await run(...command)).toMatchObject({ status: 2, stderr: expect.stringContaining('--code-page') });
});
