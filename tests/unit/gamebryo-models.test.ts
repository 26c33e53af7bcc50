import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { assemble as assembleIn } from '../../src-main/workbench/assemble.js';
import { forPicture } from '../../src-main/workbench/opening.js';
import { FormatError } from '../../src-shared/bytes/format-error.js';
import { formatDiagnostics } from '../../src-shared/diagnostics/diagnostic.js';
import { assemble } from '../../src-shared/games/gamebryo/assembly/assemble.js';
import { readNif } from '../../src-shared/games/gamebryo/formats/nif/read.js';
import { v } from '../../src-shared/games/gamebryo/formats/nif/versions.js';
import { countTriangles, type Clip } from '../../src-shared/scene/scene.js';
import { formatErrors } from '../support/diagnostics.js';
import { loadGlb, validatorComplaints } from '../support/glb.js';
import { drawnNames, MODEL, placesOf, showNif } from '../support/nif-scenes.js';
import { FALLOUT_3, FALLOUT_4, GAMEBRYO_10, MORROWIND, OBLIVION, SKYRIM, SKYRIM_SE } from '../support/nif.js';
import { type NifBlock, nifFile, niNode, niShape, niShapeData, type Placing, texturedNif } from '../support/nif.js';
import { exportOne, openFiles } from '../support/workspace.js';

const QUARTER_TURN_ABOUT_Z = [0, -1, 0, 1, 0, 0, 0, 0, 1];
const shape = (name: string, more = {}) => niShape({ name, data: 1, ...more });

describe('the stream', () => {
  const between = [v(4, 1, 0, 12), v(4, 2, 2, 0), v(10, 0, 1, 0), v(10, 2, 0, 0), v(20, 1, 0, 3), v(20, 2, 0, 7)];
  test.each([MORROWIND, GAMEBRYO_10, OBLIVION, FALLOUT_3, SKYRIM, ...between.map((version) => ({ version }))])(
    'version $version gives a triangle in metres, Y up, facing +Z',
    async (version) => {
      const { scene } = await showNif(nifFile(version, [niNode({ children: [2] }), niShapeData(), shape('one')]));
      expect(scene.warnings).toEqual([]);
      expect(placesOf(scene)).toEqual([[0, 0, 0, 0, 1, 0, -1, 0, 0]]);
      expect(scene.meshes[0]!.geometry.normals[2]).toBe(1);
    },
  );

  const withStranger: NifBlock[] = [
    niNode({ children: [2, 4] }),
    niShapeData(),
    shape('before'),
    ['NiStranger', (out) => out.zeros(9)],
    shape('after'),
  ];

  test('an unknown block is skipped by its size', async () => {
    const { scene } = await showNif(nifFile(SKYRIM, withStranger));
    expect(drawnNames(scene)).toEqual(['before', 'after']);
    expect(formatDiagnostics(scene.warnings)).toEqual([
      expect.stringContaining('skipped 1 block of unknown type: NiStranger'),
    ]);
  });

  test.each([MORROWIND, OBLIVION])('without sizes it is named, and what came before it is shown', async (version) => {
    const { scene } = await showNif(nifFile(version, withStranger));
    expect(drawnNames(scene)).toEqual(['before']);
    expect(formatErrors(scene)).toEqual([expect.stringMatching(/thing\.nif.*block 3 \(NiStranger\).*3 of 5 blocks/)]);
  });

  test.each([
    [{ ...SKYRIM, bs: 172 }, 'BS version 172 (Starfield) is not supported'],
    [{ version: v(20, 6, 0, 0) }, 'version 20.6.0.0 is not supported'],
    [{ version: v(30, 1, 0, 3) }, 'version 30.1.0.3 is not supported'],
  ])('a later version is refused by name', (version, message) => {
    expect(() => readNif(nifFile(version, [niNode()]), 'late.nif')).toThrow(message);
  });

  test('a damaged file gives a FormatError or warnings, and nothing else', async () => {
    const files = [MORROWIND, OBLIVION, SKYRIM].map((version) => texturedNif(version, 'a.dds'));
    const { session } = await showNif(files[0]!);
    const changes = fc.array(fc.tuple(fc.nat(), fc.constantFrom(0, 1, 2, 0x7f, 0xff)), { maxLength: 4 });
    const survives = fc.property(fc.constantFrom(...files), changes, fc.nat(2000), (file, edits, length) => {
      const bytes = file.slice(0, length);
      for (const [at, value] of edits) bytes[at % bytes.length] = value;
      const resources = Object.create(session.resources(), { load: { value: () => readNif(bytes, MODEL) } });
      try {
        return placesOf(assemble(resources, MODEL, {}).scene).length <= 2;
      } catch (error) {
        return error instanceof FormatError;
      }
    });
    await expect(fc.assert(survives, { seed: 1, numRuns: 300 })).resolves.toBeUndefined();
  });
});

describe('the tree', () => {
  test('a matrix is stored by rows, and applies after the scale', async () => {
    const root = niNode({ children: [2], rotation: QUARTER_TURN_ABOUT_Z, scale: 2, translation: [0, 0, 70] });
    const { scene } = await showNif(nifFile(MORROWIND, [root, niShapeData(), shape('one')]));
    expect(placesOf(scene)).toEqual([[0, 1, 0, 0, 3, 0, 0, 1, 2]]);
  });

  test('a matrix that stretches and mirrors is kept', async () => {
    const root = niNode({ children: [2], rotation: [-2, 0, 0, 0, 1, 0, 0, 0, 3] });
    const { scene } = await showNif(nifFile(MORROWIND, [root, niShapeData(), shape('one')]));
    expect(placesOf(scene)).toEqual([[0, 0, 0, 0, 3, 0, 2, 0, 0]]);
  });

  test('strips alternate, and triangles that only join them still count for that', async () => {
    const data = niShapeData({ positions: Array.from({ length: 21 }, (_, at) => at), strip: [0, 1, 2, 3, 3, 4, 5, 6] });
    const { scene } = await showNif(nifFile(OBLIVION, [niNode({ children: [2] }), data, shape('one')]));
    expect([...scene.meshes[0]!.geometry.indices]).toEqual([0, 1, 2, 1, 3, 2, 3, 4, 5, 4, 6, 5]);
  });

  test('what the game hides is counted apart', async () => {
    const { scene } = await showNif(
      nifFile(MORROWIND, [
        niNode({ children: [2, 3, 4, 5, 6] }),
        niShapeData(),
        shape('drawn'),
        shape('off', { flags: 1 }),
        shape('Tri Shadow 0'),
        shape('Tri EditorMarker'),
        niNode({ children: [7] }, 'RootCollisionNode'),
        shape('hull'),
        shape('orphan'),
      ]),
    );
    expect(drawnNames(scene)).toEqual(['drawn']);
    expect(scene.guides.map(({ role }) => role)).toEqual(['hidden', 'shadow', 'hidden', 'collision']);
    expect(scene.hiddenTriangles).toBe(5);
  });

  test('a switch shows the child that it names, or the one that is asked for', async () => {
    const switching = niNode({ children: [-1, 2, 3] }, 'NiSwitchNode', (out) => out.u32(2));
    const file = nifFile(MORROWIND, [switching, niShapeData(), shape('empty'), shape('full')]);
    expect(drawnNames((await showNif(file)).scene)).toEqual(['full']);
    expect(drawnNames((await showNif(file, {}, { switch0: '1' })).scene)).toEqual(['empty']);
    await expect(showNif(file, {}, { switch0: '7' })).rejects.toThrow('"7" is not one of 1, 2');
  });

  test('a switch that starts at an empty child is pictured at another, unless that one is asked for', async () => {
    const switching = niNode({ children: [2, 3] }, 'NiSwitchNode', (out) => out.u32(0));
    const file = nifFile(MORROWIND, [switching, niShapeData(), niNode({ name: 'unlit' }), shape('logs')]);
    const session = await openFiles({ 'fire.nif': file });
    const make = (options = {}) => assembleIn(session, { name: 'fire.nif', options });
    const shown = [make(), forPicture({}, make), forPicture({ switch0: '0' }, make)];
    expect(shown.map(({ scene }) => drawnNames(scene))).toEqual([[], ['logs'], []]);
  });

  test('the finest level of detail is the nearest, wherever it is listed', async () => {
    const levels = niNode({ children: [2, 3] }, 'NiLODNode', (out) => out.zeros(16).u32(2).floats(500, 9e9, 0, 500));
    const file = nifFile(MORROWIND, [levels, niShapeData(), shape('far'), shape('near')]);
    const shown = await Promise.all(
      ['0', '1', '9'].map(async (lod) => drawnNames((await showNif(file, {}, { lod })).scene)),
    );
    expect(shown).toEqual([['near'], ['far'], ['far']]);
  });

  test('a node that is its own ancestor, and corners that are not there, are warnings', async () => {
    const data = niShapeData({ triangles: [0, 1, 2, 0, 1, 9] });
    const { scene } = await showNif(nifFile(OBLIVION, [niNode({ children: [2, 0] }), data, shape('one')]));
    expect(countTriangles(scene)).toBe(1);
    expect(formatErrors(scene)).toEqual([
      expect.stringContaining('its own ancestor'),
      expect.stringContaining('1 triangle'),
    ]);
  });

  test('the inventory view turns it clockwise by its marker, and not at all without one', async () => {
    const marker: NifBlock = ['BSInvMarker', (out) => out.extra('INV').shorts(0, 0, 1571).f32(1)];
    const blocks = [niNode({ children: [2], extra: [3] }), niShapeData(), shape('one')];
    const view = async (...more: NifBlock[]) =>
      (await showNif(nifFile(SKYRIM, [...blocks, ...more]), {}, { view: 'inventory' })).scene;
    const plain = await view();
    expect(placesOf(await view(marker))).toEqual([[0, 0, 0, 0, 1, 0, 0, 0, -1]]);
    expect(placesOf(plain)).toEqual([[0, 0, 0, 0, 1, 0, -1, 0, 0]]);
    expect(plain.cameras![plain.homeCamera!]!.name).toBe('Inventory');
  });
});

test.each([
  [SKYRIM_SE, 5, (out) => out.floats(0, 0, 0, 0).u32(0).floats(0, 0, 70, 0).u32(0).floats(70, 0, 0, 0)],
  // 0x5460 is 70 in half precision.
  [FALLOUT_4, 3, (out) => out.shorts(0, 0, 0, 0, 0, 0, 0, 0, 0x5460, 0, 0, 0, 0x5460, 0, 0, 0)],
] as [typeof SKYRIM, number, NifBlock[1]][])(
  'packed vertices of BS version $bs',
  async (version, stride, writePositions) => {
    const packed: NifBlock[1] = (out) => {
      out.object().zeros(16).words(-1, -1, -1);
      out.words(stride, 0x3 << 12);
      (version.bs < 130 ? out.u16(1) : out.u32(1)).u16(3).u32(stride * 12 + 6);
      writePositions(out);
      out.shorts(0x3800, 0xbc00, 0, 1, 2).u32(0);
    };
    const { scene } = await showNif(nifFile(version, [['BSTriShape', packed]]));
    expect(placesOf(scene)).toEqual([[0, 0, 0, 0, 1, 0, -1, 0, 0]]);
    expect([...scene.meshes[0]!.geometry.uvs]).toEqual([0, 0, 0, 0, 0.5, -1]);
  },
);

/** Each bone is its inverse bind transform, and a weight for each of three vertices. */
function skinData(...bones: [Placing, number[]][]): NifBlock {
  const write: NifBlock[1] = (out) => {
    out.transform().u32(bones.length).u8(1);
    for (const [inverseBind, weights] of bones) {
      out.transform(inverseBind).zeros(16).u16(weights.length);
      for (const [vertex, weight] of weights.entries()) out.u16(vertex).f32(weight);
    }
  };
  return ['NiSkinData', write];
}

describe('skins', () => {
  const instance = (data: number): NifBlock => ['NiSkinInstance', (out) => out.words(data, -1, 0).links([2, 3])];
  // The arm rests a quarter turn from where the first skin was bound, and the second was bound with it a metre higher.
  const file = nifFile(OBLIVION, [
    niNode({ children: [2, 3, 4, 7] }),
    niShapeData(),
    niNode({ name: 'Hip' }),
    niNode({ name: 'Arm', rotation: QUARTER_TURN_ABOUT_Z }),
    shape('first', { skin: 5, translation: [999, 0, 0] }),
    instance(6),
    skinData([{}, [1, 1, 0.5]], [{}, [0, 0, 0.5]]),
    shape('second', { skin: 8 }),
    instance(9),
    skinData([{}, [1, 1, 0]], [{ translation: [0, 0, -70] }, [0, 0, 1]]),
  ]);

  test("each follows its own bind matrices, and not its shape's transform", async () => {
    expect(placesOf((await showNif(file)).scene)).toEqual([
      [0, 0, 0, 0, 1, 0, -0.5, 0, 0.5],
      [0, 0, 0, 0, 1, 0, 0, -1, 1],
    ]);
  });

  test('a bone that turns back to the bind pose gives the vertices as they are stored', async () => {
    const { scene } = await showNif(file);
    const node = scene.nodes.findIndex(({ name }) => name === 'Arm');
    const track = { node, path: 'rotation', times: Float32Array.of(0), values: Float32Array.of(0, 0, 0, 1) } as const;
    const clip: Clip = { name: '', duration: 1, loops: false, resource: '', tracks: [track] };
    expect(placesOf(scene, clip)[0]).toEqual([0, 0, 0, 0, 1, 0, -1, 0, 0]);
  });

  test('three.js poses the GLB the same way', async () => {
    const glb = (await exportOne((await showNif(file)).session, MODEL)).file;
    expect(await validatorComplaints(glb)).toEqual([]);
    const corners = (await loadGlb(glb)).triangles().map(([, , third]) => third.toArray());
    expect(corners).toEqual([
      [0.5, 0.5, 0].map((part) => expect.closeTo(part, 4)),
      [0, 1, -1].map((part) => expect.closeTo(part, 4)),
    ]);
  });
});
