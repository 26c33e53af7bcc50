import { describe, expect, test } from 'vitest';
import { assemble } from '../../src-main/workbench/assemble.js';
import { formatDiagnostics } from '../../src-shared/diagnostics/diagnostic.js';
import { word } from '../../src-shared/games/nwn/writers/gff-builder.js';
import type { Scene } from '../../src-shared/scene/scene.js';
import { flatTga, imageOf, pixelsOf, plt, RED, tgaHeader } from '../support/art.js';
import { APPEARANCE, BASE_ITEM, bytes, dress, item, openGame, pieces, wearing } from '../support/creatures.js';
import { gff } from '../support/installs.js';
import type { Files } from '../support/workspace.js';

describe('PLT colours', () => {
  const MODELS = ['pmh0_chest001', 'pmh0_pelvis001', 'pmh0_head001', 'helm_001', 'pmh0_cloak_007'];
  const everyLayer = plt([0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
  const files = {
    ...pieces(...MODELS),
    ...Object.fromEntries([...MODELS, 'cloak_012'].map((name) => [`${name}.plt`, everyLayer])),
  };
  const body = bytes({ Color_Skin: 1, Color_Hair: 2, Color_Tattoo1: 9, Color_Tattoo2: 10 });
  const dyes = { Metal1Color: 3, Metal2Color: 4, Cloth1Color: 5, Cloth2Color: 6, Leather1Color: 7, Leather2Color: 8 };
  const armour = item(BASE_ITEM.armour, dyes);

  /** The made-up palettes have the colour's number in red, and their own number in blue. */
  const coloursOf = ({ scene }: { scene: Scene }, slot: string) => pixelsOf(imageOf(scene, slot)).map(([red]) => red);

  test('each layer takes its own palette, and its colour from the creature or the armour', async () => {
    const dressed = await dress(files, { ...body, ...wearing({ armour }) });
    expect(coloursOf(dressed, 'chest')).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
    expect(coloursOf(dressed, 'head')).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
    expect(pixelsOf(imageOf(dressed.scene, 'chest')).map(([, , blue]) => blue)).toEqual([0, 1, 2, 3, 4, 4, 5, 5, 6, 6]);
  });

  test.each(['helmet', 'cloak'])('a %s has metal, cloth and leather of its own', async (slot) => {
    const own = item(0, { ModelPart1: 1, ...Object.fromEntries(Object.keys(dyes).map((label) => [label, 12])) });
    const dressed = await dress(files, { ...body, ...wearing({ armour, [slot]: own }) });
    expect(coloursOf(dressed, slot)).toEqual([1, 2, 12, 12, 12, 12, 12, 12, 9, 10]);
  });

  test('per-part colours go leather, cloth, metal; they touch one part, and 255 is none', async () => {
    const chest = Object.fromEntries(
      [11, 12, 13, 255, 14, 0].map((colour, channel) => [`APart_7_Col_${channel}`, colour]),
    );
    const dressed = await dress(files, { ...body, ...wearing({ armour: { ...armour, ...bytes(chest) } }) });
    expect(coloursOf(dressed, 'chest')).toEqual([1, 2, 14, 0, 13, 6, 11, 12, 9, 10]);
    expect(coloursOf(dressed, 'pelvis')).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
  });

  test('an option changes one colour, and its control shows the palette', async () => {
    const dressed = await dress(files, { ...body, ...wearing({ armour }) }, { hair: '15' });
    expect(coloursOf(dressed, 'head')).toEqual([1, 15, 3, 4, 5, 6, 7, 8, 9, 10]);
    const hair = dressed.controls().flatMap(({ controls }) => controls.filter(({ id }) => id === 'hair'));
    const swatches = Array.from({ length: 16 }, (_, row) => expect.stringMatching(`^#0${row.toString(16)}..01$`));
    expect(hair).toMatchObject([{ value: '15', swatches }]);
  });

  test('two creatures with one head keep their own colours', async () => {
    const tinted = (skin: number) => gff('UTC', { Appearance_Type: word(0), ...bytes({ Color_Skin: skin }) });
    const session = await openGame({ ...files, 'a.utc': tinted(3), 'b.utc': tinted(7) });
    const shown = ['a.utc', 'b.utc', 'a.utc'].map((name) => assemble(session, { name }));
    expect(shown.map((each) => coloursOf(each, 'head')[0])).toEqual([3, 7, 3]);
  });
});

describe('materials', () => {
  const halfClear = { 'hide.tga': flatTga([9, 9, 9, 128]), 'chrome1.tga': flatTga(RED), 'gold.tga': flatTga(RED) };
  const sceneOf = async (row: number, files: Files) =>
    assemble(await openGame(files), { name: `appearance:${row}` }).scene;

  test('alpha is transparency where the row has no ENVMAP', async () => {
    expect((await sceneOf(APPEARANCE.beast, halfClear)).materials).toMatchObject([{ alphaMode: 'blend' }]);
  });

  test.each([
    ['the row has an ENVMAP', APPEARANCE.shinyBeast, {}, 'chrome1.tga'],
    ['a TXI names a map', APPEARANCE.beast, { 'hide.txi': 'envmaptexture gold' }, 'gold.tga'],
    ['both do, and the TXI wins', APPEARANCE.shinyBeast, { 'hide.txi': 'EnvMapTexture Gold' }, 'gold.tga'],
  ])('alpha is shine on a solid surface where %s', async (_, row, txi, map) => {
    const { materials, images } = await sceneOf(row, { ...halfClear, ...txi });
    expect(materials).toMatchObject([{ alphaMode: 'reflect', opacity: 1 }]);
    expect(images[materials[0]!.environment!]?.resource).toBe(map);
  });

  test('a keyword is still read after a list of numbers that is too short', async () => {
    const txi = { 'hide.txi': 'channelscale 8\n1\n1\n1\n1\nclamp 2\n' };
    const { materials, warnings } = await sceneOf(APPEARANCE.beast, { ...halfClear, ...txi });
    expect(materials).toMatchObject([{ clampU: false, clampV: true }]);
    expect(formatDiagnostics(warnings)).toEqual([
      expect.stringMatching(/^hide\.txi .*channelscale states 8 lines and has 4/),
    ]);
  });

  test('an additive decal is added as light, and is not shaded', async () => {
    const { materials } = await sceneOf(APPEARANCE.beast, { ...halfClear, 'hide.txi': 'blending additive\ndecal 1' });
    expect(materials).toMatchObject([{ alphaMode: 'add', diffuse: [0, 0, 0], emissive: [1, 1, 1] }]);
  });

  test("an MTR of the bitmap's name replaces the texture", async () => {
    const scene = await sceneOf(APPEARANCE.beast, { ...halfClear, 'hide.mtr': '// Gilt\ntexture0 gold\ntwosided 1' });
    expect([imageOf(scene).resource, scene.materials[0]!.doubleSided]).toEqual(['gold.tga', true]);
  });

  test('a damaged texture is named and replaced, and a missing one is listed', async () => {
    const cutShort = Uint8Array.from([...tgaHeader(2, 2, 2, 32), ...Array(12).fill(0)]);
    const damaged = await sceneOf(APPEARANCE.beast, { 'hide.tga': cutShort });
    expect(damaged).toMatchObject({
      warnings: [{ severity: 'error', resource: 'hide.tga' }],
      images: [{ alpha: 'opaque' }],
    });
    expect(await sceneOf(APPEARANCE.beast, {})).toMatchObject({ missing: ['hide'], meshes: [{}], images: [] });
  });
});
