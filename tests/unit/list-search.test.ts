import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Workbench } from '../../src-main/workbench/workbench.js';
import type { ListQuery, SourceRequest } from '../../src-shared/requests.js';
import { triangleModel } from '../support/art.js';
import { keyed } from '../support/installs.js';
import { makeFolder } from '../support/workspace.js';

const APPEARANCES = `2DA V2.0

  LABEL     RACE   MODELTYPE
0 Dire_Wolf c_wolf S
1 Wolf      c_wolf S
`;
const INSTALLATION = {
  ...keyed({
    'appearance.2da': APPEARANCES,
    'a_appearance.2da': APPEARANCES,
    'ac_wolf.mdl': triangleModel(),
    'c_wolf.mdl': triangleModel(),
  }),
  'lang/en/data/dialog.tlk': 'TLK V3.0'.padEnd(20, '\0'),
};

async function openWorkbench(request: SourceRequest, settings = makeFolder()) {
  const { api } = new Workbench({ home: { settings, cache: makeFolder() } }, () => undefined);
  onTestFinished(() => api.close(undefined));
  await api.open(request);
  const listRows = async (list: ListQuery['list'], text: string, filters: Partial<ListQuery> = {}) =>
    api.listRows({ query: { list, text, searchesAllLists: true, ...filters }, offset: 0, limit: 100 });
  const listLabels = async (...args: Parameters<typeof listRows>) =>
    (await listRows(...args)).rows.map(({ folder = '', label }) => folder + label);
  return { api, listRows, listLabels };
}

const openInstallation = (settings?: string) =>
  openWorkbench({ source: makeFolder(INSTALLATION), user: makeFolder() }, settings);

test.each(['subjects', 'resources'] as const)('a search from the %s finds the exact name first', async (list) => {
  const { listLabels } = await openInstallation();
  expect(await listLabels(list, ' Appearance.2DA ')).toEqual(['appearance.2da', 'a_appearance.2da']);
  expect(await listLabels(list, 'dialog')).toEqual(['dialog.tlk']);
  expect(await listLabels(list, 'dire')).toEqual(['Dire Wolf']);
  expect(await listLabels(list, 'appearance:1')).toEqual(['Wolf']);
  expect(await listLabels(list, 'absent')).toEqual([]);
});

test('a list keeps to its own rows, and counts the matches of the other', async () => {
  const { listRows, listLabels } = await openInstallation();
  expect(await listLabels('subjects', 'wolf')).toEqual(['Wolf', 'Dire Wolf', 'ac_wolf.mdl', 'c_wolf.mdl']);
  expect(await listRows('subjects', 'wolf')).toMatchObject({ otherMatchCount: 2 });
  expect(await listLabels('resources', 'c_wolf')).toEqual(['c_wolf.mdl', 'ac_wolf.mdl']);
  expect(await listLabels('resources', 'dialog.tlk', { type: 'mdl' })).toEqual([]);
});

test('a file name in any directory comes before the names that contain it', async () => {
  const source = makeFolder({ 'meshes/a/bigcow.nif': '', 'meshes/cow.nif': '', 'meshes/z/cow.nif': '' });
  const { listLabels } = await openWorkbench({ source, game: 'gamebryo' });
  for (const text of ['cow.nif', 'cow']) {
    expect(await listLabels('resources', text)).toEqual(['meshes/cow.nif', 'meshes/z/cow.nif', 'meshes/a/bigcow.nif']);
  }
  expect(await listLabels('subjects', 'cow.nif')).toHaveLength(3);
  expect((await listLabels('subjects', 'cow.nif')).at(-1)).toContain('bigcow');
});

test('listRows gives the index of a target in the whole list', async () => {
  const { api } = await openInstallation();
  const locate = async (list: ListQuery['list'], name: string) =>
    (await api.listRows({ query: { list, text: '' }, offset: 0, limit: 0, locate: { name } })).locatedIndex;
  expect(await locate('resources', 'c_wolf.mdl')).toBe(3);
  expect(await locate('subjects', 'appearance:1')).toBe(1);
  expect(await locate('subjects', 'appearance.2da')).toBeUndefined();
});

test('saved looks are listed after a restart: the remembered ones, and those in the look directory', async () => {
  const toLook = (name: string, game = 'nwn') =>
    JSON.stringify({ format: 'menagerie-look', version: 1, game, base: { name } });
  const lookFolder = makeFolder({
    'Beta.look.json': toLook('appearance:1'),
    'foreign.look.json': toLook('a.mdx', 'warcraft3'),
    'orphan.look.json': toLook('absent.utc'),
  });
  const directory = makeFolder({ 'Alpha.look.json': toLook('c_wolf.mdl'), 'deleted.look.json': toLook('c_wolf.mdl') });
  const settings = makeFolder();
  const { api } = await openInstallation(settings);
  for (const name of fs.readdirSync(directory)) {
    await api.savePreferences({ lookFolder, savedLooks: [{ file: path.join(directory, name) }] });
  }
  fs.rmSync(path.join(directory, 'deleted.look.json'));

  const { listRows, listLabels } = await openInstallation(settings);
  expect(await listLabels('subjects', '')).toEqual(['Alpha', 'Beta', 'Dire Wolf', 'Wolf', 'ac_wolf.mdl', 'c_wolf.mdl']);
  expect(await listLabels('resources', 'alpha')).toEqual(['Alpha']);
  expect((await listRows('subjects', '', { type: 'saved-looks' })).rows.at(-1)).toMatchObject({
    label: 'orphan',
    problem: 'its base absent.utc is not in this source',
  });
});

test("one page's unsaved changes do not erase another's", async () => {
  const { api } = await openInstallation();
  await api.savePreferences({ unsavedLooks: { demo: { 'a.utc': { head: '2' }, 'b.utc': { head: '3' } } } });
  await api.savePreferences({ unsavedLooks: { demo: { 'a.utc': {}, 'c.utc': { head: '4' } } } });
  expect((await api.startUp(undefined)).preferences.unsavedLooks).toEqual({
    demo: { 'b.utc': { head: '3' }, 'c.utc': { head: '4' } },
  });
});
