import fs from 'node:fs';
import path from 'node:path';
import { expect } from '@playwright/test';
import { cascInstall } from '../support/casc.js';
import { BLUE, GREEN, pyramid, smallMap } from '../support/warcraft3-map.js';
import { findPixels, holdAt, pick, picture, tab, test } from './window.js';

test('a map goes on top of an installation, follows its graphics, and gives up a model with its texture', async ({
  launch,
  scratch,
}) => {
  const source = path.join(scratch, 'game');
  const game = { 'units/peon.mdx': pyramid('Textures\\Stock.blp'), 'textures/stock.blp': GREEN };
  const storage = cascInstall({ 'war3.w3mod:': { ...game, '_hd.w3mod:': { 'textures/stock.blp': BLUE } } });
  for (const [name, content] of Object.entries({ ...storage, 'Maps/Moss.w3x': smallMap() })) {
    fs.mkdirSync(path.dirname(path.join(source, name)), { recursive: true });
    fs.writeFileSync(path.join(source, name), content);
  }
  const { page } = await launch({ source, user: scratch });
  const areaOf = async (passes: (r: number, g: number, b: number) => boolean) =>
    findPixels(await picture(page), passes).area;

  await expect(tab(page, 'Models')).toHaveAttribute('aria-selected', 'true');
  await page.getByRole('combobox', { name: 'Map' }).selectOption('Moss');
  await pick(page, 'Custom\\cairn', 'cairn');
  await holdAt(page, 0);
  expect(await areaOf((r, g, b) => g > r + 40 && g > b + 40)).toBeGreaterThan(0.02);
  await page.getByRole('combobox', { name: 'Graphics' }).selectOption('Reforged (HD)');
  await expect.poll(() => areaOf((r, g, b) => b > r + 40 && b > g + 40)).toBeGreaterThan(0.02);

  await pick(page, 'obelisk');
  await page.getByRole('button', { name: 'Extract all…' }).click();
  const out = path.join(scratch, 'out');
  await page.getByRole('textbox', { name: 'Folder' }).fill(out);
  await page.getByRole('checkbox', { name: /With the files/ }).check();
  await page.getByRole('button', { name: 'Extract', exact: true }).click();
  await expect(page.getByText('Wrote 2 files')).toBeVisible();
  expect(fs.readFileSync(path.join(out, 'textures/moss.blp'))).toEqual(GREEN);
});
