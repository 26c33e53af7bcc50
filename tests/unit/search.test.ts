import { expect, test } from 'vitest';
import { Listings } from '../../src-main/workbench/listings.js';
import { Session } from '../../src-main/workbench/session.js';
import { SubjectIndex } from '../../src-main/workbench/subject-index.js';
import { expandPattern } from '../../src-main/workbench/targets.js';
import type { SubjectList } from '../../src-shared/games/game.js';
import type { ListQuery } from '../../src-shared/requests.js';
import { keyed, openInstall, pageOf } from '../support/installs.js';

const stock = ['c_bear.mdl', 'c_bat.tga', 'C_Bat.mdl', 'bat.2da', 'a+b(1).txt', 'café.txt', 'odd.4242'];
const session = await openInstall(keyed(Object.fromEntries(stock.map((name) => [name, 'stock']))), {
  'override/c_bat.mdl': 'mine',
});

function page(query: Partial<ListQuery>, offset = 0, limit = 100) {
  return pageOf(session, { list: 'resources', ...query }, offset, limit);
}

const namesOf = (query: Partial<ListQuery>) => page(query).rows.map(({ name }) => name);

test('every name is listed once, in order and in lower case, and an unknown type by its number', () => {
  expect(namesOf({})).toEqual([
    'a+b(1).txt',
    'bat.2da',
    'c_bat.mdl',
    'c_bat.tga',
    'c_bear.mdl',
    'café.txt',
    'odd.4242',
  ]);
});

test.each([
  ['BAT', ['bat.2da', 'c_bat.mdl', 'c_bat.tga']],
  ['mdl  bat', ['c_bat.mdl']],
  ['c_* ear', ['c_bear.mdl']],
  ['É', ['café.txt']],
  ['mdlc_', []],
])('searching for %j finds %j', (text, names) => {
  expect(namesOf({ text })).toEqual(names);
});

test.each([
  ['C_*.MDL', ['c_bat.mdl', 'c_bear.mdl']],
  ['c_b??.*', ['c_bat.mdl', 'c_bat.tga']],
  ['bat*', ['bat.2da']],
  ['a+b(?).*', ['a+b(1).txt']],
  ['*.md', []],
  [`${'*?'.repeat(40)}x`, []],
])('the pattern %j matches whole names: %j', (pattern, names) => {
  expect(expandPattern(session, pattern)).toEqual(names);
});

test('a type filter narrows the rows, and the counts still cover every type', () => {
  const { rows, types } = page({ text: 'c_', type: 'tga' });
  expect(rows.map(({ name }) => name)).toEqual(['c_bat.tga']);
  expect(types).toEqual([
    { type: 'mdl', count: 2 },
    { type: 'tga', count: 1 },
  ]);
});

test("a winner says what it hides, and a layer's own list has its hidden copies", () => {
  expect(page({ text: 'c_bat.mdl' }).rows).toMatchObject([{ detail: 'override', size: 4, copy: 0, hides: 1 }]);
  expect(page({ text: 'c_bat.mdl', layer: 1 }).rows).toMatchObject([{ detail: 'nwn_base.key', size: 5, copy: 1 }]);
});

test('a page stops at the end of the list', () => {
  expect(page({}, 6, 5)).toMatchObject({ total: 7, rows: [{ name: 'odd.4242' }] });
  expect(page({}, 50, 5).rows).toEqual([]);
});

test('the gallery of resources has only those that can be assembled', () => {
  const { rows, types } = page({ onlySubjects: true });
  expect(rows.map(({ name }) => name)).toEqual(['c_bat.mdl', 'c_bear.mdl']);
  expect(types).toEqual([{ type: 'mdl', count: 2 }]);
});

test("a subject belongs to its own file's layer, and a row to that of the model it names", async () => {
  const resources: Record<string, string> = { 'row:0': 'c_bear.mdl', 'row:1': 'c_bat.mdl', 'row:2': 'absent.mdl' };
  const list: SubjectList = {
    id: 'row',
    title: 'Rows',
    whenEmpty: '',
    names: () => ['row:0', 'row:1', 'row:2', 'row:3', 'c_bat.mdl', 'c_bear.mdl'],
    describe: (_, name) => ({ name, label: name, detail: '', resource: resources[name] }),
  };
  const { request, root, kind, disk, mount, catalog, settings, game } = session;
  const rules = { ...mount.rules, subjectLists: [list] };
  const listed = new Session(request, root, kind, disk, { ...mount, rules }, catalog, [], settings, game);
  const listings = new Listings(listed, new SubjectIndex(listed));
  const inLayer = async (layer: number, text = '') => {
    const query = { list: 'subjects', text, layer } as const;
    return (await listings.prepare(query)).page(query, 0, 10).rows.map(({ name }) => name);
  };
  expect(await inLayer(0)).toEqual(['row:1', 'c_bat.mdl']);
  expect(await inLayer(1)).toEqual(['row:0', 'c_bear.mdl']);
  expect(await inLayer(1, 'bear')).toEqual(['c_bear.mdl']);
});
