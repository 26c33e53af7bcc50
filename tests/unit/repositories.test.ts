import path from 'node:path';
import { expect, test } from 'vitest';
import { inspect, readBytes, toJson } from '../../src-main/workbench/inspect.js';
import { copyTexts, hak, keyed, mod, moduleInfo, openInstall } from '../support/installs.js';
import { makeFolder, open } from '../support/workspace.js';

const infoJson = (haks: string[]) =>
  JSON.stringify({
    __data_type: 'IFO ',
    Mod_HakList: {
      type: 'list',
      value: haks.map((name) => ({ __struct_id: 8, Mod_Hak: { type: 'cexostring', value: name } })),
    },
  });

const GAME = keyed({ 'a.txt': 'base' });

test('a HAK may be a folder in the hak folder, and ranks as a HAK among textures', async () => {
  const session = await openInstall(
    GAME,
    {
      'modules/m.mod': mod(['top', 'low']),
      'hak/Top/a.txt': 'top',
      'hak/Top/skin.tga': 'tga',
      'hak/low.hak': hak({ 'a.txt': 'low', 'skin.dds': 'dds' }),
    },
    { module: 'm' },
  );
  expect(copyTexts(session, 'a.txt')).toEqual(['top', 'low', 'base']);
  expect(inspect(session, { name: 'skin.tga' }).rivals[0]!.name).toBe('skin.dds');
  expect(session.warnings).toEqual([]);
});

test.each([
  ['src/module.ifo.json', 'src/module.ifo.json', 'haks/one'],
  ['src/module.ifo.json', 'src', 'one'],
  ['module.ifo', 'module.ifo', 'one'],
  ['src/ifo/module.ifo.json', 'src/ifo/module.ifo.json', 'hak/one'],
])("with %s, --module %s finds the repository's HAK in %s before the user's", async (info, asked, folder) => {
  const repository = makeFolder({
    [info]: info.endsWith('.json') ? infoJson(['one', 'two']) : moduleInfo(['one', 'two']),
    [`${folder}/a.txt`]: 'repository',
  });
  const user = { 'hak/one.hak': hak({ 'a.txt': 'stale' }), 'hak/two.hak': hak({ 'a.txt': 'two' }) };
  const session = await openInstall(GAME, user, { module: path.join(repository, asked) });
  expect(copyTexts(session, 'a.txt')).toEqual(['repository', 'two', 'base']);
  expect(copyTexts(await open(session.request), 'a.txt')).toEqual(['repository', 'two', 'base']);
});

test('a module unpacked beside its file is not taken for the HAK of the same name', async () => {
  const user = { 'modules/m.mod': mod(['m']), 'modules/m/module.ifo': moduleInfo(['m']) };
  expect((await openInstall(GAME, user, { module: 'm' })).warnings).toMatchObject([
    { code: 'missing-hak', data: { hak: 'm.hak', listedBy: 'm.mod' } },
  ]);
});

test('a blueprint kept as JSON is a resource, with every type of field', async () => {
  const knight = {
    __data_type: 'UTC ',
    Gender: { type: 'byte', value: 1 },
    Bonus: { type: 'short', value: -3 },
    Big: { type: 'int64', value: -5 },
    Rating: { type: 'float', value: 0.25 },
    Tag: { type: 'cexostring', value: 'Épée' },
    TemplateResRef: { type: 'resref', value: 'knight' },
    FirstName: { type: 'cexolocstring', value: { 0: 'Sir', id: 12 } },
    LastName: { type: 'cexolocstring', value: {} },
    Data: { type: 'void', value64: 'AP8=' },
    Items: { type: 'list', value: [{ __struct_id: 2, Slot: { type: 'dword', value: 4294967295 } }] },
  };
  const source = makeFolder({ 'module.ifo.json': infoJson([]), 'utc/Knight.utc.json': JSON.stringify(knight) });
  const session = await open({ source });
  expect(toJson(session, { name: 'knight.utc' })).toEqual(knight);
  expect(session.resources().copies('knight.utc')[0]!.size).toBe(readBytes(session, { name: 'knight.utc' }).length);
});

test('bad JSON names the file and the field', async () => {
  const source = makeFolder({
    'module.ifo.json': infoJson([]),
    'a.utc.json': '{"Gender": {"type": "byte", "value": 300}}',
    'broken/module.ifo.json': '{',
  });
  const session = await open({ source });
  expect(() => readBytes(session, { name: 'a.utc' })).toThrow(/a\.utc\.json.*Gender.*: expected a whole number of 8/);
  await expect(open({ source, module: path.join(source, 'broken/module.ifo.json') })).rejects.toThrow(
    /module\.ifo\.json.*not valid JSON/,
  );
});
