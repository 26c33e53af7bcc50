import fs from 'node:fs';
import { WebIO } from '@gltf-transform/core';
import { decode } from 'fast-png';
import { describe, expect, test } from 'vitest';
import { assemble } from '../../src-main/workbench/assemble.js';
import { formatDiagnostics } from '../../src-shared/diagnostics/diagnostic.js';
import {
  animation,
  bioWareDds,
  BLUE_BLOCK,
  RED_BLOCK,
  flatTga,
  model,
  node,
  plt,
  rounded,
  tgaHeader,
  TRIANGLE,
  triangleModel,
} from '../support/art.js';
import { APPEARANCE, openGame, pieces } from '../support/creatures.js';
import { loadGlb, validatorComplaints } from '../support/glb.js';
import { pageOf } from '../support/installs.js';
import { exportOne, open, openFiles } from '../support/workspace.js';

const demo = await open({ source: 'demo', module: 'showcase' });
const readBack = async (file: string) =>
  (await new WebIO().readBinary(new Uint8Array(fs.readFileSync(file)))).getRoot();
const namesOf = (list: { getName(): string }[]) => list.map((each) => each.getName());

describe('the demo', () => {
  test.each(['showcase', 'meadow'])('in %s, every creature is whole and has an idle and a walk', async (module) => {
    const session = await open({ source: 'demo', module });
    const rows = ['appearance', 'blueprints', 'characters'].flatMap((type) => pageOf(session, { type }).rows);
    expect([session.warnings, rows.length >= 4]).toEqual([[], true]);
    for (const { name, problem } of rows) {
      const { scene, idle, animations } = assemble(session, { name });
      expect([problem, scene.missing, scene.warnings], name).toEqual([undefined, [], []]);
      expect(idle, name).toMatch(/^c?pause1$/);
      expect(animations, name).toContainEqual(expect.objectContaining({ name: expect.stringMatching(/^c?walk$/) }));
    }
  });

  test('every placeable, door, item, effect and model is whole', () => {
    const lists = ['placeables', 'doors', 'items', 'effects', 'models'].map((type) => pageOf(demo, { type }).rows);
    expect(lists.every((rows) => rows.length > 0)).toBe(true);
    for (const { name, problem } of lists.flat()) {
      const { scene } = assemble(demo, { name });
      expect([problem, scene.missing, scene.warnings], name).toEqual([undefined, [], []]);
    }
  });

  test.each([
    ['knight.utc', ['chest', 'cloak', 'helmet', 'shield', 'weapon_right']],
    ['mage.utc', ['head', 'robe', 'weapon_right']],
    ['herald.utc', ['head', 'wings']],
  ])('%s is one valid skeleton, with meshes named by slot and an animation for each clip', async (name, slots) => {
    const { file } = await exportOne(demo, name);
    expect(await validatorComplaints(file)).toEqual([]);
    const root = await readBack(file);
    expect([root.listScenes().length, root.listSkins().length, root.listExtensionsRequired()]).toEqual([1, 1, []]);
    const joints = namesOf(root.listSkins()[0]!.listJoints());
    expect(joints).toEqual([...new Set(joints)]);
    expect(namesOf(root.listMeshes())).toEqual(expect.arrayContaining(slots));
    expect(namesOf(root.listNodes().filter((each) => each.getMesh() && !each.getSkin()))).toEqual([]);
    expect(namesOf(root.listAnimations())).toEqual(assemble(demo, { name }).animations.map((clip) => clip.name));
    expect(new Set(root.listTextures().map((texture) => texture.getMimeType()))).toEqual(new Set(['image/png']));
  });

  test('a glTF is valid with the files beside it', async () => {
    const { file } = await exportOne(demo, 'mage.utc', { format: 'gltf', animations: ['walk'] });
    expect([file.endsWith('mage.gltf'), await validatorComplaints(file)]).toEqual([true, []]);
  });
});

const rise = node('dummy', 'face', 'root', 'positionkey 2', '0 0 0 0', '2 0 0 4');
const moving = await openFiles({
  'a.mdl': model(
    'setsupermodel root b',
    node('trimesh', 'face', 'root', 'position 1 2 3', TRIANGLE),
    animation('still', 0),
  ),
  'b.mdl': model(animation('Rise', 3, rise)),
});

test("the game's (x, y, z) becomes (−x, z, y)", async () => {
  const root = await readBack((await exportOne(moving, 'a.mdl')).file);
  const positions = root.listMeshes()[0]!.listPrimitives()[0]!.getAttribute('POSITION')!.getArray()!;
  expect(rounded(positions)).toEqual([-1, 3, 2, -2, 3, 2, -1, 4, 2]);
});

test("an inherited animation keeps the game's name and clock", async () => {
  const glb = await loadGlb((await exportOne(moving, 'a.mdl')).file);
  expect(glb.animations).toMatchObject([
    { name: 'Rise', duration: 3 },
    { name: 'still', duration: 0 },
  ]);
  expect(rounded(glb.triangles('Rise', 0.5)[0]![0].toArray())).toEqual([0, 0, 1]);
});

test('only the chosen animations are written, and an unknown one is named', async () => {
  const { file, warnings } = await exportOne(moving, 'a.mdl', { animations: ['rise', 'fly'] });
  expect(namesOf((await readBack(file)).listAnimations())).toEqual(['Rise']);
  expect(formatDiagnostics(warnings)).toEqual([expect.stringContaining('"fly"')]);
});

test('a texture is written upright, with v turned to match', async () => {
  const session = await openFiles({
    'a.mdl': triangleModel('t'),
    't.tga': Uint8Array.of(...tgaHeader(3, 1, 2, 8), 10, 20),
  });
  const root = await readBack((await exportOne(session, 'a.mdl')).file);
  const { data, channels } = decode(root.listTextures()[0]!.getImage()!);
  expect([data[0], data[channels]]).toEqual([20, 10]);
  expect(rounded(root.listMeshes()[0]!.listPrimitives()[0]!.getAttribute('TEXCOORD_0')!.getArray()!)).toEqual([
    0, 1, 1, 1, 0, 0,
  ]);
});

test('chosen colours are baked', async () => {
  const session = await openGame({ ...pieces('pmh0_head001'), 'pmh0_head001.plt': plt([1], 77) });
  const { file } = await exportOne(session, '', { subjects: [{ name: 'appearance:0', options: { hair: '9' } }] });
  const { data } = decode((await readBack(file)).listTextures()[0]!.getImage()!);
  expect([...data.subarray(0, 3)]).toEqual([9, 77, 1]);
});

test.each([
  [APPEARANCE.beast, 'BLEND', false],
  [APPEARANCE.shinyBeast, 'OPAQUE', true],
])('half alpha on appearance %i gives a %s material', async (row, mode, isMetal) => {
  const { file } = await exportOne(await openGame({ 'hide.tga': flatTga([9, 9, 9, 128]) }), `appearance:${row}`);
  const [material] = (await readBack(file)).listMaterials();
  expect([material!.getAlphaMode(), material!.getMetallicRoughnessTexture() !== null]).toEqual([mode, isMetal]);
});

test('what glTF cannot hold is named', async () => {
  const session = await openFiles({
    'a.mdl': model(node('emitter', 'e', 'root'), node('danglymesh', 'd', 'root', TRIANGLE, 'displacement 1')),
  });
  expect(formatDiagnostics((await exportOne(session, 'a.mdl')).warnings)).toEqual([
    expect.stringMatching(/1 particle emitter, the swing of 1 mesh/),
  ]);
});

test.each([
  ['nothing to draw', model(animation('go', 1))],
  ['a triangle of no area', triangleModel().replace('0 1 2 1', '0 0 0 1')],
  ['a node of size zero', triangleModel('NULL', 'scale 0') + animation('go', 1)],
  ['colours out of range', triangleModel('NULL', 'diffuse 7 -1 0', 'selfillumcolor 9 9 9', 'alpha 3')],
  ['keys out of order', triangleModel() + animation('go', 1, rise.replace('key 2', 'key 4\n5 1 1 1\n-1 0 0 0'))],
  ['a skin with unknown bones', model(node('skin', 's', 'root', TRIANGLE, 'weights 2', 'ghost 1', 'root 2 root 2'))],
])('a model with %s still gives a valid file', async (_, text) => {
  const { file } = await exportOne(await openFiles({ 'a.mdl': text }), 'a.mdl');
  expect(await validatorComplaints(file)).toEqual([]);
});

test("an MTR's maps and a flip-book's first frame are exported", async () => {
  const { file, warnings } = await exportOne(demo, 'brazier.utp');
  const coals = (await readBack(file)).listMaterials().find((material) => material.getNormalTexture());
  expect(namesOf([coals!.getEmissiveTexture()!, coals!.getMetallicRoughnessTexture()!])).toEqual([
    'plc_coals_i',
    'plc_coals_r',
  ]);
  expect(formatDiagnostics(warnings).join()).toMatch(/specular maps.*particle emitters, 1 light/);

  const files = {
    'a.mdl': triangleModel('sheet'),
    'sheet.dds': bioWareDds(8, 4, 3, [...RED_BLOCK, ...BLUE_BLOCK]),
    'sheet.txi': 'proceduretype cycle\nnumx 2\nnumy 1',
  };
  const [texture] = (await readBack((await exportOne(await openFiles(files), 'a.mdl')).file)).listTextures();
  const { width, height, data } = decode(texture!.getImage()!);
  expect([width, height, ...data.slice(-3)]).toEqual([4, 4, 255, 0, 0]);
});
