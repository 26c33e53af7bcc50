import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { chromium, expect } from '@playwright/test';
import { writeTga } from '../../src-shared/image/tga-writer.js';
import { findPixels, pick, picture, ROOT, test } from './window.js';

/** A tall, thin panel that faces forward. */
const PANEL = `newmodel panel
beginmodelgeom panel
node dummy panel
  parent NULL
endnode
node trimesh face
  parent panel
  bitmap paint
  verts 4
    0.2 0 0
    -0.2 0 0
    -0.2 0 2
    0.2 0 2
  faces 2
    0 1 2 1 0 0 0 0
    0 2 3 1 0 0 0 0
endnode
endmodelgeom panel
donemodel panel
`;

const paint = (...colour: number[]) => writeTga({ width: 1, height: 1, pixels: Uint8Array.of(...colour, 255) });
const isRed = (r: number, g: number, b: number) => r > 150 && g < 40 && b < 40;
const isGreen = (r: number, g: number, b: number) => isRed(g, r, b);

function writePanel(scratch: string) {
  const folder = path.join(scratch, 'loose');
  fs.mkdirSync(folder);
  fs.writeFileSync(path.join(folder, 'panel.mdl'), PANEL);
  fs.writeFileSync(path.join(folder, 'paint.tga'), paint(255, 0, 0));
  return folder;
}

test('a single model fills nine tenths of the view, and follows its texture on disk', async ({ launch, scratch }) => {
  const folder = writePanel(scratch);
  const { page } = await launch({ source: path.join(folder, 'panel.mdl') });
  const red = findPixels(await picture(page), isRed);
  expect(red.height).toBeCloseTo(0.9, 1);

  fs.writeFileSync(path.join(folder, 'paint.tga'), paint(0, 255, 0));
  await expect.poll(async () => findPixels(await picture(page), isGreen).area).toBeCloseTo(red.area, 2);
});

test('a damaged model names itself and its fault, and the rest still opens', async ({ launch, scratch }) => {
  const folder = writePanel(scratch);
  fs.writeFileSync(path.join(folder, 'broken.mdl'), Uint8Array.of(0, 0, 0, 0, 255, 255, 0, 0, 0, 0, 0, 0));
  const { page } = await launch({ source: folder });
  await pick(page, 'broken.mdl');
  await expect(page.getByRole('alert')).toContainText('broken.mdl in loose, byte 12: the file is truncated or corrupt');
  await pick(page, 'panel.mdl');
  await expect(page.getByText('2 triangles')).toBeVisible();
  expect(findPixels(await picture(page), isRed).area).toBeGreaterThan(0.05);
});

const browserPath = (process.env['PATH'] ?? '')
  .split(path.delimiter)
  .map((folder) => path.join(folder, 'chromium'))
  .find((file) => fs.existsSync(file));

test('with no display the window is served, and a browser can use it and drop files on it', async ({ scratch }) => {
  test.skip(
    process.platform !== 'linux' || (!browserPath && !process.env['CI']),
    'It needs Linux, with chromium on the PATH',
  );
  const env = { ...process.env, DISPLAY: '', WAYLAND_DISPLAY: '', MENAGERIE_HOME: scratch };
  const server = spawn(process.execPath, [path.join(ROOT, 'bin/menagerie.mjs'), 'demo'], {
    env,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const args = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic'];
  const [[printed], browser] = await Promise.all([
    once(server.stdout, 'data'),
    chromium.launch({ executablePath: browserPath, args }),
  ]);
  try {
    expect(String(printed)).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\w+\/\n$/);
    const page = await browser.newPage({ reducedMotion: 'reduce' });
    await page.goto(String(printed).trim());
    await expect(page.getByText(/^knight\.utc · /)).toBeVisible();

    // Tabs share one source, so a change in one shows in the other.
    const other = await browser.newPage({ reducedMotion: 'reduce' });
    await other.goto(page.url());
    await other.getByLabel('Module').selectOption({ label: 'meadow' });
    await expect(page.getByRole('listbox')).toContainText('bramble.utc');
    await other.close();

    await page.keyboard.press('Control+k');
    await page.keyboard.type('c_fox.mdl');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('heading', { level: 1 })).toContainText('c_fox');

    const files = { 'panel.mdl': [...Buffer.from(PANEL)], 'paint.tga': [...paint(255, 0, 0)] };
    await page.evaluate((dropped) => {
      const dataTransfer = new DataTransfer();
      for (const [name, bytes] of Object.entries(dropped))
        dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      dispatchEvent(new DragEvent('drop', { dataTransfer }));
    }, files);
    await expect(page.getByText('2 triangles')).toBeVisible();
    expect(findPixels(await picture(page), isRed).area).toBeGreaterThan(0.05);
  } finally {
    server.kill();
    await browser.close();
  }
});
