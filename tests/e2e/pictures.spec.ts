import fs from 'node:fs';
import path from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';
import { decode } from 'fast-png';
import { DEMO_REQUEST } from '../../src-shared/demo.js';
import { difference, holdAt, test } from './window.js';

const button = (page: Page, name: string) => page.getByRole('dialog').getByRole('button', { name, exact: true });

async function expectNoFaults(page: Page) {
  const { violations } = await new AxeBuilder({ page }).setLegacyMode(true).include('dialog').analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
}

/** The RGBA of each picture in the dialog, once it is final. */
async function previews(page: Page) {
  await expect(page.locator('.picture-well')).toHaveAttribute('aria-busy', 'false');
  const texts = await page
    .locator('.picture-well canvas')
    .evaluateAll((canvases: HTMLCanvasElement[]) => canvases.map((canvas) => canvas.toDataURL()));
  return texts.map((text) => decode(Buffer.from(text.split(',')[1]!, 'base64')));
}

test('a screenshot has the size asked for and the camera of the view, and replaces nothing unasked', async ({
  launch,
  scratch,
}) => {
  const { page } = await launch(DEMO_REQUEST);
  await holdAt(page, 1);
  const file = (name: string) => fs.readFileSync(path.join(scratch, name));
  const openDialog = async () => {
    await page.getByRole('button', { name: 'Screenshot…' }).click();
    await page.getByRole('spinbutton', { name: 'Width' }).fill('0');
    await expect(button(page, 'Save')).toBeDisabled();
    await page.getByRole('spinbutton', { name: 'Width' }).fill('150');
    await page.getByRole('spinbutton', { name: 'Height' }).fill('200');
  };

  await openDialog();
  await page.getByRole('textbox', { name: 'Folder' }).fill(scratch);
  await expectNoFaults(page);
  await page.keyboard.press('Enter');
  await expect(page.getByText('Wrote knight.png')).toBeVisible();
  const first = file('knight.png');
  expect(decode(first)).toMatchObject({ width: 150, height: 200, channels: 4 });
  expect([decode(first).data[3], decode(first).data[(100 * 150 + 75) * 4 + 3]]).toEqual([0, 255]);

  for (let step = 0; step < 5; step++) await page.locator('.stage').press('ArrowLeft');
  await openDialog();
  await button(page, 'Save').click();
  await expect(page.getByRole('dialog', { name: 'knight.png already exists' })).toBeVisible();
  await expect(button(page, 'Keep both')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(page.getByText('Wrote knight_2.png')).toBeVisible();
  expect(file('knight.png')).toEqual(first);
  expect(difference(decode(first), decode(file('knight_2.png')))).toBeGreaterThan(0.05);
});

test('a portrait is framed by hand, and its files hold what the previews show', async ({ launch, scratch }) => {
  const { page } = await launch(DEMO_REQUEST);
  await holdAt(page, 1);
  await page.getByRole('button', { name: 'Portrait…' }).click();
  const [initial] = await previews(page);
  await expectNoFaults(page);

  const frame = page.getByRole('application', { name: 'Frame.' });
  await frame.dragTo(frame, { sourcePosition: { x: 100, y: 200 }, targetPosition: { x: 180, y: 200 } });
  await expect(page.getByRole('slider', { name: 'Turn' })).toHaveValue('-20');
  await frame.press('+');
  await expect(page.getByRole('slider', { name: 'Zoom' })).toHaveAttribute('aria-valuetext', '110%');
  await page.getByRole('combobox', { name: 'Pose' }).selectOption('walk');
  const shown = await previews(page);
  expect(difference(initial!, shown[0]!)).toBeGreaterThan(0.1);

  const name = page.getByRole('textbox', { name: 'Name' });
  await name.fill('sixteen_letters_');
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('at most 16');
  await expect(button(page, 'Save')).toBeDisabled();
  await name.fill('aldous_');
  await page.getByRole('textbox', { name: 'Folder' }).fill(scratch);
  fs.writeFileSync(path.join(scratch, 'aldous_m.tga'), 'mine');
  await button(page, 'Save').click();
  await button(page, 'Replace 1 file').click();
  await expect(page.getByText('Wrote aldous_h.tga')).toBeVisible();

  for (const [at, letter] of ['h', 'l', 'm', 's', 't'].entries()) {
    const stored = fs.readFileSync(path.join(scratch, `aldous_${letter}.tga`));
    const [width, height] = [256 >> at, 400 >> at];
    const preview = shown.find((each) => each.width === width && each.height === height)!;
    const data = new Uint8Array(width * height * 4).map((_, byte) => {
      const [x, y, channel] = [(byte >> 2) % width, Math.floor(byte / 4 / width), byte % 4];
      return channel === 3 ? 255 : stored[stored.length - (y + 1) * width * 3 + x * 3 + 2 - channel]!;
    });
    expect(difference(preview, { ...preview, data })).toBe(0);
  }
});
