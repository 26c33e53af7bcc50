import fs from 'node:fs';
import path from 'node:path';
import { expect, type Page } from '@playwright/test';
import { flatTga, GREEN, model, node, RED } from '../support/art.js';
import { square, writeFolder } from './rendering.js';
import { difference, findPixels, holdAt, pick, picture, ROOT, test } from './window.js';

const isGreen = (red: number, green: number, blue: number) => green > 100 && red < 40 && blue < 40;
const isRed = (red: number, green: number, blue: number) => isGreen(green, red, blue);
const areaOf = async (page: Page, colour: typeof isGreen) => findPixels(await picture(page), colour).area;

test('a texture saved into the development folder shows at once, and a broken save keeps the last good picture', async ({
  launch,
  scratch,
}) => {
  const user = path.join(scratch, 'user');
  const development = path.join(user, 'development');
  fs.mkdirSync(user);
  const { page } = await launch({ source: path.join(ROOT, 'out/demo/game'), user });
  await pick(page, 'fox', 'c_fox');
  await page.getByLabel('Animation', { exact: true }).selectOption('cwalk');
  await holdAt(page, 0.4);

  // The folder does not exist yet, and the game's own copy is a DDS.
  fs.mkdirSync(development);
  fs.writeFileSync(path.join(development, 'c_fox.tga'), flatTga(GREEN));
  await expect.poll(() => areaOf(page, isGreen)).toBeGreaterThan(0.03);
  const green = await picture(page);

  const alert = page.getByRole('alert');
  fs.writeFileSync(path.join(development, 'c_fox.tga'), flatTga(RED).subarray(0, 19));
  await expect(alert).toContainText(/last good picture.*c_fox\.tga in development.*truncated/);
  expect(difference(green, await picture(page))).toBe(0);

  fs.writeFileSync(path.join(development, 'c_fox.tga'), flatTga(RED));
  await expect.poll(() => areaOf(page, isRed)).toBeGreaterThan(0.03);
  await expect(alert).toBeHidden();

  for (const [content, cause] of [
    ['', 'it is empty'],
    ['newmodel c_fox\nnode dummy c_fox\n', 'may be truncated'],
  ]) {
    fs.writeFileSync(path.join(development, 'c_fox.mdl'), content!);
    await expect(alert).toContainText(cause!);
    expect(await areaOf(page, isRed)).toBeGreaterThan(0.03);
  }
  await page.getByRole('button', { name: 'Show it as it is' }).click();
  await expect(page.getByText('Nothing is drawn')).toBeVisible();
});

test('the camera, the animation and the time outlast a reload', async ({ launch, scratch }) => {
  const files = path.join(scratch, 'files');
  fs.mkdirSync(files);
  const { page } = await launch({ source: 'demo', added: [files] });
  await pick(page, 'fox', 'c_fox');
  await page.getByLabel('Animation', { exact: true }).selectOption('cwalk');
  await holdAt(page, 0.4);
  await page.locator('.stage').press('ArrowLeft');
  await page.locator('.stage').press('-');
  const before = await picture(page);

  fs.writeFileSync(path.join(files, 'c_fox.tga'), flatTga(GREEN));
  await expect.poll(() => areaOf(page, isGreen)).toBeGreaterThan(0.03);
  fs.rmSync(path.join(files, 'c_fox.tga'));
  await expect.poll(async () => difference(before, await picture(page))).toBe(0);
  await expect(page.locator('.timeline')).toContainText('0.40 /');

  await page.getByRole('button', { name: 'Play', exact: true }).click();
  await expect(page.locator('.timeline')).not.toContainText('0.40 /');
  await expect.poll(async () => difference(before, await picture(page))).toBeGreaterThan(0.001);
});

test('each light, backdrop and overlay changes the picture, and a click names a mesh', async ({ launch }) => {
  const { page } = await launch({ source: 'demo', module: 'showcase' });
  await holdAt(page, 0.5);
  const stage = page.locator('.stage');
  const plain = await picture(page);
  for (const key of ['w', 'n', 's', 'b']) {
    await stage.press(key);
    await expect.poll(async () => difference(plain, await picture(page)), key).toBeGreaterThan(0.0005);
    await stage.press(key);
    await expect.poll(async () => difference(plain, await picture(page)), key).toBe(0);
  }

  const { width, height } = (await stage.boundingBox())!;
  await stage.click({ position: { x: width / 2, y: height * 0.33 } });
  await expect(page.getByRole('region', { name: 'Picked mesh' })).toContainText(
    /chest.*pmh0_chest\d+\.mdl.*nwn_base\.key.*pmh0_chest\d+\.plt/,
  );
  await stage.press('Escape');

  await page.getByRole('button', { name: 'Light, backdrop and overlays' }).click();
  await page.getByRole('tab', { name: 'Night' }).click();
  await expect.poll(async () => difference(plain, await picture(page))).toBeGreaterThan(0.05);
  await page.getByRole('radio', { name: 'Green' }).check();
  await expect.poll(() => areaOf(page, (red, green) => green > 150 && red < 40)).toBeGreaterThan(0.4);
  await page.getByRole('checkbox', { name: 'Human for scale' }).check();
  await expect(page.getByText('The human is 1.8 m tall')).toBeVisible();
});

test('hidden meshes and the backs of faces are drawn on request', async ({ launch, scratch }) => {
  const turnedAway = node('trimesh', 'back', 'root', 'bitmap red', 'orientation 0 0 1 3.1415927', square());
  const files = {
    'a.mdl': model(turnedAway, node('trimesh', 'ghost', 'root', 'render 0', square(-1))),
    'red.tga': flatTga(RED),
  };
  const { page } = await launch({ source: path.join(writeFolder(path.join(scratch, 'files'), files), 'a.mdl') });
  const isPink = (red: number, green: number, blue: number) => red > 40 && blue > 40 && green < 0.6 * red;
  expect([await areaOf(page, isRed), await areaOf(page, isPink)]).toEqual([0, 0]);
  await page.locator('.stage').press('t');
  await expect.poll(() => areaOf(page, isRed)).toBeGreaterThan(0.3);
  await page.locator('.stage').press('t');
  await page.locator('.stage').press('h');
  await expect.poll(() => areaOf(page, isPink)).toBeGreaterThan(0.3);
});

test("a door's state plays its animation, and its walkmesh can be shown", async ({ launch }) => {
  const { page } = await launch({ source: 'demo', module: 'showcase' });
  await pick(page, 'oak_door');
  const animation = page.getByLabel('Animation', { exact: true });
  await expect(animation).toHaveValue('closed');
  const closed = await picture(page);
  await animation.selectOption('opening2');
  await page.getByLabel('State', { exact: true }).selectOption('open1');
  await expect(animation).toHaveValue('opened1');
  const opened = await picture(page);
  expect(difference(closed, opened)).toBeGreaterThan(0.03);
  await page.locator('.stage').press('k');
  await expect.poll(async () => difference(opened, await picture(page))).toBeGreaterThan(0.001);
});
