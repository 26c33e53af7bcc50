import { expect, test } from 'vitest';
import { formatDiagnostics } from '../../src-shared/diagnostics/diagnostic.js';
import { readBinaryMdl } from '../../src-shared/games/nwn/formats/mdl/binary.js';
import { readMdl } from '../../src-shared/games/nwn/formats/mdl/mdl.js';
import type { Mdl, MdlMesh, MdlNode } from '../../src-shared/games/nwn/formats/mdl/model.js';
import { writeTextMdl } from '../../src-shared/games/nwn/writers/mdl/mdl-writer.js';
import { CompiledModel, CONTROLLER, CONTROLLER_DATA, FACES, MESH, RAW, SPARE } from '../support/compiled-model.js';

const NO_STREAM = 0xffffffff;
const tiny = () => new CompiledModel().u32(MESH + 0x248, NO_STREAM);
const textOf = (model: Mdl, skeleton?: Mdl) =>
  Buffer.from(writeTextMdl(model, () => skeleton).bytes)
    .toString('latin1')
    .replace(/^ +/gm, '');
const decompiled = ({ bytes }: CompiledModel) => textOf(readBinaryMdl(bytes, 'tiny.mdl', true));

const node = (name: string, parent: number, rest: Partial<MdlNode> = {}): MdlNode => ({
  name,
  parent,
  kind: 'dummy',
  controllers: new Map(),
  ...rest,
});
const modelOf = (nodes: MdlNode[], animations: Mdl['animations'] = []): Mdl => ({
  name: 'm',
  isBinary: true,
  classification: 'other',
  animationScale: 1,
  nodes,
  animations,
  warnings: [],
});
const { mesh: triangle } = readBinaryMdl(tiny().bytes, 'tiny.mdl').nodes[1] as { mesh: MdlMesh };
const clipOf = (nodes: MdlNode[]) => ({
  name: 'wave',
  length: 1,
  transitionTime: 0.25,
  events: [{ time: 0.5, name: 'hit' }],
  nodes,
});

test('what drawing ignores is kept', () => {
  const model = tiny()
    .f32(MESH + 0xc4, 0.1, 0.2, 0.3, 26)
    .u32(MESH + 0xd4, 1, 1)
    .u32(MESH + 0xe4, 2)
    .u32(MESH + 0x1e8, 4);
  model
    .text(MESH + 0x128, 'bumps')
    .u32(MESH + 0x248, 36)
    .u32(RAW + 36, 0xff0000ff, 0xff00ff00, 0xffff0000);
  const text = decompiled(model);
  const lines = ['specular 0.1 0.2 0.3', 'shininess 26', 'shadow 1', 'beaming 1', 'tilefade 4', 'texture1 bumps'];
  expect(text.split('\n')).toEqual(
    expect.arrayContaining([...lines, 'renderhint NormalAndSpecMapped', 'position 5 6 7']),
  );
  expect(text).toContain('colors 3\n1 0 0\n0 1 0\n0 0 1\n');
});

test('a walkmesh keeps its surfaces and its tree, and gets a new tree if its own is damaged', () => {
  const model = tiny()
    .u32(MESH + 0x6c, 0x221)
    .u32(FACES + 16, 3)
    .u32(MESH + 0x270, SPARE)
    .f32(SPARE, -1, -1, -1, 2, 2, 2);
  expect(decompiled(model)).toMatch(/faces 1\n0 1 2 1 0 1 2 3\n.*aabb -1 -1 -1 2 2 2 0\n/s);
  expect(decompiled(model.u32(SPARE + 24, SPARE, SPARE, NO_STREAM))).toContain('aabb 0 0 0 1 1 0 0\n');
});

test('Bézier keys keep their handles', () => {
  const model = tiny()
    .u32(MESH + 0x64, 20)
    .u16(CONTROLLER + 4, 2, 0, 2, 0x13)
    .u32(MESH + 0x60, SPARE);
  model.f32(SPARE, 0, 1, ...Array(18).keys()).f32(CONTROLLER_DATA, 0);
  expect(decompiled(model)).toContain('positionbezierkey\n0 0 1 2 3 4 5 6 7 8\n1 9 10 11 12 13 14 15 16 17\nendlist');
});

test('a UV seam is joined and a hard edge stays split, for tools that ignore normals', () => {
  const positions = Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0);
  const uvs = Float32Array.from(Array(12).keys());
  const withNormals = (second: number[]) => {
    const normals = Float32Array.from([0, 1, 2, 3, 4, 5].flatMap((vertex) => (vertex < 3 ? [0, 0, 1] : second)));
    const mesh = { ...triangle, positions, normals, uvs, indices: Uint32Array.of(0, 1, 2, 3, 4, 5) };
    return textOf(modelOf([node('m', -1, { kind: 'trimesh', mesh })]));
  };
  expect(withNormals([0, 0, 1])).toMatch(/verts 4\n.*faces 2\n0 1 2 1 0 1 2 0\n1 3 2 1 3 4 5 0\ntverts 6/s);
  expect(withNormals([0, 1, 0])).toMatch(/verts 6\n.*\n3 4 5 1 3 4 5 0\n/s);
});

test('namesakes are renamed only where a child or a skin would reach the wrong one', () => {
  const skin = {
    bones: [5],
    joints: new Uint16Array(12),
    weights: Float32Array.of(1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0),
  };
  const nodes = [
    node('m', -1),
    node('a', 0),
    node('a', 1),
    node('left toe', 1),
    node('b', 0),
    node('b', 0),
    node('b', 0),
    node('c', 6),
  ];
  const { bytes, warnings } = writeTextMdl(
    modelOf([...nodes, node('s', 0, { kind: 'skin', mesh: { ...triangle, skin } })]),
  );
  const read = readMdl(bytes, 'm.mdl').nodes;
  expect(read.map(({ name }) => name)).toEqual(['m', 'a', 'a', 'left_toe', 'b', 'b_2', 'b_3', 'c', 's']);
  expect(read.map(({ parent }) => parent)).toEqual([-1, 0, 1, 1, 0, 0, 0, 6, 0]);
  expect(read[8]!.mesh!.skin!.bones).toEqual(['b_2', 's']);
  expect(formatDiagnostics(warnings)).toEqual([expect.stringContaining('"b" to b_3')]);
});

test("a body part that is skinned to its skeleton takes that one's names", () => {
  const skin = {
    bones: [2],
    treeSize: 3,
    joints: new Uint16Array(12),
    weights: new Float32Array(12).map((_, at) => Number(at % 4 === 0)),
  };
  const part = modelOf([node('m', -1, { kind: 'skin', mesh: { ...triangle, skin } })]);
  expect(textOf(part, modelOf([node('pmh0', -1), node('torso_g', 0), node('neck_g', 1)]))).toContain(
    'weights 3\nneck_g 1\n',
  );
  expect(formatDiagnostics(writeTextMdl(part).warnings)).toEqual([
    expect.stringMatching(/skeleton that was not found/),
  ]);
});

test('an animation keeps its events and samples, and names the node that it moved by number', () => {
  const samples = { period: 0.5, positions: Float32Array.from(Array(18).keys()), uvs: new Float32Array() };
  const controllers = new Map([['orientation', { times: Float32Array.of(0), values: Float32Array.of(0, 0, 1, 0) }]]);
  const model = modelOf(
    [node('m', -1), node('flag', 0, { kind: 'animmesh', partNumber: 1, mesh: triangle })],
    [clipOf([node('m', -1), node('old', 0, { kind: 'animmesh', partNumber: 1, samples, controllers })])],
  );
  expect(textOf(model)).toMatch(
    /event 0.5 hit\n.*node animmesh flag\nparent m\norientationkey\n0 0 0 1 3.1415927\n.*\nverts 3\n/s,
  );
  expect(readMdl(writeTextMdl(model).bytes, 'm.mdl').animations[0]!.nodes[1]!.samples).toEqual(samples);
});
