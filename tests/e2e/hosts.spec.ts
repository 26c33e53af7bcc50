import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { chromium, expect } from '@playwright/test';
import { findBrowsers } from '../../src-main/hosts/darkroom/browsers.js';
import { CRATE_SCHEMA, crateNif } from '../support/nif-schema.js';
import { pick, ROOT, tab, test } from './window.js';

function writeFiles(directory: string, files: Record<string, string | Uint8Array>) {
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(directory, name)), { recursive: true });
    fs.writeFileSync(path.join(directory, name), content);
  }
}

test('native dialogs have a default path, and Ctrl+C copies a field', async ({ launch, scratch }) => {
  writeFiles(scratch, { 'mod/meshes/crate.nif': crateNif(100), 'schemas/nif.xml': CRATE_SCHEMA, 'out/.keep': '' });
  const { app, page } = await launch({ source: path.join(scratch, 'mod') });
  await app.evaluate(
    ({ dialog }, schema) => {
      const defaultPaths: unknown[] = [];
      Reflect.set(globalThis, 'defaultPaths', defaultPaths);
      dialog.showOpenDialog = async (...args: unknown[]) => {
        defaultPaths.push((args.at(-1) as { defaultPath?: string }).defaultPath);
        return { canceled: false, filePaths: defaultPaths.length === 1 ? [schema] : [] };
      };
    },
    path.join(scratch, 'schemas/nif.xml'),
  );
  await pick(page, 'crate');
  await tab(page, 'Blocks').click();
  await page.getByRole('button', { name: 'Choose nif.xml…' }).click();

  await page.getByRole('tree', { name: 'Fields' }).getByText('100 items').click();
  await page.keyboard.press('Control+c');
  await expect.poll(() => app.evaluate(({ clipboard }) => clipboard.readText())).toBe('100 items');
  expect(await page.evaluate(() => navigator.clipboard.readText().catch((error: Error) => error.name))).toBe(
    'NotAllowedError',
  );

  await page.keyboard.press('Control+o');
  await page.keyboard.press('Control+e');
  await page
    .getByRole('dialog')
    .getByRole('textbox', { name: /folder|directory/i })
    .fill(path.join(scratch, 'out/new'));
  await page.getByRole('button', { name: 'Browse…' }).click();
  // The source's directory, then that of the last choice, then the nearest one to the field's value.
  await expect
    .poll(() => app.evaluate(() => Reflect.get(globalThis, 'defaultPaths')))
    .toEqual(['mod', 'schemas', 'out'].map((name) => path.join(scratch, name)));
});

test("a served page's picker moves between the allowed directories, and names --allow for others", async ({
  scratch,
}) => {
  const executablePath = findBrowsers().find(({ kind }) => kind === 'chromium')?.program;
  test.skip(!executablePath && !process.env['CI'], 'It needs a Chromium');
  writeFiles(scratch, { 'first/a.txt': 'a', 'second/b.txt': 'Allowed text', 'private/c.txt': 'c' });
  const [first, second, outside] = ['first', 'second', 'private'].map((name) =>
    path.join(fs.realpathSync(scratch), name),
  );
  const args = [path.join(ROOT, 'bin/menagerie.mjs'), 'serve', '--allow', first!, '--allow', second!];
  const env = { ...process.env, MENAGERIE_HOME: path.join(scratch, 'home') };
  const server = spawn(process.execPath, args, { env, stdio: ['ignore', 'pipe', 'ignore'] });
  const [[address], browser] = await Promise.all([once(server.stdout, 'data'), chromium.launch({ executablePath })]);
  try {
    const page = await browser.newPage({ reducedMotion: 'reduce' });
    await page.goto(String(address).trim());
    await page.getByRole('button', { name: /Open a file/ }).click();
    const picker = page.getByRole('dialog');
    await expect(picker.getByRole('button', { name: 'a.txt' })).toBeVisible();

    await picker.getByLabel('Path').fill(outside!);
    await expect(picker.getByRole('status')).toContainText('--allow');
    await picker.getByRole('button', { name: 'Request access' }).click();
    await expect(page.getByText(`--allow "${outside}"`)).toBeVisible();
    await expect(picker).not.toContainText('c.txt');

    await picker.getByRole('button', { name: second }).click();
    await picker.getByRole('button', { name: 'b.txt' }).click();
    await expect(page.getByText('Allowed text')).toBeVisible();
  } finally {
    server.kill();
    await browser.close();
  }
});
