import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Workbench } from '../../src-main/workbench/workbench.js';
import { INPUTS } from '../../src-shared/api.js';
import { resref, word } from '../../src-shared/games/nwn/writers/gff-builder.js';
import { BLUE, GREEN, pixelsOf, RED, tgaHeader } from '../support/art.js';
import type { Fields } from '../support/creatures.js';
import { gff } from '../support/installs.js';
import { makeFolder, type Files } from '../support/workspace.js';

const SIZES = [
  ['h', 256, 400, 512],
  ['l', 128, 200, 256],
  ['m', 64, 100, 128],
  ['s', 32, 50, 64],
  ['t', 16, 25, 32],
] as const;

async function openApi(files: Files = {}) {
  const { api } = new Workbench({ home: { settings: makeFolder(), cache: makeFolder() } }, () => undefined);
  onTestFinished(() => api.close(undefined));
  await api.open({ source: makeFolder(files) });
  return api;
}

/** Blue, with a red top row. */
function picture(width: number, height: number) {
  const pixels = new Uint8Array(width * height * 4).map((_, at) => (at < width * 4 ? RED : BLUE)[at % 4]!);
  return { width, height, pixels };
}

const pictures = SIZES.map(([, width, height]) => picture(width, height));

test('a set is five uncompressed 24-bit TGAs, bottom row first, with the picture at the top', async () => {
  const folder = makeFolder();
  await (await openApi()).savePortraits({ folder, name: 'Hero_', onConflict: 'refuse', pictures });
  expect(fs.readdirSync(folder).toSorted()).toEqual(SIZES.map(([letter]) => `hero_${letter}.tga`));
  for (const [letter, width, shown, height] of SIZES) {
    const bytes = fs.readFileSync(path.join(folder, `hero_${letter}.tga`));
    const startOfRow = (row: number) => [...bytes.subarray(18 + row * width * 3).subarray(0, 3)];
    expect([...bytes.subarray(0, 18)]).toEqual(tgaHeader(2, width, height, 24));
    expect(bytes.length).toBe(18 + width * height * 3);
    expect([0, height - shown - 1, height - shown, height - 1].map(startOfRow)).toEqual([
      [0, 0, 0],
      [0, 0, 0],
      [255, 0, 0],
      [0, 0, 255],
    ]);
  }
});

test('a name has at most 16 characters with its size letter', async () => {
  const api = await openApi();
  expect(api.portraitFiles({ name: 'fifteen_letters' })).toContain('fifteen_lettersh.tga');
  expect(() => api.portraitFiles({ name: 'sixteen_letters_' })).toThrow(
    'it has 17 characters, and the game reads at most 16',
  );
});

test.each(['', 'two words', '../up', 'zoë'])('the name "%s" is refused, and nothing is written', async (name) => {
  const [api, folder] = [await openApi(), makeFolder()];
  expect(() => api.savePortraits({ folder, name, onConflict: 'refuse', pictures })).toThrow(
    /needs a name|only the letters/,
  );
  expect(fs.readdirSync(folder)).toEqual([]);
});

test.each([
  ['knight', 'knight_'],
  ['appearance_12_red_fox', 'red_fox_'],
  ['Zoë of the Very Long Name', 'zoe_of_the_ver_'],
  ['Да', 'portrait_'],
])('the name suggested for %s is %s', async (sceneName, suggestedName) => {
  expect(await (await openApi()).portraitFormat({ sceneName })).toMatchObject({ suggestedName });
});

test('one file in the way stops the whole set, until replacing is asked for', async () => {
  const api = await openApi();
  const folder = makeFolder({ 'fifteen_letterst.tga': 'mine', 'fifteen_lett_2_m.tga': 'mine' });
  const request = { folder, name: 'fifteen_letters', pictures };
  const existing = path.join(folder, 'fifteen_letterst.tga');
  expect(await api.savePortraits({ ...request, onConflict: 'ask' })).toMatchObject({
    confirmation: { existingFiles: [{ path: existing }] },
  });
  expect(fs.readdirSync(folder)).toHaveLength(2);
  expect(fs.readFileSync(existing, 'utf8')).toBe('mine');
  expect(await api.savePortraits({ ...request, onConflict: 'keep-both' })).toMatchObject({
    file: path.join(folder, 'fifteen_lett_3_h.tga'),
  });
  await api.savePortraits({ ...request, onConflict: 'replace' });
  expect(fs.statSync(existing).size).toBe(18 + 16 * 32 * 3);
});

test('a screenshot neither replaces a file unasked nor leaves its folder', async () => {
  const [api, folder] = [await openApi(), makeFolder({ 'a.png': 'mine' })];
  const request = { folder, onConflict: 'ask' as const, image: picture(2, 2) };
  expect(await api.savePicture({ ...request, name: 'a.PNG' })).toMatchObject({
    confirmation: { existingFiles: [{ name: 'a.png' }] },
  });
  await expect(api.savePicture({ ...request, name: '../b' })).rejects.toThrow('not a valid file name');
  expect(fs.readdirSync(folder)).toEqual(['a.png']);
  expect(INPUTS.savePicture.safeParse({ ...request, name: 'b', image: { ...request.image, width: 3 } }).success).toBe(
    false,
  );
});

/** One pixel wide and 32 high: green at the top, and red where the game shows nothing. */
const stored = Uint8Array.from([
  ...tgaHeader(2, 1, 32, 24),
  ...Array.from({ length: 32 }, (_, row) => (row < 7 ? [0, 0, 255] : [0, 255, 0])).flat(),
]);

function openCreature(fields: Fields, files: Files = {}) {
  return openApi({
    'portraits.2da': '2DA V2.0\n\nBaseResRef\n0 ****\n1 Hu_M_01_\n2 ***\n3 absent_',
    'appearance.2da': '2DA V2.0\n\nRACE PORTRAIT\n0 c_bat po_Bat',
    'a.utc': gff('UTC', { Appearance_Type: word(0), ...fields }),
    ...Object.fromEntries(
      ['po_hu_m_01_h', 'po_hu_m_01_m', 'po_bat_m', 'minel', 'po_h'].map((name) => [`${name}.tga`, stored]),
    ),
    ...files,
  });
}

test.each<[string, Fields, string]>([
  ['its row of portraits.2da, at the largest size', { PortraitId: word(1) }, 'po_hu_m_01_h.tga'],
  ['the one that it names', { PortraitId: word(1), Portrait: resref('Mine') }, 'minel.tga'],
  ["its appearance's, when it chooses none", { PortraitId: word(0xffff) }, 'po_bat_m.tga'],
])("a creature's portrait is %s", async (_, fields, name) => {
  const current = await (await openCreature(fields)).currentPortrait({ name: 'a.utc' });
  expect(current?.name).toBe(name);
  expect(pixelsOf(current!.image)).toEqual(Array.from({ length: 25 }, () => GREEN));
});

test("an appearance's portrait is that of its row", async () => {
  expect(await (await openCreature({})).currentPortrait({ name: 'appearance:0' })).toMatchObject({
    name: 'po_bat_m.tga',
  });
});

test.each([
  ['whose name is ***', 2],
  ['whose files are missing', 3],
  ['past the end', 99],
])('a portraits.2da row %s offers no portrait', async (_, row) => {
  expect(await (await openCreature({ PortraitId: word(row) })).currentPortrait({ name: 'a.utc' })).toBeNull();
});

test('a damaged portrait is named', async () => {
  const api = await openCreature({}, { 'po_bat_m.tga': stored.subarray(0, 20) });
  expect(() => api.currentPortrait({ name: 'a.utc' })).toThrow('po_bat_m.tga');
});
