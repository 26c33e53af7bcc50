import { NodeIO } from '@gltf-transform/core';
import { decode } from 'fast-png';
import { describe, expect, test } from 'vitest';
import { ByteWriter } from '../../src-shared/bytes/byte-writer.js';
import { formatDiagnostics } from '../../src-shared/diagnostics/diagnostic.js';
import { assetName } from '../../src-shared/games/gamebryo/paths.js';
import { v } from '../../src-shared/games/gamebryo/formats/nif/versions.js';
import { encodePng } from '../../src-shared/image/png-writer.js';
import type { Scene } from '../../src-shared/scene/scene.js';
import { BLUE, flatTga, GREEN, pixelsOf, RED, rounded } from '../support/art.js';
import { formatErrors } from '../support/diagnostics.js';
import { jsonOfGlb, validatorComplaints } from '../support/glb.js';
import { MODEL, rowDds, showNif } from '../support/nif-scenes.js';
import { FALLOUT_4, GAMEBRYO_10, lightingShader, MORROWIND, niAlpha, OBLIVION, SKYRIM } from '../support/nif.js';
import { type NifBlock, nifFile, niNode, niShape, niShapeData, niTexture, niTexturing } from '../support/nif.js';
import { type ShapeData, texturedNif, textureSet } from '../support/nif.js';
import { exportOne, openFiles } from '../support/workspace.js';

function pixels(scene: Scene, map: 'image' | 'normalImage' | 'glowImage' = 'image') {
  return pixelsOf(scene.images[scene.materials[0]![map]!]!);
}

/** Its further blocks count from 2. The first is its shader, and all are its properties. */
function oneShape(version: typeof MORROWIND, blocks: NifBlock[], data?: ShapeData, alpha?: number) {
  const properties = blocks.map((_, at) => at + 2);
  return nifFile(version, [niShape({ data: 1, shader: 2, alpha, properties }), niShapeData(data), ...blocks]);
}

describe('finding textures', () => {
  test.each([
    ['C:\\Projects\\Build\\Data\\Textures\\Rock\\A.dds', 'textures/rock/a.dds'],
    ['Data/textures//a.dds ', 'textures/a.dds'],
    ['\\rock\\a.dds', 'textures/rock/a.dds'],
    ['mytextures\\a.dds', 'textures/mytextures/a.dds'],
  ])('%s is %s', (reference, name) => {
    expect(assetName(reference, 'textures')).toBe(name);
  });

  test('Morrowind takes a DDS, then the name that it was given, then the bare name', async () => {
    const file = texturedNif(MORROWIND, 'wood\\oak.tga');
    const bare = { 'Textures/oak.tga': flatTga(BLUE) };
    const named = { ...bare, 'Textures/wood/oak.tga': flatTga(GREEN) };
    const all = { ...named, 'Textures/wood/Oak.DDS': rowDds(RED) };
    const found = [all, named, bare].map(async (files) => pixels((await showNif(file, files)).scene)[0]);
    expect(await Promise.all(found)).toEqual([RED, GREEN, BLUE]);
    expect((await showNif(file)).scene.missing).toEqual(['textures/wood/oak.tga']);
  });

  test("other makers' games keep them beside the model", async () => {
    const png = encodePng({ width: 1, height: 1, pixels: Uint8Array.from(RED) });
    const { scene } = await showNif(texturedNif(GAMEBRYO_10, 'D:\\art\\sail.png'), { 'meshes/sail.png': png });
    expect(pixels(scene)).toEqual([RED]);
  });

  test('version 20.0.0.4 with user 11 takes its textures from the open install, with the maps that Oblivion implies', async () => {
    const { scene } = await showNif(texturedNif({ ...OBLIVION, version: v(20, 0, 0, 4) }, 'textures\\wall_red.dds'), {
      'Oblivion.esm': 'TES4',
      'textures/wall_red.dds': rowDds(RED),
      'textures/wall_n.dds': rowDds([128, 55, 255, 255]),
    });
    expect(scene.missing).toEqual([]);
    expect([pixels(scene), pixels(scene, 'normalImage')]).toEqual([[RED], [[128, 200, 255, 255]]]);
  });

  test('a damaged texture is a warning, and the shape is still shown', async () => {
    const { scene } = await showNif(texturedNif(SKYRIM, 'a.dds'), { 'textures/a.dds': rowDds(RED).subarray(0, 129) });
    expect(scene.meshes).toHaveLength(1);
    expect(formatErrors(scene)).toEqual([expect.stringContaining('a.dds')]);
  });

  test('embedded pixels are decoded, with a palette or without', async () => {
    const embedded: NifBlock = ['NiSourceTexture', (out) => out.named().u8(0).u8(1).words(4, 6, 1, 3).u8(1)];
    const palette: NifBlock = [
      'NiPalette',
      (out) =>
        out
          .u8(0)
          .words(256, 0xff, 0xff00)
          .zeros(254 * 4),
    ];
    const shown = async (format: number, data: number[]) => {
      const write: NifBlock[1] = (out) => {
        out.words(format, 0xff, 0xff00, 0xff0000, 0, data.length * 4).zeros(8);
        out.words(5, 1, data.length / 2, 2, 1, 0, data.length).bytes(Uint8Array.from(data));
      };
      return pixels(
        (await showNif(oneShape(MORROWIND, [niTexturing(3), embedded, ['NiPixelData', write], palette]))).scene,
      );
    };
    expect(await shown(0, [255, 0, 0, 0, 0, 255])).toEqual([RED, BLUE]);
    expect(await shown(2, [1, 0])).toEqual([GREEN, RED]);
  });
});

describe('alpha', () => {
  test.each([
    [0x00ed, 'blend'],
    [0x12ec, 'cutout'],
    [0x12ed, 'blend'],
    [0x100d, 'add'],
    [0x0043, 'multiply'],
    [0x00ec, 'opaque'],
  ])('flags %i are %s', async (flags, mode) => {
    expect((await showNif(oneShape(OBLIVION, [niAlpha(flags, 128)]))).scene.materials[0]!.alphaMode).toBe(mode);
  });

  test("without the property a texture's alpha is ignored", async () => {
    const { scene } = await showNif(texturedNif(MORROWIND, 'a.dds'), { 'textures/a.dds': rowDds([9, 9, 9, 0]) });
    expect(scene.materials[0]!.alphaMode).toBe('opaque');
  });

  test('children inherit properties, and the nearest of a kind wins', async () => {
    const blocks = [
      niNode({ children: [2, 3], properties: [4, 6] }),
      niShapeData(),
      niShape({ data: 1 }),
      niShape({ data: 1, properties: [5] }),
      niAlpha(0x00ed),
      niAlpha(0x12ec, 127),
      niTexturing(7),
      niTexture('a.dds'),
    ];
    const { materials } = (await showNif(nifFile(OBLIVION, blocks), { 'textures/a.dds': rowDds(RED) })).scene;
    expect(materials).toMatchObject([
      { alphaMode: 'blend', image: 0 },
      { alphaMode: 'cutout', cutoff: 0.5, image: 0 },
    ]);
  });
});

describe('shaders', () => {
  const colours = [1, 0, 0, 0.5, 0, 1, 0, 0.5, 0.5, 0.5, 0.5, 0.5];
  const firstColour = async (first: number, second: number) => {
    const file = oneShape(SKYRIM, [lightingShader({ first, second }), niAlpha(0x00ed)], { colours }, 3);
    return (await showNif(file)).scene.meshes[0]!.geometry.colours?.slice(0, 4).join();
  };

  test("vertex colours and alpha go by the flags, and a tree's alpha is not opacity", async () => {
    expect(await firstColour(0, 0)).toBeUndefined();
    expect(await firstColour(0, 1 << 5)).toBe('1,0,0,1');
    expect(await firstColour(1 << 3, 1 << 5)).toBe('1,0,0,0.5');
    expect(await firstColour(1 << 3, (1 << 5) | (1 << 29))).toBe('1,0,0,1');
  });

  test('a GLB has linear vertex colours, and UVs with their offset and scale applied', async () => {
    const shader = lightingShader({ second: 1 << 5, uv: [0.25, 0, 2, 3] });
    const { file } = await exportOne((await showNif(oneShape(SKYRIM, [shader], { colours }))).session, MODEL);
    expect(await validatorComplaints(file)).toEqual([]);
    const primitive = (await new NodeIO().read(file)).getRoot().listMeshes()[0]!.listPrimitives()[0]!;
    expect(primitive.getAttribute('COLOR_0')!.getElement(2, [])[0]).toBeCloseTo(0.218, 2);
    expect(rounded(primitive.getAttribute('TEXCOORD_0')!.getArray()!)).toEqual([0.25, 0, 0.25, 3, 2.25, 0]);
  });

  test("a normal map in the model's space becomes one in the surface's", async () => {
    const file = oneShape(SKYRIM, [lightingShader({ textureSet: 3, first: 1 << 12 }), textureSet('', 'a_msn.dds')]);
    const tilted = async (texel: number[]) =>
      pixels((await showNif(file, { 'textures/a_msn.dds': rowDds(texel) })).scene, 'normalImage')[0]!
        .slice(0, 3)
        .map((part) => Math.round((part - 128) / 12.7) / 10 + 0);
    // The triangle faces +Y, which is blue. Its U runs along +X, which is red, and its V along +Z, which is green.
    expect(await tilted([128, 128, 255, 255])).toEqual([0, 0, 1]);
    expect(await tilted([204, 128, 230, 255])).toEqual([0.6, 0, 0.8]);
    expect(await tilted([128, 204, 230, 255])).toEqual([0, -0.6, 0.8]);
  });
});

describe('material files', () => {
  function bgsm(textures: string[], { version = 2, palette = 0 } = {}) {
    const out = new ByteWriter().chars('BGSM').u32(version).u32(3).zeros(8).f32(1).f32(1).f32(1);
    out.u8(0).u32(6).u32(7).u8(127).u8(1).zeros(5).u8(1).zeros(13).u8(palette);
    for (let slot = 0; slot < 9; slot++) out.u32((textures[slot] ?? '').length + 1).chars(`${textures[slot] ?? ''}\0`);
    return out.zeros(64).u32(1).zeros(55).f32(1).u8(0).toBytes();
  }
  const shader = lightingShader({ name: 'C:\\Build\\Data\\Materials\\Wall.BGSM', textureSet: 3 });
  const file = oneShape(FALLOUT_4, [shader, textureSet('own.dds')]);
  const textures = { 'textures/own.dds': rowDds(BLUE), 'textures/Wall_d.DDS': rowDds(RED, GREEN) };

  test('one overrules the NIF, and finds a .DDS by .dds', async () => {
    const { scene } = await showNif(file, { ...textures, 'materials/wall.bgsm': bgsm(['wall_d.dds']) });
    expect([scene.missing, scene.warnings]).toEqual([[], []]);
    expect(pixels(scene)).toEqual([RED, GREEN]);
    expect(scene.materials[0]).toMatchObject({ alphaMode: 'cutout', cutoff: 0.5, doubleSided: true });
  });

  test('green picks a colour from its palette', async () => {
    const material = bgsm(['wall_d.dds', '', '', 'paint.dds'], { palette: 1 });
    const files = { ...textures, 'materials/wall.bgsm': material, 'textures/paint.dds': rowDds(BLUE, RED) };
    expect(pixels((await showNif(file, files)).scene)).toEqual([BLUE, RED]);
  });

  test("where it is missing or too new, the NIF's own textures serve", async () => {
    const missing = (await showNif(file, textures)).scene;
    const tooNew = (await showNif(file, { ...textures, 'materials/wall.bgsm': bgsm([], { version: 20 }) })).scene;
    expect([pixels(missing), pixels(tooNew)]).toEqual([[BLUE], [BLUE]]);
    expect(missing.missing).toEqual(['materials/wall.bgsm']);
    expect(formatDiagnostics(tooNew.warnings)).toEqual([expect.stringContaining('BGSM version 20 is not supported')]);
  });
});

test('a FaceGen head takes its tint, and keeps its normal map in an export', async () => {
  const textures = textureSet('skin.tga', 'skin_n.tga', '', '', '', '', 'tint.tga');
  const session = await openFiles({
    'meshes/head.nif': oneShape(SKYRIM, [lightingShader({ type: 4, textureSet: 3 }), textures]),
    'textures/skin.tga': flatTga([100, 100, 100, 255]),
    'textures/skin_n.tga': flatTga([128, 128, 255, 255]),
    'textures/tint.tga': flatTga([255, 128, 0, 255]),
  });
  const { file } = await exportOne(session, 'meshes/head.nif');
  expect(jsonOfGlb(file).materials[0].normalTexture).toBeDefined();
  const [material] = (await new NodeIO().read(file)).getRoot().listMaterials();
  const [red, green, blue] = decode(material!.getBaseColorTexture()!.getImage()!).data;
  expect([red, green, blue]).toEqual([200, 100, 0]);
});
