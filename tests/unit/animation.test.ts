import { expect, test } from 'vitest';
import { assemble, type Assembled } from '../../src-main/workbench/assemble.js';
import { formatDiagnostics } from '../../src-shared/diagnostics/diagnostic.js';
import { posedGeometries } from '../../src-shared/scene/deform.js';
import { Poser } from '../../src-shared/scene/pose.js';
import { animation, model, node, rounded, TRIANGLE } from '../support/art.js';
import { openFiles, type Files } from '../support/workspace.js';

const show = async (files: Files) => assemble(await openFiles(files), { name: 'a.mdl' });
const limb = node('trimesh', 'limb', 'root', 'position 0 0 1', TRIANGLE);
const keys = (...lines: string[]) => node('dummy', 'LIMB', 'root', ...lines);
const lift = (name: string, height: number) => animation(name, 1, keys(`position 0 0 ${height}`));
const inherits = (from: string, scale = 1) => `setsupermodel root ${from}\nsetanimationscale ${scale}`;

/** A corner of the first mesh, in the game's space. At rest the limb's are (0, 0, 1), (1, 0, 1) and (0, 0, 2). */
function cornerOf(assembly: Assembled, clip?: string, time = 0, corner = 0) {
  const [posed] = posedGeometries(new Poser(assembly.scene), clip ? assembly.clip(clip) : undefined, time);
  const [x, y, z] = posed!.positions.subarray(corner * 3);
  return rounded([-x!, z!, y!]);
}

test('keys replace the rest value, blend linearly and hold outside their range', async () => {
  const shown = await show({ 'a.mdl': model(limb, animation('go', 4, keys('positionkey 2', '1 2 0 0', '3 4 6 0'))) });
  expect([0, 2, 4].map((time) => cornerOf(shown, 'go', time))).toEqual([
    [2, 0, 0],
    [3, 3, 0],
    [4, 6, 0],
  ]);
});

test('a rotation takes the shorter way, and channels without keys stay at rest', async () => {
  // Three quarters of a turn to the left is a quarter to the right.
  const turn = keys('orientationkey', '0 0 0 1 0', '1 0 0 1 4.712389', 'endlist');
  const shown = await show({ 'a.mdl': model(limb, animation('turn', 1, turn)) });
  expect(cornerOf(shown, 'turn', 0.5, 1)).toEqual(rounded([Math.SQRT1_2, -Math.SQRT1_2, 1]));
});

test('the nearest animation wins, scaled by each model up to its owner', async () => {
  const shown = await show({
    'a.mdl': model(inherits('B', 0.5), limb, lift('own', 8), lift('own', 99)),
    'b.mdl': model(inherits('c', 0.25), lift('own', 99), lift('near', 8)),
    'c.mdl': model(inherits('NULL', 99), limb, lift('near', 99), lift('far', 8)),
  });
  expect(['own', 'near', 'far'].map((clip) => cornerOf(shown, clip)[2])).toEqual([8, 4, 1]);
  expect([shown.animations.length, shown.scene.meshes.length]).toEqual([3, 1]);
});

test('supermodels that form a cycle lend their animations once, with a warning', async () => {
  const shown = await show({ 'a.mdl': model(inherits('b'), limb), 'b.mdl': model(inherits('a'), lift('go', 8)) });
  expect(shown.animations.map(({ name }) => name)).toEqual(['go']);
  expect(formatDiagnostics(shown.scene.warnings)).toEqual([expect.stringContaining('cycle: a.mdl > b.mdl > a.mdl')]);
});

test('a missing or damaged supermodel is named, and the model still shows', async () => {
  const orphan = model(inherits('b'), limb);
  expect((await show({ 'a.mdl': orphan })).scene).toMatchObject({ missing: ['b'], meshes: [{}] });
  const { scene } = await show({ 'a.mdl': orphan, 'b.mdl': '\0\0\0\0\x01' });
  expect(scene).toMatchObject({ warnings: [{ code: 'truncated-file', resource: 'b.mdl' }], meshes: [{}] });
});

test('a namesake that hangs from another parent stays still', async () => {
  const elsewhere = [node('dummy', 'arm', 'root'), limb.replace('parent root', 'parent arm')];
  expect(cornerOf(await show({ 'a.mdl': model(...elsewhere, lift('go', 8)) }), 'go')).toEqual([0, 0, 1]);
});

test.each([
  ['other', 1],
  ['limb', 8],
  ['unknown', 8],
])('with the animation root %s, the limb is at height %i', async (root, height) => {
  const overlay = animation('go', 1, `animroot ${root}`, keys('position 0 0 8'));
  const shown = await show({ 'a.mdl': model(limb, node('dummy', 'other', 'root'), overlay) });
  expect(cornerOf(shown, 'go')[2]).toBe(height);
});

test("a skin lies at its node at rest, and follows its bones by their share of each vertex's weight", async () => {
  const weights = ['weights 3', 'limb 3 root 1', 'limb 1', 'limb 1'];
  const skin = node('skin', 'hide', 'root', 'position 5 0 0', TRIANGLE, ...weights);
  const shown = await show({ 'a.mdl': model(skin, node('dummy', 'limb', 'root', 'position 0 0 1'), lift('go', 9)) });
  expect(cornerOf(shown)).toEqual([5, 0, 0]);
  expect(cornerOf(shown, 'go')).toEqual([5, 0, 6]);
});

test('switched-off meshes and walkmeshes are counted and not drawn, though their children are', async () => {
  const off = node('trimesh', 'off', 'root', 'render 0', 'position 0 3 0', TRIANGLE);
  const walk = node('aabb', 'walk', 'root', 'render 1', TRIANGLE);
  const shown = await show({ 'a.mdl': model(off, walk, limb.replace('parent root', 'parent off')) });
  expect([shown.scene.meshes.length, shown.scene.hiddenTriangles, cornerOf(shown)]).toEqual([1, 2, [0, 3, 1]]);
});

test.each([
  [['walk', 'default', 'cpause1', 'pause1'], 'pause1'],
  [['default', 'cpause1'], 'cpause1'],
  [['walk'], undefined],
])('with %j it opens in %s', async (names, idle) => {
  expect((await show({ 'a.mdl': model(limb, ...names.map((name) => lift(name, 1))) })).idle).toBe(idle);
});
