import path from 'node:path';
import { expect, type ElectronApplication, type Page } from '@playwright/test';
import { hak, keyed, mod } from '../support/installs.js';
import { writeTree } from '../support/workspace.js';
import { expectAccessible, pick, tab, test } from './window.js';

const getRows = (page: Page) => page.getByRole('listbox').getByRole('option');
const getSearchBox = (page: Page) => page.getByRole('searchbox', { name: 'Search' });
const getButton = (page: Page, name: string | RegExp) => page.getByRole('button', { name });
const HOME = 'Close, and go to the start';

async function stubOpenDialog(app: ElectronApplication, file: string) {
  await app.evaluate(({ dialog }, chosen) => {
    dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [chosen] });
  }, file);
}

test('the search covers every list, and marks, filters and the focus follow the view', async ({ launch }) => {
  const { page } = await launch({ source: 'demo', module: 'showcase' });
  for (const name of ['appearance.2da', 'dialog.tlk']) {
    await getSearchBox(page).fill(name);
    await expect(getRows(page).first()).toContainText(name);
    await page.keyboard.press('Enter');
    await expect(page.getByRole('heading', { level: 1 })).toHaveText(name);
  }
  await getSearchBox(page).fill('knight');
  await getButton(page, /\d+ match(es)? in Resources/).click();
  await expect(getRows(page).first()).toContainText('knight.utc');
  await expect(page.locator('#listing')).toBeFocused();
  await expectAccessible(page, 'nav');

  await getSearchBox(page).fill('');
  await expect(page.locator('#listing')).toHaveAttribute('aria-busy', 'false');
  await page.locator('#listing').evaluate((list) => list.scrollTo({ top: 0 }));
  await page.locator('#row-0').click();
  await page.locator('#row-2').click({ modifiers: ['Shift'] });
  await tab(page, 'Load order').click();
  await tab(page, 'Resources').click();
  await expect(page.locator('nav .listing-footer')).toContainText(/^3 of /);

  await page.keyboard.press('Control+k');
  await page.keyboard.type('tailmodel.2da');
  await expect(page.getByRole('dialog').getByRole('option').first()).toContainText('tailmodel.2da');
  await page.keyboard.press('Enter');
  await expect(getRows(page).filter({ hasText: 'tailmodel.2da' })).toBeInViewport();

  await tab(page, 'Bytes').click();
  await page.keyboard.press('Alt+ArrowLeft');
  await expect(page.getByRole('heading', { level: 1 })).not.toHaveText('tailmodel.2da');
  await expect(page.locator('body')).not.toBeFocused();
  await expect(page.locator('.workspace :focus')).toHaveCount(1);

  await tab(page, 'Creatures').click();
  await page.getByRole('combobox', { name: 'Layer' }).selectOption({ index: 1 });
  await getButton(page, HOME).click();
  await expect(page.locator(':focus')).toHaveCount(1);
  await getButton(page, /demo/i).first().click();
  await expect(page.getByRole('combobox', { name: 'Layer' })).toHaveValue('-1');
});

test('a job that is started during another waits for it', async ({ launch }) => {
  const { page } = await launch({ source: 'demo' });
  await pick(page, 'appearance.2da');
  await tab(page, 'Problems').click();
  const buttons = await Promise.all(
    ['Find what uses it', 'Check everything'].map((name) => getButton(page, name).elementHandle()),
  );
  // In one task, so that the first job cannot have ended.
  await page.evaluate((elements) => elements.forEach((element) => (element as HTMLElement).click()), buttons);
  await expect(page.locator('.problems-status')).toContainText('models and files');
  await expect(getButton(page, 'Find what uses it')).toBeHidden();
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('changes to a look outlive the module, the source and the window, until they are saved', async ({
  launch,
  scratch,
}) => {
  let { app, page } = await launch({ source: 'demo', module: 'showcase' });
  const getSex = () => page.getByRole('combobox', { name: 'Sex' });
  await tab(page, 'Resources').click();
  await pick(page, 'knight.utc');
  await getSex().selectOption('female');
  await expect(getRows(page).first()).toContainText('unsaved');
  for (const label of ['None', 'showcase']) {
    await page.getByRole('combobox', { name: 'Module' }).selectOption({ label });
    await expect(page.getByRole('combobox', { name: 'Module' }).locator(':checked')).toHaveText(label);
  }
  await pick(page, 'knight.utc');
  await expect(getSex()).toHaveValue('female');
  await page.reload();
  await expect(getSex()).toHaveValue('female');
  await getButton(page, HOME).click();
  await getButton(page, /Demo · showcase/).click();
  await pick(page, 'knight.utc');
  await expect(getSex()).toHaveValue('female');
  // The second change is still waiting to be stored when the window closes.
  await getSex().selectOption('male');
  await getSex().selectOption('female');
  await app.close();

  ({ app, page } = await launch());
  await expect(getSex()).toHaveValue('female');
  for (const name of ['First', 'Second']) {
    await getButton(page, 'Save look…').click();
    await page.getByRole('textbox', { name: 'Name' }).fill(name);
    await page.getByRole('textbox', { name: 'Folder' }).fill(path.join(scratch, name));
    await page.getByRole('button', { name: 'Save', exact: true }).click();
    await expect(page.getByText(`Wrote ${name}.look.json`)).toBeVisible();
  }
  await expect(page.getByText(/unsaved/i)).toHaveCount(0);
  await tab(page, 'Creatures').click();
  await pick(page, 'second', 'Second');
  await expect(page.getByText(/^second\.look\.json · /i)).toBeVisible();
  await app.close();

  ({ page } = await launch());
  await expect(page.getByText(/^second\.look\.json · /i)).toBeVisible();
  await page.getByRole('combobox', { name: 'Kind' }).selectOption({ label: 'Saved looks (2)' });
  await expect(getRows(page)).toHaveText([/^First/, /^Second/]);
  await getRows(page).first().click();
  await expect(page.getByText(/^first\.look\.json · /i)).toBeVisible();
  await expect(getSex()).toHaveValue('female');
});

test('an open copy stays with its layer, and an archive is mounted once', async ({ launch, scratch }) => {
  const longName = 'community_expansion_core_7.hak';
  writeTree(scratch, {
    ...keyed({ 'note.txt': 'from the game' }),
    'user/modules/a.mod': mod(['listed']),
    'user/hak/listed.hak': hak({ 'other.txt': '' }),
    [longName]: hak({ 'note.txt': 'from the middle' }),
    'top.hak': hak({ 'note.txt': 'from the top' }),
    'new.hak': hak({ 'note.txt': 'from the newest' }),
  });
  const added = [longName, 'top.hak'].map((name) => path.join(scratch, name));
  const lastSource = { source: scratch, user: path.join(scratch, 'user'), module: 'a', added };
  const settings = { version: 1, lastSource, lastSelection: { name: 'note.txt', copy: 1 }, sidebarTab: 'layers' };
  writeTree(scratch, { 'home/settings.json': JSON.stringify(settings) });
  let { app, page } = await launch();
  await expect(page.getByRole('main')).toContainText('from the middle');
  for (const name of await page.getByText(longName, { exact: true }).all()) {
    expect(await name.evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0);
  }

  for (const file of ['new.hak', 'new.hak', 'user/hak/listed.hak']) {
    await stubOpenDialog(app, path.join(scratch, file));
    await getButton(page, 'Add an archive…').click();
    await expect(page.locator('.layer-card').first()).toContainText(path.basename(file));
  }
  await expect(page.locator('.layer-card .layer-name')).toHaveText([
    'listed.hak',
    'new.hak',
    'top.hak',
    longName,
    'a.mod',
    'nwn_base.key',
  ]);
  await expect(page.getByRole('main')).toContainText('from the middle');
  await getButton(page, /^nwn_base\.key/)
    .last()
    .click();
  await getButton(page, 'Unmount top.hak').click();
  await expect(getButton(page, 'Unmount top.hak')).toBeHidden();
  await expect(page.getByRole('main')).toContainText('from the game');
  await getButton(page, 'Back').click();
  await expect(page.getByRole('main')).toContainText('from the middle');
  await app.close();

  ({ page } = await launch());
  await expect(page.getByRole('main')).toContainText('from the middle');
  await getButton(page, `Unmount ${longName}`).click();
  await expect(page.getByRole('alert')).toContainText(`${longName} is no longer mounted`);
  await getButton(page, 'Show the copy in new.hak').click();
  await expect(page.getByRole('main')).toContainText('from the newest');
});

test('an archive in a directory can be mounted and opened, and its lost entries are marked', async ({
  launch,
  scratch,
}) => {
  const archive = hak({ 'first.txt': 'a'.repeat(1000), 'last.txt': 'b'.repeat(3000) });
  writeTree(scratch, { 'haks/half.hak': archive.subarray(0, archive.length / 2), 'haks/readme.txt': '' });
  const { page } = await launch({ source: path.join(scratch, 'haks') });
  await pick(page, 'half.hak');
  await getButton(page, 'Mount on top').click();
  await expect(getRows(page)).toHaveText([/^first\.txt(?!.*unavailable)/, /^last\.txt.*unavailable/]);
  await expect(page.getByText('Some files of half.hak are lost')).toBeVisible();
  await getButton(page, 'Show why').click();
  await expect(page.getByRole('navigation')).toContainText('truncated');
  await expect(page.getByText('Everything opened')).toBeHidden();

  await getButton(page, 'Open this archive').click();
  await expect(page.locator('.source-button')).toHaveText('half.hak');
  await expect(getRows(page)).toHaveCount(2);
});
