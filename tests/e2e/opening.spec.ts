import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, type Page } from '@playwright/test';
import { hak, keyed, mod } from '../support/installs.js';
import { writeTree } from '../support/workspace.js';
import { expectAccessible, tab, test } from './window.js';

/** A file from a picker has a path, as a dropped one has. */
async function dropFile(page: Page, file: string): Promise<void> {
  await page.evaluate(() => document.body.append(Object.assign(document.createElement('input'), { type: 'file' })));
  await page.locator('input[type=file]').setInputFiles(file);
  await page.locator('input[type=file]').evaluate((input: HTMLInputElement) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(input.files![0]!);
    input.remove();
    dispatchEvent(new DragEvent('drop', { dataTransfer }));
  });
}

test('the installation dialog stays open on a wrong path, and takes a quoted or relative one', async ({
  launch,
  scratch,
}) => {
  const game = writeTree(path.join(scratch, 'library/game'), keyed({ 'a.txt': 'base' }));
  const user = writeTree(path.join(scratch, 'user'), {
    'nwn.ini': `[Alias]\nHAK=${path.join(scratch, 'nowhere')}\n`,
    'override/mine.txt': '',
  });
  const archive = path.join(writeTree(scratch, { 'pack.zip': 'PK' }), 'pack.zip');
  const { page } = await launch();
  await page.getByRole('button', { name: 'Choose an installation' }).click();
  const dialog = page.getByRole('dialog');
  const submit = async (label: string, text: string, expectedMessage: string): Promise<void> => {
    await dialog.getByLabel(label).fill(text);
    await page.keyboard.press('Enter');
    await expect(dialog.getByRole('alert')).toContainText(expectedMessage);
  };

  await submit('Game folder', archive, 'a .zip archive cannot be opened. Extract it first');
  await submit(
    'Game folder',
    path.dirname(game),
    `no game was found here. Choose the folder that the game is installed in, such as ${game}`,
  );
  await dialog.getByLabel('Game folder').fill(` "${game}" `);
  await submit('User folder', path.join(user, 'gone'), 'there is no such user folder');
  await expect(dialog.getByRole('button', { name: 'Open anyway' })).toBeHidden();
  await submit('User folder', path.join(user, 'override'), 'it is not a user folder of Neverwinter Nights');
  await submit(
    'User folder',
    path.relative(os.homedir(), user),
    `the alias HAK names ${path.join(scratch, 'nowhere')}`,
  );
  await expect(dialog).toContainText(`Full path: ${user}`);
  await expectAccessible(page, 'dialog');

  await dialog.getByRole('button', { name: 'Open anyway' }).click();
  await expect(dialog).toBeHidden();
  await expect(page.getByText('2 resources in 2 layers')).toBeVisible();
  await dropFile(page, archive);
  await expect(page.locator('.toasts')).toContainText('a .zip archive cannot be opened');
});

test('a truncated HAK, 80 missing HAKs and a skipped subdirectory are stated on opening', async ({
  launch,
  scratch,
}) => {
  const archive = hak({ 'kept.txt': 'k'.repeat(2000), 'lost.txt': 'l'.repeat(6000) });
  const missingHaks = Array.from({ length: 80 }, (_, index) => `server_pack${index}`);
  const source = writeTree(path.join(scratch, 'game'), keyed({ 'a.txt': 'base' }));
  const user = writeTree(path.join(scratch, 'user'), {
    'modules/m.mod': mod(['cut', ...missingHaks]),
    'hak/cut.hak': archive.subarray(0, archive.length >> 1),
    'override/mods/b.txt': '',
  });
  const { page } = await launch({ source, user, module: 'm' });
  const lostRow = page.getByRole('option').filter({ hasText: 'lost.txt' });
  await expect(lostRow.getByLabel(/cut\.hak is truncated/)).toBeVisible();

  await tab(page, 'Problems').click();
  await expect(page.locator('.source-remarks li')).toHaveText([
    /^m\.mod: missing 80 HAKs: server_pack0\.hak, .*server_pack5\.hak and 74 more, which a check lists\. Copy them to/,
    /^override: skipped 1 subfolder: mods\./,
    /^cut\.hak: the file is truncated.*1 of its 2 entries/,
  ]);
  await expect(page.getByText('Everything opened')).toBeHidden();

  fs.writeFileSync(path.join(user, 'hak/cut.hak'), archive);
  await expect(page.locator('.source-remarks li')).toHaveCount(2);
});
