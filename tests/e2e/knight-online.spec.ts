import fs from 'node:fs';
import path from 'node:path';
import { expect } from '@playwright/test';
import { clientFiles } from '../support/knight-online-client.js';
import { pick, test } from './window.js';

test('a player is armed by item name, and the slider lowers the detail', async ({ launch, scratch }) => {
  const source = path.join(scratch, 'client');
  for (const [name, bytes] of Object.entries(clientFiles())) {
    fs.mkdirSync(path.dirname(path.join(source, name)), { recursive: true });
    fs.writeFileSync(path.join(source, name), bytes);
  }
  const { page } = await launch({ source });
  await pick(page, '12', 'Squire');
  await expect(page.getByText('8 triangles')).toBeVisible();

  await page.getByRole('button', { name: 'Right hand: None' }).press('s');
  await page.getByRole('textbox', { name: 'Right hand: name' }).press('Enter');
  await expect(page.getByText('10 triangles')).toBeVisible();

  await page.getByRole('slider', { name: 'Detail level' }).press('End');
  await expect(page.getByText('5 triangles')).toBeVisible();
});
