import { expect } from '@playwright/test';
import { struct, word } from '../../src-shared/games/nwn/writers/gff-builder.js';
import { writeGff } from '../../src-shared/games/nwn/writers/gff-writer.js';
import {
  bioWareDds,
  BLUE,
  BLUE_BLOCK,
  flatTga,
  GREEN,
  model,
  node,
  plt,
  RED,
  RED_BLOCK,
  standardDds,
  tgaHeader,
} from '../support/art.js';
import { APPEARANCE, BASE_ITEM, bytes, GAME, item, wearing, type Fields } from '../support/game-files.js';
import {
  FROM_THE_FRONT,
  isBlue,
  isGreen,
  isRed,
  measure,
  render,
  square,
  writeFolder,
  type Files,
} from './rendering.js';
import { findPixels, picture, test } from './window.js';

// Inputs that other viewers have drawn wrongly.

const card = (bitmap: string, place = square(), ...lines: string[]) =>
  model(node('trimesh', 'card', 'root', `bitmap ${bitmap}`, ...lines, place));
const creature = (appearance: number, fields: Fields = {}) =>
  writeGff({ kind: 'UTC', root: struct({ Appearance_Type: word(appearance), ...fields }) });
const armoured = (parts: Record<string, number>) => wearing({ armour: item(BASE_ITEM.armour, parts) });

/** Each row is one colour: red, green, blue. */
const PALETTE = Uint8Array.from([...tgaHeader(2, 1, 3, 24), 255, 0, 0, 0, 255, 0, 0, 0, 255]);
const RED_THEN_BLUE = [...RED_BLOCK, ...RED_BLOCK, ...BLUE_BLOCK, ...BLUE_BLOCK];
const SPARKS = ['update Fountain', 'birthrate 20', 'lifeExp 2', 'sizeStart 0.3', 'sizeEnd 0.3', 'texture red'];

const FILES: Files = {
  ...GAME,
  'red.tga': flatTga(RED),
  'green.tga': flatTga(GREEN),
  'blue.tga': flatTga(BLUE),
  'pal_skin01.tga': PALETTE,
  'pal_hair01.tga': PALETTE,

  'rising.mdl': model(
    node('trimesh', 'base', 'root', 'bitmap blue', square(-0.5, -0.5, -1)),
    node('emitter', 'e', 'root', ...SPARKS, 'mass -0.1'),
  ),
  'unlit.mdl': card('green', square(), 'ambient 0 0 0'),

  'pmh0_robe004.mdl': card('blue', square(2)),
  'pmh0_chest003.mdl': card('red'),
  'pmh0_pelvis003.mdl': card('green', square(0, -1)),
  'robed.utc': creature(APPEARANCE.human, armoured({ ArmorPart_Robe: 4, ArmorPart_Torso: 3, ArmorPart_Pelvis: 3 })),

  'bioware.mdl': card('bioware'),
  'bioware.dds': bioWareDds(8, 8, 3, RED_THEN_BLUE),
  'standard.mdl': card('standard'),
  'standard.dds': standardDds(8, 8, 'DXT1', RED_THEN_BLUE),

  'short.mdl': card('short'),
  'short.tga': Uint8Array.from([...tgaHeader(2, 2, 2, 32), ...new Uint8Array(12)]),

  // Skin is red and hair is green, so the colour tells which file was taken.
  'pfo0_chest002.mdl': card('blue'),
  'pfo0_chest002.plt': plt([0]),
  'pfh0_chest002.plt': plt([1]),
  'pfo0_chest003.mdl': card('blue'),
  'pfh0_chest003.plt': plt([1]),
  'own.utc': creature(APPEARANCE.halfOrc, bytes({ Gender: 1, BodyPart_Torso: 2, Color_Hair: 1 })),
  'borrowed.utc': creature(APPEARANCE.halfOrc, bytes({ Gender: 1, BodyPart_Torso: 3, Color_Hair: 1 })),

  'pmh0_head007.mdl': card('NULL'),
  'pmh0_head007.plt': plt([0]),
  'first.utc': creature(APPEARANCE.human, bytes({ Appearance_Head: 7, Color_Skin: 1 })),
  'second.utc': creature(APPEARANCE.human, bytes({ Appearance_Head: 7, Color_Skin: 2 })),

  'pmh0_cloak_007.mdl': card('NULL'),
  'cloak_012.tga': flatTga(GREEN),
  'cloaked.utc': creature(APPEARANCE.human, wearing({ cloak: item(80, { ModelPart1: 1 }) })),

  'keyword.mdl': card('keyword', square(), 'diffuse 0 0 0', 'ambient 0 0 0'),
  'keyword.tga': flatTga(GREEN),
  'keyword.txi': 'channelscale 8\n1\n1\n1\n1\ndecal 1\n',

  'c_beast.mdl': card('half'),
  'half.tga': flatTga([255, 0, 0, 128]),
  'chrome1.tga': flatTga(BLUE),
  'shiny.utc': creature(APPEARANCE.shinyBeast),
  'plain.utc': creature(APPEARANCE.beast),
};

let drawn: Awaited<ReturnType<typeof render>>;

test.beforeAll(async () => {
  drawn = await render(
    FILES,
    ['*.utc', 'rising.mdl', 'unlit.mdl', 'bioware.mdl', 'standard.mdl', 'short.mdl', 'keyword.mdl'],
    ...FROM_THE_FRONT,
  );
});

const areaOf = (subject: string, colour: typeof isRed) => measure(drawn.picture(subject), colour).area;

test('particles with a negative mass rise', () => {
  const [sparks, base] = [isRed, isBlue].map((colour) => measure(drawn.picture('rising.mdl'), colour));
  expect(sparks!.y).toBeLessThan(base!.y - 0.2);
});

test('a surface with no ambient colour is visible under the default light', () => {
  expect(areaOf('unlit.mdl', isGreen)).toBeGreaterThan(0.7);
});

test('a robe whose row hides nothing shows with the whole body', () => {
  for (const colour of [isRed, isGreen, isBlue]) expect(areaOf('robed.utc', colour)).toBeGreaterThan(0.07);
});

for (const kind of ['bioware', 'standard']) {
  test(`the first blocks of a ${kind} DDS are at v = 0, the bottom`, () => {
    expect(measure(drawn.picture(`${kind}.mdl`), isRed).y).toBeGreaterThan(0.65);
    expect(measure(drawn.picture(`${kind}.mdl`), isBlue).y).toBeLessThan(0.35);
  });
}

test('a TGA that is cut short is named, and its model opens with a placeholder', () => {
  expect(drawn.stderr).toMatch(/short\.mdl: short\.tga.*truncated/);
  for (const isCheck of [
    (shade: number) => shade > 110 && shade < 145,
    (shade: number) => shade > 165 && shade < 195,
  ]) {
    expect(
      areaOf('short.mdl', (red, green, _blue, alpha) => alpha > 0 && red === green && isCheck(red)),
    ).toBeGreaterThan(0.25);
  }
});

test("a part takes its own race's PLT, and the human one only when that is absent", () => {
  expect(areaOf('own.utc', isRed)).toBeGreaterThan(0.7);
  expect(areaOf('borrowed.utc', isGreen)).toBeGreaterThan(0.7);
});

test('two creatures with one head keep their own skin colours, one after the other', () => {
  expect(areaOf('first.utc', isGreen)).toBeGreaterThan(0.7);
  expect(areaOf('second.utc', isBlue)).toBeGreaterThan(0.7);
});

test('a cloak whose texture is only a TGA is textured', () => {
  expect(areaOf('cloaked.utc', isGreen)).toBeGreaterThan(0.7);
});

test('the keyword after a TXI list that is too short is still read, with a warning', () => {
  expect(areaOf('keyword.mdl', (_red, green) => green === 255)).toBeGreaterThan(0.7);
  expect(drawn.stderr).toMatch(/keyword\.txi.*channelscale states 8 lines and has 4/);
});

test('half alpha under an environment map is shiny and solid, and without one see-through', () => {
  const [shiny, plain] = ['shiny.utc', 'plain.utc'].map((subject) => measure(drawn.picture(subject)));
  expect(shiny!.alpha).toBeGreaterThan(245);
  expect(Math.min(shiny!.colour[0]!, shiny!.colour[2]!)).toBeGreaterThan(150);
  expect([Math.abs(plain!.alpha - 128) < 6, plain!.colour[2]]).toEqual([true, 0]);
});

test('two models opened in turn 100 times each draw, and GPU objects do not pile up', async ({ launch, scratch }) => {
  test.slow();
  const burning = model(
    node('trimesh', 'card', 'root', 'bitmap green', square()),
    node('emitter', 'e', 'root', ...SPARKS, 'texture green'),
  );
  const files = { 'a.mdl': card('red'), 'b.mdl': burning, 'red.tga': flatTga(RED), 'green.tga': flatTga(GREEN) };
  const { app, page } = await launch({ source: writeFolder(`${scratch}/files`, files) });
  await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]!.setSize(960, 540));
  await page.getByRole('option', { name: 'b.mdl' }).click();
  await page.getByRole('option', { name: 'a.mdl' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('a.mdl');

  const seen = await page.evaluate(async () => {
    const frame = () => new Promise(requestAnimationFrame);
    const copy = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!;
    const results = new Set<string>();
    for (let turn = 0; turn < 200; turn++) {
      const name = turn % 2 === 0 ? 'b.mdl' : 'a.mdl';
      [...document.querySelectorAll<HTMLElement>('#listing [role=option]')]
        .find((row) => row.innerText.includes(name))!
        .click();
      while (document.querySelector('h1')?.textContent !== name) await frame();
      // Framing draws at once, and a canvas can be read only in the task that drew it.
      document.querySelector<HTMLElement>('[aria-label=Frame]')!.click();
      const canvas = document.querySelector<HTMLCanvasElement>('.stage canvas')!;
      copy.drawImage(canvas, canvas.width / 2, canvas.height / 2, 1, 1, 0, 0, 1, 1);
      const [red = 0, green = 0] = copy.getImageData(0, 0, 1, 1).data;
      results.add(`${name} ${red > 150 ? 'red' : green > 150 ? 'green' : 'blank'} ${canvas.dataset['gpuObjects']}`);
    }
    return [...results];
  });
  expect(seen).toEqual([expect.stringMatching(/^b\.mdl green \d\d?$/), expect.stringMatching(/^a\.mdl red \d\d?$/)]);
  expect(findPixels(await picture(page), (red, green) => red > 150 && green < 50).area).toBeGreaterThan(0.2);
});
