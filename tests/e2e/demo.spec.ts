import fs from 'node:fs';
import path from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { DEMO_REQUEST } from '../../src-shared/demo.js';
import { ROOT, difference, expectAccessible, holdAt, pick, picture, tab, test } from './window.js';

const heading = (name: string | RegExp) => ['heading', { level: 1, name }] as const;

test('a newcomer reaches the demo in one click, in a sandbox, passes axe, and finds it again as it was left', async ({
  launch,
}) => {
  const first = await launch();
  await expect(first.page.getByRole('list', { name: 'Games' }).getByRole('listitem')).toHaveCount(5);
  await expectAccessible(first.page);
  await first.page.getByRole('button', { name: 'Try the demo' }).click();
  await expect(first.page.getByText(/^knight\.utc · /)).toBeVisible();
  expect(await first.page.evaluate(() => ['require', 'process'].filter((name) => name in globalThis))).toEqual([]);
  await expect(
    first.page.evaluate(() => Reflect.get(globalThis, 'menagerie').call('open', { source: 7 })),
  ).resolves.toEqual({
    error: expect.stringContaining('not valid'),
  });
  await expectAccessible(first.page);
  for (const keys of ['Control+e', 'Control+Shift+s']) {
    await first.page.keyboard.press(keys);
    await first.page.getByRole('dialog').waitFor();
    await expectAccessible(first.page, 'dialog');
    await first.page.keyboard.press('Escape');
  }
  await first.page.locator('summary', { hasText: /^Colours/ }).click();
  await tab(first.page, 'Files').click();
  await tab(first.page, 'Load order').click();
  await expectAccessible(first.page);
  await tab(first.page, 'Creatures').click();
  await pick(first.page, 'fox');
  await expect(first.page.getByRole(...heading('Red fox'))).toBeVisible();
  const place = await first.app.evaluate(({ BrowserWindow }) => {
    const [window] = BrowserWindow.getAllWindows();
    window!.setBounds({ x: 40, y: 60, width: 1200, height: 700 });
    return window!.getBounds();
  });
  await first.app.close();

  const { app, page } = await launch();
  expect(await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]!.getBounds())).toEqual(place);
  await expect(page.getByRole(...heading('Red fox'))).toBeVisible();
  await expect(page.getByLabel('Module').locator(':checked')).toHaveText('showcase');
  await expect(tab(page, 'Files')).toHaveAttribute('aria-selected', 'true');
  await pick(page, 'Aldous');
  await tab(page, 'Look').click();
  await expect(page.locator('.look details:not([open]) summary')).toHaveText(['Colours']);
});

test("nothing of one module's HAKs survives into the next", async ({ launch }) => {
  const { page } = await launch({ source: 'demo' });
  const owlIn = async (module: string | undefined, layer: string) => {
    if (module) await page.getByLabel('Module').selectOption({ label: module });
    await expect(
      page.getByRole('list', { name: 'Files used' }).getByRole('listitem').filter({ hasText: 'c_owl.dds' }),
    ).toContainText(layer);
    await holdAt(page, 0.5);
    await page.getByRole('button', { name: 'Frame' }).click();
    return picture(page);
  };
  await pick(page, 'owl');
  await tab(page, 'Files').click();
  const stock = await owlIn(undefined, 'nwn_base.key');
  expect(difference(stock, await owlIn('showcase', 'demo_winter.hak'))).toBeGreaterThan(0.05);
  expect(difference(stock, await owlIn('meadow', 'nwn_base.key'))).toBeLessThan(0.001);
  await page.getByRole('searchbox', { name: 'Search' }).fill('tortoise');
  await expect(page.getByText('Nothing matches')).toBeVisible();
});

test('sex, parts and equipment change the figure, and Reset brings it back', async ({ launch }) => {
  const { page } = await launch(DEMO_REQUEST);
  await holdAt(page, 1);
  const original = await picture(page);
  let last = original;
  for (const [control, choice] of [
    ['Helmet', 'None'],
    ['Sex', 'Female'],
    ['Chest', '001'],
    ['Left hand item', 'None'],
  ] as const) {
    if (control === 'Sex') await page.getByRole('combobox', { name: control }).selectOption({ label: choice });
    else {
      await page.getByRole('button', { name: new RegExp(`^${control}: `) }).click();
      await page
        .getByRole('listbox', { name: `${control} choices` })
        .getByRole('option', { name: choice })
        .click();
    }
    await expect.poll(async () => difference(last, await picture(page)), control).toBeGreaterThan(0.003);
    last = await picture(page);
  }
  await page.getByRole('button', { name: 'Reset' }).click();
  await expect.poll(async () => difference(original, await picture(page))).toBe(0);
});

test('each kind of resource has its viewer, and any copy can be opened', async ({ launch }) => {
  const { page } = await launch(DEMO_REQUEST);
  await tab(page, 'Resources').click();

  await pick(page, 'about.txt');
  await expect(page.locator('.code')).toContainText(/[a-z]{3}/);
  const winner = await page.locator('.code').innerText();
  await page.getByRole('list', { name: 'Copies' }).getByRole('button', { name: 'nwn_base.key' }).click();
  await expect(page.locator('.code')).not.toHaveText(winner, { useInnerText: true });
  await page.getByRole('button', { name: 'Back' }).click();
  await expect(page.locator('.code')).toHaveText(winner, { useInnerText: true });

  await pick(page, 'app*.2da', 'appearance.2da');
  await page.getByRole('button', { name: 'RACE', exact: true }).click();
  await expect(page.getByRole('row').nth(1)).toContainText('Drake whelp');
  await page.getByLabel('Filter rows').fill('red fox');
  await expect(page.getByRole('row')).toHaveCount(2);
  await page.getByRole('table').getByRole('button', { name: 'c_fox' }).click();
  await expect(page.getByText(/triangles$/)).toBeVisible();
  await expect(page.getByRole(...heading('c_fox.mdl'))).toBeVisible();

  await pick(page, 'c_fox.dds');
  await expect(page.getByLabel('Mipmap').locator('option').last()).toHaveText('1 × 1');
  await pick(page, 'knight.utc');
  await tab(page, 'Content').click();
  await expect(page.getByRole('treeitem').filter({ hasText: 'Appearance_Type' })).toContainText('word');
  await tab(page, 'Bytes').click();
  await expect(page.locator('.code')).toContainText('55 54 43 20 56 33 2e 32');
  await pick(page, 'chime.wav');
  await expect
    .poll(() => page.locator('audio').evaluate((audio: HTMLAudioElement) => audio.duration))
    .toBeGreaterThan(0.5);
});

test('a selection is extracted by keyboard, and nothing is replaced unasked', async ({ launch, scratch }) => {
  const { page } = await launch(DEMO_REQUEST);
  const folder = path.join(scratch, 'out');
  fs.mkdirSync(folder);
  fs.writeFileSync(path.join(folder, 'pal_armor01.tga'), 'mine');
  await tab(page, 'Resources').click();
  await page.keyboard.press('Control+f');
  await page.keyboard.type('pal_');
  await expect(page.getByText('7 listed')).toBeVisible();
  await page.keyboard.press('Enter');
  await page.keyboard.press('Shift+ArrowDown');
  await page.getByRole('button', { name: 'Extract selected…' }).click();
  await page.getByLabel('Folder').fill(folder);
  await page.keyboard.press('Enter');

  await expect(page.getByRole('dialog')).toContainText('pal_armor01.tga already exists');
  expect(fs.readdirSync(folder)).toEqual(['pal_armor01.tga']);
  expect(fs.readFileSync(path.join(folder, 'pal_armor01.tga'), 'utf8')).toBe('mine');
  await page.getByRole('button', { name: 'Replace 1 file' }).click();
  await expect.poll(() => fs.statSync(path.join(folder, 'pal_armor01.tga')).size).toBeGreaterThan(256 * 176 * 3);
});

for (const colorScheme of ['light', 'dark'] as const) {
  test(`the ${colorScheme} theme has no serious accessibility fault`, async ({ launch }) => {
    const { page } = await launch();
    const expectNoFaults = async () => {
      const { violations } = await new AxeBuilder({ page }).setLegacyMode(true).analyze();
      const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
      expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
    };
    await page.emulateMedia({ colorScheme });
    await page.getByRole('button', { name: 'Try the demo' }).waitFor();
    await expectNoFaults();
    await page.getByRole('button', { name: 'Try the demo' }).click();
    await holdAt(page, 1);
    await expectNoFaults();
    await tab(page, 'Resources').click();
    await pick(page, 'appearance.2da');
    await page.getByRole('table').waitFor();
    await expectNoFaults();
  });
}

test('an added folder keeps the dressing, and its loss blocks nothing', async ({ launch, scratch }) => {
  const extra = path.join(scratch, 'extra');
  fs.mkdirSync(extra);
  const { app, page } = await launch(DEMO_REQUEST);
  await app.evaluate(({ dialog }, folder) => {
    dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [folder] });
  }, extra);
  const sex = page.getByRole('combobox', { name: 'Sex' });
  await holdAt(page, 0);
  await sex.selectOption('female');
  await tab(page, 'Load order').click();
  await page.getByRole('button', { name: 'Add a folder…' }).click();
  await expect(page.getByRole('button', { name: 'extra added' })).toBeVisible();
  await expect(sex).toHaveValue('female');

  fs.rmSync(extra, { recursive: true });
  await expect(page.getByRole('button', { name: 'extra gone' })).toBeVisible();
  await page.getByRole('button', { name: 'Export…' }).click();
  await page.getByLabel('Folder', { exact: true }).fill(scratch);
  await page.keyboard.press('Enter');
  await expect(page.getByText('Wrote knight.glb')).toBeVisible();
  await page.getByRole('button', { name: 'Unmount extra' }).click();
  await expect(page.getByRole('button', { name: 'extra gone' })).toBeHidden();
});

test('a module opened alone can be given its game, and a wrong folder is explained in place', async ({ launch }) => {
  const demo = path.join(ROOT, 'out/demo');
  const { page } = await launch({ source: path.join(demo, 'user/modules/meadow.mod') });
  await pick(page, 'bramble');
  await expect(page.getByRole('alert')).toContainText('appearance.2da is missing');
  await page.getByRole('alert').getByRole('button', { name: 'Choose its installation' }).click();
  await page.getByLabel('Game folder').fill(path.join(demo, 'gaem'));
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toContainText('gaem: there is no such file or folder');
  await page.getByLabel('Game folder').fill(path.join(demo, 'game'));
  await page.keyboard.press('Enter');
  await expect(page.getByText(/^bramble\.utc · .* triangles$/)).toBeVisible();
});
