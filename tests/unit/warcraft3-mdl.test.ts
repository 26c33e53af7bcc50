import { expect, test } from 'vitest';
import { formatDiagnostics } from '../../src-shared/diagnostics/diagnostic.js';
import type { TreeNode } from '../../src-shared/games/content.js';
import { differences } from '../../src-shared/games/warcraft3/formats/mdx/differences.js';
import { readModel, writeBinaryModel, writeTextModel } from '../../src-shared/games/warcraft3/formats/mdx/mdx.js';
import type { Model } from '../../src-shared/games/warcraft3/formats/mdx/model.js';
import { modelJson, modelTree } from '../../src-shared/games/warcraft3/formats/mdx/views.js';
import { EVERY_BLOCK } from '../support/warcraft-every-block.js';
import { sentryMdx, sentryText, type Sentry } from '../support/warcraft-model.js';
import { openFiles } from '../support/workspace.js';

const readText = (text: string) => readModel(Buffer.from(text), 'a.mdl');
const read = (sentry?: Sentry) => readText(sentryText(sentry));
const textOf = (model: Model) => Buffer.from(writeTextModel(model)).toString();
const byId = (model: Model) => ({ ...model, nodes: model.nodes.toSorted((a, b) => a.objectId - b.objectId) });
const RED_FIRST = [1, 0.5, 0.25];

test('every block is read', () => {
  const model = read(EVERY_BLOCK);
  expect(model.warnings).toEqual([]);
  expect(model.nodes).toMatchObject([
    { kind: 'bone', geoset: -1, geosetAnimation: -1, parent: -1, flags: 0x100 },
    {
      flags: 0x145,
      scaling: {
        interpolation: 'bezier',
        globalSequence: 0,
        times: Int32Array.of(-5),
        outTangents: Float32Array.of(7, 8, 9),
      },
    },
    { kind: 'attachment', name: 'Origin Ref' },
    { kind: 'helper', parent: 1 },
    { kind: 'light', type: 1, color: { value: RED_FIRST }, shadowIntensity: 0.5 },
    { kind: 'modelEmitter', flags: 0x9000, life: { value: 2 }, path: 'Guts.mdl' },
    {
      kind: 'particles',
      filterMode: 4,
      parts: 2,
      squirt: 1,
      colors: [RED_FIRST, [1, 1, 1], [0, 0, 0]],
      alphas: [255, 128, 0],
    },
    { kind: 'popcorn', switches: 'Stand=on,\nDeath=off' },
    { kind: 'ribbon', rate: 30, cell: { track: { values: Float32Array.of(3, 3) } } },
    { kind: 'event', globalSequence: 0, times: Int32Array.of(100, 600) },
    { shape: 'sphere', points: [[0, 0, 50]], radius: 40 },
    { shape: 'cylinder', radius: 20 },
  ]);
  expect([...model.geosetAnimations[2]!.color.track!.values]).toEqual([...RED_FIRST, ...RED_FIRST]);
  expect(model.cameras).toMatchObject([{ target: [0, 0, 75], far: 1000, roll: { interpolation: 'linear' } }]);
  expect(model.geosets[0]).toMatchObject({
    groupSizes: Uint32Array.of(1, 2, 1),
    groupNodes: Int32Array.of(0, 0, 1, 1),
  });
});

test('every block goes to MDX and back, with no need of remarks', () => {
  const model = read(EVERY_BLOCK);
  const binary = writeBinaryModel(model);
  const twin = readModel(binary, 'a.mdx');
  expect(differences(byId(model), byId(twin))).toEqual([]);
  expect(textOf(twin)).not.toContain('//');
  expect(writeBinaryModel(readText(textOf(twin)))).toEqual(binary);
});

test('both dialects of an HD layer give the same', () => {
  const slots = (layer: string) => read({ version: 1100, layer }).materials[0]!.layers[1]!;
  const byKeyword = slots('ShaderTypeId 1, static NormalTextureID 1, static ReflectionsTextureID 0,');
  expect(byKeyword).toMatchObject({ shader: 1, textures: [{ slot: 0 }, { slot: 1, value: 1 }, { slot: 5, value: 0 }] });
  expect(slots('Shader "Shader_HD_DefaultUnit", static TextureID 1 <= 1, static TextureID 0 <= 5,')).toEqual(byKeyword);
});

test('skin weights are read with or without braces', () => {
  const row = '0, 1, 0, 0, 200, 55, 0, 0';
  for (const rows of [`{ ${row} },`, `${row},`]) {
    const { geosets } = read({ replace: { 'MaterialID 1,': `MaterialID 1, SkinWeights 4 { ${rows.repeat(4)} }` } });
    expect(geosets[1]!.skin.subarray(24).join(', ')).toBe(row);
  }
});

const TEXT = sentryText({ texture: 'Меч\\a.blp' });
test.each([
  ['a byte order mark', Buffer.from(`\ufeff${TEXT}`)],
  ['UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le').swap16()],
  ['comments and bare carriage returns', Buffer.from(`/* { */${TEXT.replaceAll('\n', ' // a "remark }\r')}`)],
  ['no commas', Buffer.from(TEXT.replaceAll(',', ' '))],
  [
    'false counts and exponents',
    Buffer.from(TEXT.replace('Vertices 6', 'vertices 4000000000').replace('270', '2.7e+002')),
  ],
])('text with %s reads the same', (_, bytes) => {
  const model = readModel(bytes, 'a.mdl');
  expect([differences(readText(TEXT), model), model.warnings]).toEqual([[], []]);
});

test('what is not understood is named by line, and costs only itself', () => {
  const text = sentryText({ layer: 'Sparkle { Amount 3, } static Alpha 0.5,' });
  const model = readText(`${text}+ made by me`);
  expect(model.materials[0]!.layers[1]!.alpha.value).toBe(0.5);
  expect(formatDiagnostics(model.warnings)).toEqual([
    `line ${text.split('\n').length}: text outside every block, from "+" on, was left out`,
    'line 15: "Sparkle" is not known in Layer, and was left out',
  ]);
  expect(formatDiagnostics(readText(text.slice(0, text.indexOf('Normals'))).warnings)[0]).toBe(
    'line 21: the file is truncated: it ends inside the Geoset of line 19',
  );
  expect(read({ replace: { '{ 30, 0, 50 }': '{ -1.#IND, 0 }' } }).geosets[0]!.positions.slice(3, 8)).toEqual(
    Float32Array.of(NaN, 0, 0, 0, 20),
  );
});

test('other text is refused, however deep it nests', () => {
  expect(() => readText('newmodel c_bat')).toThrow('a.mdl: it is not a model');
  expect(() => readText('a {'.repeat(100_000))).toThrow('a.mdl: it is not a model');
  expect(() => readText('')).toThrow('a.mdl: it is empty');
});

test('a remark lapses when its own block is edited, and a damaged one is named', () => {
  const junk = read({ layer: 'FilterMode 77,' });
  const text = textOf(junk);
  const modeOf = (edited: string) => readText(edited).materials[0]!.layers[1]!.filterMode;
  expect(modeOf(text.replace('"Head"', '"Skull"').replaceAll('\r\n', '\n'))).toBe(77);
  expect(modeOf(text.replace('FilterMode Blend', 'FilterMode Additive'))).toBe(3);
  const damaged = readText(text.replace('layers.1.filterMode', 'layers.length'));
  expect(formatDiagnostics(damaged.warnings)).toEqual([expect.stringMatching(/^line \d+: a remark could not be read/)]);
});

test('the tree links textures, nests nodes and lists unknown chunks', async () => {
  const resources = (await openFiles({ 'a.mdx': sentryMdx(), 'Textures/Sentry.dds': '' })).resources();
  const model = readModel(Buffer.concat([sentryMdx(), Buffer.from('MDVI\x02\0\0\0ab')]), 'a.mdx');
  const at = (nodes: readonly TreeNode[], ...labels: string[]) =>
    labels.reduce<TreeNode | undefined>((node, label) => node?.children?.find((each) => each.label === label), {
      label: '',
      type: '',
      children: nodes,
    });
  const tree = modelTree(resources, model);
  expect(at(tree, 'textures', '0')).toMatchObject({ value: 'Textures\\Sentry.blp', link: 'textures/sentry.dds' });
  expect(at(tree, 'nodes', 'Root', 'Head', 'translation')?.value).toBe('3 linear keys');
  expect(at(tree, 'unknownChunks', '0 MDVI', 'size')?.value).toBe('2');
  const looped = modelTree(resources, read({ replace: { 'ObjectId 0,': 'ObjectId 0, Parent 1,' } }));
  expect(at(looped, 'nodes')?.children?.map(({ label }) => label)).toEqual(['Root', 'Head', 'Origin Ref']);
  expect(modelJson(model)).toMatchObject({
    version: 800,
    geosets: [
      { vertices: 6, triangles: 8 },
      { vertices: 4, triangles: 2 },
    ],
    sequences: [{ name: 'Stand' }, { moveSpeed: 270 }, { flags: ['nonLooping'] }],
  });
});
