import path from 'node:path';
import { expect, test } from 'vitest';
import { filterChanges, toChangeRows } from '../../src-shared/toolkit/explain/change-rows.js';
import type { TableChange } from '../../src-shared/toolkit/explain/difference.js';
import { run, runJson } from '../support/command-line.js';
import { hak, keyed, mod } from '../support/installs.js';
import { makeFolder } from '../support/workspace.js';

const CHANGED: TableChange = { change: 'changed', row: 1, label: 'Fox', column: 'Model', from: 'c_old', to: null };
const ADDED: TableChange = { change: 'added', row: 12, label: 'Wolf', cells: { Label: 'Wolf', Model: 'c_wolf' } };

test('filterChanges matches a whole row number, and keeps only the matching cells of an added row', () => {
  expect(filterChanges([CHANGED, ADDED], { text: '1' })).toEqual([CHANGED]);
  expect(filterChanges([CHANGED, ADDED], { text: 'WOLF model' })).toEqual([{ ...ADDED, cells: { Model: 'c_wolf' } }]);
  expect(filterChanges([CHANGED, ADDED], { text: 'model', kind: 'changed' })).toEqual([CHANGED]);
});

test('toChangeRows collapses many added rows, except those that the user expanded', () => {
  const changes = Array.from({ length: 600 }, (_, row): TableChange => ({ ...ADDED, row }));
  const rows = toChangeRows(changes, new Map([[7, true]]));
  expect(rows.filter(({ group }) => !group)).toMatchObject([
    { row: 7, column: 'Label', from: null, to: 'Wolf' },
    { row: 7, column: 'Model', from: null, to: 'c_wolf' },
  ]);
});

test('diff keeps both cells of a repeated column, and warns of the surplus cells that it cannot compare', async () => {
  const header = '2DA V2.0\n\n  Label Size Size\n';
  const directory = makeFolder({ 'old.2da': `${header}0 Fox 1 1\n`, 'new.2da': `${header}0 Fox 1 1 9\n1 Owl 2 3\n` });
  const { json } = await runJson('diff', path.join(directory, 'old.2da'), path.join(directory, 'new.2da'));
  expect(json).toMatchObject({
    from: { name: 'old.2da' },
    to: { name: 'new.2da' },
    changes: [{ change: 'added', row: 1, cells: { Label: 'Owl', Size: '2', Size_2: '3' } }],
    warnings: expect.arrayContaining([expect.stringMatching(/^new\.2da.*row 0/)]),
  });
});

test('diff goes from the hidden copy to the winner, also when the winner or its archive is named', async () => {
  const game = makeFolder(keyed({ 'note.txt': 'old', 'base.txt': 'x' }));
  const user = makeFolder({ 'modules/m.mod': mod(['top']), 'hak/top.hak': hak({ 'note.txt': 'new', 'own.txt': 'x' }) });
  const diffInGame = (name: string): ReturnType<typeof runJson> =>
    runJson('diff', game, name, '--user', user, '--module', 'm');
  const [archive, ...copies] = await Promise.all(['top.hak', 'note.txt@0', 'note.txt@top.hak'].map(diffInGame));
  expect(archive!.json).toMatchObject([
    { name: 'note.txt', change: 'changed', from: { layer: 'nwn_base.key' }, to: { layer: 'top.hak' } },
    { name: 'own.txt', change: 'added' },
  ]);
  for (const { json } of copies)
    expect(json).toMatchObject({ from: { layer: 'nwn_base.key' }, to: { layer: 'top.hak' }, identical: false });
});

test("diff's headings tell two archives of one name apart", async () => {
  const directory = makeFolder({ 'old/a.hak': hak({ 'note.txt': 'x' }), 'new/a.hak': hak({ 'note.txt': 'y' }) });
  const archives = ['old', 'new'].map((version) => path.join(directory, version, 'a.hak'));
  const [whole, single] = await Promise.all([run('diff', ...archives), run('diff', ...archives, 'note.txt')]);
  expect(whole.stdout).toContain('From old/a.hak to new/a.hak: 1 changed');
  expect(single.stdout).toContain('--- note.txt in old/a.hak, 1 byte\n+++ note.txt in new/a.hak, 1 byte');
});
