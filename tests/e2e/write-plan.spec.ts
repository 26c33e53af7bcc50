import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, type Page } from '@playwright/test';
import { DEMO_REQUEST } from '../../src-shared/demo.js';
import { writeErf } from '../../src-shared/games/nwn/writers/erf-writer.js';
import { flatTga, model, RED, triangleModel } from '../support/art.js';
import { readTree } from '../support/read-tree.js';
import { expectAccessible, pick, ROOT, tab, test } from './window.js';

const getButton = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const getConfirmation = (page: Page) => page.locator('dialog.write-confirmation');

function createSource(scratch: string) {
  const source = path.join(scratch, 'source');
  fs.mkdirSync(source);
  const files = { 'wolf.mdl': triangleModel('fur'), 'fur.tga': flatTga(RED), 'empty.mdl': model() };
  for (const [name, content] of Object.entries(files)) fs.writeFileSync(path.join(source, name), content);
  return source;
}

test('an export lists what it would replace, replaces only that, and gets its form back', async ({
  launch,
  scratch,
}) => {
  const { page } = await launch({ source: createSource(scratch) });
  const out = path.join(scratch, 'out');
  await tab(page, 'Resources').click();
  await pick(page, 'wolf.mdl');
  async function exportAs(format: string, name: string) {
    await page.getByRole('button', { name: 'Export…' }).click();
    await tab(page, format).click();
    await page.getByRole('textbox', { name: 'Name' }).fill(name);
    await page.getByRole('textbox', { name: 'Folder' }).fill(out);
    await page.keyboard.press('Enter');
  }
  await exportAs('glTF', 'Pet');
  await expect(page.locator('.toast[data-kind=done]')).toContainText('Wrote Pet.gltf and 2 more files');
  for (const name of ['Pet.gltf', 'Pet.fur.png']) fs.writeFileSync(path.join(out, name), 'mine');
  const before = readTree(out);

  await exportAs('glTF', 'Pet');
  await expect(getConfirmation(page).getByRole('listitem')).toHaveText(['Pet.gltf', 'Pet.fur.png']);
  await expect(getButton(page, 'Keep both')).toBeFocused();
  await expect(getButton(page, 'Replace 2 files')).toBeVisible();
  await expectAccessible(page, 'dialog.write-confirmation');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('textbox', { name: 'Name' })).toHaveValue('Pet');
  expect(readTree(out)).toEqual(before);

  await getButton(page, 'Export').click();
  await page.getByRole('checkbox', { name: 'Pet.fur.png' }).uncheck();
  await getButton(page, 'Replace 1 file').click();
  await expect(page.getByText('left 1 existing file as before')).toBeVisible();
  expect(readTree(out)).toEqual({ ...before, 'Pet.gltf': expect.stringContaining('Pet.fur.png') });

  await exportAs('STL', '');
  await expect(page.locator('.toast[data-kind=warning]')).toContainText('open shells');
  await pick(page, 'empty.mdl');
  await exportAs('GLB', '');
  await expect(page.locator('.toast[data-kind=warning]').last()).toContainText('Nothing is drawn');
});

test('a second Enter or a double click destroys no look and no archive', async ({ launch, scratch }) => {
  const [out, source] = [path.join(scratch, 'out'), createSource(scratch)];
  fs.mkdirSync(out);
  const before = { 'mine.look.json': 'look', 'source.hak': 'archive' };
  for (const [name, content] of Object.entries(before)) fs.writeFileSync(path.join(out, name), content);
  const { page } = await launch(DEMO_REQUEST);
  await expect(page.locator('.stage-frame')).toHaveAttribute('aria-busy', 'false');

  await page.keyboard.press('Control+s');
  await page.getByRole('textbox', { name: 'Name' }).fill('mine');
  await page.getByRole('textbox', { name: 'Folder' }).fill(out);
  await page.keyboard.press('Enter');
  await expect(getButton(page, 'Keep both')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(page.getByText('Wrote mine_2.look.json')).toBeVisible();

  await getButton(page, 'Tools').click();
  await page.getByRole('button', { name: 'Pack a folder' }).click();
  await page.getByRole('textbox', { name: 'Folder to pack' }).fill(source);
  await page.getByRole('textbox', { name: 'Save in' }).fill(out);
  await getButton(page, 'Pack').click();
  // The second half of a double click, on the worst button that could open under the pointer.
  await getButton(page, 'Replace 1 file').hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await getButton(page, 'Keep both').click();
  await expect(page.getByText('into source_2.hak')).toBeVisible();
  expect(readTree(out)).toMatchObject(before);
});

test('writing into the load order is said first', async ({ launch, scratch }) => {
  const source = createSource(scratch);
  const [mounted, archive] = [path.join(scratch, 'override'), path.join(scratch, 'source.hak')];
  fs.mkdirSync(mounted);
  fs.writeFileSync(archive, writeErf('HAK', [{ name: 'a.txt', bytes: Buffer.from('a') }]));
  const { page } = await launch({ source, added: [mounted, archive] });
  await tab(page, 'Resources').click();
  await pick(page, 'fur.tga');
  await page
    .getByRole('button', { name: /^Extract/ })
    .last()
    .click();
  await page.getByRole('textbox', { name: 'Folder' }).fill(mounted);
  await page.keyboard.press('Enter');
  await expect(getConfirmation(page)).toContainText('override is in the load order');
  await expect(getButton(page, 'Cancel')).toBeFocused();
  expect(fs.readdirSync(mounted)).toEqual([]);
  await getButton(page, 'Write 1 file').click();
  await expect.poll(() => fs.readdirSync(mounted)).toEqual(['fur.tga']);

  await getButton(page, 'Tools').click();
  await page.getByRole('button', { name: 'Pack a folder' }).click();
  await page.getByRole('textbox', { name: 'Folder to pack' }).fill(source);
  await page.getByRole('textbox', { name: 'Save in' }).fill(scratch);
  await getButton(page, 'Pack').click();
  await expect(getConfirmation(page)).toContainText('source.hak is in the load order');
});

test('an export form keeps its values while a job runs and ends, and is not refused', async ({ launch, scratch }) => {
  const source = createSource(scratch);
  for (let index = 0; index < 4000; index++)
    fs.writeFileSync(path.join(source, `pack${index}.mdl`), triangleModel('fur'));
  const { page } = await launch({ source });
  await tab(page, 'Resources').click();
  await pick(page, 'wolf.mdl');
  await page.getByRole('searchbox', { name: 'Search' }).fill('pack');
  await expect(page.getByText('4,000 listed')).toBeVisible();
  await page.getByRole('button', { name: 'Export all…' }).click();
  await page.getByRole('textbox', { name: 'Folder' }).fill(path.join(scratch, 'out'));
  await page.keyboard.press('Enter');

  await page.getByRole('button', { name: 'Export…' }).click();
  await page.getByRole('textbox', { name: 'Name' }).fill('Pet');
  await tab(page, 'OBJ').click();
  expect(fs.existsSync(path.join(scratch, 'out/pack0.glb')), 'the first job is still running').toBe(false);
  await expect(page.getByText('Wrote 4,000 files')).toBeVisible({ timeout: 90_000 });
  await getButton(page, 'Export').click();
  await expect.poll(() => fs.existsSync(path.join(scratch, 'out/Pet.obj'))).toBe(true);
});

for (const backdrop of ['none', 'sky']) {
  test(`render warns of a model with nothing to draw, on the backdrop ${backdrop}`, ({ scratch }) => {
    const command = [
      'render',
      createSource(scratch),
      '*.mdl',
      '--turn',
      '180',
      '--backdrop',
      backdrop,
      '--out',
      scratch,
      '--json',
    ];
    const { stdout, stderr } = spawnSync(process.execPath, [path.join(ROOT, 'bin/menagerie.mjs'), ...command], {
      env: { ...process.env, MENAGERIE_HOME: path.join(scratch, 'home') },
      encoding: 'utf8',
    });
    expect(stderr).toContain('warning: empty.mdl: Nothing is drawn');
    expect(JSON.parse(stdout).map(({ warnings = [] }) => warnings.length)).toEqual([1, 0]);
  });
}

test('a batch counts files, and warns of an absent animation', async ({ launch, scratch }) => {
  const [source, out] = [createSource(scratch), path.join(scratch, 'out')];
  fs.writeFileSync(path.join(source, 'wolf_big.mdl'), triangleModel('fur'));
  const { page } = await launch({ source });
  await tab(page, 'Resources').click();
  await page.getByRole('searchbox', { name: 'Search' }).fill('wolf');
  await expect(page.getByText('2 listed')).toBeVisible();
  async function exportAll() {
    await page.getByRole('button', { name: 'Export all…' }).click();
    await tab(page, 'glTF').click();
    await tab(page, 'Chosen').click();
    await page.getByRole('textbox', { name: 'Animation names' }).fill('howl');
    await page.getByRole('textbox', { name: 'Folder' }).fill(out);
    await page.keyboard.press('Enter');
  }
  await exportAll();
  await expect(page.locator('.toast[data-kind=warning]')).toContainText(/Wrote 6 files.*no animation "howl"/);
  const names = fs.readdirSync(out);
  for (const name of names) fs.writeFileSync(path.join(out, name), 'mine');
  await page.getByRole('button', { name: 'Export all…' }).click();
  await expect(tab(page, 'glTF')).toBeFocused();
  await page.keyboard.press('Escape');
  await exportAll();
  await expect(getConfirmation(page).getByRole('listitem')).toHaveCount(6);
  await page.getByRole('checkbox', { name: 'wolf.bin' }).uncheck();
  await expect(getButton(page, 'Replace 3 files')).toBeVisible();
  await page.getByRole('checkbox', { name: 'wolf.gltf' }).check();
  await getButton(page, 'Replace 6 files').click();
  await expect.poll(() => names.filter((name) => fs.readFileSync(path.join(out, name), 'utf8') === 'mine')).toEqual([]);
});
