import { expect, test } from 'vitest';
import { readTwoDa } from '../../src-shared/games/nwn/formats/two-da.js';
import { bytesOf } from '../support/installs.js';

const read = (text: string) => readTwoDa(bytesOf(text), 'a.2da');
const withRows = (rows: string) => read(`2DA V2.0\n\nLabel Value\n${rows}`);

test.each([
  ['tabs', '0\ta\t\tb  ', ['a', 'b']],
  ['quoted spaces', '0 "a b" c', ['a b', 'c']],
  ['four stars and empty quotes', '0 **** ""', [null, null]],
  ['too many cells', '0 a b c', ['a', 'b']],
  ['too few cells', '0 a', ['a', null]],
  ['a quote that is never closed', '0 a "b c\r\n1 d e', ['a', 'b c']],
  ['high bytes', '0 \xe9 \x96', ['é', '–']],
])('a row with %s', (_, rows, cells) => {
  expect(withRows(rows).row(0)).toEqual(cells);
});

test("a row's number is its position, and a column's name has no case", () => {
  const table = withRows('7 a\n7 b\n0 c');
  expect([0, 1, 2].map((row) => table.text(row, 'LABEL'))).toEqual(['a', 'b', 'c']);
});

test.each([
  ['0x1F', 31],
  ['-1.5f', -1.5],
  ['12,13', 12],
  ['*****', undefined],
  ['word', undefined],
])('as a number, %s is %s', (cell, number) => {
  expect(withRows(`0 a ${cell}`).number(0, 'Value')).toBe(number);
});

test('the default answers for rows past the end only', () => {
  const table = read('2DA V2.0\nDEFAULT: 9\nValue\n0 ****');
  expect([table.number(0, 'Value'), table.number(1, 'Value')]).toEqual([undefined, 9]);
});

test('the blank second line may be absent, and the file may be empty', () => {
  expect([read('2DA V2.0\nValue\n0 a').row(0), read('').rowCount]).toEqual([['a'], 0]);
});

test('a blank line between rows is skipped, with a warning', () => {
  const table = withRows('0 a\n\n1 b\n\n');
  expect([table.rowCount, table.warnings]).toEqual([
    2,
    [expect.objectContaining({ code: 'blank-line', resource: 'a.2da', location: { line: 5 } })],
  ]);
});

test.each(['2DA V2.b\n', 'Label Value\n0 a b'])('%j is refused by name', (text) => {
  expect(() => read(text)).toThrow(/^a\.2da, line 1: /);
});
