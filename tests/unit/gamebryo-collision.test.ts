import { describe, expect, test } from 'vitest';
import { assemble } from '../../src-main/workbench/assemble.js';
import { formatDiagnostics } from '../../src-shared/diagnostics/diagnostic.js';
import { legendOf } from '../../src-shared/scene/guides.js';
import { boxAround, collisionOf, facesOf, volumeOf } from '../support/collision.js';
import { jsonOfGlb, validatorComplaints } from '../support/glb.js';
import { bodyWith, box, compressed, floats, hull, list, nifWith, shorts, words, zeros } from '../support/havok.js';
import type { HavokBlock, TestMesh } from '../support/havok.js';
import { MORROWIND, nifFile, niNode, niShape, niShapeData } from '../support/nif.js';
import { exportOne, openFiles } from '../support/workspace.js';

// Skyrim's Havok unit is a metre, and every file's node is a metre up.

const [STONE, WOOD] = [3741512247, 500811281];
const QUARTER_TURN = [0, 0, Math.SQRT1_2, Math.SQRT1_2];

async function show(bytes: Uint8Array) {
  const session = await openFiles({ 'a.nif': bytes });
  const { scene } = assemble(session, { name: 'a.nif' });
  const labels = legendOf(scene, 'collision').map(({ label }) => label);
  return { session, scene, labels, shapes: collisionOf(scene) };
}

const showSkyrim = (...shapes: HavokBlock[]) => show(bodyWith('skyrim', shapes));
const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 2));

describe('shapes', () => {
  test.each([
    ['oblivion', 24, 'Wood Stairs', 0.1],
    ['fallout3', 32 + 16, 'Hollow Metal Platform', 0.1],
    ['skyrim', WOOD, 'Wood', 1],
    ['skyrim', 1591009235, '1591009235', 1],
  ] as const)('a box in %s has its scale, and material %i is %s', async (game, material, name, unit) => {
    const { scene, shapes, labels } = await show(bodyWith(game, [box(material, 1, 2, 3)]));
    expect(boxAround(shapes)).toEqual(near(-unit, -2 * unit, 1 - 3 * unit, unit, 2 * unit, 1 + 3 * unit));
    expect([labels, scene.hiddenTriangles, scene.warnings]).toEqual([[name], 12, []]);
  });

  test('only a bhkRigidBodyT moves its shape, turning it first', async () => {
    const placing = { translation: [5, 0, 0], rotation: QUARTER_TURN };
    const placed = async (type: string) => (await show(bodyWith('skyrim', [box(0, 1, 2, 1)], placing, type))).shapes;
    expect(boxAround(await placed('bhkRigidBodyT'))).toEqual(near(3, -1, 0, 7, 1, 2));
    expect(boxAround(await placed('bhkRigidBody'))).toEqual(near(-1, -2, 0, 1, 2, 2));
  });

  const tetrahedron = [
    [0, 0, 0],
    [1, 0, 0],
    [0, 2, 0],
    [0, 0, 3],
  ];
  test.each<[string, HavokBlock, number[], number]>([
    ['box', box(0, 1, 1, 1), [-1, -1, 0, 1, 1, 2], 8],
    ['sphere', ['bhkSphereShape', words(0), floats(1)], [-1, -1, 0, 1, 1, 2], 4.19],
    ['capsule', ['bhkCapsuleShape', words(0), floats(1, 0, 0, 0, 0, 0, 1, 2, 0, 0, 1)], [-1, -1, 0, 3, 1, 2], 10.47],
    [
      'cylinder',
      ['bhkCylinderShape', zeros(16), floats(0, 0, 0, 0, 0, 0, 2, 0, 1, 0, 0, 0)],
      [-1, -1, 1, 1, 1, 3],
      6.28,
    ],
    [
      'spheres',
      ['bhkMultiSphereShape', zeros(16), words(2), floats(0, 0, 0, 1, 4, 0, 0, 1)],
      [-1, -1, 0, 5, 1, 2],
      8.38,
    ],
    ['hull', hull(...tetrahedron, [0.1, 0.1, 0.1], [1, 0, 0], [NaN, 0, 0]), [0, 0, 1, 1, 2, 4], 1],
  ])('%s: in its place, closed and facing out', async (_, shape, bounds, volume) => {
    const { shapes } = await showSkyrim(shape);
    expect(boxAround(shapes)).toEqual(near(...bounds));
    expect(Math.abs(volumeOf(shapes) / volume - 1)).toBeLessThan(0.07);
  });

  test('a plane is cut to its box', async () => {
    const { shapes } = await showSkyrim(['bhkPlaneShape', zeros(16), floats(0, 0, 1, -0.5, 2, 3, 1, 0, 0, 0, 0, 0)]);
    expect(boxAround(shapes)).toEqual(near(-2, -3, 1.5, 2, 3, 1.5));
  });

  test('lists and transforms nest, and each material gets a colour of its own', async () => {
    const matrix = floats(0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 10, 0, 0, 0);
    const moved: HavokBlock = ['bhkConvexTransformShape', words(6), zeros(16), matrix];
    const { scene, shapes, labels } = await showSkyrim(
      list(4, 5),
      box(STONE, 1, 1, 1),
      moved,
      box(1570821952, 1, 2, 1),
    );
    expect(labels).toEqual(['Stone', 'Heavy Stone']);
    expect(boxAround([shapes[1]!])).toEqual(near(8, -1, 0, 12, 1, 2));
    expect(scene.guides[0]!.colour).not.toEqual(scene.guides[1]!.colour);
  });

  test("a packed mesh may have half floats, and its parts' materials go by vertices", async () => {
    const [one, two] = [0x4900, 0x4d00];
    const data: HavokBlock = [
      'hkPackedNiTriStripsData',
      [words(2), shorts(0, 1, 2, 0, 3, 4, 5, 0), words(6), Buffer.of(1)],
      shorts(0, 0, 0, one, 0, 0, 0, one, 0, 0, 0, two, one, 0, two, 0, one, two),
      [shorts(2), words(0, 3, 9, 0, 3, 5)],
    ];
    const shape: HavokBlock = ['bhkPackedNiTriStripsShape', zeros(16), floats(1, 1, 1, 0), zeros(20), words(4)];
    const { shapes, labels } = await show(bodyWith('fallout3', [shape, data]));
    expect([labels, boxAround(shapes)]).toEqual([['Wood', 'Metal'], near(0, 0, 1, 1, 1, 3)]);
  });

  test("Gamebryo's own volumes are in game units", async () => {
    const sphere = [words(0), floats(140, 0, 0, 70)];
    const turnedBox = [words(1), floats(0, 0, 0, 0, 1, 0, -1, 0, 0, 0, 0, 1, 140, 70, 70)];
    const data: HavokBlock = ['NiCollisionData', zeros(12), Buffer.of(1), words(4, 2), sphere, turnedBox];
    expect(boxAround((await show(nifWith('oblivion', data))).shapes)).toEqual(near(-1, -2, 0, 3, 2, 2));
  });

  test("what lies below Morrowind's RootCollisionNode is collision, and is not drawn", async () => {
    const root = niNode({ children: [2], translation: [0, 0, 70] }, 'RootCollisionNode');
    const { scene, shapes } = await show(
      nifFile(MORROWIND, [niNode({ children: [1] }), root, niShape({ data: 3 }), niShapeData()]),
    );
    expect([scene.meshes, scene.hiddenTriangles, boxAround(shapes)]).toEqual([[], 1, near(0, 0, 1, 1, 0, 2)]);
  });

  test("Fallout 4's physics is named as not shown", async () => {
    const object: HavokBlock = ['bhkNPCollisionObject', zeros(6), words(2, 0)];
    const { scene } = await show(nifWith('fallout4', object, ['bhkPhysicsSystem', words(3), zeros(3)]));
    expect([scene.guides, scene.omitted]).toEqual([[], ["collision in Havok's own format"]]);
  });
});

describe('compressed meshes', () => {
  const vertices = [
    [0, 0, 0],
    [1000, 0, 0],
    [0, 1000, 0],
    [1000, 1000, 0],
    [0, 2000, 0],
  ];
  const showMesh = (mesh: TestMesh) => showSkyrim(...compressed(mesh));

  test('strips, loose triangles and big triangles all face one way', async () => {
    const { shapes, scene } = await showMesh({
      materials: [STONE, WOOD],
      chunks: [{ vertices, indices: [0, 1, 2, 3, 4, 0, 1, 2, 3, 0, 1, 2, 2, 3, 4], strips: [5, 4], material: 1 }],
      bigPoints: [
        [0, 0, 5],
        [90, 0, 5],
        [0, 90, 5],
      ],
      bigTriangles: [[0, 1, 2, 0]],
    });
    expect(facesOf(shapes).map(({ area }) => Math.sign(area.y))).toEqual([1, 1, 1, 1, 1, 1, 1, 1]);
    expect(legendOf(scene, 'collision')).toMatchObject([
      { label: 'Wood', count: 7 },
      { label: 'Stone', count: 1 },
    ]);
  });

  const triangle = { vertices, indices: [0, 1, 4], translation: [1, 0, 0] };
  const transforms = [{}, { translation: [10, 0, 3], rotation: QUARTER_TURN }];

  test("a chunk's transform is applied", async () => {
    const { shapes } = await showMesh({ transforms, chunks: [{ ...triangle, transform: 1 }] });
    expect(boxAround(shapes)).toEqual(near(8, 1, 4, 10, 2, 4));
  });

  test("a chunk that refers to another has that one's triangles, under its own transform", async () => {
    const { shapes, scene } = await showMesh({ transforms, chunks: [triangle, { reference: 0, transform: 1 }] });
    expect([scene.hiddenTriangles, boxAround(shapes)]).toEqual([2, near(1, 0, 1, 10, 2, 4)]);
  });

  test.each([0, 0x8000])("a cube's corner has the published welding angles, with the top bit %i", async (top) => {
    const cube = Array.from({ length: 8 }, (_, at) => [at * 1000, (at % 2) * 1000, 0]);
    const chunk = { vertices: cube, indices: [7, 4, 6, 5], strips: [4], welding: [0x3ecf | top, 0x3ed6, 2, 3] };
    const { scene } = await showMesh({ chunks: [chunk] });
    const { geometry, edges } = scene.guides[0]!;
    const numberOf = (vertex: number) => Math.round(Math.abs(geometry.positions[vertex * 3]!));
    const pairs = edges!.map(({ label, indices }) => {
      const ends = Array.from(indices, numberOf);
      const names = ends.flatMap((end, at) =>
        at % 2 ? `${Math.min(end, ends[at - 1]!)}${Math.max(end, ends[at - 1]!)}` : [],
      );
      return [label, names.toSorted()];
    });
    expect(pairs).toEqual([
      ['Flat, 168° to 192°', ['45', '47', '67']],
      ['Convex, 264° to 312°', ['46', '56']],
    ]);
  });

  test('a GLB has a named mesh for each material', async () => {
    const { session } = await showMesh({
      materials: [131151687, WOOD],
      chunks: [triangle, { ...triangle, material: 1 }],
    });
    const { file } = await exportOne(session, 'a.nif', { collision: true });
    expect(await validatorComplaints(file)).toEqual([]);
    expect(jsonOfGlb(file).materials).toMatchObject([{ name: 'collision_Broken_Stone' }, { name: 'collision_Wood' }]);
  });
});

describe('faults', () => {
  const doubling = Array.from({ length: 40 }, (_, at) => list(at + 4, at + 4));
  const stray = compressed({
    chunks: [
      {
        vertices: [
          [0, 0, 0],
          [9, 0, 0],
          [0, 9, 0],
        ],
        indices: [0, 1, 2, 0, 1, 9],
      },
    ],
  });
  test.each<[string, HavokBlock[], number, RegExp]>([
    ['a list that holds itself', [list(3, 4), box(0, 1, 1, 1)], 12, /block 3 nests without end/],
    ['a link to nothing', [list(99, 4), box(0, 1, 1, 1)], 12, /block 99, which is not a shape/],
    ['lists that double forty times', [...doubling, list()], 0, /more collision than can be shown/],
    ['a hull along a line', [hull([0, 0, 0], [1, 1, 1], [2, 2, 2], [3, 3, 3])], 0, /has no surface/],
    ['a box whose size is not a number', [box(0, NaN, 1, 1)], 0, /12 triangles/],
    ['a corner that is not there', stray, 1, /1 triangle/],
  ])('%s is a warning, and the rest is shown', async (_, shapes, triangles, warning) => {
    const { scene } = await showSkyrim(...shapes);
    expect([scene.hiddenTriangles, formatDiagnostics(scene.warnings)]).toEqual([
      triangles,
      [expect.stringMatching(warning)],
    ]);
  });

  test('a flat hull has two sides', async () => {
    const { shapes } = await showSkyrim(hull([0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0], [0.5, 0.5, 0]));
    expect(
      facesOf(shapes)
        .map(({ area }) => area.y)
        .toSorted((a, b) => a - b),
    ).toEqual(near(-0.5, -0.5, 0.5, 0.5));
  });
});
