import fs from 'node:fs';
import path from 'node:path';
import { expect } from '@playwright/test';
import { tab, test } from './window.js';

/** A folder with a note, and an image of one pixel. */
function makeLayer(folder: string, note: string, blue: number) {
  fs.mkdirSync(folder);
  fs.writeFileSync(path.join(folder, 'about.txt'), note);
  fs.writeFileSync(
    path.join(folder, 'skin.tga'),
    Uint8Array.of(0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, blue, 0, 0),
  );
  return folder;
}

test("a layer's losses lead to the rival, and to how the two differ", async ({ launch, scratch }) => {
  const source = makeLayer(path.join(scratch, 'lower'), 'old words', 10);
  fs.writeFileSync(path.join(source, 'zero.txt'), 'gone');
  const { page } = await launch({ source, added: [makeLayer(path.join(scratch, 'upper'), 'new words', 200)] });
  await tab(page, 'Load order').click();
  await page.getByRole('group', { name: 'How lower fares' }).getByRole('button', { name: '2 lost' }).click();
  await page
    .getByRole('listbox')
    .getByRole('option', { name: /skin\.tga.*differs/ })
    .getByText('skin.tga')
    .click();
  const copies = page.getByRole('list', { name: 'Copies' });
  await expect(copies.getByRole('button', { pressed: true })).toContainText('lower');
  await page.keyboard.press('r');
  await expect(copies.getByRole('button', { pressed: true })).toContainText('wins');

  await copies.getByRole('button', { name: 'Compare copy 1 with the winner' }).click();
  await expect(page.getByText('1 of 1 pixel changed, by at most 190 of 255')).toBeVisible();
  await expect(page.locator('.twin-images canvas')).toHaveCount(2);
  await page.keyboard.press('Escape');
  await expect(copies).toBeVisible();

  await page.getByRole('button', { name: 'Tools' }).click();
  await page.getByRole('button', { name: /^Compare…/ }).click();
  await page.getByRole('combobox', { name: 'From', exact: true }).selectOption({ label: 'lower' });
  await page.getByRole('combobox', { name: 'To', exact: true }).selectOption({ label: 'upper' });
  await page.getByRole('button', { name: 'Compare', exact: true }).click();
  await expect(page.getByRole('option', { name: 'about.txt changed' })).toHaveAttribute('aria-selected', 'true');
  await expect(page.locator('.changed-lines [data-side=to]')).toContainText('new words');
  await page.getByRole('combobox', { name: 'Kind of change' }).selectOption({ label: '1 removed' });
  await page.getByRole('listbox', { name: 'Changes' }).getByRole('option').click();
  await expect(page.getByText('Only lower has zero.txt')).toBeVisible();
});
