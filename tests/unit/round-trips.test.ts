import { decode as decodePng } from 'fast-png';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readBytes } from '../../src-main/workbench/inspect.js';
import { readMaterial, writeMaterial } from '../../src-shared/games/lithtech/formats/material.js';
import { readGffJson } from '../../src-shared/games/nwn/formats/gff-json.js';
import { readGff, type GffField, type GffStruct } from '../../src-shared/games/nwn/formats/gff.js';
import { readPlt } from '../../src-shared/games/nwn/formats/plt.js';
import { readTlk } from '../../src-shared/games/nwn/formats/tlk.js';
import { readTwoDa } from '../../src-shared/games/nwn/formats/two-da.js';
import { writeGffJson } from '../../src-shared/games/nwn/writers/gff-json-writer.js';
import { writeGff } from '../../src-shared/games/nwn/writers/gff-writer.js';
import { writePlt } from '../../src-shared/games/nwn/writers/plt-writer.js';
import { writeTlk } from '../../src-shared/games/nwn/writers/tlk-writer.js';
import { writeEditedTwoDa, writeTwoDa } from '../../src-shared/games/nwn/writers/two-da-writer.js';
import { writeDds } from '../../src-shared/image/dds-writer.js';
import { readDds } from '../../src-shared/image/dds.js';
import { flipRows } from '../../src-shared/image/image.js';
import { encodePng } from '../../src-shared/image/png-writer.js';
import { writeTga } from '../../src-shared/image/tga-writer.js';
import { readTga } from '../../src-shared/image/tga.js';
import { readLookFile, writeLookFile } from '../../src-shared/look-file.js';
import { hak, keyed } from '../support/installs.js';
import { makeFolder, open } from '../support/workspace.js';

const RUNS = { seed: 1, numRuns: 60 };
/** JSON has no other numbers. */
const FINITE = { noNaN: true, noDefaultInfinity: true };

const textOf = (letters: string, minLength = 0, maxLength = 12) =>
  fc.string({ unit: fc.constantFrom(...letters.split('')), minLength, maxLength });
/** Within Windows-1252. */
const text = textOf('aZ0 _*"\\\t\r\né€ÿ');
const name = textOf('abz019_', 1, 16);
const whole = (bits: number, isSigned = false) =>
  fc.integer(isSigned ? { min: -(2 ** (bits - 1)), max: 2 ** (bits - 1) - 1 } : { min: 0, max: 2 ** bits - 1 });

const { struct } = fc.letrec<{ struct: GffStruct; field: GffField }>((tie) => {
  const typed = (type: GffField['type'], value: fc.Arbitrary<unknown>) =>
    value.map((each) => ({ type, value: each }) as GffField);
  const mapOf = <Key, Value>(key: fc.Arbitrary<Key>, value: fc.Arbitrary<Value>) =>
    fc.array(fc.tuple(key, value), { maxLength: 5 }).map((pairs) => new Map(pairs));
  const plain = fc.oneof(
    typed('byte', whole(8)),
    typed('char', whole(8, true)),
    typed('word', whole(16)),
    typed('short', whole(16, true)),
    typed('dword', whole(32)),
    typed('int', whole(32, true)),
    typed('dword64', fc.bigInt(0n, 2n ** 64n - 1n)),
    typed('int64', fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n)),
    typed('float', fc.float(FINITE)),
    typed('double', fc.double(FINITE)),
    typed('string', text),
    typed('resref', name),
    typed(
      'locstring',
      fc.record({ reference: fc.option(whole(24), { nil: undefined }), texts: mapOf(fc.nat(9), text) }),
    ),
    typed('void', fc.uint8Array()),
  );
  const label = fc.oneof(
    textOf('Ab 1', 1, 16).map((each) => `L${each}`.trim().slice(0, 16)),
    fc.constantFrom('constructor', 'type', 'value', '7'),
  );
  return {
    struct: fc.record({ id: whole(32), fields: mapOf(label, tie('field')) }),
    field: fc.oneof(
      { maxDepth: 3 },
      plain,
      typed('struct', tie('struct')),
      typed('list', fc.array(tie('struct'), { maxLength: 3 })),
    ),
  };
});
const gff = struct.map((root) => ({ kind: 'UTC', root: { ...root, id: 0xffffffff } }));

/** Without the bytes that the reader keeps beside a text. */
function plainly({ id, fields }: GffStruct): unknown {
  const valueOf = ({ type, value }: GffField) =>
    type === 'struct' ? plainly(value) : type === 'list' ? value.map(plainly) : value;
  return { id, fields: new Map(Array.from(fields, ([label, field]) => [label, [field.type, valueOf(field)]])) };
}

test('GFF', async () => {
  await fc.assert(
    fc.property(gff, (file) => {
      expect(plainly(readGff(writeGff(file), 'a').root)).toEqual(plainly(file.root));
    }),
    RUNS,
  );
});

test('GFF as JSON', async () => {
  const property = fc.property(gff, (file) => {
    // A float is written as the shortest decimal that stands for it, and is itself again in a GFF.
    const stored = writeGff(readGffJson(Buffer.from(writeGffJson(file)), 'a', 'UTC'));
    expect(plainly(readGff(stored, 'a').root)).toEqual(plainly(file.root));
  });
  await fc.assert(property, RUNS);
});

test('2DA, written whole and with a row changed', async () => {
  const cell = fc.option(
    fc
      .oneof(
        textOf('aZ0 \t*é€', 1),
        textOf('a"', 1).map((each) => `a${each}`),
      )
      .filter((each) => each !== '****'),
  );
  const tables = fc.uniqueArray(name, { minLength: 1, maxLength: 5 }).chain((columns) => {
    const row = fc.array(cell, { minLength: columns.length, maxLength: columns.length });
    return fc.tuple(fc.constant(columns), fc.array(row, { minLength: 1 }), row, fc.option(name, { nil: undefined }));
  });
  const read = (bytes: Uint8Array) => {
    const table = readTwoDa(bytes, 'a');
    return [table.columns, Array.from({ length: table.rowCount }, (_, row) => table.row(row)), table.fallback];
  };
  const property = fc.property(tables, ([columns, rows, changed, fallback]) => {
    const bytes = writeTwoDa(columns, rows, fallback);
    expect(read(bytes)).toEqual([columns, rows, fallback]);
    expect(read(writeEditedTwoDa(readTwoDa(bytes, 'a'), new Map([[0, changed]])))).toEqual([
      columns,
      rows.with(0, changed),
      fallback,
    ]);
  });
  await fc.assert(property, RUNS);
});

test('TLK', async () => {
  const property = fc.property(fc.array(text), (texts) => {
    const tlk = readTlk(writeTlk(texts), 'a');
    expect(Array.from({ length: tlk.count }, (_, index) => tlk.entry(index).text ?? '')).toEqual(texts);
  });
  await fc.assert(property, RUNS);
});

test.each([
  ['ERF', (files: Record<string, Uint8Array>) => `${makeFolder({ 'a.hak': hak(files) })}/a.hak`],
  ['KEY and BIF', (files: Record<string, Uint8Array>) => makeFolder(keyed(files))],
])('%s', async (_, write) => {
  const fileName = fc.tuple(name, fc.constantFrom('tga', 'mdl', 'txt', 'wav')).map((parts) => parts.join('.'));
  const property = fc.asyncProperty(
    fc.dictionary(fileName, fc.uint8Array({ minLength: 1 }), { minKeys: 1 }),
    async (files) => {
      const session = await open({ source: write(files) });
      expect(session.catalog.winnerCount).toBe(Object.keys(files).length);
      for (const [file, bytes] of Object.entries(files)) expect(readBytes(session, { name: file })).toEqual(bytes);
    },
  );
  await fc.assert(property, { ...RUNS, numRuns: 15 });
});

const grid = (channels: number) =>
  fc.tuple(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 1, max: 9 })).chain(([width, height]) => {
    const length = width * height * channels;
    return fc.uint8Array({ minLength: length, maxLength: length }).map((pixels) => ({ width, height, pixels }));
  });

test('TGA, DDS and PNG', async () => {
  const property = fc.property(grid(4), (image) => {
    const opaque = { ...image, pixels: image.pixels.map((value, at) => (at % 4 === 3 ? 255 : value)) };
    expect(flipRows(readTga(writeTga(image), 'a').level(0))).toEqual(image);
    expect(flipRows(readTga(writeTga(image, false), 'a').level(0))).toEqual(opaque);
    const dds = readDds(writeDds(image), 'a');
    expect([dds.level(0), dds.level(dds.levelCount - 1).pixels.length]).toEqual([image, 4]);
    expect(decodePng(encodePng(image)).data).toEqual(image.pixels);
  });
  await fc.assert(property, RUNS);
});

test('PLT', async () => {
  const plts = grid(2).map(({ pixels, ...size }) => ({ ...size, texels: pixels }));
  await fc.assert(
    fc.property(plts, (plt) => {
      expect(readPlt(writePlt(plt), 'a')).toEqual(plt);
    }),
    RUNS,
  );
});

test('Mat00', async () => {
  const property = fc.property(
    text,
    fc.dictionary(
      name.map((each) => `t${each}`),
      text,
    ),
    (shader, textures) => {
      const [{ path, parameters } = { parameters: [] }] = readMaterial(writeMaterial(shader, textures), 'a').shaders;
      expect(path).toBe(shader);
      expect(Object.fromEntries(parameters.map((each) => [each.name, each.value]))).toMatchObject(textures);
    },
  );
  await fc.assert(property, RUNS);
});

test('a saved look', async () => {
  const any = fc.string({ unit: 'grapheme', minLength: 1 });
  const looks = fc.record({
    game: any,
    base: fc.record({ name: any, paths: fc.array(any, { maxLength: 3 }) }),
    options: fc.dictionary(name, any),
  });
  await fc.assert(
    fc.property(looks, (look) => {
      expect(readLookFile(writeLookFile(look), 'a')).toEqual(look);
    }),
    RUNS,
  );
});
