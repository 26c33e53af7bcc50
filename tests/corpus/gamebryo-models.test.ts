import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { formatDiagnostics } from '../../src-shared/diagnostics/diagnostic.js';
import { exportScene } from '../../src-shared/export/export-scene.js';
import type { Transform } from '../../src-shared/games/gamebryo/formats/nif/cursor.js';
import { blocksOf, follow, type Nif } from '../../src-shared/games/gamebryo/formats/nif/nif.js';
import { readNif } from '../../src-shared/games/gamebryo/formats/nif/read.js';
import { trianglesOf } from '../../src-shared/games/gamebryo/formats/nif/triangles.js';
import { versionText } from '../../src-shared/games/gamebryo/formats/nif/versions.js';
import { posedGeometries } from '../../src-shared/scene/deform.js';
import { Poser } from '../../src-shared/scene/pose.js';
import { countTriangles, type Scene } from '../../src-shared/scene/scene.js';
import { corpusPath, hasCorpus, readCorpusFile } from '../support/corpus.js';
import { formatErrors } from '../support/diagnostics.js';
import { validatorComplaints } from '../support/glb.js';
import { makeFolder, open } from '../support/workspace.js';

type Figures = Record<'bsVersion' | 'blocks' | 'shapes' | 'vertices' | 'triangles', number> & { version: string };

const expected: Record<string, Figures> = hasCorpus
  ? JSON.parse(fs.readFileSync(corpusPath('nif/expected.json'), 'utf8'))
  : {};
const models = Object.keys(expected).filter((file) => /\.nif$/i.test(file));
const sessions = new Map<string, ReturnType<typeof open>>();

const read = (file: string) => readNif(readCorpusFile(`nif/${file}`), file);
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

/** Textures are found but not decoded, which would take most of the time. */
async function sceneOf(file: string) {
  const [game = '', , ...name] = file.split('/');
  if (!sessions.has(game)) sessions.set(game, open({ source: corpusPath('nif', game) }));
  const session = await sessions.get(game)!;
  const alone = { skeleton: 'none', kf: 'none' };
  const resources = Object.create(session.resources(), { isForRecord: { value: true } });
  return session.mount.rules.assemble(resources, name.join('/').toLowerCase(), alone).scene;
}

function moved({ rotation: r, scale, translation }: Transform, [x = 0, y = 0, z = 0]: Iterable<number>) {
  return translation.map((shift, row) => shift + scale * (r[row * 3]! * x + r[row * 3 + 1]! * y + r[row * 3 + 2]! * z));
}

function inWorld(nif: Nif, link: number, point: number[]): number[] {
  const parent = blocksOf(nif, 'node').find(({ children }) => children.includes(link));
  const place = moved(follow(nif, link, 'node')!.transform, point);
  return parent ? inWorld(nif, parent.index, place) : place;
}

/** In metres: how far some skinned vertices are from Σ weight · bone · inverse bind · vertex, in the file's own terms. */
function skinError(nif: Nif, scene: Scene) {
  const skinned = scene.meshes.filter(({ skin }) => skin);
  const errors = posedGeometries(new Poser(scene), undefined, 0, skinned).flatMap(({ positions }, index) => {
    const { node, skin } = skinned[index]!;
    const shape = blocksOf(nif, 'shape').find(
      (each) =>
        scene.nodes[node]!.name === (each.name || `${each.type} ${each.index}`) &&
        trianglesOf(nif, each)!.positions!.length === positions.length,
    )!;
    const instance = follow(nif, shape.skin, 'skin')!;
    const { bones } = follow(nif, instance.data, 'skinData')!;
    return [0, 0.2, 0.4, 0.6, 0.8].map((part) => {
      const vertex = Math.floor((positions.length / 3) * part);
      const stored = trianglesOf(nif, shape)!.positions!.subarray(vertex * 3);
      const pulls = Array.from(skin!.joints.subarray(vertex * 4, vertex * 4 + 4), (bone, slot) =>
        inWorld(nif, instance.bones[bone]!, moved(bones[bone]!.inverseBind, stored)).map(
          (value) => (value * skin!.weights[vertex * 4 + slot]!) / 70,
        ),
      );
      const [x = 0, y = 0, z = 0] = [0, 1, 2].map((axis) => sum(pulls.map((pull) => pull[axis]!)));
      return Math.hypot(...[-x, z, y].map((value, axis) => value - positions[vertex * 3 + axis]!));
    });
  });
  return Math.max(0, ...errors);
}

describe.runIf(hasCorpus)('the NIF corpus', () => {
  test('every file is read whole, and agrees with other readers', () => {
    expect(Object.keys(expected)).toHaveLength(116);
    for (const [file, figures] of Object.entries(expected)) {
      const nif = read(file);
      const shapes = blocksOf(nif, 'shape').map((shape) => trianglesOf(nif, shape)!);
      expect([nif.damage, blocksOf(nif, 'unread')], file).toEqual([[], []]);
      expect(figures, file).toMatchObject({
        version: versionText(nif.header.version),
        bsVersion: nif.header.bsVersion,
        blocks: nif.blocks.length,
        shapes: shapes.length,
        vertices: sum(shapes.map(({ vertexCount }) => vertexCount)),
        triangles: sum(shapes.map(({ triangles }) => triangles.length / 3)),
      });
    }
  });

  test.each(models)('%s accounts for its triangles, is skinned as stored, and gives a valid GLB', async (file) => {
    const scene = await sceneOf(file);
    const nif = read(file);
    const havok = scene.guides.filter(({ role }) => role === 'collision' && nif.header.blockTypes);
    const ofShapes =
      countTriangles(scene) + scene.hiddenTriangles - sum(havok.map(({ geometry }) => geometry.indices.length / 3));
    expect([ofShapes, formatErrors(scene)]).toEqual([expected[file]!.triangles, []]);
    expect(skinError(nif, scene)).toBeLessThan(0.002);

    const { files } = await exportScene(scene, { format: 'glb', stem: 'a', clips: [], moment: {} });
    expect(await validatorComplaints(path.join(makeFolder({ 'a.glb': files[0]!.bytes }), 'a.glb'))).toEqual([]);
  });

  test("a Fallout 4 head takes its maps from its BGSM, whose names' case differs from the files'", async () => {
    const { materials, images } = await sceneOf('fallout4/Data/meshes/pynifly/BaseMaleHead.nif');
    const { image, normalImage, gloss } = materials[0]!;
    const names = [image, normalImage, gloss?.specularImage].map((index) => images[index!]!.resource.slice(-18));
    expect(names).toEqual(['basemalehead_d.dds', 'basemalehead_n.dds', 'basemalehead_s.dds']);
  });

  test('Fallout 76 shows its geometry, and warns of its materials', async () => {
    const scene = await sceneOf('fallout76/Data/meshes/nifly/TestNifFile_FO76.nif');
    expect(scene.meshes.length).toBeGreaterThan(0);
    expect(formatDiagnostics(scene.warnings)).toContainEqual(
      expect.stringContaining("Fallout 76's materials are not read"),
    );
  });

  test.each(['nds.nif', 'neosteam.nif'])('%s is a cube, under a garbled header', async (name) => {
    const scene = await sceneOf(`oblivion/Data/${name}`);
    expect([countTriangles(scene), scene.warnings]).toEqual([12, []]);
  });

  test("an outfit's stumps are hidden", async () => {
    const { meshes, nodes } = await sceneOf('fallout3/Data/meshes/JSNanoArmor/male/outfitReg.nif');
    expect(meshes.map(({ node }) => /meat/i.test(nodes[node]!.name))).toEqual([false, false, false, false]);
  });
});
