import { expect, test } from 'vitest';
import { readGff } from '../../src-shared/games/nwn/formats/gff.js';
import { ascii, words } from '../support/art.js';
import { withWord } from '../support/installs.js';

const STRUCT = 14;
const LIST = 15;

interface Sections {
  /** Each is an id, its data and a count of fields. */
  structs?: number[][];
  /** Each is a type and a value. They all have the label `A`. */
  fields: [number, number][];
  data?: number[];
  lists?: number[];
}

function layOut({ structs = [[0xffffffff, 0, 1]], fields, data = [], lists = [] }: Sections) {
  const sections = [
    words(...structs.flat()),
    words(...fields.flatMap(([type, value]) => [type, 0, value])),
    ascii('A'.padEnd(16, '\0')),
    data,
    [],
    words(...lists),
  ];
  const counts = [structs.length, fields.length, 1, data.length, 0, lists.length * 4];
  const header = counts.flatMap((count, index) => [56 + sections.slice(0, index).flat().length, count]);
  return Uint8Array.from([...ascii('UTC V3.2'), ...words(...header), ...sections.flat()]);
}

const valueOf = (sections: Sections) => readGff(layOut(sections), 'a.utc').root.fields.get('A')?.value;

test.each([
  ['byte', 0, 0x123456fe, [], 254],
  ['char', 1, 0xfe, [], -2],
  ['word', 2, 0x1234fffe, [], 65534],
  ['short', 3, 0xfffe, [], -2],
  ['dword', 4, 0xfffffffe, [], 4294967294],
  ['int', 5, 0xfffffffe, [], -2],
  ['dword64', 6, 0, words(1, 0x80000000), 2n ** 63n + 1n],
  ['int64', 7, 0, words(0xfffffffe, 0xffffffff), -2n],
  ['float', 8, 0x3fc00000, [], 1.5],
  ['double', 9, 0, words(0, 0x3ff80000), 1.5],
  ['string', 10, 1, [9, ...words(2), 0x93, 0x41], '“A'],
  ['resref', 11, 0, [2, ...ascii('abc')], 'ab'],
  ['localised string', 12, 0, [...words(17, 42, 1, 3, 1), 0xe9], { reference: 42, texts: new Map([[3, 'é']]) }],
  ['void', 13, 0, [...words(2), 7, 8], Uint8Array.of(7, 8)],
])('a %s is read', (_, type, value, data, expected) => {
  expect(valueOf({ fields: [[type, value]], data })).toEqual(expected);
});

test("a list keeps its structs' ids, and the data of an empty struct is ignored", () => {
  const structs = [
    [0xffffffff, 0, 1],
    [0x10, 0xffffffff, 0],
    [0x40, 0xffffffff, 0],
  ];
  expect(valueOf({ structs, fields: [[LIST, 0]], lists: [2, 2, 1] })).toMatchObject([{ id: 0x40 }, { id: 0x10 }]);
});

test('a struct that contains itself, directly or through a list, is refused', () => {
  expect(() => valueOf({ fields: [[STRUCT, 0]] })).toThrow(/^a\.utc.*contains itself/);
  expect(() => valueOf({ fields: [[LIST, 0]], lists: [1, 0] })).toThrow(/^a\.utc.*contains itself/);
});

/** Each struct lists the next one, `copies` times. */
function chain(length: number, copies: number): Sections {
  const steps = [...Array(length).keys()];
  return {
    structs: [...steps.map((step) => [0, step, 1]), [0, 0, 0]],
    fields: steps.map((step) => [LIST, step * (copies + 1) * 4]),
    lists: steps.flatMap((step) => [copies, ...Array(copies).fill(step + 1)]),
  };
}

test('nesting that would overflow the stack, or sharing that would fill memory, is refused', () => {
  expect(() => valueOf(chain(10_000, 1))).toThrow(/^a\.utc.*nested/);
  expect(() => valueOf(chain(60, 2))).toThrow(/^a\.utc.*reused/);
});

test.each([8, 12, 16, 20, 24, 28, 36, 44, 52, 60, 64, 68, 72, 76, 96])(
  'a false word at byte %i names the file',
  (at) => {
    const bytes = withWord(layOut({ fields: [[10, 0]], data: [...words(1), 0x41] }), at, 0xfffffff0);
    expect(() => readGff(bytes, 'a.utc')).toThrow(/^a\.utc, byte \d+: /);
  },
);
