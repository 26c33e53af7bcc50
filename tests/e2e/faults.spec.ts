import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { expect } from '@playwright/test';
import { decode } from 'fast-png';
import { flatTga, RED, triangleModel } from '../support/art.js';
import { withFault } from '../support/faults.js';
import { isRed, measure, writeFolder } from './rendering.js';
import { ROOT, tab, test } from './window.js';

const FLAG = triangleModel('cloth', 'orientation 0 0 1 3.14159');
const ART = { 'flag.mdl': FLAG, 'cloth.tga': flatTga(RED), 'torn.mdl': triangleModel('absent') };

test('the window outlives its GPU process, its workbench and its page', async ({ launch, scratch }) => {
  const folder = writeFolder(path.join(scratch, 'art'), ART);
  const { app, page } = await launch({ source: `${folder}/flag.mdl`, added: [`${folder}/gone.hak`] });
  const redIn = async (selector: string) =>
    measure(decode(await page.locator(selector).first().screenshot()), isRed).area;
  await expect(page.getByText('gone.hak is gone').first()).toBeVisible();
  await page.getByRole('button', { name: 'Forget it' }).click();
  await expect(page.getByText('gone.hak is gone')).toHaveCount(0);
  await expect.poll(() => redIn('.stage')).toBeGreaterThan(0.05);

  // The thumbnails are asked for while there is nothing to draw with. Then the next shaders fail with an empty log.
  await page.evaluate(() => {
    const { prototype } = WebGL2RenderingContext;
    const original = Object.getOwnPropertyDescriptor(prototype, 'linkProgram')!;
    prototype.linkProgram = () => queueMicrotask(() => Object.defineProperty(prototype, 'linkProgram', original));
  });
  const restored = page.locator('.stage canvas').evaluate((canvas) => {
    return new Promise<void>((resolve) => canvas.addEventListener('webglcontextrestored', () => resolve()));
  });
  await tab(page, 'Resources').click();
  await app.evaluate(({ app: own }) => {
    process.kill(own.getAppMetrics().find(({ type }) => type === 'GPU')!.pid, 'SIGKILL');
  });
  await page.getByRole('button', { name: 'Gallery' }).dispatchEvent('click');
  await restored;
  await expect.poll(() => redIn('[role=option]:has-text("flag.mdl") img')).toBeGreaterThan(0.05);
  await expect.poll(() => redIn('.stage')).toBeGreaterThan(0.05);

  // A thread can be reached only through the object that a message to it is posted on.
  await app.evaluate(() => {
    const { prototype } = process.getBuiltinModule('node:worker_threads').Worker;
    const original = Object.getOwnPropertyDescriptor(prototype, 'postMessage')!;
    prototype.postMessage = function () {
      Object.defineProperty(prototype, 'postMessage', original);
      void this.terminate();
    };
  });
  await page.getByRole('option').filter({ hasText: 'torn.mdl' }).click();
  await expect(page.getByText(/The workbench stopped.*opened again/)).toBeVisible();
  await expect(page.getByRole('list', { name: 'Missing' })).toContainText('absent');
  await expect(page.getByRole('button', { name: 'absent', exact: true })).toHaveCount(1);

  // Playwright gives up a page that has crashed, so the app reads it.
  await app.evaluate(({ BrowserWindow }) => {
    process.kill(BrowserWindow.getAllWindows()[0]!.webContents.getOSProcessId(), 'SIGKILL');
  });
  const words = () =>
    app.evaluate(({ BrowserWindow }) => {
      const { webContents } = BrowserWindow.getAllWindows()[0]!;
      const isBack = webContents.getURL().includes('?') && !webContents.isLoading();
      return isBack ? webContents.executeJavaScript('document.body.innerText') : '';
    });
  await expect.poll(words).toMatch(/1 missing[^]*The window stopped unexpectedly/);
});

function startSite(scratch: string, out: string, environment = {}) {
  const env = { ...process.env, ...environment, MENAGERIE_HOME: scratch };
  const call = [path.join(ROOT, 'bin/menagerie.mjs'), 'site', 'demo', 'appearance:?', '--size', '64', '--out', out];
  const child = spawn(process.execPath, call, { env, stdio: ['ignore', 'ignore', 'pipe'] });
  const ended = Promise.all([text(child.stderr), once(child, 'close')]);
  return { child, result: ended.then(([stderr]) => ({ status: child.exitCode, stderr })) };
}

test('`site` draws on after losing its GPU process', async ({ scratch }) => {
  test.skip(process.platform !== 'linux', 'It finds the process in /proc');
  const out = path.join(scratch, 'site');
  const { child, result } = startSite(scratch, out);
  await expect.poll(() => fs.existsSync(out), { intervals: [10], timeout: 60_000 }).toBe(true);
  const gpu = descendantsOf(child.pid!).find((id) => ofThreads(id, 'comm').includes('VizCompositor'));
  process.kill(gpu!, 'SIGKILL');

  expect((await result).status).toBe(0);
  for (const row of [0, 1, 2, 3, 4]) {
    expect(measure(decode(fs.readFileSync(`${out}/pictures/appearance-${row}.png`))).area).toBeGreaterThan(0.02);
  }
});

test('`site` stops on a full disk with one message, and leaves no partial gallery', async ({ scratch }) => {
  const out = path.join(scratch, 'site');
  const { status, stderr } = await startSite(scratch, out, withFault({ write: 'full', folder: out, skip: 2 })).result;
  expect([status, stderr.match(/the disk is full/g)?.length, fs.existsSync(out)]).toEqual([1, 1, false]);
});

function ofThreads(id: number, fact: string) {
  const folder = `/proc/${id}/task`;
  const read = (thread: string) => {
    try {
      return fs.readFileSync(`${folder}/${thread}/${fact}`, 'utf8');
    } catch {
      return '';
    }
  };
  return fs.readdirSync(folder).map(read).join(' ');
}

function descendantsOf(id: number): number[] {
  return (ofThreads(id, 'children').match(/\d+/g) ?? [])
    .map(Number)
    .flatMap((child) => [child, ...descendantsOf(child)]);
}
