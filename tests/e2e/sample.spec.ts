import fs from 'node:fs';
import path from 'node:path';
import { expect } from '@playwright/test';
import { corpusPath, hasCorpus, sample } from '../support/corpus.js';
import { disagreements, jsonOfGlb, loadGlb, shapeOf, validatorComplaints } from '../support/glb.js';
import { difference, holdAt, pick, picture, tab, test } from './window.js';

test.skip(!hasCorpus, 'MENAGERIE_CORPUS is not set');

test('the mage is found in a module, recoloured, walked and exported', async ({ launch, scratch }) => {
  const { page } = await launch();
  await page.getByRole('button', { name: 'Choose an installation' }).click();
  await page.getByLabel('Game folder').fill(sample.source);
  await page.getByLabel('User folder').fill(sample.user);
  await page.getByRole('button', { name: 'Open', exact: true }).click();
  await page.getByLabel('Module').selectOption({ label: 'cow' });
  await expect(page.getByText('in 4 layers')).toBeVisible();

  await pick(page, 'mage', 'Magemage.utc');
  await expect(page.getByText('mage.utc · 2,148 triangles')).toBeVisible();
  await expect(page.getByLabel('Animation', { exact: true })).toHaveValue('pause1');
  await holdAt(page, 0.3);
  const before = await picture(page);

  await page.getByRole('button', { name: 'Cloth 2' }).click();
  await page.getByRole('button', { name: 'Colour 36', exact: true }).click();
  await expect.poll(async () => difference(before, await picture(page))).toBeGreaterThan(0.002);
  const recoloured = await picture(page);
  // Only the cloth changed: a camera that had moved would change the whole figure.
  expect(difference(before, recoloured)).toBeLessThan(0.03);

  await tab(page, 'Animations').click();
  await page.getByRole('button', { name: /^walk \d/ }).click();
  const walking = await picture(page);
  await expect.poll(async () => difference(walking, await picture(page))).toBeGreaterThan(0.01);
  await holdAt(page, 0.3);
  expect(difference(recoloured, await picture(page))).toBeGreaterThan(0.02);

  await page.getByRole('button', { name: 'Export…' }).click();
  await page.getByLabel('Folder').fill(scratch);
  await page.getByRole('button', { name: 'Export', exact: true }).click();
  await expect(page.getByText('Wrote mage.glb')).toBeVisible();

  const file = path.join(scratch, 'mage.glb');
  const { posed } = JSON.parse(fs.readFileSync(corpusPath('nwn/expected.json'), 'utf8'))['mage.utc'];
  expect(await validatorComplaints(file)).toEqual([]);
  expect(jsonOfGlb(file).animations).toHaveLength(166);
  expect(disagreements(shapeOf((await loadGlb(file)).triangles('walk', 0.3)), posed)).toEqual([]);
});

test('a server install says what it is, and names its missing BIFs', async ({ launch, scratch }) => {
  const { page } = await launch({ source: corpusPath('nwn/containers/server-install'), user: scratch });
  await tab(page, 'Problems').click();
  const problems = page.getByRole('navigation');
  await expect(problems).toContainText('This is a server install');
  await expect(problems).toContainText('missing 14 BIFs');
});
