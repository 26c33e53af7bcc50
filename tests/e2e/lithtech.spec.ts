import fs from 'node:fs';
import path from 'node:path';
import { expect } from '@playwright/test';
import { BLUE_BLOCK } from '../support/art.js';
import { archive, figure, flatDds, material } from '../support/lithtech.js';
import { pick, test } from './window.js';

test('a material chosen for a slot outlasts a restart, and goes into a Model00a', async ({ launch, scratch }) => {
  const source = path.join(scratch, 'FEAR.Arch00');
  const files = {
    'chars\\models\\guard.Model00p': figure(),
    'chars\\materials\\guard.Mat00': material({ tDiffuseMap: 'tex\\red.dds' }),
    'other\\winter.Mat00': material({ tDiffuseMap: 'tex\\blue.dds' }),
    'tex\\red.dds': flatDds(),
    'tex\\blue.dds': flatDds(BLUE_BLOCK),
  };
  fs.writeFileSync(source, archive(files, 'zlib blocks'));
  const first = await launch({ source });
  await pick(first.page, 'guard');
  await first.page.getByRole('button', { name: '0: body: Guess: guard' }).press('w');
  await expect(first.page.getByRole('option', { name: 'winter' })).toBeVisible();
  await first.page.getByRole('textbox', { name: '0: body: name' }).press('Enter');
  await expect.poll(() => fs.readFileSync(path.join(scratch, 'home/settings.json'), 'utf8')).toContain('winter');
  await first.app.close();

  const { page } = await launch();
  await expect(page.getByRole('button', { name: '0: body: winter' })).toBeVisible();
  await page.getByRole('button', { name: 'Export…' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByText('Model00a', { exact: true }).click();
  await dialog.getByRole('textbox', { name: 'Folder' }).fill(path.join(scratch, 'out'));
  await dialog.getByRole('button', { name: 'Export' }).click();
  await expect(page.getByText('Wrote guard.Model00a')).toBeVisible();
  expect(fs.readdirSync(path.join(scratch, 'out')).toSorted()).toEqual([
    'guard.Mat00',
    'guard.Model00a',
    'guard.blue.dds',
  ]);
});
