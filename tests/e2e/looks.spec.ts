import fs from 'node:fs';
import path from 'node:path';
import { expect, type Page } from '@playwright/test';
import { DEMO_REQUEST } from '../../src-shared/demo.js';
import { model, node, TRIANGLE } from '../support/art.js';
import { expectAccessible, holdAt, pick, tab, test } from './window.js';

const picker = (page: Page, label: string) => page.getByRole('button', { name: new RegExp(`^${label}: `) });

async function triangles(page: Page) {
  await expect(page.locator('.stage-frame')).toHaveAttribute('aria-busy', 'false');
  const text = await page.getByText(/triangles?$/).innerText();
  return Number(/([\d,]+) triangle/.exec(text)![1]!.replaceAll(',', ''));
}

test('hundreds of heads are stepped through and typed, sides are linked, and all is undone', async ({
  launch,
  scratch,
}) => {
  const heads = path.join(scratch, 'heads');
  fs.mkdirSync(heads);
  for (let number = 100; number < 500; number++) {
    fs.writeFileSync(path.join(heads, `pmh0_head${number}.mdl`), model(node('trimesh', 'face', 'root', TRIANGLE)));
  }
  const { page } = await launch({ ...DEMO_REQUEST, added: [heads] });
  await holdAt(page, 0);
  const head = picker(page, 'Head');
  const grid = page.getByRole('listbox', { name: 'Head choices' });
  await head.click();
  await expect(grid.getByRole('option', { name: '001' }).locator('img')).toBeVisible();
  expect(await grid.getByRole('option').count()).toBeLessThan(100);
  await expectAccessible(page, '.look');

  for (let repeat = 0; repeat < 3; repeat++) await page.keyboard.down('ArrowRight');
  await page.keyboard.up('ArrowRight');
  await expect(head).toHaveText('101');
  await page.keyboard.press('Control+z');
  await expect(head).toHaveText('002');
  await page.keyboard.press('ArrowLeft');
  await expect(head).toHaveText('001');
  await page.keyboard.press('End');
  await expect(grid.getByRole('option', { selected: true })).toHaveText('499');
  await expect(grid.getByRole('option', { selected: true })).toBeInViewport();
  await page.keyboard.type('32');
  await page.keyboard.press('Control+z');
  await expect(head).toHaveText('499');
  await page.getByRole('textbox', { name: /^Head: / }).fill('321');
  await page.keyboard.press('Enter');
  await expect(head).toHaveText('321');
  await page.keyboard.press('Escape');
  await expect(grid).toBeHidden();
  await expect(head).toBeFocused();
  await page.keyboard.press('Control+z');
  await expect(head).toHaveText('499');
  await page.keyboard.press('Control+Shift+z');
  await expect(head).toHaveText('321');
  await page.keyboard.type('777\n');
  await expect(head).toHaveText('777 (missing)');

  await page.getByRole('checkbox', { name: 'Link left and right' }).check();
  await picker(page, 'Left foot').press('ArrowLeft');
  await expect(picker(page, 'Right foot')).toHaveText('003');
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(picker(page, 'Right foot')).toHaveText('004');
  await expect(picker(page, 'Left foot')).toHaveText('004');
});

test('a part opens worn, goes on to another body, and is saved as a look that opens again', async ({
  launch,
  scratch,
}) => {
  const { app, page } = await launch(DEMO_REQUEST);
  await holdAt(page, 0);
  await tab(page, 'Resources').click();
  await pick(page, 'pmh0_chest004.mdl');
  await expect(tab(page, 'Worn')).toHaveAttribute('aria-selected', 'true');
  await expect(page.getByRole('button', { name: 'Reset' })).toBeDisabled();
  const worn = await triangles(page);
  await tab(page, 'Alone').click();
  await expect.poll(() => triangles(page)).toBeLessThan(worn / 2);

  await page.getByRole('button', { name: 'On every body…' }).click();
  const cell = page.getByRole('button', { name: 'Human, female, 2 Large: own' });
  await expect(cell.locator('img')).toBeVisible();
  await expectAccessible(page, 'dialog');
  await cell.click();
  await expect(page.getByRole('combobox', { name: 'Sex' })).toHaveValue('female');
  const there = await triangles(page);

  const file = path.join(scratch, 'mine.look.json');
  fs.writeFileSync(file, 'older');
  await page.keyboard.press('Control+s');
  await page.getByRole('textbox', { name: 'Name' }).fill('mine');
  await page.getByRole('textbox', { name: 'Folder' }).fill(scratch);
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await expect(page.getByRole('dialog', { name: 'mine.look.json already exists' })).toBeVisible();
  expect(fs.readFileSync(file, 'utf8')).toBe('older');
  await page.getByRole('button', { name: 'Replace' }).click();
  await expect(page.getByText('Wrote mine.look.json')).toBeVisible();

  await page.getByRole('button', { name: 'Reset' }).click();
  await expect(page.getByRole('combobox', { name: 'Sex' })).toHaveValue('male');
  await app.evaluate(({ dialog }, chosen) => {
    dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [chosen] });
  }, file);
  await page.keyboard.press('Control+o');
  await expect(page.getByText(/^mine\.look\.json · /)).toBeVisible();
  await expect(page.getByRole('combobox', { name: 'Phenotype' })).toHaveValue('2');
  expect(await triangles(page)).toBe(there);
});
