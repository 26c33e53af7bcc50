import fs from 'node:fs';
import path from 'node:path';
import { expect } from '@playwright/test';
import { flatTga, RED, triangleModel } from '../support/art.js';
import { tab, test } from './window.js';

test('the Problems panel checks, explains, opens the culprit and knows when it is out of date', async ({
  launch,
  scratch,
}) => {
  const folder = path.join(scratch, 'pack');
  fs.mkdirSync(folder);
  fs.writeFileSync(path.join(folder, 'wolf.mdl'), triangleModel('fur'));
  fs.writeFileSync(path.join(folder, 'torn.tga'), 'torn');
  const { page } = await launch({ source: folder });
  await tab(page, 'Problems').click();
  await page.getByRole('button', { name: 'Check everything' }).click();

  const panel = page.getByRole('navigation');
  const rows = page.getByRole('tree', { name: 'Findings' }).getByRole('treeitem');
  await expect(panel).toContainText('2 errors, 0 warnings, 1 note', { timeout: 30_000 });
  await page.getByRole('textbox', { name: 'Filter findings' }).fill('fur');
  await expect(rows).toHaveText([/Errors/, /Missing texture/, /fur/]);

  await page.getByRole('tree', { name: 'Findings' }).press('End');
  await expect(page.getByRole('region', { name: 'Details' })).toContainText('Add the texture');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('main')).toContainText('wolf.mdl');

  fs.writeFileSync(path.join(folder, 'fur.tga'), flatTga(RED));
  await expect(panel).toContainText('Files have changed since this check');
  await panel.getByRole('button', { name: 'Check again' }).first().click();
  await expect(panel).toContainText('1 error, 0 warnings, 1 note', { timeout: 30_000 });
  await expect(panel).not.toContainText('Files have changed');
});
