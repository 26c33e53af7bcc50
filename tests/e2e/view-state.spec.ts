import fs from 'node:fs';
import path from 'node:path';
import { expect, type Page } from '@playwright/test';
import { animation, model, node, TRIANGLE } from '../support/art.js';
import { writeFolder } from './rendering.js';
import { expectAccessible, pick, tab, test } from './window.js';

const ANIMALS = '2DA V2.0\n\n  Label Size\n0 red_fox 2\n1 owl 1\n2 grey_fox 10\n';

const goBack = (page: Page): Promise<void> => page.getByRole('button', { name: 'Back', exact: true }).click();

test('a table keeps its sort and filter after Back and after a reload, and shows its broken rows', async ({
  launch,
  scratch,
}) => {
  const source = writeFolder(path.join(scratch, 'tables'), {
    'animals.2da': ANIMALS,
    'broken.2da': '2DA V2.0\n\n  Label Size\n0 owl 1\n1 dire wolf 4\n',
    'commas.2da': '2DA V2.0,,\n,,\n,Label,Size\n0,owl,1\n',
  });
  const { page } = await launch({ source });
  const table = page.getByRole('table', { name: 'Rows' });
  const rowNumbers = table.getByRole('rowheader');
  const filter = page.getByRole('searchbox', { name: 'Filter rows' });
  await tab(page, 'Resources').click();
  await pick(page, 'animals.2da');
  await filter.fill('fox');
  await table.getByRole('button', { name: 'Size' }).dblclick();
  await expect(rowNumbers).toHaveText(['2', '0']);

  await pick(page, 'broken.2da');
  await expect(filter).toHaveValue('');
  await page.getByRole('main').getByRole('alert').getByRole('button', { name: 'Show row 1' }).click();
  await expect(table.locator('[aria-current=true]')).toContainText('dire');
  await expect(table.getByLabel('has a fault')).toHaveCount(1);
  await expectAccessible(page, 'main');

  await goBack(page);
  await expect(filter).toHaveValue('fox');
  await expect(rowNumbers).toHaveText(['2', '0']);

  // A save that first deletes the file removes the viewer, and the next version moves the sorted column.
  fs.rmSync(path.join(source, 'animals.2da'));
  await expect(table).toBeHidden();
  fs.writeFileSync(
    path.join(source, 'animals.2da'),
    '2DA V2.0\n\n  Size Label\n0 2 red_fox\n1 1 owl\n2 10 grey_fox\n3 5 snow_fox\n',
  );
  await expect(rowNumbers).toHaveText(['2', '3', '0']);

  await pick(page, 'commas.2da');
  await expect(page.getByRole('main').getByRole('alert')).toContainText('comma');
});

test('the chosen animation outlasts Back, long lists of them are filtered, and the missing count is its list', async ({
  launch,
  scratch,
}) => {
  const textures = Array.from({ length: 12 }, (_, index) => `skin${index}`);
  const meshes = textures.map((name) => node('trimesh', `mesh_${name}`, 'root', `bitmap ${name}`, TRIANGLE));
  const clips = Array.from({ length: 30 }, (_, index) => animation(`${index % 10 ? 'walk' : 'howl'}${index}`, 1));
  const source = writeFolder(path.join(scratch, 'models'), {
    'wolf.mdl': model(...meshes, ...clips),
    'cub.mdl': model('setsupermodel root c_absent', node('trimesh', 'body', 'root', TRIANGLE)),
  });
  const { page } = await launch({ source });
  const menu = page.getByLabel('Animation', { exact: true });
  const missingItems = page.getByRole('list', { name: 'Missing' }).getByRole('listitem');
  await tab(page, 'Resources').click();
  await pick(page, 'wolf.mdl');
  await page.getByRole('searchbox', { name: 'Filter the menu' }).fill('howl2');
  await page.keyboard.press('Enter');
  await expect(menu.locator('option')).toHaveText(['Rest pose', 'howl20']);
  await expect(menu).toHaveValue('howl20');

  await page.getByRole('button', { name: '12 missing textures' }).click();
  await expect(missingItems).toHaveText(textures.map((name) => `${name} missing texture`));
  await expect(tab(page, 'Files')).toHaveText('Files12');

  await pick(page, 'cub.mdl');
  await expect(page.getByRole('button', { name: '1 missing supermodel' })).toBeVisible();
  await expect(missingItems).toHaveText([/c_absent.* missing supermodel/]);
  await goBack(page);
  await expect(menu).toHaveValue('howl20');

  await page.getByRole('button', { name: 'Export…' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('tab', { name: 'Chosen' }).click();
  await dialog.getByRole('searchbox', { name: 'Filter animations' }).fill('howl');
  await expect(dialog.locator('.check-list label')).toHaveText(['howl0', 'howl10', 'howl20']);
  await dialog.getByRole('button', { name: 'Select 3' }).click();
  await expect(dialog).toContainText('3 selected');
});
