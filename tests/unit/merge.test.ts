import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { withoutConfirmation } from '../../src-main/hosts/cli/run-jobs.js';
import { merge } from '../../src-main/toolkit/lift/merge.js';
import type { MergeRequest } from '../../src-shared/api/lift.js';
import { run } from '../support/command-line.js';
import { table } from '../support/game-files.js';
import { bytesOf, hak, keyed, mod, openInstall } from '../support/installs.js';
import { tableOf } from '../support/lifts.js';
import { makeFolder, open } from '../support/workspace.js';

/** `top` and `low` are in two HAKs over the game's `base`. */
async function merged(base: string | undefined, top: string, low: string, request: Partial<MergeRequest> = {}) {
  const user = {
    'hak/top.hak': hak({ 't.2da': top }),
    'hak/low.hak': hak({ 't.2da': low }),
    'modules/m.mod': mod(['top', 'low']),
  };
  const session = await openInstall(keyed(base ? { 't.2da': base } : { 'a.txt': 'a' }), user, { module: 'm' });
  const source = makeFolder();
  const report = withoutConfirmation(
    await merge(session, {
      table: 'T',
      out: path.join(source, 't.2da'),
      prefer: [],
      take: {},
      onConflict: 'refuse',
      ...request,
    }),
  );
  return { ...report, written: report.outcome === 'written' ? tableOf(await open({ source }), 't.2da') : undefined };
}

test('each row comes from the copy that changed it, whichever is higher', async () => {
  const { written, conflicts, layers } = await merged(
    table('A B', 'a 1', 'b 2', '**** ****'),
    table('A B', 'A 1.0', 'b 20', 'CEP_RESERVED', 'same 4'),
    table('B A', '10 a', '2 b', '3 "c c"', '4 same', '5 e'),
  );
  expect(conflicts).toEqual([]);
  expect(written?.rows.map((row) => row.join())).toEqual(['a,10', 'b,20', 'c c,3', 'same,4', 'e,5']);
  expect(layers).toEqual([
    { layer: 'top.hak', rows: 2 },
    { layer: 'low.hak', rows: 4 },
  ]);
});

test('an old copy takes away neither the game’s columns nor its rows, and a new column is kept', async () => {
  const { written, notes } = await merged(
    table('A B', 'a 1', 'b 2', 'c 3'),
    table('A', 'x', '****'),
    table('A B C', 'a 1 new'),
  );
  expect(written).toEqual({
    columns: ['A', 'B', 'C'],
    rows: [
      ['x', '1', 'new'],
      ['b', '2', null],
      ['c', '3', null],
    ],
  });
  expect(notes).toEqual([expect.stringContaining('stayed as the game has them: 1')]);
});

const RIVALS = [table('A B', 'a 1'), table('A B', 'a 2', 'top 0'), table('A B', 'a 3', 'low 0')] as const;

test('rows that two copies changed differently are listed, and nothing is written', async () => {
  const { conflicts, written } = await merged(...RIVALS);
  expect(written).toBeUndefined();
  expect(
    conflicts.map(({ row, columns, versions }) => [row, columns, versions.map(({ cells }) => cells.join())]),
  ).toEqual([
    [0, ['B'], ['a,2', 'a,3']],
    [1, ['A'], ['top,0', 'low,0']],
  ]);
});

test('a choice for a row comes before the preferred layer', async () => {
  const { written } = await merged(...RIVALS, { prefer: ['LOW'], take: { 1: 'top.hak' } });
  expect(written?.rows.map((row) => row.join())).toEqual(['a,3', 'top,0']);
});

test('without a copy of the game’s, any difference is a conflict', async () => {
  const { conflicts, base } = await merged(undefined, table('A', 'a', 'b', '****'), table('A', 'a', 'c', 'd'));
  expect({ base, rows: conflicts.map(({ row }) => row) }).toEqual({ base: undefined, rows: [1] });
});

test('a wrong choice, or a damaged copy, is refused by name', async () => {
  await expect(merged(...RIVALS, { prefer: ['other'] })).rejects.toThrow('These do: top.hak, low.hak, nwn_base.key');
  await expect(merged(...RIVALS, { take: { 9: 'low' } })).rejects.toThrow('Row 9 of t.2da has no conflict');
  await expect(merged(RIVALS[0], 'junk', RIVALS[2])).rejects.toThrow('t.2da in top.hak');
});

test('a real row wins over one that is empty but for a reserving label, which outranks an empty row', async () => {
  const { conflicts, written } = await merged(
    table('A B', 'a 1'),
    table('A B', 'a 1', 'bio_reserv ****', 'elk 2', '**** ****'),
    table('A B', 'a 1', 'wolf 1', 'Unused_7 ****', 'bio_reserv ****'),
  );
  expect([conflicts, written?.rows.map((row) => row.join())]).toEqual([[], ['a,1', 'wolf,1', 'elk,2', 'bio_reserv,']]);
});

const WITH_SURPLUS = [table('A B', 'a 1'), table('A B', 'Dire wolf 2'), table('A B', 'a 1', 'elk 3')] as const;

test('a row with surplus cells is reported, and is not written even from the preferred layer', async () => {
  const { warnings, conflicts, written } = await merged(...WITH_SURPLUS, { prefer: ['top', 'nwn_base'] });
  expect(warnings).toMatchObject([{ code: 'broken-row', layer: 'top.hak', location: { row: 0, line: 4 } }]);
  expect(conflicts).toMatchObject([
    { row: 0, chosen: undefined, versions: [{ layers: ['top.hak'], isBroken: true }, { layers: ['nwn_base.key'] }] },
  ]);
  expect(written).toBeUndefined();
});

test.each([
  ['nwn_base', 'a,1'],
  ['top', 'Dire,wolf'],
])('a broken row is settled by taking it from %s', async (layer, expectedRow) => {
  const { written } = await merged(...WITH_SURPLUS, { take: { 0: layer } });
  expect(written?.rows.map((row) => row.join())).toEqual([expectedRow, 'elk,3']);
});

test.each([
  [1251, 'Волк', 'c2eeebea'],
  [1250, 'Żubr', 'af756272'],
  [932, '狼', '9854'],
  [949, '늑대', 'b4c1b4eb'],
])('merge --code-page %i writes the text of a UTF-8 copy in that code page', async (codePage, label, expectedHex) => {
  const encodedLabel = Buffer.from(expectedHex, 'hex').toString('latin1');
  const source = makeFolder({ 't.2da': bytesOf(table('LABEL', '****', encodedLabel)) });
  const added = makeFolder({ 't.2da': Buffer.from(`\uFEFF${table('LABEL', label, label)}`) });
  const file = path.join(makeFolder(), 't.2da');
  const { status } = await run('merge', source, '--add', added, 't', '--code-page', `${codePage}`, '--out', file);
  const rows = fs.readFileSync(file, 'latin1').split('\r\n').slice(3, 5);
  expect([status, rows]).toEqual([0, [`0  ${encodedLabel}`, `1  ${encodedLabel}`]]);
});

test('a character that the code page lacks is an error that names its cell', async () => {
  const source = makeFolder({ 't.2da': Buffer.from(`\uFEFF${table('RACE LABEL', 'c_bat Bat', 'c_wolf Волк')}`) });
  const file = path.join(makeFolder(), 't.2da');
  const { status, stderr } = await run('merge', source, 't', '--out', file);
  expect([status, fs.existsSync(file)]).toEqual([1, false]);
  expect(stderr).toMatch(/t\.2da, row 1: the LABEL cell "Волк" has "В", which code page 1252 lacks.*--code-page/);
});

test('merge warns of a missing HAK, and fails on a copy that a truncated HAK has lost', async () => {
  const archive = hak({ 'a.txt': 'a'.repeat(1000), 't.2da': table('A', 'b') });
  const user = {
    'hak/cut.hak': archive.subarray(0, archive.length / 2),
    'modules/cut.mod': mod(['cut']),
    'modules/gone.mod': mod(['gone']),
  };
  const args = [makeFolder(keyed({ 't.2da': table('A', 'a') })), '--user', makeFolder(user), '--module'];
  expect((await run('merge', ...args, 'gone', 't')).stderr).toMatch(/gone\.hak: .*not merged/);
  const out = makeFolder();
  expect((await run('merge', ...args, 'gone', 't', '--out', `${out}/t.2da`)).status).toBe(2);
  expect(fs.readdirSync(out)).toEqual([]);
  expect(await run('merge', ...args, 'cut', 't')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('t.2da in cut.hak: this copy cannot be read'),
  });
  expect((await run('ls', ...args, 'cut', 't.2da')).stdout).toContain('(unavailable)');
});

test('copies in two subdirectories of one layer go by those subdirectories', async () => {
  const source = makeFolder({ 'stock/t.2da': table('A', 'a'), 'server/t.2da': table('A', 'b') });
  expect((await run('merge', source, 't', '--prefer', 'server')).status).toBe(0);
});
