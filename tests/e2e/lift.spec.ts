import fs from 'node:fs';
import path from 'node:path';
import { expect } from '@playwright/test';
import { writeErf } from '../../src-shared/games/nwn/writers/erf-writer.js';
import { writeKey } from '../../src-shared/games/nwn/writers/key-writer.js';
import { BLUE, flatTga, RED, triangleModel } from '../support/art.js';
import { table } from '../support/game-files.js';
import { expectAccessible, test } from './window.js';

function writeHak(file: string, files: Record<string, string | Uint8Array>) {
  fs.writeFileSync(
    file,
    writeErf(
      'HAK',
      Object.entries(files).map(([name, content]) => ({ name, bytes: Buffer.from(content) })),
    ),
  );
  return file;
}

test('a lift shows its plan before it writes, and a merge waits for a choice', async ({ launch, scratch }) => {
  const wings = (name: string) => ({ 'wingmodel.2da': table('LABEL MODEL', '****', `${name} c_${name}`) });
  const ours = writeHak(path.join(scratch, 'ours.hak'), {
    ...wings('bat'),
    'ogre.mdl': triangleModel('skin'),
    'skin.tga': flatTga(RED),
  });
  const theirs = writeHak(path.join(scratch, 'theirs.hak'), { ...wings('bird'), 'skin.tga': flatTga(BLUE) });
  const { app, page } = await launch({ source: theirs, added: [ours] });
  await app.evaluate(({ dialog }, file) => {
    dialog.showOpenDialog = () => Promise.resolve({ canceled: false, filePaths: [file] });
  }, theirs);
  const dialog = page.getByRole('dialog');
  const write = dialog.getByRole('button', { name: 'Write' });
  const openTool = async (name: string) => {
    await page.getByRole('button', { name: 'Tools' }).click();
    await page.getByRole('button', { name }).click();
  };

  await openTool('Lift into another module');
  await dialog.getByRole('button', { name: 'Choose a file…' }).click();
  await expect(dialog.getByRole('combobox', { name: 'Into' })).toHaveValue(theirs);
  await dialog.getByLabel('What to lift').fill('ogre.mdl');
  await page.keyboard.press('Enter');
  await expect(dialog.getByRole('region', { name: 'Plan' })).toContainText('skin_2.tga');
  await dialog.getByRole('textbox', { name: 'Folder' }).fill(path.join(scratch, 'out'));
  await write.click();
  await expect(dialog).toBeHidden();
  expect(fs.readFileSync(path.join(scratch, 'out/theirs_lifted.hak'), 'latin1')).toContain('bitmap skin_2');

  await openTool('Merge a table');
  await expect(dialog).toContainText('1 conflict left');
  await expect(write).toBeDisabled();
  await dialog.getByRole('radio', { name: 'theirs.hak' }).check();
  await dialog.getByRole('textbox', { name: 'Folder' }).fill(path.join(scratch, 'out'));
  await write.click();
  await expect(dialog).toBeHidden();
  expect(fs.readFileSync(path.join(scratch, 'out/wingmodel.2da'), 'latin1')).toMatch(/^1 +bird +c_bird/m);
});

test('a lift opens its target on the named installation, and replaces only by choice', async ({ launch, scratch }) => {
  const gameDirectory = path.join(scratch, 'games/nwn');
  const rows = Array.from({ length: 10 }, (_, row) => `Troll${row} S troll`);
  const { key, bifs } = writeKey([
    {
      path: 'data/a.bif',
      files: [{ name: 'appearance.2da', bytes: Buffer.from(table('LABEL MODELTYPE RACE', ...rows)) }],
    },
  ]);
  fs.mkdirSync(path.join(gameDirectory, 'data'), { recursive: true });
  fs.writeFileSync(path.join(gameDirectory, 'data/nwn_base.key'), key);
  fs.writeFileSync(path.join(gameDirectory, bifs[0]!.name), bifs[0]!.bytes);
  const targetHak = writeHak(path.join(scratch, 'to.hak'), { 'a.txt': 'a' });
  const existingFile = path.join(scratch, 'to_lifted.hak');
  fs.writeFileSync(existingFile, 'mine');
  const { app, page } = await launch({ source: 'demo' });
  await app.evaluate(({ dialog }, file) => {
    dialog.showOpenDialog = () => Promise.resolve({ canceled: false, filePaths: [file] });
  }, targetHak);

  await page.getByRole('button', { name: 'Tools' }).click();
  await page.getByRole('button', { name: 'Lift into another module' }).click();
  const dialog = page.getByRole('dialog', { name: 'Lift into another module' });
  await dialog.getByRole('button', { name: 'Choose a file…' }).click();
  await expect(dialog.getByRole('combobox', { name: 'Into' })).toHaveValue(targetHak);
  await dialog.getByLabel('What to lift').fill('appearance:2');
  await page.keyboard.press('Enter');
  await expect(dialog.getByRole('alert')).toContainText('its installation was not found');
  await dialog.getByRole('textbox', { name: 'Installation' }).fill(gameDirectory);
  await page.keyboard.press('Enter');
  await expect(dialog.getByRole('region', { name: 'Plan' })).toContainText('appearance:10');
  await expectAccessible(page, 'dialog');

  await dialog.getByRole('textbox', { name: 'Folder' }).fill(scratch);
  await page.keyboard.press('Enter');
  const confirmation = page.getByRole('dialog', { name: 'to_lifted.hak already exists' });
  await expect(confirmation.getByRole('button', { name: 'Keep both' })).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(dialog.getByLabel('What to lift')).toHaveValue('appearance:2');
  await dialog.getByRole('button', { name: 'Write' }).dblclick();
  await expect(confirmation).toBeVisible();
  await page.keyboard.press('Enter');
  await expect(dialog).toBeHidden();
  expect(fs.readFileSync(existingFile, 'latin1')).toBe('mine');
  const newFiles = fs.readdirSync(scratch).filter((name) => /^to_lifted.+\.hak$/.test(name));
  expect(newFiles.map((name) => fs.readFileSync(path.join(scratch, name), 'latin1'))).toEqual([
    expect.stringMatching(/Troll9[^]*Red.fox/),
  ]);
});

test('a merge shows a broken row, spares its inputs, and names the load order', async ({ launch, scratch }) => {
  const [source, added] = [path.join(scratch, 'source'), path.join(scratch, 'added')];
  for (const directory of [source, added]) fs.mkdirSync(directory);
  const sourceText = table('LABEL MODEL', 'Bat c_bat');
  fs.writeFileSync(path.join(source, 'wingmodel.2da'), sourceText);
  fs.writeFileSync(path.join(added, 'wingmodel.2da'), table('LABEL MODEL', 'Big bird c_bird'));
  fs.writeFileSync(path.join(added, 'other.2da'), 'mine');
  const { page } = await launch({ source, added: [added] });
  await page.getByRole('button', { name: 'Tools' }).click();
  await page.getByRole('button', { name: 'Merge a table' }).click();
  const dialog = page.getByRole('dialog', { name: 'Merge a table' });
  await expect(dialog).toContainText('3 cells for 2 columns');
  await expect(dialog.getByRole('button', { name: 'added' })).toBeDisabled();
  const choice = dialog.getByRole('radio', { name: /^source/ });
  await choice.check();

  await dialog.getByRole('textbox', { name: 'Folder' }).fill(source);
  await page.keyboard.press('Enter');
  await expect(dialog).toContainText('it is one of the copies to be merged');
  await dialog.getByRole('textbox', { name: 'Folder' }).fill(added);
  await dialog.getByLabel('File name').fill('other.2da');
  await page.keyboard.press('Enter');
  const confirmation = page.getByRole('dialog', { name: 'other.2da already exists' });
  await expect(confirmation).toContainText('added is in the load order');
  await expect(confirmation.getByRole('button', { name: 'Keep both' })).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(choice).toBeChecked();
  expect(fs.readFileSync(path.join(added, 'other.2da'), 'latin1')).toBe('mine');

  await dialog.getByRole('button', { name: 'Write' }).click();
  await confirmation.getByRole('button', { name: 'Replace 1 file' }).click();
  await expect(dialog).toBeHidden();
  expect(fs.readFileSync(path.join(added, 'other.2da'), 'latin1')).toMatch(/^0 +Bat +c_bat/m);
  expect(fs.readFileSync(path.join(source, 'wingmodel.2da'), 'latin1')).toBe(sourceText);
});

test('a lift form keeps its values while another job runs, and then shows its plan', async ({ launch, scratch }) => {
  const models = Object.fromEntries(Array.from({ length: 1000 }, (_, index) => [`m${index}.mdl`, triangleModel()]));
  const targetHak = writeHak(path.join(scratch, 'to.hak'), { 'a.txt': 'a' });
  const { app, page } = await launch({ source: writeHak(path.join(scratch, 'from.hak'), models) });
  await app.evaluate(({ dialog }, file) => {
    dialog.showOpenDialog = () => Promise.resolve({ canceled: false, filePaths: [file] });
  }, targetHak);
  await page.getByRole('button', { name: 'Export all…' }).click();
  await page.getByRole('textbox', { name: 'Folder' }).fill(path.join(scratch, 'out'));
  await page.keyboard.press('Enter');

  await page.getByRole('button', { name: 'Tools' }).click();
  await page.getByRole('button', { name: 'Lift into another module' }).click();
  const dialog = page.getByRole('dialog', { name: 'Lift into another module' });
  await dialog.getByRole('button', { name: 'Choose a file…' }).click();
  await expect(dialog.getByRole('combobox', { name: 'Into' })).toHaveValue(targetHak);
  await dialog.getByLabel('What to lift').fill('m7.mdl');
  await page.keyboard.press('Enter');
  await expect(page.getByText('Wrote 1,000 files')).toBeVisible({ timeout: 90_000 });
  await expect(dialog.getByRole('region', { name: 'Plan' })).toContainText('m7.mdl');
  await expect(dialog.getByLabel('What to lift')).toHaveValue('m7.mdl');
});
