import { expect, test } from 'vitest';
import { formatDiagnostics } from '../../src-shared/diagnostics/diagnostic.js';
import { readMdl } from '../../src-shared/games/nwn/formats/mdl/mdl.js';
import { CHILD_LIST, CompiledModel, CONTROLLER, CONTROLLER_DATA } from '../support/compiled-model.js';
import { FACES, MESH, RAW, ROOT, SPARE } from '../support/compiled-model.js';

const tiny = () => new CompiledModel();
const read = ({ bytes }: { bytes: Uint8Array }) => readMdl(bytes, 'tiny.mdl');
const meshOf = (model: CompiledModel) => read(model).nodes[1]!.mesh;
const HUGE = 0xfffffff0;
const NAMED_FAULT = /^tiny\.mdl, byte \d+: /;

test('a mesh at raw offset 0 reads, with its name cut at the first NUL and its place from a controller', () => {
  const { nodes, supermodel, warnings } = read(tiny());
  expect([supermodel, warnings]).toEqual([undefined, []]);
  expect(nodes[1]).toMatchObject({ name: 'face', kind: 'trimesh', parent: 0, mesh: { bitmap: 'hide', render: true } });
  expect([...nodes[1]!.mesh!.positions]).toEqual([0, 0, 0, 1, 0, 0, 0, 1, 0]);
  expect([...nodes[1]!.controllers.get('position')!.values]).toEqual([5, 6, 7]);
});

test('a stream need not be aligned', () => {
  const model = tiny().u32(MESH + 0x22c, 0x41);
  model.f32(RAW + 0x41, 1, 2, 3, 4, 5, 6, 7, 8, 9);
  expect([...meshOf(model)!.positions]).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9]);
});

test('garbage in the parent fields, the node count and the offset of an empty array is ignored', () => {
  const model = tiny().u32(0x4c, HUGE).u32(0x78, HUGE, 0);
  model.u32(MESH + 0x40, HUGE, MESH, HUGE, 0);
  expect(read(model).nodes.map(({ parent }) => parent)).toEqual([-1, 0]);
});

test('the index list is drawn in place of the faces', () => {
  const model = tiny().u32(SPARE, 6, 0x40);
  model.u32(MESH + 0x204, SPARE, 1, 1, SPARE + 4, 1, 1).u16(RAW + 0x40, 0, 1, 2, 2, 1, 0);
  expect([...meshOf(model)!.indices]).toEqual([0, 1, 2, 2, 1, 0]);
});

test("a skin's slots lead to nodes through the inverted map", () => {
  const model = tiny().u32(MESH + 0x6c, 0x061);
  model.u32(MESH + 0x27c, 0x30, 0x60, SPARE, 2).u16(SPARE, 1, 0);
  model.f32(RAW + 0x30, 0.75, 0.25, 9, 0).u16(RAW + 0x60, 0, 1, -1, -1);
  const { bones, joints, weights } = meshOf(model)!.skin!;
  expect([bones[joints[0]!], bones[joints[1]!]]).toEqual([1, 0]);
  expect([...weights.subarray(0, 4)]).toEqual([0.75, 0.25, 0, 0]);
});

test('of a Bézier key, the value is kept and the handles are passed over', () => {
  const model = tiny().u32(MESH + 0x60, CONTROLLER_DATA, 8);
  model.u32(CONTROLLER, 36).u16(CONTROLLER + 4, 2, 0, 2, 0x11);
  model.f32(CONTROLLER_DATA, 0, 1, 2, 9, 9, 3, 9, 9);
  expect([...read(model).nodes[1]!.controllers.get('scale')!.values]).toEqual([2, 3]);
});

test.each([
  [0x001, 'dummy'],
  [0x003, 'light'],
  [0x005, 'emitter'],
  [0x009, 'camera'],
  [0x011, 'reference'],
  [0x0a1, 'animmesh'],
  [0x121, 'danglymesh'],
  [0x221, 'aabb'],
])('the flags %i make a node of the kind %s', (flags, kind) => {
  expect(read(tiny().u32(MESH + 0x6c, flags)).nodes[1]!.kind).toBe(kind);
});

test.each([
  ['a node that is its own child', tiny().u32(CHILD_LIST, ROOT)],
  [
    'a child that leads back to the root',
    tiny()
      .u32(SPARE, ROOT)
      .u32(MESH + 0x48, SPARE, 1),
  ],
])('%s is reported as a cycle', (_, model) => {
  expect(() => read(model)).toThrow(/^tiny\.mdl.*cycle/);
});

test.each([
  ['the size of the model block', -8],
  ['the size of the raw block', -4],
  ['the offset of the root', 0x48],
  ['the count of animations', 0x7c],
  ['the count of children', ROOT + 0x4c],
  ['the offset of a child', CHILD_LIST],
  ['the count of controllers', MESH + 0x58],
  ['the count of controller values', MESH + 0x64],
  ['the offset of the faces', MESH + 0x78],
  ['the count of faces', MESH + 0x7c],
  ['the offset of the positions', MESH + 0x22c],
  ['the count of vertices', MESH + 0x230],
])('a false value for %s names the file and the place', (_, at) => {
  expect(() => read(tiny().u32(at, HUGE))).toThrow(NAMED_FAULT);
});

test('a file cut anywhere names the file and the place', () => {
  const { bytes } = tiny();
  for (let size = 4; size < bytes.length; size += 7) {
    expect(() => read({ bytes: bytes.subarray(0, size) })).toThrow(NAMED_FAULT);
  }
});

test('a face with a bad index is dropped, and with it the mesh that is left empty', () => {
  const { nodes, warnings } = read(tiny().u16(FACES + 26, 0, 1, 3));
  expect(nodes[1]!.mesh).toBeUndefined();
  expect(formatDiagnostics(warnings)).toEqual([
    expect.stringContaining('bad vertex indices'),
    expect.stringContaining('empty meshes'),
  ]);
});

test('NaN and infinity become zero, with a warning', () => {
  const { nodes, warnings } = read(tiny().f32(RAW, Number.NaN, Infinity, 2));
  expect([...nodes[1]!.mesh!.positions.subarray(0, 3)]).toEqual([0, 0, 2]);
  expect(formatDiagnostics(warnings)).toEqual([expect.stringMatching(/^tiny\.mdl: NaN.*face/)]);
});

test('keys that run past their data are dropped, with a warning', () => {
  const { nodes, warnings } = read(tiny().u16(CONTROLLER + 4, 500));
  expect(nodes[1]!.controllers.size).toBe(0);
  expect(formatDiagnostics(warnings)).toEqual([expect.stringContaining('outside their data')]);
});

test('a dangly mesh whose constraints have a false count is still drawn, with a warning', () => {
  const { nodes, warnings } = read(
    tiny()
      .u32(MESH + 0x6c, 0x121)
      .u32(MESH + 0x270, SPARE, 1e9),
  );
  expect(nodes[1]!.mesh).toMatchObject({ indices: { length: 3 }, dangle: undefined });
  expect(formatDiagnostics(warnings)).toEqual([
    expect.stringContaining('constraints that lie outside the file were dropped'),
  ]);
});
