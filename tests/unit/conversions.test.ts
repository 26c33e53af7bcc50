import fs from 'node:fs';
import path from 'node:path';
import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { runJob } from '../../src-main/workbench/jobs.js';
import { formatDiagnostics } from '../../src-shared/diagnostics/diagnostic.js';
import { float, list, locstring, struct } from '../../src-shared/games/nwn/writers/gff-builder.js';
import { writeGff } from '../../src-shared/games/nwn/writers/gff-writer.js';
import { bioWareDds, BLUE_BLOCK, palette, plt, RED_BLOCK, standardDds, tgaHeader } from '../support/art.js';
import { run, runJson } from '../support/command-line.js';
import { table } from '../support/game-files.js';
import { makeFolder, openFiles, type Files } from '../support/workspace.js';

/** Converts the first of the files. */
async function converted(files: Files, format: string) {
  const targets = [{ name: Object.keys(files)[0]! }];
  const job = {
    kind: 'extract' as const,
    folder: makeFolder(),
    onConflict: 'refuse' as const,
    targets,
    convert: [format],
  };
  const [result] = (await runJob(await openFiles(files), job)).results;
  if (!result || 'error' in result) throw new Error(result?.error);
  return {
    name: path.basename(result.file),
    bytes: fs.readFileSync(result.file),
    warnings: formatDiagnostics(result.warnings),
  };
}

const [BGR_RED, BGR_BLUE] = [
  [0, 0, 255],
  [255, 0, 0],
];
const RED_BELOW_BLUE: Files = {
  'bioware.dds': bioWareDds(4, 8, 3, [...RED_BLOCK, ...BLUE_BLOCK]),
  'standard.dds': standardDds(4, 8, 'DXT1', [...RED_BLOCK, ...BLUE_BLOCK]),
  'usual.tga': Uint8Array.of(...tgaHeader(2, 1, 2, 24), ...BGR_RED, ...BGR_BLUE),
  'topdown.tga': Uint8Array.of(...tgaHeader(2, 1, 2, 24, 0x20), ...BGR_BLUE, ...BGR_RED),
};

test.each(Object.entries(RED_BELOW_BLUE))('%s becomes a PNG that is the right way up', async (name, bytes) => {
  const { data } = decode((await converted({ [name]: bytes }, 'png')).bytes);
  expect([...data.slice(0, 3), ...data.slice(-3)]).toEqual([0, 0, 255, 255, 0, 0]);
});

test('a DDS becomes a TGA with its bottom row first, as the game assumes', async () => {
  const { name, bytes } = await converted(RED_BELOW_BLUE, 'tga');
  expect([name, ...bytes.subarray(0, 21)]).toEqual(['bioware.tga', ...tgaHeader(2, 4, 8, 24), ...BGR_RED]);
});

test('a PLT with no palette says that it is grey', async () => {
  expect((await converted({ 'a.plt': plt([1]) }, 'png')).warnings).toEqual([expect.stringMatching(/pal_hair01.*grey/)]);
});

test('CSV quotes commas, disarms formulas, and leaves all else plain', async () => {
  const cells = table('Label =Value', 'Spider,Ice -1', '=1+1 ****', '@SUM(A1) +2.5', '-2+3 "two words"', 'a;=b 0x1F');
  const { name, bytes } = await converted({ 'a.2da': cells }, 'csv');
  expect(name).toBe('a.csv');
  expect(bytes.toString().split('\r\n')).toEqual([
    "Row,Label,'=Value",
    '0,"Spider,Ice",-1',
    "1,'=1+1,",
    "2,'@SUM(A1),+2.5",
    "3,'-2+3,two words",
    '4,"a;=b",0x1F',
    '',
  ]);
});

test("a GFF becomes neverwinter.nim's JSON, whose floats have a point and whose large numbers are exact", async () => {
  const root = struct({
    Rating: float(2),
    Large: { type: 'dword64', value: 2n ** 63n + 1n },
    Name: locstring(12),
    Raw: { type: 'void', value: Uint8Array.of(1, 2, 3) },
    Inner: { type: 'struct', value: struct({ type: float(0.1) }, 7) },
    Items: list([struct({}, 3)]),
  });
  const { name, bytes } = await converted({ 'a.utc': writeGff({ kind: 'UTC', root }) }, 'json');
  expect(name).toBe('a.utc.json');
  expect(bytes.toString()).toMatch(/"value": 2\.0\n.*"value": 9223372036854775809\n/s);
  expect(JSON.parse(bytes.toString())).toEqual({
    __data_type: 'UTC ',
    Rating: { type: 'float', value: 2 },
    Large: { type: 'dword64', value: 2 ** 63 },
    Name: { type: 'cexolocstring', value: { id: 12 } },
    Raw: { type: 'void', value64: 'AQID' },
    Inner: { type: 'struct', __struct_id: 7, value: { __struct_id: 7, type: { type: 'float', value: 0.1 } } },
    Items: { type: 'list', value: [{ __struct_id: 3 }] },
  });
});

test('extract takes several formats and colours, stores the rest, and goes on after a damaged file', async () => {
  const source = makeFolder({
    'a.2da': table('A', 'x'),
    'a.dds': 'junk',
    'a.nss': 'script',
    'a.plt': plt([1], 9),
    'pal_hair01.tga': palette(77),
  });
  const out = makeFolder();
  const { status, json, stderr } = await runJson(
    'extract',
    source,
    'a.*',
    '--out',
    out,
    '--convert',
    'PNG,csv',
    '--set',
    'hair=5',
  );
  expect(status).toBe(1);
  expect(json.filter((each: object) => 'error' in each)).toMatchObject([{ name: 'a.dds' }]);
  expect(fs.readdirSync(out).toSorted()).toEqual(['a.csv', 'a.nss', 'a.png']);
  expect([...decode(fs.readFileSync(path.join(out, 'a.png'))).data]).toEqual([5, 9, 77]);
  expect(stderr).toMatch(/Written as stored.*a\.nss/);
});

test.each([
  ['jpeg', /no such conversion.*mdl, json, png, tga, csv/],
  ['png,tga', /choose png or tga/],
])('--convert %s is a wrong call', async (formats, message) => {
  const result = await run('extract', makeFolder({ 'a.txt': '' }), '*', '--out', makeFolder(), '--convert', formats);
  expect(result).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});
