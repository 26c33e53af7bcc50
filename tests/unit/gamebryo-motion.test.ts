import { describe, expect, test } from 'vitest';
import { assemble } from '../../src-main/workbench/assemble.js';
import { formatDiagnostics } from '../../src-shared/diagnostics/diagnostic.js';
import { Performance } from '../../src-shared/scene/motion/performance.js';
import { Poser } from '../../src-shared/scene/pose.js';
import { BLUE, flatTga, RED } from '../support/art.js';
import { runJson } from '../support/command-line.js';
import { loadGlb, shapeOf, validatorComplaints } from '../support/glb.js';
import { controller, floatInterpolator, floatKeys, HOOD, keys, LOOP, moves } from '../support/nif-motion.js';
import { oblivionKf, placeOf, RIG_FILES, SKELETON, strideKf, textKeys } from '../support/nif-motion.js';
import { lightingShader, MORROWIND, niAlpha, type NifBlock, nifFile, niNode, niShape } from '../support/nif.js';
import { niShapeData, niTexture, niTexturing, OBLIVION, SKYRIM } from '../support/nif.js';
import { exportOne, type Files, makeFolder, openFiles } from '../support/workspace.js';

const near = (values: Iterable<number>) => Array.from(values, (value) => expect.closeTo(value, 2));
const linking =
  (link: number): NifBlock[1] =>
  (out) =>
    out.u32(link);

async function show(files: Files, name = Object.keys(files)[0]!, options = {}) {
  const assembly = assemble(await openFiles(files), { name, options });
  const clip = assembly.animations[0] && assembly.clip(assembly.animations[0].name);
  return { ...assembly, clip: clip!, played: new Performance(new Poser(assembly.scene), clip) };
}

/** A shape, whose controller is block 3 unless it has properties. */
function shapeWith(versions: typeof MORROWIND, shape: object, blocks: NifBlock[], more: Files = {}) {
  const start = [niNode({ children: [1] }), niShape({ name: 'Thing', data: 2, ...shape }), niShapeData()];
  return show({ 'meshes/thing.nif': nifFile(versions, [...start, ...blocks]), ...more });
}

describe('Morrowind', () => {
  test('a model takes its clips from the x-file’s timeline', async () => {
    const kf = nifFile(MORROWIND, [
      ['NiSequenceStreamHelper', (out) => out.named({ extra: [1], controller: 3 })],
      textKeys(2, [0, 'Death1: Start'], [1, 'Death1: Stop\r\nIdle: Start'], [3, 'Idle: Stop']),
      ['NiStringExtraData', (out) => out.extra().string('Leg')],
      controller('NiKeyframeController', linking(4), { stop: 3 }),
      moves([0, 0, 0, 0], [3, 30, 0, 0]),
    ]);
    const model = nifFile(MORROWIND, [niNode({ children: [1] }), niNode({ name: 'Leg' })]);
    const assembly = assemble(await openFiles({ 'meshes/rat.nif': model, 'meshes/XRat.kf': kf }), {
      name: 'meshes/rat.nif',
    });
    expect(assembly.animations).toMatchObject([
      { name: 'Death1', duration: 1, loops: false },
      { name: 'Idle', duration: 2, loops: true, resource: 'meshes/xrat.kf' },
    ]);
    expect(placeOf(assembly.scene, 'Leg', assembly.clip(assembly.idle!), 0.5)).toEqual(near([15, 0, 0]));
  });

  test('the undead skeleton.nif is no other creature’s skeleton', async () => {
    const creature = nifFile(MORROWIND, [
      niNode({ children: [1, 2] }),
      niNode({ name: 'Bip01' }),
      niShape({ name: 'Body', data: 3, skin: 4 }),
      niShapeData(),
      ['NiSkinInstance', (out) => out.words(-1, 0).links([1])],
    ]);
    const kf = nifFile(MORROWIND, [
      ['NiSequenceStreamHelper', (out) => out.named({ extra: [1], controller: 2 })],
      ['NiStringExtraData', (out) => out.extra().string('Bip01')],
      controller('NiKeyframeController', linking(3)),
      moves([0, 0, 0, 0], [1, 30, 0, 0]),
    ]);
    const undead = { 'r/skeleton.nif': creature, 'r/xskeleton.kf': kf };
    const { animations } = await show({ 'r/xghost.nif': creature, 'r/xghost.kf': kf, ...undead });
    expect(animations.map(({ resource }) => resource)).toEqual(['r/xghost.kf']);
  });

  test('a hidden shape that a controller shows is drawn, and only then', async () => {
    const { scene, played } = await shapeWith(MORROWIND, { controller: 3, flags: 1 }, [
      controller('NiVisController', linking(4)),
      ['NiVisData', (out) => out.u32(2).f32(0).u8(0).f32(0.5).u8(1)],
    ]);
    expect([scene.hiddenTriangles, played.opacityAt(0, 0.49), played.opacityAt(0, 0.5)]).toEqual([0, 0, 1]);
  });

  test('morph targets are offsets from the first', async () => {
    const data: NifBlock[1] = (out) => {
      out.words(2, 3).u8(1).words(0, 1).floats(0, 0, 0, 0, 0, 70, 70, 0, 0);
      keys(out, [
        [0, 0],
        [1, 1],
      ]).floats(0, 0, 0, 0, 0, 70, 0, 0, 0);
    };
    const morpher = controller('NiGeomMorpherController', (out) => out.u32(4).u8(0));
    const { played } = await shapeWith(MORROWIND, { controller: 3 }, [morpher, ['NiMorphData', data]]);
    expect([...played.geometryAt(0, 0.5).positions]).toEqual(near([0, 0, 0, 0, 1.5, 0, -1, 0, 0]));
  });

  test('a flip-book turns its pages and starts again', async () => {
    const flip = controller('NiFlipController', (out) => out.u32(0).floats(0, 0.5).links([4, 5]), { flags: LOOP });
    const { scene, played } = await shapeWith(
      MORROWIND,
      { properties: [3] },
      [niTexturing(4, { controller: 6 }), niTexture('red.tga'), niTexture('blue.tga'), flip],
      { 'textures/red.tga': flatTga(RED), 'textures/blue.tga': flatTga(BLUE) },
    );
    const pages = [0.4, 0.6, 1.2].map((time) => scene.images[played.materialAt(0, time).image!]!.name);
    expect(pages).toEqual(['red', 'blue', 'red']);
  });

  test('a node goes along its path facing the way, and another keeps looking at it', async () => {
    const { scene, clip } = await show({
      'a.nif': nifFile(MORROWIND, [
        niNode({ children: [1, 3] }),
        niNode({ name: 'Bird', controller: 5, children: [2] }),
        niNode({ name: 'Beak', translation: [1, 0, 0] }),
        niNode({ name: 'Eye', controller: 8, children: [4], translation: [-40, 0, 0] }),
        niNode({ name: 'Pupil', translation: [5, 0, 0] }),
        controller('NiPathController', (out) => out.zeros(14).words(6, 7), { flags: 0x20c }),
        [
          'NiPosData',
          (out) =>
            keys(out, [
              [0, 0, 0, 0],
              [1, 0, 60, 0],
            ]),
        ],
        floatKeys([0, 0], [1, 1]),
        controller('NiLookAtController', linking(1)),
      ]),
    });
    expect(placeOf(scene, 'Beak', clip, 0.5)).toEqual(near([0, 31, 0]));
    expect(placeOf(scene, 'Pupil', clip, 0.5)).toEqual(near([-36, 3, 0]));
  });

  test('particles leave at the file’s speed and rate', async () => {
    const emitter: NifBlock[1] = (out) => {
      out.floats(140, 0, 0, 0, 0, 0, 1, 0, 0, 1, 1, 1, 1, 7, 0, 1).u8(0).floats(5, 2, 0).u8(1).u8(0);
      out.floats(0, 0, 0).u32(0).zeros(20).words(-1, -1, -1).u8(0);
    };
    const { played } = await show({
      'a.nif': nifFile(MORROWIND, [
        niNode({ children: [1] }),
        ['NiRotatingParticles', (out) => out.object({ controller: 2 }).words(-1, -1)],
        controller('NiParticleSystemController', emitter, { flags: LOOP }),
      ]),
    });
    const particles = played.particleSystems[0]!.particlesAt(3.1);
    expect(particles).toHaveLength(10);
    expect([...particles[0]!.position, particles[0]!.width]).toEqual(near([0, 3.8, 0, 0.2]));
  });

  test('a chain of controllers that loops, and keys that are not numbers, do no harm', async () => {
    const looped = controller('NiKeyframeController', linking(4), { next: 3 });
    const { clip } = await shapeWith(MORROWIND, { controller: 3 }, [
      looped,
      moves([0, 1, 0, 0], [Number.NaN, Number.NaN, 0, 0], [1, 9, 0, 0]),
    ]);
    expect(clip.tracks).toHaveLength(1);
    expect([...clip.tracks[0]!.times, ...clip.tracks[0]!.values].every(Number.isFinite)).toBe(true);
  });
});

describe('a skeleton and a .kf', () => {
  const hood = 'meshes/armor/hood.nif';

  test('picking the .kf alone binds the stand-ins to its skeleton, on the sequence’s clock', async () => {
    const { scene, clip } = await show(RIG_FILES, hood, { kf: 'Forward' });
    expect(clip).toMatchObject({ name: 'Forward', duration: 1, loops: false });
    expect(placeOf(scene, 'BIP01 HEAD')).toEqual(near([0, 5, 60]));
    // The root's own height and turn give way to the clip's.
    expect(placeOf(scene, 'BIP01 HEAD', clip, 0.5)).toEqual(near([5, 70, 70]));
  });

  test('a rigid piece hangs from the bone that it names', async () => {
    const helm = nifFile(OBLIVION, [
      niNode({ name: 'Helm', extra: [1], translation: [0, 0, 2] }),
      ['NiStringExtraData', (out) => out.extra('Prn').string('Bip01 Head')],
    ]);
    const { scene } = await show({ 'meshes/helm.nif': helm, ...RIG_FILES }, undefined, { skeleton: 'skeleton' });
    expect(placeOf(scene, 'Helm')).toEqual(near([0, 5, 62]));
  });

  test('root motion can be left out', async () => {
    const { scene, clip } = await show(RIG_FILES, hood, { kf: 'forward.kf', rootmotion: 'off' });
    expect(placeOf(scene, 'BIP01 HEAD', clip, 1)).toEqual(near([5, 0, 80]));
  });

  test('a creature takes the skeleton and the clips beside it, unless told otherwise', async () => {
    const files = { ...RIG_FILES, 'meshes/characters/body.nif': HOOD };
    const namesOf = async (name: string, options = {}) =>
      (await show(files, name, options)).animations.map((each) => each.name);
    expect(await namesOf('meshes/characters/body.nif')).toEqual(['Forward', 'Forward (forward_low)']);
    expect(await namesOf('meshes/characters/body.nif', { kf: 'none' })).toEqual([]);
    expect(await namesOf(hood)).toEqual([]);
  });

  test('a .kf is itself, with no triangles, and opens on a body that fits', async () => {
    const [body, kf] = ['meshes/characters/body.nif', 'meshes/characters/sneak/forward_low.kf'];
    const files = { ...RIG_FILES, [body]: HOOD };
    const { scene, clip, opening } = await show(files, kf);
    expect(scene).toMatchObject({ meshes: [], hiddenTriangles: 0, isSkeleton: true, warnings: [] });
    expect(placeOf(scene, 'Bip01 Head', clip, 0.5)).toEqual(near([5, 70, 70]));
    expect(opening!()).toEqual({ model: body });
    expect((await show(files, kf, { model: body })).scene.meshes).toHaveLength(1);
  });

  test('a .kf with no skeleton still exports its motion, and is no fault', async () => {
    const files = { 'run.kf': strideKf() };
    const { file } = await exportOne(await openFiles(files), 'run.kf');
    expect(await validatorComplaints(file)).toEqual([]);
    const [forward] = (await loadGlb(file)).animations;
    expect(forward!.tracks.map(({ name }) => name)).toContain('Bip01.position');
    expect((await runJson('check', makeFolder(files), 'run.kf')).json).toEqual([]);
  });

  test('a .kf shows on a bare skeleton, and without one says what to pick', async () => {
    expect((await show({ 'run.kf': strideKf(), 'skeleton.nif': SKELETON })).scene.isSkeleton).toBe(true);
    expect((await show({ 'run.kf': strideKf() })).scene.warnings).toEqual([
      expect.objectContaining({ code: 'no-skeleton', severity: 'note' }),
    ]);
  });

  test('a missing or damaged file is a warning, and the model still shows', async () => {
    const files = { ...RIG_FILES, 'meshes/bad.kf': 'nonsense' };
    const { scene } = await show(files, hood, { kf: 'bad,absent', skeleton: 'nowhere' });
    expect(scene.meshes).toHaveLength(1);
    expect(formatDiagnostics(scene.warnings).join()).toMatch(/absent.*bad\.kf.*not a NIF.*nowhere/);
  });

  test('the export passes the validator, and three.js plays it', async () => {
    const subjects = [{ name: hood, options: { kf: 'forward' } }];
    const { file } = await exportOne(await openFiles(RIG_FILES), hood, { subjects });
    expect(await validatorComplaints(file)).toEqual([]);
    const { min } = shapeOf((await loadGlb(file)).triangles('Forward', 1));
    expect(min).toEqual(near([5 / 70, 2, 80 / 70]));
  });

  test('--skeleton and --kf take names and patterns', async () => {
    const { json } = await runJson(
      'info',
      makeFolder(RIG_FILES),
      hood,
      '--skeleton',
      'skeleton.nif',
      '--kf',
      'sneak/*',
    );
    expect(json).toMatchObject([{ animations: ['Forward'], warnings: [] }]);
  });

  test('a .kf finds a texture’s transform by the controller’s id', async () => {
    const cue = [2, 'Thing', 'NiTexturingProperty', 'NiTextureTransformController', '0-0-TT_TRANSLATE_V'] as const;
    const kf = oblivionKf('Flow', [[...cue]], [floatInterpolator(3), floatKeys([1, 0], [3, 4])]);
    const blocks = [niTexturing(4), niTexture('a.tga'), niAlpha(0xed)];
    const { played } = await shapeWith(OBLIVION, { properties: [3, 5] }, blocks, { 'meshes/thing_flow.kf': kf });
    expect(played.materialAt(0, 0.25).uvShift).toEqual(near([0, 1, 0]));
  });
});

test('a shader’s controllers each go round in their own time', async () => {
  const scroll = (variable: number, source: number, stop: number, next = -1) =>
    controller('BSLightingShaderPropertyFloatController', (out) => out.words(source, variable), {
      flags: LOOP,
      stop,
      next,
    });
  const { clip, played } = await shapeWith(SKYRIM, { shader: 3 }, [
    lightingShader({ controller: 4 }),
    scroll(20, 6, 2, 5),
    scroll(22, 8, 3),
    floatInterpolator(7),
    floatKeys([0, 0], [2, 1]),
    floatInterpolator(9),
    floatKeys([0, 0], [3, 1]),
  ]);
  expect(clip).toMatchObject({ name: 'Default', duration: 3, loops: true });
  expect(played.materialAt(0, 4.5).uvShift).toEqual(near([0.25, 0.5, 0]));
});
