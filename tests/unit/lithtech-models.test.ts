import { expect, test } from 'vitest';
import { assemble } from '../../src-main/workbench/assemble.js';
import { view } from '../../src-main/workbench/inspect.js';
import { FormatError } from '../../src-shared/bytes/format-error.js';
import { formatDiagnostics } from '../../src-shared/diagnostics/diagnostic.js';
import type { Options } from '../../src-shared/games/controls.js';
import { readCompiledModel } from '../../src-shared/games/lithtech/formats/compiled/read.js';
import { boundsOf } from '../../src-shared/scene/bounds.js';
import { matrixAt, Poser } from '../../src-shared/scene/pose.js';
import { countTriangles } from '../../src-shared/scene/scene.js';
import { BLUE, BLUE_BLOCK, pixelsOf, RED, rounded } from '../support/art.js';
import { findingsOf } from '../support/checking.js';
import { formatErrors } from '../support/diagnostics.js';
import { loadGlb, validatorComplaints } from '../support/glb.js';
import { figure, flatDds, material, type Figure } from '../support/lithtech.js';
import { cornersOf, largestDifference } from '../support/posing.js';
import { exportOne, openFiles, type Files } from '../support/workspace.js';

const show = async (files: Files, options?: Options) =>
  assemble(await openFiles(files), { name: Object.keys(files)[0]!, options });

// Mirrored in X, with two corners swapped, in metres.
const AT_REST = [0, 0, 0, -0.1, 0, 0, 0, 0.1, 0, -1, 0, 0, -1.1, 0, 0, -1, 0.1, 0];
// A quarter turn about +Y carries the game's +X to its −Z.
const RAISED = [...AT_REST.slice(0, 9), -1, 0.5, 0, -1, 0.5, -0.1, -1, 0.6, 0];

test.each<[string, Figure]>([
  ['of F.E.A.R.', {}],
  ['of District 187', { isDistrict: true }],
  ['of Condemned', { version: 34 }],
  ['with compressed positions', { isCompressed: true }],
  ['of PlayStation 3', { version: 34, isBigEndian: true, packing: [11, 11, 10] }],
  ['of Xbox 360', { version: 34, isBigEndian: true, packing: [10, 10, 10], swapsWords: true, isCompressed: true }],
])('a model %s draws both sections, and its animation is mirrored once, as its mesh is', async (_, options) => {
  const assembly = await show({ [options.isBigEndian ? 'a.mdl' : 'a.Model00p']: figure(options) });
  expect(largestDifference(cornersOf(assembly), AT_REST)).toBeLessThan(1e-5);
  expect(largestDifference(cornersOf(assembly, 'wave', 0.2), AT_REST)).toBeLessThan(1e-5);
  expect(largestDifference(cornersOf(assembly, 'wave', 1), RAISED)).toBeLessThan(1e-4);
  expect(rounded(assembly.scene.meshes[1]!.geometry.normals.subarray(0, 3))).toEqual([0, 0, -1]);
  expect(formatErrors(assembly.scene)).toEqual([]);
  expect(assembly.scene.warnings.some(({ code }) => code === 'untested-format')).toBe(!options.isDistrict);
});

test('physics shapes, the shadow volume and sockets are overlays, and no export holds the first two', async () => {
  const session = await openFiles({ 'a.Model00p': figure() });
  const { scene } = assemble(session, { name: 'a.model00p' });
  const bounds = scene.guides
    .filter(({ role }) => role === 'collision')
    .map(({ geometry }) => boundsOf([geometry])!)
    .map(({ min, max }) => [...min, ...max].map((value) => Math.round(value * 100) + 0));
  expect(bounds).toEqual([
    [-10, 0, 0, 0, 10, 0],
    [-1, 18, -3, 1, 22, 3],
    [-10, 0, 0, 0, 10, 10],
    [-5, -5, -5, 5, 5, 5],
    [-32, -2, -2, 2, 2, 2],
  ]);
  expect(scene.guides.filter(({ role }) => role === 'shadow')).toHaveLength(2);
  const socket = scene.markers![0]!.node;
  expect([scene.nodes[socket]!.name, ...rounded(matrixAt(new Poser(scene).bind, socket).subarray(12, 15))]).toEqual([
    'grip',
    -1,
    0.1,
    0,
  ]);
  // The coarser level, the shadow volume and the physics mesh.
  expect(scene.hiddenTriangles).toBe(1 + 2 + 1);
  const { file } = await exportOne(session, 'a.model00p');
  expect([await validatorComplaints(file), (await loadGlb(file)).triangles().length]).toEqual([[], 2]);
  expect(countTriangles(assemble(session, { name: 'a.model00p', options: { lod: '5' } }).scene)).toBe(1);
});

test('a model with animations and no geometry is its skeleton, animated', async () => {
  const session = await openFiles({ 'a.Model00p': figure({ hasGeometry: false }) });
  const assembly = assemble(session, { name: 'a.model00p' });
  expect([assembly.scene.isSkeleton, assembly.idle]).toEqual([true, 'wave']);
  expect(rounded(matrixAt(new Poser(assembly.scene).world(assembly.clip('wave'), 1), 1).subarray(12, 15))).toEqual([
    -1, 0.5, 0,
  ]);
  const { file } = await exportOne(session, 'a.model00p');
  expect([await validatorComplaints(file), (await loadGlb(file)).animations.length]).toEqual([[], 1]);
});

test.each([33, 34])(
  'version %i borrows animations by node name, through a cycle and past a missing child',
  async (version) => {
    const assembly = await show({
      'chars/models/a.Model00p': figure({
        version,
        handFlags: 2,
        children: ['..\\Anims\\b.Model00p', 'gone.Model00p'],
      }),
      'chars/anims/b.Model00p': figure({
        version,
        hasGeometry: false,
        animation: 'reload',
        nodes: ['other', 'Right Hand'],
        reach: 70,
        children: ['..\\models\\a.Model00p'],
      }),
    });
    expect(assembly.animations.map(({ name }) => name)).toEqual(['wave', 'reload']);
    expect(assembly.scene.missing).toEqual(['chars/models/gone.model00p']);
    // The hand takes only the turn, as its flag says.
    expect(
      largestDifference(cornersOf(assembly, 'reload', 1).slice(9), [-1, 0, 0, -1, 0, -0.1, -1, 0.1, 0]),
    ).toBeLessThan(1e-4);
  },
);

test.each([
  [42, 'F.E.A.R. 2'],
  [44, 'Gotham City Impostors'],
])('version %i is refused as of %s', (version, game) => {
  expect(() => readCompiledModel(figure({ version }).subarray(0, 12), 'a.mdl')).toThrow(
    `a.mdl: Model00p version ${version}, of ${game},`,
  );
});

test.each([false, true])('a file cut short anywhere is refused (District 187: %s)', (isDistrict) => {
  const whole = figure({ isDistrict });
  for (let size = 0; size < whole.length; size += 3) {
    expect(() => readCompiledModel(whole.subarray(0, size), 'a'), `${size} bytes`).toThrow(FormatError);
  }
});

test('damage to any word gives a clear error, or a Scene of sound numbers', async () => {
  const whole = figure();
  const files = Array.from(
    { length: Math.floor(whole.length / 11) },
    (_, step) => [`m${step}.model00p`, whole.slice().fill(0xff, step * 11, step * 11 + 4)] as const,
  );
  const session = await openFiles(Object.fromEntries(files));
  const outcomes = files.map(([name]) => {
    try {
      const assembly = assemble(session, { name });
      return cornersOf(assembly, assembly.animations[0]?.name, 0.5).every(Number.isFinite) ? 'shown' : name;
    } catch (error) {
      return error instanceof FormatError ? 'refused' : `${name}: ${String(error)}`;
    }
  });
  expect(new Set(outcomes)).toEqual(new Set(['shown', 'refused']));
});

const ARMOURY: Files = {
  'w/view_models/Custom_Gun.Model00p': figure(),
  'w/materials/Gun.Mat00': material({ tDiffuseMap: 'w\\textures\\Blue.dds' }),
  'w/materials/PV_Gun.Mat00': material({
    tDiffuseMap: 'W\\Textures\\red.DDS',
    tNormalMap: 'w\\textures\\blue.dds',
    tSpecularMap: 'w\\textures\\red.dds',
    tEmissiveMap: 'w\\textures\\blue.dds',
    tEnvironmentMap: 'tex\\cube.dds',
  }),
  'w/textures/red.dds': Buffer.concat([Buffer.from('TEXR........'), flatDds()]),
  'w/textures/blue.dds': flatDds(BLUE_BLOCK),
};

test('a material is guessed, says so, and brings its four maps', async () => {
  const { scene } = await show(ARMOURY);
  const { image, normalImage, gloss, glowImage, alphaMode } = scene.materials[0]!;
  const colours = [image, normalImage, gloss?.specularImage, glowImage].map(
    (index) => pixelsOf(scene.images[index!]!)[0],
  );
  expect([colours, alphaMode, scene.missing]).toEqual([[RED, BLUE, RED, BLUE], 'opaque', ['tex/cube.dds']]);
  expect(formatDiagnostics(scene.warnings)[0]).toMatch(/guess: w\/materials\/pv_gun\.mat00 for slot 0/);
});

test.each(['W\\materials\\Gun.Mat00', 'gun', '../materials/gun.mat00', 'w/textures/blue.dds'])(
  '%s can be chosen for a slot',
  async (choice) => {
    const { scene } = await show(ARMOURY, { material0: choice });
    expect(pixelsOf(scene.images[scene.materials[0]!.image!]!)[0]).toEqual(BLUE);
    expect(formatDiagnostics(scene.warnings).join()).not.toContain('guess');
  },
);

test('a choice that names nothing is missing, and is not replaced by the guess', async () => {
  const { scene } = await show(ARMOURY, { material0: 'gone.Mat00' });
  expect([scene.missing, scene.materials[0]!.image]).toEqual([['gone.mat00'], undefined]);
});

test('a material links to its textures, and check finds only true faults', async () => {
  const session = await openFiles({
    ...ARMOURY,
    'cut.Model00p': figure().subarray(0, 200),
    'still.lta': '(lt-model-0 (hierarchy (children ((transform "a")))))',
  });
  expect(view(session, { name: 'w/materials/gun.mat00' })).toMatchObject({
    nodes: [{}, { value: '64' }, { link: 'w/textures/blue.dds' }],
  });
  expect((await findingsOf(session)).map(({ rule, resource }) => `${rule} ${resource}`).toSorted()).toEqual([
    'damaged-file cut.model00p',
    'missing-texture tex/cube.dds',
    'no-animation still.lta',
  ]);
});
