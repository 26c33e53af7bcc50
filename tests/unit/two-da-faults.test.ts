import fs from 'node:fs';
import path from 'node:path';
import { once } from 'node:events';
import { text as readText } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { diagnoseTable, isVacant } from '../../src-shared/games/nwn/formats/two-da-rows.js';
import { readTwoDa } from '../../src-shared/games/nwn/formats/two-da.js';
import { run, runJson, start } from '../support/command-line.js';
import { table } from '../support/game-files.js';
import { bytesOf } from '../support/installs.js';
import { makeFolder } from '../support/workspace.js';

const MIB = 1 << 20;
const readTable = (text: string) => readTwoDa(bytesOf(text), 'a.2da');
const matchDiagnostic = (fields: object) => expect.objectContaining({ diagnostic: expect.objectContaining(fields) });

describe.each([
  [',', 'commas'],
  [';', 'semicolons'],
])('a 2DA whose separator is "%s"', (separator, separatorName) => {
  test.each([
    ['padded lines', '2DA V2.0,,\r\n,,\r\n,Label,Race\r\n0,Bat,c_bat\r\n'],
    ['a split signature', '2DA,V2.0,\n,,\n,Label,Race\n0,Bat,c_bat'],
    ['quoted text', '"2DA V2.0",,\n,,\n,"Label","Race"\n0,"Bat","c_bat"'],
    ['an intact signature', '2DA V2.0\n\nLabel,Race\n0,Dire Bat,c_bat'],
    ['spaces after the separator', '2DA V2.0\n\n, Label, Race\n0, Bat, c_bat'],
    ['a default', '2DA V2.0\nDEFAULT: 0,,\n,Label,Race\n0,Bat,c_bat'],
    ['no rows', '2DA V2.0\n\n,Label,Race'],
    ['intact column names', '2DA V2.0\n\nLabel Race\n0,Bat,c_bat\n1,Elk,c_elk'],
    ['a separator hint', 'sep=,\n2DA V2.0,,\n,Label,Race\n0,Bat,c_bat'],
    ['no signature', 'Row,Label,Race\n0,Bat,c_bat'],
  ])('is refused with %s', (_, text) => {
    expect(() => readTable(text.replaceAll(',', separator))).toThrow(
      matchDiagnostic({ code: 'wrong-separator', resource: 'a.2da', data: { separator } }),
    );
  });

  test('is refused by cat, extract, merge, check and pack', { timeout: 60_000 }, async () => {
    const source = makeFolder({ 'a.2da': '2DA V2.0,,\n,,\n,Label,Race\n0,Bat,c_bat\n'.replaceAll(',', separator) });
    const outputDirectory = makeFolder();
    for (const args of [
      ['cat', source, 'a.2da', '--json'],
      ['extract', source, 'a.2da', '--convert', 'csv', '--out', outputDirectory],
      ['merge', source, 'a.2da', '--out', path.join(outputDirectory, 'a.2da')],
      ['check', source],
      ['pack', source, '--out', path.join(outputDirectory, 'a.hak')],
    ]) {
      const { status, stdout, stderr } = await run(...args);
      expect([args[0], status, stdout + stderr]).toEqual([args[0], 1, expect.stringContaining(separatorName)]);
    }
    expect(fs.readdirSync(outputDirectory)).toEqual([]);
  });
});

test('a table whose cells a spreadsheet has all quoted is refused with that cause', () => {
  expect(() => readTable('"2DA V2.0"\t""\n""\t""\n""\t"Label"\n"0"\t"Bat"')).toThrow('without quotes');
});

test('a comma or semicolon within a cell or a column name is text', () => {
  const parsed = readTable(table('Label X,Y', 'Spider,Ice 1,2', 'a;b ,'));
  expect([parsed.columns, parsed.row(0), parsed.row(1), diagnoseTable(parsed)]).toEqual([
    ['Label', 'X,Y'],
    ['Spider,Ice', '1,2'],
    ['a;b', ','],
    [],
  ]);
});

test.each([
  ['surplus cells', '0 Dire wolf c_wolf 1', 4, true],
  ['an empty cell between tabs', '0\tWolf\t\t1', 2, true],
  ['an open quote', '0 "Dire wolf c_wolf 1', 1, true],
  ['commas', '0,Wolf,c_wolf,1', 0, true],
  ['no last cell', '0 Wolf c_wolf', 2, false],
  ['an open quote in its last cell', '0 Wolf c_wolf "1', 3, false],
])('a row with %s is a broken-row', (_, line, cellCount, isMisaligned) => {
  const parsed = readTable(`2DA V2.0\r\n\r\nLabel Race Size\r\n${line}\r\n1 "Big elk" c_elk ""\r\n2 USER\r\n`);
  expect(diagnoseTable(parsed)).toMatchObject([
    { code: 'broken-row', location: { row: 0, line: 4 }, data: { cellCount, columnCount: 3, isMisaligned } },
  ]);
});

test('cat --json and CSV name the surplus cells of a row', { timeout: 30_000 }, async () => {
  const source = makeFolder({ 'a.2da': table('Label Race', 'Bat c_bat', 'Dire wolf c_wolf') });
  const expectedWarning = expect.stringMatching(/row 1, line 5: it has 3 cells for 2 columns.*"c_wolf".*broken-row/);
  expect(await runJson('cat', source, 'a.2da')).toMatchObject({
    status: 0,
    stderr: expectedWarning,
    json: { warnings: [expectedWarning] },
  });
  const { stderr } = await run('extract', source, 'a.2da', '--convert', 'csv', '--out', makeFolder());
  expect(stderr).toEqual(expectedWarning);
});

test.each(['bio_reserv', 'BIO_RESERVED', 'CEP_RESERVED_for_wings', 'Reserved12', 'User003', 'PADDING', 'cep_unused'])(
  'a row with only the label %s is vacant',
  (label) => {
    expect([isVacant([label, null]), isVacant([label, '0']), isVacant([label, 'c_wolf'])]).toEqual([true, true, false]);
  },
);

test.each(['Reservoir', 'Preserved_Body', 'Magic_User', 'Free_Action', 'Empty_Barrel'])(
  '%s is a real label',
  (label) => {
    expect(isVacant([label, null])).toBe(false);
  },
);

test('the end-of-file byte of DOS tools is not a row or a part of a cell', () => {
  expect(readTable(`${table('A', 'a')}\r\n\x1a`).rowCount).toBe(1);
  expect(readTable(`${table('A', 'a')}\x1a`).row(0)).toEqual(['a']);
});

test.each([
  ['200 MiB of blank lines', '\n', 200, 1, 'over the limit of 128 MiB'],
  ['100 MiB of blank lines', '\r\n', 100, 0, '"rows":[]'],
  ['100 MiB of NUL bytes', '\0', 100, 0, '"rows":[]'],
  ['one line of 100 MiB', 'a ', 100, 1, 'line 4: the line has 104857600 characters'],
  ['50 million rows', '0\n', 100, 1, 'more than 500000 rows'],
])('%s is read or refused with a heap of 256 MiB', { timeout: 60_000 }, async (_, pattern, size, status, expected) => {
  const source = makeFolder({ 'a.2da': '2DA V2.0\n\nA\n' });
  const chunk = Buffer.alloc(MIB, pattern);
  for (let index = 0; index < size; index++) fs.appendFileSync(path.join(source, 'a.2da'), chunk);
  const child = start(['cat', source, 'a.2da', '--json'], { NODE_OPTIONS: '--max-old-space-size=256' });
  const [stdout] = await Promise.all([readText(child.stdout), readText(child.stderr), once(child, 'close')]);
  fs.rmSync(source, { recursive: true });
  expect([child.exitCode, stdout]).toEqual([status, expect.stringContaining(expected)]);
});
