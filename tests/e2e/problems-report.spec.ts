import fs from 'node:fs';
import path from 'node:path';
import { expect } from '@playwright/test';
import { flatTga, RED, triangleModel } from '../support/art.js';
import { writeFolder } from './rendering.js';
import { expectAccessible, ROOT, tab, test } from './window.js';

test('the report outlasts a reload, opens a table at its row, and is saved in three formats', async ({
  launch,
  scratch,
}) => {
  const rows = Array.from({ length: 400 }, (_, row) => `${row} Tail${row} ${row === 321 ? 'c_absent' : '****'}`);
  const source = writeFolder(path.join(scratch, 'pack'), {
    'tailmodel.2da': `2DA V2.0\n\n  LABEL MODEL\n${rows.join('\n')}\n`,
    'wolf.mdl': triangleModel('fur'),
    'spare.tga': flatTga(RED),
  });
  const { page } = await launch({ source });
  const panel = page.getByRole('navigation');
  const finding = page.getByRole('treeitem', { name: /c_absent/ });
  await tab(page, 'Problems').click();
  await page.getByRole('button', { name: 'Check everything' }).click();
  await expect(finding).toBeVisible({ timeout: 30_000 });

  await page.reload();
  await finding.click();
  await expect(panel).not.toContainText('Files have changed');
  const highlightedRow = page.getByRole('table', { name: 'Rows' }).locator('[aria-current=true]');
  await expect(highlightedRow.getByRole('rowheader')).toHaveText('321');
  await expect(highlightedRow).toBeInViewport();
  await page.getByRole('searchbox', { name: 'Filter rows' }).fill('Tail7');
  await expect(highlightedRow).toBeHidden();
  await page.getByRole('button', { name: 'tailmodel.2da, row 321' }).click();
  await expect(highlightedRow).toBeInViewport();

  const outputDirectory = path.join(scratch, 'reports');
  const dialog = page.getByRole('dialog', { name: 'Save the report' });
  const saveReport = async (format: string): Promise<void> => {
    await page.getByRole('button', { name: 'Save the report…' }).click();
    await dialog.getByRole('tab', { name: format }).click();
    await dialog.getByLabel('Folder', { exact: true }).fill(outputDirectory);
    await dialog.getByRole('button', { name: 'Save', exact: true }).click();
  };
  const readReport = (name: string): string => fs.readFileSync(path.join(outputDirectory, name), 'utf8');
  for (const format of ['JSON', 'CSV', 'HTML']) {
    await saveReport(format);
    await expect(dialog).toBeHidden();
    expect(readReport(`problems.${format.toLowerCase()}`)).toContain('c_absent');
    expect(readReport(`problems.${format.toLowerCase()}`)).not.toContain(path.basename(scratch));
  }
  expect(JSON.parse(readReport('problems.json'))).toContainEqual(
    expect.objectContaining({ rule: 'missing-texture', resource: 'fur', culprits: ['wolf.mdl'], layer: 'pack' }),
  );

  // Only the check has read this file.
  fs.writeFileSync(path.join(source, 'spare.tga'), 'torn');
  await expect(panel).toContainText('Files have changed since this check');
  await page.reload();
  await expect(panel).toContainText('Files have changed since this check');
  await expect(finding).toBeVisible();

  await saveReport('HTML');
  await page.getByRole('button', { name: 'Keep both' }).click();
  await expect(dialog).toBeHidden();
  const pages = fs.readdirSync(outputDirectory).filter((name) => name.endsWith('.html'));
  expect(pages.map((name) => readReport(name).includes('Files have changed')).toSorted((a, b) => +a - +b)).toEqual([
    false,
    true,
  ]);
  await expectAccessible(page, 'nav');
});

test('Problems claims no success for skipped subdirectories or a truncated archive', async ({ launch, scratch }) => {
  const source = path.join(scratch, 'repository');
  const outside = writeFolder(path.join(scratch, 'outside'), { 'wolf.mdl': triangleModel('fur') });
  fs.mkdirSync(source);
  fs.symlinkSync(outside, path.join(source, 'wolves'), 'junction');
  const { app, page } = await launch({ source, game: 'nwn' });
  await tab(page, 'Problems').click();
  await expect(page.getByRole('navigation')).toContainText(/skipped.*wolves/);
  await expect(page.getByRole('navigation')).not.toContainText('Everything opened');
  await page.getByRole('button', { name: 'Check everything' }).click();
  await expect(page.getByRole('navigation')).toContainText(/nothing was checked/i);
  await expect(page.getByRole('navigation')).not.toContainText('No problems found');
  await app.close();

  const hakDirectory = path.join(ROOT, 'out/demo/user/hak');
  const hak = fs.readFileSync(path.join(hakDirectory, fs.readdirSync(hakDirectory)[0]!));
  fs.writeFileSync(path.join(scratch, 'half.hak'), hak.subarray(0, hak.length >> 1));
  const { page: second } = await launch({ source: path.join(scratch, 'half.hak') });
  await tab(second, 'Problems').click();
  await expect(second.getByRole('navigation')).toContainText(/half\.hak.*truncated/);
  await expect(second.getByRole('navigation')).not.toContainText('Everything opened');
});
