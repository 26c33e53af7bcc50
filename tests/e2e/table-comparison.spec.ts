import path from 'node:path';
import { expect, type Locator } from '@playwright/test';
import { writeFolder } from './rendering.js';
import { expectAccessible, pick, tab, test } from './window.js';

async function expectUnder(cell: Locator, heading: Locator): Promise<void> {
  const [cellBox, headingBox] = [(await cell.boundingBox())!, (await heading.boundingBox())!];
  expect(Math.abs(cellBox.x - headingBox.x)).toBeLessThan(3);
  expect(Math.abs(cellBox.width - headingBox.width)).toBeLessThan(3);
}

test("each copy's values lie under its own heading, and added rows list their cells", async ({ launch, scratch }) => {
  const header = '2DA V2.0\n\n  Label Model Notes\n';
  const longNote = 'a very long note '.repeat(12).trim();
  const source = writeFolder(path.join(scratch, 'lower'), {
    'animals.2da': `${header}0 Fox c_oldfox ****\n1 Owl c_owl ****\n`,
    'about.txt': 'old words\n',
  });
  const upper = writeFolder(path.join(scratch, 'upper'), {
    'animals.2da': `${header}0 Fox c_newfox ****\n1 **** **** ****\n2 Wolf c_wolf "${longNote}"\n`,
    'about.txt': 'new words\n',
  });
  const { page } = await launch({ source, added: [upper] });
  const compare = page.getByRole('button', { name: 'Compare copy 1 with the winner' });
  const [from, to] = ['From', 'To'].map((name) => page.getByRole('region', { name, exact: true })) as [
    Locator,
    Locator,
  ];
  const table = page.getByRole('table', { name: 'Differences' });
  const getCell = (name: string): Locator => table.getByRole('cell', { name, exact: true });
  await tab(page, 'Resources').click();
  await pick(page, 'animals.2da');
  await compare.click();

  await expect(from.getByRole('heading')).toHaveText(/^Fromlower\d/);
  await expect(to.getByRole('heading')).toHaveText(/^Toupperwins/);
  await expect(table.getByRole('columnheader')).toHaveText(['Row', 'Column', 'From lower', 'To upper']);
  for (const name of ['c_oldfox', 'c_owl']) await expectUnder(getCell(name), from);
  for (const name of ['c_newfox', 'c_wolf', longNote]) await expectUnder(getCell(name), to);
  const isClipped = await getCell(longNote).evaluate(
    (cell) => cell.scrollWidth > cell.clientWidth || cell.scrollHeight > cell.clientHeight,
  );
  expect(isClipped).toBe(false);
  await expectAccessible(page, 'main');

  await table.getByRole('button', { name: 'Row added' }).click();
  await expect(getCell('c_wolf')).toBeHidden();
  await table.getByRole('button', { name: 'Row added' }).click();
  const filter = page.getByRole('searchbox', { name: 'Filter differences' });
  await filter.fill('model');
  await page.getByRole('combobox', { name: 'Kind of difference' }).selectOption('added');
  await expect(table.locator('[data-side]')).toHaveText(['1 matching cell', 'c_wolf']);
  await filter.fill('badger');
  await expect(page.getByText('No difference matches the filter')).toBeVisible();

  await page.getByRole('button', { name: 'Swap the sides' }).click();
  await expect(from.getByRole('heading')).toHaveText(/^Fromupperwins/);
  await expectUnder(getCell('c_newfox'), from);

  await pick(page, 'about.txt');
  await compare.click();
  await expect(from).toContainText('− Fromlower');
  await expect(to).toContainText('+ Toupper');
  await expect(page.locator('.changed-lines [data-side]')).toHaveText([/- old words/, /\+ new words/]);
});
