import { expect, test } from '@playwright/test';
import { flatTga } from '../support/art.js';
import { sentryMdx } from '../support/warcraft-model.js';
import { isBlue, isDrawn, isGreen, measure, render } from './rendering.js';

const CAMERA = `Camera "Face" { Position { 60, 0, 50 }, FieldOfView 0.3, FarClip 1000, NearClip 8,
  Target { Position { 0, 0, 50 }, } }`;

test("layers are drawn in order, in the team's colour, and a portrait through its own camera", async () => {
  const files = {
    'clear.mdx': sentryMdx({ texture: 'clear.tga' }),
    'painted.mdx': sentryMdx({ texture: 'green.tga' }),
    'darkened.mdx': sentryMdx({ texture: 'half.tga', layer: 'FilterMode Modulate, Unshaded,' }),
    'portrait.mdx': sentryMdx({ texture: 'green.tga', sequences: ['Portrait'], extra: CAMERA }),
    'clear.tga': flatTga([0, 255, 0, 0]),
    'green.tga': flatTga([0, 255, 0, 255]),
    'half.tga': flatTga([128, 128, 128, 255]),
  };
  const { picture } = await render(files, ['*.mdx'], '--size', '96', '--set', 'team=1');
  const expectColour = (subject: string, colour: number[]) =>
    expect(measure(picture(subject), (...pixel) => pixel[3] === 255).colour).toEqual(
      colour.map((value) => expect.closeTo(value, -1)),
    );
  expectColour('clear.mdx', [0, 66, 255]);
  expectColour('darkened.mdx', [0, 33, 128]);
  expect(measure(picture('painted.mdx'), isBlue).area).toBe(0);
  expect(measure(picture('painted.mdx'), isGreen).area).toBeGreaterThan(0.1);
  expect(measure(picture('painted.mdx'), isDrawn).area).toBeLessThan(0.3);
  expect(measure(picture('portrait.mdx'), isGreen).area).toBe(1);
});
