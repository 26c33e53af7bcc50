import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { assemble } from '../../src-main/workbench/assemble.js';
import { formatDiagnostics } from '../../src-shared/diagnostics/diagnostic.js';
import { exportScene } from '../../src-shared/export/export-scene.js';
import type { Assembly } from '../../src-shared/games/game.js';
import { readTextModel } from '../../src-shared/games/lithtech/formats/text/read.js';
import type { Clip, Scene, SceneNode, Track } from '../../src-shared/scene/scene.js';
import { flatTga, pixelsOf, RED, triangleModel } from '../support/art.js';
import { formatErrors } from '../support/diagnostics.js';
import { figure, LTA_TEXT } from '../support/lithtech.js';
import { cornersOf, largestDifference } from '../support/posing.js';
import { exportOne, open, openFiles } from '../support/workspace.js';

test('text is read with a BOM, a misplaced and a surplus bracket, empty weights and no normals', async () => {
  const bytes = Buffer.from(`\ufeff${LTA_TEXT}`, 'utf16le');
  const assembly = assemble(await openFiles({ 'a.Model00a': bytes }), { name: 'a.model00a' });
  expect(largestDifference(cornersOf(assembly, 'up', 1), [0, 1, 0, -1, 0, 0, 0, 1.5, 0])).toBeLessThan(1e-5);
  expect(formatErrors(assembly.scene)).toEqual([]);
  expect(assembly.scene).toMatchObject({
    meshes: [{ material: 2 }],
    hiddenTriangles: 1,
    missing: ['more.lta'],
  });
  expect(cornersOf(assembly, undefined, 0, 'normals').slice(0, 3)).toEqual([0, 0, -1]);
  expect(cornersOf(assembly, undefined, 0, 'uvs').slice(0, 2)).toEqual([0.5, 0.25]);
  expect(readTextModel(bytes, 'a')).toMatchObject({
    sockets: [{ name: 's\\', node: 1 }],
    weightSets: [{ name: 'upper', weights: [0, 1] }],
  });
});

test.each([
  [LTA_TEXT.slice(0, 600), /^a\.lta, line \d+: the file is truncated/],
  ['(shape "a)', /line 1: a quotation mark is never closed/],
  ['(world (polyhedronlist))', /not a model: it is a level/],
  ['('.repeat(100_000), /nested more than/],
])('broken text is refused (%#)', (text, message) => {
  expect(() => readTextModel(Buffer.from(text), 'a.lta')).toThrow(message);
});

test('a shape with a stray index is left out, and the rest is read', () => {
  const { pieces, damage } = readTextModel(
    Buffer.from(LTA_TEXT.replace('(tri-fs (0 1 2))', '(tri-fs (0 1 7))')),
    'a.lta',
  );
  expect(pieces[0]!.lods.map(({ sections }) => sections.length)).toEqual([1, 0]);
  const line = LTA_TEXT.split('\n').findIndex((text) => text.includes('(shape "far"')) + 1;
  expect(formatDiagnostics(damage)).toEqual([
    `a.lta, line ${line}: the shape "far" has the index 7, which is not among its 3 vertices. Repair the model, or export it again`,
  ]);
});

test('a model written as text has the numbers of its compiled form', async () => {
  const { file } = await exportOne(await openFiles({ 'a.Model00p': figure() }), 'a.model00p', { format: 'model00a' });
  const text = fs
    .readFileSync(file, 'latin1')
    .replace(/\.?0+(?=[ )])(?<=\.\d+)/g, '')
    .replace(/\s+/g, ' ');
  expect(text).toMatch(/^\(resource-database \(version 1\)/);
  expect(text).toContain('(transform "right hand" (matrix ((1 0 0 100) (0 1 0 0) (0 0 1 0) (0 0 0 1)))');
  expect(text).toMatch(/\(vertex \( \(100 0 0\) \(100 10 0\) \(110(\.00000\d)? 0 0\) \)\) \(normals \( \(0 0 -1\)/);
  expect(text).toContain('(tri-fs ( 0 1 2 ))');
  expect(text).toContain('(times (0 200 1000))');
  expect(text).toContain('((100 50 0) (0 0.707107 0 0.707107))');
  expect(text).toContain('(socket "grip" (parent "right hand") (pos (0 10 0))');
  expect(text.split('(').length).toBe(text.split(')').length);
});

test.each(['model00a', 'lta'])(
  '%s written from a model with no animation has one, and its texture beside it',
  async (format) => {
    const session = await openFiles({ 'box.mdl': triangleModel('red'), 'red.tga': flatTga(RED) });
    const { file, warnings } = await exportOne(session, 'box.mdl', { format });
    const copy = assemble(await open({ source: file }), { name: path.basename(file) });
    expect(copy.animations).toHaveLength(1);
    expect(
      largestDifference(cornersOf(copy, copy.animations[0]!.name), cornersOf(assemble(session, { name: 'box.mdl' }))),
    ).toBeLessThan(1e-5);
    expect(pixelsOf(copy.scene.images[0]!)[0]!.map(Math.sign)).toEqual([1, 0, 0, 1]);
    expect(fs.readFileSync(file, 'latin1')).not.toMatch(/\(dims \([^)]*\b0\.000000/);
    expect(formatDiagnostics(warnings).join()).toContain('packer has not been tried');
  },
);

const TURN = [0, 0, Math.SQRT1_2, Math.SQRT1_2] as const;
const track = (node: number, part: Track['path'], times: number[], values: number[], period?: number): Track => ({
  node,
  path: part,
  times: Float32Array.from(times),
  values: Float32Array.from(values),
  period,
});

/** Writes the figure's meshes on other nodes, and reads them back. */
async function roundTrip(nodes: Partial<SceneNode>[], tracks: Track[], change = (scene: Scene) => scene) {
  const base = assemble(await openFiles({ 'a.Model00p': figure() }), { name: 'a.model00p' });
  const scene = change({
    ...base.scene,
    markers: [],
    nodes: nodes.map((node, index) => ({ ...base.scene.nodes[0]!, parent: index - 1, ...node })),
    meshes: base.scene.meshes.map(({ geometry }, index) => ({ geometry, material: 0, node: nodes.length - 1 - index })),
  });
  const clip: Clip = { name: 'say "hi"', duration: 2, loops: true, resource: '', tracks };
  const { files, warnings } = await exportScene(scene, { format: 'model00a', stem: 'a', clips: [clip], moment: {} });
  const copy = assemble(await openFiles({ 'a.Model00a': files[0]!.bytes }), { name: 'a.model00a' });
  const original: Assembly = { ...base, scene, clip: () => clip };
  const errorAt = (time: number) => largestDifference(cornersOf(copy, "say 'hi'", time), cornersOf(original, '', time));
  return {
    copy,
    original,
    warnings: formatDiagnostics(warnings),
    errorAt,
    text: Buffer.from(files[0]!.bytes).toString('latin1'),
  };
}

test('rigid meshes under scaled, twin-named and several root nodes keep their motion, with periods and jumps', async () => {
  const { copy, errorAt, warnings } = await roundTrip(
    [
      { name: 'a "b"', scale: [2, 2, 2], rotation: TURN },
      { name: 'A "B"', translation: [1, 2, 3], scale: [0.5, 0.5, 0.5] },
      { name: '한', translation: [0, 1, 0], joint: false },
      { name: 'root', parent: -1 },
    ],
    [
      track(1, 'rotation', [0, 0.5], [0, 0, 0, 1, ...TURN], 0.5),
      track(3, 'translation', [0, 1, 1.0001], [0, 0, 0, 0, 0, 0, 5, 0, 0]),
    ],
  );
  expect(copy.scene.nodes.filter(({ joint }) => joint).map(({ name }) => name)).toEqual([
    'root_2',
    "a 'b'",
    "A 'B'_2",
    'root',
  ]);
  // Each repeat starts an instant late, which is a third of a millimetre here.
  for (const time of [0, 0.3, 0.9, 1.2, 1.9]) expect(errorAt(time), `at ${time}`).toBeLessThan(5e-4);
  expect(warnings.join()).not.toContain('no scale');
});

test('a mirrored node moves as it did, and its triangles still face out', async () => {
  const { copy, original } = await roundTrip(
    [{ name: 'a', scale: [1, -1, 1] }, { name: 'b' }],
    [track(1, 'rotation', [0, 2], [0, 0, 0, 1, ...TURN])],
  );
  const turned = cornersOf(original, '', 1).map((_, at, all) => all[at + [0, 3, -3][Math.floor(at / 3) % 3]!]!);
  expect(largestDifference(cornersOf(copy, "say 'hi'", 1), turned)).toBeLessThan(1e-4);
});

test('a scale that the animations hold is baked in, and one that moves no vertex is not complained of', async () => {
  const nodes = [
    { name: 'a' },
    { name: 'bare' },
    { name: 'b', parent: 0 },
    { name: 'c', translation: [0, 1, 0] as const },
  ];
  const turning = track(3, 'rotation', [0, 2], [0, 0, 0, 1, ...TURN]);
  const held = await roundTrip(nodes, [track(2, 'scale', [0], [3, 3, 3]), turning]);
  expect(held.errorAt(1)).toBeLessThan(1e-4);
  expect(held.warnings.join()).toContain('the size that it is animated at');
  const idle = await roundTrip(nodes, [track(1, 'scale', [0, 2], [1, 1, 1, 2, 2, 2]), turning]);
  expect(idle.warnings.join()).not.toContain('no scale');
});

test('tracks are in the order of the hierarchy', async () => {
  const { text } = await roundTrip(
    [{ name: 'a' }, { name: 'b' }, { name: 'c', parent: 0 }, { name: 'd', parent: 1 }],
    [],
  );
  for (const pattern of [/transform "(.)"/g, /anim \(parent "(.)"/g])
    expect(Array.from(text.matchAll(pattern), ([, name]) => name).join('')).toBe('abdc');
});

test('what the format cannot hold is told: a keyed scale, and a fifth influence', async () => {
  const nodes = Array.from({ length: 5 }, (_, index) => ({ name: `n${index}` }));
  const skin = {
    bones: [0, 1, 2, 3, 4],
    joints: Uint16Array.from({ length: 24 }, (_, at) => (at % 8) % 5),
    weights: Float32Array.from({ length: 24 }, (_, at) => [0.1, 0.3, 0.2, 0.2, 0.2][at % 8] ?? 0),
  };
  const { copy, warnings } = await roundTrip(nodes, [track(1, 'scale', [0, 2], [1, 1, 1, 2, 2, 2])], (scene) => ({
    ...scene,
    meshes: [{ ...scene.meshes[0]!, skin }],
  }));
  expect(warnings.join()).toMatch(/has no scale.*off by about \d+ cm in say "hi".*3 vertices follow more than 4 nodes/);
  expect(copy.scene.meshes[0]!.skin!.bones).toEqual([1, 2, 3, 4]);
});
