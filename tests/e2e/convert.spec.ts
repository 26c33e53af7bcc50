import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, type Page } from '@playwright/test';
import { pick, tab, test } from './window.js';

const TRIANGLE = 'verts 3\n0 0 0\n1 0 0\n0 0 1\nfaces 2\n0 1 2 1 0 0 0 0\n2 1 0 2 0 0 0 0';
const MODEL = `newmodel flag\nnode trimesh flag\nparent NULL\n${TRIANGLE}\nendnode\ndonemodel flag\n`;
const LABELS = ['</script><script>document.title=1</script>', "<img src=x onerror='document.title=2'>"];

async function openTool(page: Page, name: string) {
  await page.getByRole('button', { name: 'Tools' }).click();
  await page.getByRole('button', { name }).click();
  return page.getByRole('dialog');
}

test('a copy is edited and packed, and a gallery shows its labels as text', async ({ launch, scratch }) => {
  const [source, edits, site] = ['source', 'edits', 'site'].map((name) => path.join(scratch, name)) as [
    string,
    string,
    string,
  ];
  const rows = [...LABELS.map((label) => `"${label}" flag S`), 'Ghost absent S'].map((row, at) => `${at} ${row}`);
  fs.mkdirSync(source);
  fs.writeFileSync(path.join(source, 'flag.mdl'), MODEL);
  fs.writeFileSync(path.join(source, 'appearance.2da'), ['2DA V2.0', '', 'LABEL RACE MODELTYPE', ...rows].join('\n'));
  const { app, page } = await launch({ source });
  await tab(page, 'Resources').click();
  await pick(page, 'flag.mdl');

  let dialog = await openTool(page, 'Edit a copy');
  await dialog.getByRole('textbox', { name: 'Folder' }).fill(edits);
  await dialog.getByRole('button', { name: 'Copy and watch' }).click();
  await expect(page.getByText(`Watching ${edits}`)).toBeVisible();
  fs.writeFileSync(path.join(edits, 'flag.mdl'), MODEL.replace('faces 2', 'bitmap my_new_cloth\nfaces 2'));
  await expect(page.getByText('my_new_cloth').first()).toBeVisible();

  fs.writeFileSync(path.join(edits, 'flag.blend'), '');
  dialog = await openTool(page, 'Pack a folder');
  await dialog.getByRole('textbox', { name: 'Folder to pack' }).fill(edits);
  await dialog.getByRole('textbox', { name: 'Save in' }).fill(scratch);
  await dialog.getByRole('button', { name: 'Pack', exact: true }).click();
  await expect(dialog).toContainText('flag.blend: the game has no type .blend');
  await expect(dialog.getByRole('button', { name: 'Pack', exact: true })).toBeFocused();
  fs.rmSync(path.join(edits, 'flag.blend'));
  await dialog.getByRole('button', { name: 'Pack', exact: true }).click();
  await expect(page.getByText('Packed 1 file into edits.hak')).toBeVisible();

  dialog = await openTool(page, 'Make a gallery site');
  await dialog.getByRole('textbox', { name: 'Title' }).fill('</title>Wiki');
  await dialog.getByRole('textbox', { name: 'Folder' }).fill(site);
  await dialog.getByRole('button', { name: 'Make it' }).click();
  await expect(page.getByText('Drew 2 pictures')).toBeVisible({ timeout: 60_000 });

  const opened = app.waitForEvent('window');
  await app.evaluate(
    ({ BrowserWindow }, address) => new BrowserWindow({ webPreferences: { partition: 'site' } }).loadURL(address),
    pathToFileURL(path.join(site, 'index.html')).href,
  );
  const gallery = await opened;
  const labels = gallery.locator('li:visible strong');
  await expect(labels).toHaveText(LABELS);
  await expect(gallery).toHaveTitle('</title>Wiki');
  await expect(gallery.locator('script')).toHaveCount(1);
  await expect(gallery.locator('img').first()).toHaveJSProperty('naturalWidth', 256);
  await gallery.getByRole('checkbox').check();
  await gallery.getByRole('searchbox').fill('2');
  await expect(labels).toHaveText(['Ghost']);
});
