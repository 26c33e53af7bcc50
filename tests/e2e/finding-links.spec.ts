import path from 'node:path';
import { expect } from '@playwright/test';
import { triangleModel } from '../support/art.js';
import { writeFolder } from './rendering.js';
import { pick, tab, test } from './window.js';

test("a finding opens a model's text, a missing name its row, and a mount keeps the report", async ({
  launch,
  scratch,
}) => {
  const source = writeFolder(path.join(scratch, 'pack'), {
    'tailmodel.2da': '2DA V2.0\n\n  LABEL MODEL\n0 None ****\n1 Lizard c_absent\n',
    'wolf.mdl': triangleModel('fur'),
  });
  const { page } = await launch({ source });
  await tab(page, 'Resources').click();
  await pick(page, 'tailmodel.2da');
  await page.getByRole('button', { name: 'tailmodel:1' }).click();
  await expect(page.getByRole('table', { name: 'Rows' }).locator('[aria-current=true]')).toContainText('Lizard');

  await page.getByRole('searchbox', { name: 'Search' }).fill('');
  await tab(page, 'Problems').click();
  await page.getByRole('button', { name: 'Check everything' }).click();
  const finding = page.getByRole('treeitem', { name: /fur/ });
  await finding.click();
  await page.getByRole('button', { name: /^wolf\.mdl, line/ }).click();
  await expect(tab(page, 'Content')).toHaveAttribute('aria-selected', 'true');
  await tab(page, 'Preview').click();
  await expect(tab(page, 'Preview')).toHaveAttribute('aria-selected', 'true');

  await page.getByRole('button', { name: 'Tools' }).click();
  await page.getByRole('button', { name: 'Edit a copy' }).click();
  await page.getByRole('textbox', { name: 'Folder' }).fill(path.join(scratch, 'edits'));
  await page.getByRole('button', { name: 'Copy and watch' }).click();
  await expect(page.getByRole('navigation')).toContainText('Files have changed');
  await expect(finding).toBeVisible();
});
