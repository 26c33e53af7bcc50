import fs from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { PreferenceFile } from '../../src-main/workbench/preferences.js';
import { damaged, damageTo } from '../fuzz/damage.js';
import { makeFolder } from '../support/workspace.js';

const contentsOf = (folder: string) =>
  fs
    .readdirSync(folder)
    .toSorted()
    .map((name) => fs.readFileSync(`${folder}/${name}`, 'utf8'));

test('changes add up in one versioned file, and another window reads them', () => {
  const folder = `${makeFolder()}/not yet made`;
  expect(new PreferenceFile(folder).read()).toEqual({ values: {} });
  new PreferenceFile(folder).update({ theme: 'dark' });
  new PreferenceFile(folder).update({ exportFolder: 'Łoś' });
  expect(contentsOf(folder).map((text) => JSON.parse(text))).toEqual([
    { version: 1, theme: 'dark', exportFolder: 'Łoś' },
  ]);
  expect(new PreferenceFile(folder).read()).toEqual({ values: { theme: 'dark', exportFolder: 'Łoś' } });
});

test('a file with any damage gives settings, or a problem that names it', async () => {
  const recent = [{ title: 'Demo', request: { source: 'demo', added: ['a.hak'] } }];
  const text = JSON.stringify({ version: 1, theme: 'dark', recent, windowSize: { width: 1000, height: 700 } }, null, 2);
  const folder = makeFolder();
  const property = fc.property(damageTo(text), (edits) => {
    fs.writeFileSync(`${folder}/settings.json`, damaged(text, edits));
    const { values, problem = 'settings.json' } = new PreferenceFile(folder).read();
    expect(problem).toContain('settings.json');
    expect([undefined, 'dark']).toContain(values.theme);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test('a setting that this release does not know is kept', () => {
  const file = new PreferenceFile(makeFolder({ 'settings.json': '{"version":1,"future":7}' }));
  file.update({ theme: 'light' });
  expect(file.read().values).toEqual({ future: 7, theme: 'light' });
});

test.each(['{"theme": "da', '{"version":1,"theme":"plaid"}', 'null', ''])(
  'the damaged file %j is reported, and set aside rather than lost',
  (text) => {
    const folder = makeFolder({ 'settings.json': text });
    const file = new PreferenceFile(folder);
    expect(file.read()).toMatchObject({ values: {}, problem: expect.stringContaining('settings.json is damaged') });
    file.update({ theme: 'dark' });
    expect(file.read()).toEqual({ values: { theme: 'dark' } });
    expect(contentsOf(folder)).toContain(text);
  },
);

test("a newer release's file is reported and left as it is", () => {
  const text = '{"version":99,"theme":"dark"}';
  const folder = makeFolder({ 'settings.json': text });
  const file = new PreferenceFile(folder);
  file.update({ theme: 'light' });
  expect(file.read().problem).toContain('newer release');
  expect(contentsOf(folder)).toEqual([text]);
});
