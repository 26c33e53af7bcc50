import { expect, test } from 'vitest';
import { resolvePathInput } from '../../src-shared/typed-path.js';

test.each([
  ['"C:\\Games\\Neverwinter Nights"', 'C:\\Games\\Neverwinter Nights'],
  ['  "D:/My HAKs"\r\n', 'D:/My HAKs'],
  ['"\\\\server\\share\\hak"', '\\\\server\\share\\hak'],
  ['e:', 'e:\\'],
  ['Documents/Neverwinter Nights', 'C:\\Users\\Ann\\Documents\\Neverwinter Nights'],
  ['"..\\Public\\.\\hak"', 'C:\\Users\\Public\\hak'],
  ['..\\..\\..', 'C:\\'],
  ['""', ''],
])('on Windows, %j resolves to %j', (text, expected) => {
  expect(resolvePathInput(text, 'C:\\Users\\Ann')).toBe(expected);
});

test.each([
  [" '/games/Ann's NWN' ", "/games/Ann's NWN"],
  ['~', '/home/ann'],
  ['"~/hak"', '/home/ann/hak'],
  ['~backup', '/home/ann/~backup'],
  ['./exports/', '/home/ann/exports'],
  ['  ', ''],
])('on other systems, %j resolves to %j', (text, expected) => {
  expect(resolvePathInput(text, '/home/ann')).toBe(expected);
});
