import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { diffContainers } from '../../src-main/toolkit/explain/containers.js';
import { diffFiles } from '../../src-main/toolkit/explain/diff-files.js';
import { likenessOfCopies } from '../../src-main/toolkit/explain/layers.js';
import { rivalriesOf } from '../../src-main/toolkit/explain/rivalries.js';
import { byte, list, resref, string, struct, word } from '../../src-shared/games/nwn/writers/gff-builder.js';
import { changeAt, ChangePacker, findChanges } from '../../src-shared/toolkit/explain/change-list.js';
import { run, runJson } from '../support/command-line.js';
import { gff, hak, keyed, mod, pageOf } from '../support/installs.js';
import { makeFolder, open, openFiles } from '../support/workspace.js';

const source = makeFolder(keyed({ 'same.txt': 'one', 'size.txt': 'one', 'byte.txt': 'one', 'base.txt': 'x' }));
const user = makeFolder({
  'modules/both.mod': mod(['top', 'low']),
  'modules/lower.mod': mod(['low']),
  'hak/top.hak': hak({ 'same.txt': 'one', 'byte.txt': 'two', 'top.txt': 'x' }),
  'hak/low.hak': hak({ 'same.txt': 'one', 'size.txt': 'three', 'byte.txt': 'one' }),
});
const inGame = (command: string, ...rest: string[]) => [command, source, ...rest, '--user', user, '--module', 'both'];

describe('the load order', () => {
  test('tells identical copies from those that differ in size or in one byte', async () => {
    const session = await open({ source, user, module: 'both' });
    expect(likenessOfCopies(session, 'byte.txt')).toEqual([undefined, 'different', 'different']);
    expect(
      pageOf(session, { list: 'resources', layer: 1, standing: 'loses', likeness: 'identical' }).rows,
    ).toMatchObject([{ name: 'same.txt', copy: 1, rival: { layer: 'top.hak', copy: 0, likeness: 'identical' } }]);
    const rivalries = rivalriesOf(session.catalog);
    await rivalries.compareAll();
    expect(rivalries.progress()).toEqual({ done: 5, total: 5 });
    expect(rivalries.layers[1]).toEqual({
      wins: { total: 1, identical: 0, different: 1, unreadable: 0 },
      loses: { total: 2, identical: 1, different: 1, unreadable: 0 },
      alone: 0,
    });
  });

  test('is printed by `layers`, whole or for one layer', async () => {
    const [all, one, none] = await Promise.all([
      runJson(...inGame('layers')),
      runJson(...inGame('layers', 'top', '--quick')),
      run(...inGame('layers', 'absent')),
    ]);
    expect(all.json).toMatchObject([
      { layer: 'top.hak', wins: 2, loses: 0, alone: 1, identicalWins: 1 },
      { layer: 'low.hak', wins: 1, loses: 2, alone: 0, identicalLosses: 1 },
      { layer: 'both.mod', alone: 1 },
      { layer: 'nwn_base.key', wins: 0, loses: 3, alone: 1, identicalLosses: 1 },
    ]);
    expect(one.json[0]).toEqual({ name: 'byte.txt', standing: 'wins', rival: 'low.hak', identical: null });
    expect(none).toMatchObject({ status: 2, stderr: expect.stringContaining('top.hak, low.hak') });
  });
});

test('two load orders give each name once, in order of its bytes, and the window can filter them', async () => {
  // By UTF-16 the emoji would come before the wide letter.
  const [wide, emoji] = ['\uff41.txt', '\u{1f409}.txt'];
  const from = await openFiles({ 'a.txt': 'x', 'a.txt.txt': 'gone', 'm.txt': 'x', [wide]: 'x', [emoji]: 'old' });
  const to = await openFiles({ 'a.txt': 'x', 'b.txt': 'fresh', 'm.txt': 'yy', [emoji]: 'new' });
  const packer = new ChangePacker();
  const sides = [from, to].map((session) => ({ label: '', session }));
  expect(await diffContainers(sides[0]!, sides[1]!, (change) => packer.add(change), {})).toBe(1);
  const changes = packer.pack();
  expect(Array.from(findChanges(changes, ''), (at) => changeAt(changes, at))).toMatchObject([
    { name: 'a.txt.txt', change: 'removed', size: 4, layer: from.catalog.layers[0]!.label },
    { name: 'b.txt', change: 'added', size: 5, layer: to.catalog.layers[0]!.label },
    { name: 'm.txt', change: 'changed', size: 2 },
    { name: wide, change: 'removed' },
    { name: emoji, change: 'changed' },
  ]);
  expect([...findChanges(changes, '', 'removed')]).toEqual([0, 3]);
  expect([...findChanges(changes, 'txtb')]).toEqual([]);
  expect([...findChanges(changes, 'm.', 'changed')]).toEqual([2]);
});

async function differenceOf(
  extension: string,
  from: string | Uint8Array,
  to: string | Uint8Array,
  ignoresCase = false,
) {
  const session = await openFiles({ [`a.${extension}`]: from, [`b.${extension}`]: to });
  return diffFiles(
    { session, target: { name: `a.${extension}` } },
    { session, target: { name: `b.${extension}` } },
    ignoresCase,
  );
}

describe('two files differ', () => {
  test('by cells, with rows matched by position and columns by name', async () => {
    const { changes, summary } = await differenceOf(
      '2da',
      '2DA V2.0\n\nLABEL Size\n0 bat 1\n1 rat 2\n2 **** ****\n',
      '2DA V2.0\n\nLABEL New SIZE\n7 bat **** 3\n1 **** **** ****\n2 owl x 4\n3 **** **** ****\n',
    );
    expect(changes).toEqual([
      { change: 'changed', row: 0, label: 'bat', column: 'SIZE', from: '1', to: '3' },
      { change: 'removed', row: 1, label: 'rat', cells: { LABEL: 'rat', Size: '2' } },
      { change: 'added', row: 2, label: 'owl', cells: { LABEL: 'owl', New: 'x', SIZE: '4' } },
    ]);
    expect(summary).toBe('1 cell changed, 1 row added, 1 row removed, column New added');
  });

  test('by the letter case of a cell, unless that is ignored', async () => {
    const tables = ['2DA V2.0\n\nRACE\n0 c_bat\n', '2DA V2.0\n\nRACE\n0 C_BAT\n'] as const;
    expect((await differenceOf('2da', ...tables)).summary).toBe('1 cell changed');
    expect((await differenceOf('2da', ...tables, true)).summary).toBe('Every cell is the same');
  });

  test('by fields, in any order; an entry put into a list does not change those after it', async () => {
    const items = (...names: string[]) => list(names.map((name) => struct({ Res: resref(name) }, 0)));
    const { changes } = await differenceOf(
      'gff',
      gff('GFF', { Tag: string('old'), Size: byte(1), Gone: byte(2), Items: items('a', 'b') }),
      gff('GFF', { Items: items('new', 'a', 'b'), Size: word(1), Tag: string('new') }),
    );
    expect(changes.map((change) => Object.values(change).join('|'))).toEqual([
      'changed|Tag|old|new',
      'changed|Size|1 (byte)|1 (word)',
      'removed|Gone|2|',
      'changed|Items|2 entries|3 entries',
      'added|Items/0||id 0',
      'added|Items/0/Res||new',
    ]);
  });

  test('by lines, whatever their endings, and still when nearly all differ', async () => {
    expect((await differenceOf('nss', 'a\r\nb\r\nc', 'a\nB\nc\n')).changes).toEqual([
      { fromLine: 1, toLine: 1, lines: [' a', '-b', '+B', ' c'] },
    ]);
    const many = (line: string) => `same\n${`${line}\n`.repeat(1100)}same\n`;
    expect(await differenceOf('txt', many('x'), many('y'))).toMatchObject({
      summary: expect.stringContaining('1,100 lines added, 1,100 removed'),
      changes: [{ fromLine: 2 }],
    });
  });

  test('by pixels', async () => {
    const tga = (...pixels: number[]) =>
      Uint8Array.of(0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 1, 0, 24, 0, ...pixels);
    expect((await differenceOf('tga', tga(1, 2, 3, 4, 5, 6), tga(1, 2, 3, 4, 45, 6))).summary).toBe(
      '1 of 2 pixels changed, by at most 40 of 255',
    );
  });

  test('by bytes, with a warning, when one cannot be read', async () => {
    expect(await differenceOf('gff', gff('GFF', {}), 'GFF V9.9')).toMatchObject({
      kind: 'bytes',
      summary: 'They first differ at byte 5',
      warnings: [expect.objectContaining({ resource: 'b.gff', severity: 'error' })],
    });
  });
});

describe('`diff` takes', () => {
  const changesOf = async (...args: string[]) =>
    (await runJson(...args)).json.map(({ name, change }: Record<string, string>) => `${change} ${name}`);

  test('a name, any two copies, or two files', async () => {
    const files = makeFolder({ 'old/a.txt': 'x', 'new/a.txt': 'y' });
    const [winner, named, paths, alone] = await Promise.all([
      run(...inGame('diff', 'byte.txt')),
      runJson(...inGame('diff', 'byte.txt@2', 'byte.txt@low')),
      run('diff', path.join(files, 'old/a.txt'), path.join(files, 'new/a.txt'), '--exit-code'),
      run(...inGame('diff', 'top.txt')),
    ]);
    expect(winner).toMatchObject({ status: 0, stdout: expect.stringContaining('@@ -1,1 +1,1 @@\n-one\n+two\n') });
    expect(named.json).toMatchObject({ from: { layer: 'nwn_base.key' }, to: { layer: 'low.hak' }, identical: true });
    expect(paths).toMatchObject({ status: 1, stdout: expect.stringContaining('-x\n+y\n') });
    expect(alone).toMatchObject({ status: 1, stderr: expect.stringContaining('only top.hak has it') });
  });

  test('two archives, or two modules with all that they load', async () => {
    const [archives, modules] = await Promise.all([
      changesOf('diff', path.join(user, 'hak/low.hak'), path.join(user, 'hak/top.hak')),
      changesOf(...inGame('diff', 'lower', 'both')),
    ]);
    expect(archives).toEqual(['changed byte.txt', 'removed size.txt', 'added top.txt']);
    expect(modules).toEqual(['changed byte.txt', 'changed module.ifo', 'added top.txt']);
  });
});
