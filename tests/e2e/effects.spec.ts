import { expect, test } from '@playwright/test';
import { animation, BLUE, flatTga, GREEN, model, node, RED, tgaHeader, triangleModel } from '../support/art.js';
import { FROM_THE_FRONT, isBlue, isGreen, isRed, measure, render, square, type Files } from './rendering.js';

const GREY = [128, 128, 128, 255];
const card = (bitmap: string, place = square(), ...lines: string[]) =>
  node('trimesh', `card_${bitmap}`, 'root', `bitmap ${bitmap}`, ...lines, place);
/** A wall of 1 m behind the origin, which keeps the view the same whatever is in front of it. */
const WALL = card('blue', square(-0.5, -0.5, -0.6));
const sprite = (...lines: string[]) =>
  model(
    WALL,
    node('emitter', 'e', 'root', 'update Single', 'lifeExp 9', 'sizeStart 0.4', 'sizeEnd 0.4', 'texture red', ...lines),
  );
const ALONG_X = 'orientation 0 1 0 1.5707963';
const NARROW = ['sizeStart 0.1', 'sizeEnd 0.1'];
const TALL = [...NARROW, 'sizeStart_y 0.5', 'sizeEnd_y 0.5'];
/** As it is seen: red and green above, blue and white below. */
const SHEET = Uint8Array.from([
  ...tgaHeader(2, 16, 16, 24),
  ...Array.from({ length: 256 }, (_, at) => {
    const [isRight, isTop] = [at % 16 >= 8, at >= 128];
    return isTop ? (isRight ? [0, 255, 0] : [0, 0, 255]) : isRight ? [255, 255, 255] : [255, 0, 0];
  }).flat(),
]);
const mapped = (name: string, mtr: string, map: number[]): Files => ({
  [`${name}.mdl`]: model(card('grey', square(), `materialname ${name}`, 'ambient 0 0 0')),
  [`${name}.mtr`]: mtr,
  [`${name}.tga`]: flatTga(map),
});

const FILES: Files = {
  'red.tga': flatTga(RED),
  'green.tga': flatTga(GREEN),
  'blue.tga': flatTga(BLUE),
  'grey.tga': flatTga(GREY),
  'sheet.tga': SHEET,
  'normal.mdl': sprite('render Normal'),
  'world_z.mdl': sprite('render Billboard_to_World_Z'),
  'local_z.mdl': sprite('render Billboard_to_Local_Z', 'orientation 1 0 0 -1.5707963'),
  'local_z_level.mdl': sprite('render Billboard_to_Local_Z'),
  'upright.mdl': sprite('render Aligned_to_World_Z', ALONG_X, ...TALL),
  'particle_dir.mdl': sprite('render Aligned_to_Particle_Dir', ALONG_X, ...TALL),
  'blur.mdl': sprite('render Motion_Blur', ALONG_X, ...NARROW, 'velocity 0.1', 'blurlength 800'),
  'linked.mdl': sprite(
    'render Linked',
    'update Fountain',
    'birthrate 4',
    'lifeExp 1',
    'velocity 0.5',
    ALONG_X,
    'sizeStart 0.04',
    'sizeEnd 0.04',
  ),
  'lighten.mdl': sprite('blend Lighten'),
  'faint.mdl': sprite('blend Normal', 'alphaStart 0.6', 'alphaEnd 0.6'),
  'punch.mdl': sprite('blend Punch-Through', 'alphaStart 0.6', 'alphaEnd 0.6'),
  'sprite_sheet.mdl': sprite('texture sheet', 'xgrid 2', 'ygrid 2', 'frameEnd 3', 'fps 1.5'),
  'chunk.mdl': sprite('chunkName piece'),
  'piece.mdl': model(card('green')),
  'cycle.mdl': model(card('cycle')),
  'cycle.tga': SHEET,
  'cycle.txi': 'proceduretype cycle\nnumx 2\nnumy 2\nfps 1.5\n',
  'additive.mdl': model(WALL, card('added', square(-0.5, -0.5))),
  'added.tga': flatTga(RED),
  'added.txi': 'blending additive\n',
  'fading.mdl': model(
    card('red'),
    animation('default', 2, node('trimesh', 'card_red', 'root', 'alphakey 2', '0 1', '2 0')),
  ),
  'matte.mdl': model(card('grey', square(), 'ambient 0 0 0')),
  ...mapped('leaning_up_left', 'texture1 leaning_up_left', [64, 192, 255, 255]),
  ...mapped('leaning_down', 'texture1 leaning_down', [128, 30, 255, 255]),
  ...mapped('glowing', 'texture5 glowing', GREEN),
  ...mapped('shiny', 'texture2 shiny\nparameter float Roughness 0.7', [255, 255, 255, 255]),
  ...mapped('smooth', 'parameter float Specularity 1\ntexture3 smooth', [20, 20, 20, 255]),
  'lamp.mdl': model(card('grey'), node('light', 'l', 'root', 'position -0.5 0.5 0.5', 'color 1 0 0', 'radius 5')),
  'self_lit.mdl': model(card('grey', square(), 'selfillumcolor 0 1 0')),
  'unlit.mdl': triangleModel('grey', 'orientation 0 0 1 3.1415927'),
};

let drawn: Awaited<ReturnType<typeof render>>;

test.beforeAll(async () => {
  drawn = await render(FILES, ['*.mdl'], ...FROM_THE_FRONT, '--time', '1');
});

const look = (name: string, colour?: typeof isRed) => measure(drawn.picture(`${name}.mdl`), colour);
const isMagenta = (red: number, _green: number, blue: number) => red > 200 && blue > 200;

test('each render mode turns its sprites its own way', () => {
  for (const name of ['normal', 'local_z']) expect(look(name, isRed).area, name).toBeGreaterThan(0.1);
  // Seen edge on.
  for (const name of ['world_z', 'local_z_level']) expect(look(name, isRed).area, name).toBeLessThan(0.01);
  const slenderness = (name: string) => look(name, isRed).height / look(name, isRed).width;
  expect(slenderness('upright')).toBeGreaterThan(3);
  for (const name of ['particle_dir', 'blur', 'linked']) expect(slenderness(name), name).toBeLessThan(1 / 3);
  const ribbon = look('linked', isRed);
  expect(ribbon.area).toBeGreaterThan(ribbon.width * ribbon.height);
});

test('particles add, blend or cut out', () => {
  expect(look('lighten', isMagenta).area).toBeGreaterThan(0.1);
  expect(look('faint', (red) => red > 100).colour[0]).toBeCloseTo(0.6 * 255, -1);
  expect(look('punch', isRed).colour[0]).toBeGreaterThan(245);
});

test('sheets play along their top row first, for particles and for a TXI', () => {
  expect(look('sprite_sheet', isGreen).area).toBeGreaterThan(0.08);
  expect(look('cycle', isGreen).area).toBeGreaterThan(0.6);
});

test('a chunk is drawn as its model', () => {
  expect([look('chunk', isGreen).area > 0.05, look('chunk', isRed).area]).toEqual([true, 0]);
});

test('an additive texture adds to what is behind it, and an alpha track fades a mesh', () => {
  expect(look('additive', isMagenta).area).toBeGreaterThan(0.4);
  expect(look('additive', isBlue).area).toBe(0);
  expect(look('fading').alpha).toBeCloseTo(127, -1);
});

test("an MTR's maps tilt the light, add highlights, and glow", () => {
  const brightness = (name: string) => look(name).colour[0]!;
  // The main light is above the viewer's left shoulder.
  expect(brightness('leaning_up_left')).toBeGreaterThan(brightness('leaning_down') + 30);
  expect(brightness('shiny')).toBeGreaterThan(brightness('matte') + 30);
  expect(brightness('smooth')).not.toBeCloseTo(brightness('shiny'), -1);
  expect(look('glowing').colour[1]).toBe(255);
});

test("at night, a model's own light and self-illumination stand out", async () => {
  const night = await render(
    FILES,
    ['lamp.mdl', 'self_lit.mdl', 'unlit.mdl'],
    ...FROM_THE_FRONT,
    '--lighting',
    'night',
  );
  const [lamp, selfLit, unlit] = ['lamp', 'self_lit', 'unlit'].map(
    (name) => measure(night.picture(`${name}.mdl`)).colour,
  );
  expect(unlit![0]).toBeLessThan(look('unlit').colour[0]! * 0.6);
  expect(lamp![0]).toBeGreaterThan(unlit![0]! + 40);
  expect([Math.round(selfLit![1]!), Math.abs(Math.round(selfLit![0]! - unlit![0]!))]).toEqual([128, 0]);
});

test('a picture larger than one tile has no seams, and one time gives one picture', async () => {
  const flags = ['--size', '1100x1040', '--backdrop', 'sky', '--time', '0.7'];
  const [first, second] = [
    await render('demo', ['c_wisp.mdl'], ...flags),
    await render('demo', ['c_wisp.mdl'], ...flags),
  ];
  expect(first.png('c_wisp.mdl').equals(second.png('c_wisp.mdl'))).toBe(true);
  const { data, width, channels } = first.picture('c_wisp.mdl');
  const redAt = (x: number, y: number) => data[(y * width + x) * channels]!;
  expect(Math.abs(redAt(1023, 20) - redAt(1024, 20))).toBeLessThan(3);
  expect(Math.abs(redAt(20, 1023) - redAt(20, 1024))).toBeLessThan(3);
});
