import { describe, expect, test } from 'vitest';
import { assemble } from '../../src-main/workbench/assemble.js';
import { formatDiagnostics } from '../../src-shared/diagnostics/diagnostic.js';
import { countTriangles } from '../../src-shared/scene/scene.js';
import { animation, flatTga, GREEN, model, node, RED, rounded, TRIANGLE, triangleModel } from '../support/art.js';
import { BASE_ITEM, dress, item, wearing } from '../support/creatures.js';
import { perform } from '../support/performances.js';
import { openFiles } from '../support/workspace.js';

describe('a dangly mesh', () => {
  const dangly = node(
    'danglymesh',
    'd',
    'root',
    TRIANGLE,
    'displacement 0.2',
    'tightness 0.1',
    'period 2',
    'constraints 3',
    '0',
    '51',
    '255',
  );
  const dash = animation('dash', 5, node('dummy', 'd', 'root', 'positionkey 3', '0 0 0 0', '0.1 0 0 0', '0.6 0 2 0'));
  const lagAt = async (clock: number) => {
    const { positions } = (await perform(model(dangly, dash), 'dash')).performance.geometryAt(0, clock);
    return rounded([positions[2]!, positions[5]!, positions[8]!]);
  };

  test('lags behind its node by no more than displacement × (1 − c / 255), and 0 and 255 stay put', async () => {
    expect(await lagAt(0.5)).toEqual([0, -0.16, 0]);
  });

  test('springs back when its node stops', async () => {
    expect((await lagAt(5))[1]).toBeCloseTo(0, 2);
  });

  test('has the same shape at one time, however that was reached', async () => {
    const { performance } = await perform(model(dangly, dash), 'dash');
    for (const clock of [0.2, 9, 0.1, 0.7]) performance.geometryAt(0, clock);
    expect(rounded([performance.geometryAt(0, 1).positions[5]!])).toEqual([(await lagAt(1))[1]]);
  });
});

test('an animated mesh blends its samples, which go by the rows of its lists', async () => {
  // The face takes the rows in another order than they are listed, and one row is unused.
  const lists = 'verts 4\n0 0 0\n1 0 0\n0 0 1\n9 9 9\ntverts 2\n0 0 0\n1 1 0\nfaces 1\n2 0 1 1 1 0 0 0';
  const samples =
    'animverts 8\n0 0 0\n1 0 0\n0 0 1\n9 9 9\n0 0 0\n1 0 0\n0 0 3\n9 9 9\nanimtverts 4\n0 0 0\n1 1 0\n1 0 0\n1 1 0';
  const wave = animation('wave', 2, node('animmesh', 'm', 'root', 'sampleperiod 2', lists, samples));
  const { performance } = await perform(model(node('animmesh', 'm', 'root', lists), wave), 'wave');
  const { positions, uvs } = performance.geometryAt(0, 0.5);
  expect(rounded(positions)).toEqual([0, 1.5, 0, 0, 0, 0, -1, 0, 0]);
  expect(rounded(uvs)).toEqual([1, 0, 0.25, 1, 0.25, 1]);
});

test('alpha and self-illumination follow their keys, on that mesh alone', async () => {
  const meshes = ['a', 'b'].map((name) => node('trimesh', name, 'root', TRIANGLE));
  const keys = node('trimesh', 'b', 'root', 'alphakey 2', '0 1', '1 0', 'selfillumcolorkey 2', '0 0 0 0', '1 1 0.5 0');
  const { performance } = await perform(model(...meshes, animation('fade', 1, keys)), 'fade');
  expect(performance.materialAt(0, 0.5)).toMatchObject({ opacity: 1, emissive: [0, 0, 0] });
  expect(performance.materialAt(1, 0.5)).toMatchObject({ opacity: 0.5, emissive: [0.5, 0.25, 0] });
});

test('a light follows its node and its keys, and is out at radius zero', async () => {
  const lamp = node('light', 'l', 'root', 'position 1 2 3', 'color 1 0.5 0', 'radius 4', 'multiplier 2');
  const dim = animation('dim', 1, node('light', 'l', 'root', 'radiuskey 2', '0 4', '1 0'));
  const { performance } = await perform(model(lamp, dim), 'dim');
  expect(performance.lightsAt(0.25)).toMatchObject([
    { position: [-1, 3, 2], colour: [1, 0.5, 0], radius: 3, intensity: 2 },
  ]);
  expect(performance.lightsAt(1)).toEqual([]);
});

test('a torch in the hand burns as its equip animation leaves it', async () => {
  const flame = (...lines: string[]) => node('emitter', 'flame', 'root', ...lines);
  const torch = model(flame('birthrate 0'), animation('equip', 0.1, flame('birthratekey 2', '0 0', '0.1 25')));
  const { scene } = await dress(
    { 'it_torch_001.mdl': torch },
    wearing({ left: item(BASE_ITEM.torch, { ModelPart1: 1 }) }),
  );
  expect(scene.emitters.map(({ values }) => values.rate)).toEqual([25]);
});

describe('a reference node', () => {
  const referring = (name: string) => model(node('reference', 'r', 'root', `refModel ${name}`, 'position 0 0 2'));

  test('brings in its model, below itself', async () => {
    const { scene } = await perform(referring('B'), undefined, { 'b.mdl': triangleModel() });
    const owner = scene.nodes[scene.meshes[0]!.node]!;
    expect([owner.resource, scene.nodes[scene.nodes[owner.parent]!.parent]!.name]).toEqual(['b.mdl', 'r']);
  });

  test('names a cycle, and a model that is absent', async () => {
    const cycle = await perform(referring('b'), undefined, { 'b.mdl': referring('a') });
    expect(formatDiagnostics(cycle.scene.warnings)).toEqual([
      'a.mdl: its reference nodes form a cycle: a.mdl > b.mdl > a.mdl. Correct the refmodel line of b.mdl',
    ]);
    expect((await perform(referring('gone'))).scene.missing).toEqual(['gone']);
  });

  test('cannot multiply without end', async () => {
    const level = (depth: number) =>
      model(...'a b c d e f g h'.split(' ').map((name) => node('reference', name, 'root', `refModel m${depth + 1}`)));
    const files = Object.fromEntries(Array.from({ length: 12 }, (_, depth) => [`m${depth}.mdl`, level(depth)]));
    const { scene } = assemble(await openFiles(files), { name: 'm0.mdl' });
    expect(formatDiagnostics(scene.warnings)).toEqual(['m0.mdl: only its first 64 reference nodes were followed']);
  });
});

describe('materials', () => {
  test("an MTR's maps and parameters reach the material", async () => {
    const mtr =
      'texture1 n\ntexture2 s\ntexture3 null\ntexture5 glow\nparameter float Roughness 0.25\ncustomshaderFS fslit_sm_nm';
    const textures = Object.fromEntries(['hide', 'n', 's', 'glow'].map((name) => [`${name}.tga`, flatTga(RED)]));
    const { scene } = await perform(triangleModel('hide'), undefined, { 'hide.mtr': mtr, ...textures });
    const { image, normalImage, gloss, glowImage } = scene.materials[0]!;
    const names = [image, normalImage, gloss?.specularImage, gloss?.roughnessImage, glowImage].map(
      (at) => scene.images[at ?? -1]?.name,
    );
    expect([names, gloss?.roughness, scene.omitted]).toEqual([['hide', 'n', 's', undefined, 'glow'], 0.25, []]);
  });

  test('what cannot be drawn is named', async () => {
    const files = {
      'hide.tga': flatTga(GREEN),
      'hide.mtr': 'customshaderFS my_water',
      'hide.txi': 'proceduretype arturo',
    };
    const { scene } = await perform(triangleModel('hide'), undefined, files);
    expect(scene.omitted).toEqual(['the custom shader of 1 mesh', 'the rippling texture of 1 mesh']);
  });
});

test('hidden meshes and walkmeshes are kept apart from what is drawn', async () => {
  const { scene } = await perform(
    model(node('trimesh', 'bone', 'root', 'render 0', TRIANGLE), node('aabb', 'floor', 'root', TRIANGLE)),
  );
  expect([scene.guides.map(({ role }) => role), countTriangles(scene), scene.hiddenTriangles]).toEqual([
    ['hidden', 'collision'],
    0,
    2,
  ]);
});
