import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { unopenedLayers } from '../../src-main/toolkit/check/layer-faults.js';
import { assemble } from '../../src-main/workbench/assemble.js';
import { toJson, view } from '../../src-main/workbench/inspect.js';
import { formatDiagnostics } from '../../src-shared/diagnostics/diagnostic.js';
import type { Assembly } from '../../src-shared/games/game.js';
import { readCompiledModel } from '../../src-shared/games/lithtech/formats/compiled/read.js';
import type { MaterialFile } from '../../src-shared/games/lithtech/formats/material.js';
import { boundsOf } from '../../src-shared/scene/bounds.js';
import { posedGeometries } from '../../src-shared/scene/deform.js';
import { guidesIn } from '../../src-shared/scene/guides.js';
import { Poser } from '../../src-shared/scene/pose.js';
import { countTriangles, countVertices, type Geometry } from '../../src-shared/scene/scene.js';
import { corpusFiles, corpusPath, hasCorpus, readCorpusFile, sample } from '../support/corpus.js';
import { formatErrors } from '../support/diagnostics.js';
import { loadGlb, validatorComplaints } from '../support/glb.js';
import { cornersOf, largestDifference } from '../support/posing.js';
import { exportOne, makeFolder, open } from '../support/workspace.js';

interface Expected {
  version: number;
  layout: string;
  nodeNames: string[];
  sockets: string[];
  pieces: { name: string; lods: { distance: number; material: number; vertices: number; triangles: number }[] }[];
  vertices: number;
  triangles: number;
  shadowTriangles: number;
  bounds: number[][];
  physicsShapeTypes: number[];
  animations: {
    name: string;
    keyframes: number;
    durationMs: number;
    sample?: { node: number; key: number; position: number[]; rotation: number[] };
  }[];
}

const expected = hasCorpus ? JSON.parse(fs.readFileSync(corpusPath('lithtech/expected.json'), 'utf8')) : {};
const models = Object.entries<Expected>(expected.models ?? {});
const opening = hasCorpus ? open({ source: corpusPath('lithtech') }) : undefined;
/** Encoding textures is most of an export's time, so most are exported without. */
const BARE = { material0: 'none', material1: 'none', material2: 'none' };
const TENTH_OF_A_MILLIMETRE = 1e-4;

const numbersIn = (text: string) => (text.match(/-?\d+\.\d+/g) ?? []).map(Number);
function boundsIn(values: number[]) {
  const bounds = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
  for (let at = 0; at < values.length; at++) {
    bounds[at % 3] = Math.min(bounds[at % 3]!, values[at]!);
    bounds[3 + (at % 3)] = Math.max(bounds[3 + (at % 3)]!, values[at]!);
  }
  return bounds;
}

async function readBack(file: string) {
  return assemble(await open({ source: path.dirname(file) }), { name: path.basename(file) });
}

const assemblies = new Map<string, Assembly>();
async function bare(name: string) {
  if (!assemblies.has(name)) assemblies.set(name, assemble(await opening!, { name, options: BARE }));
  return assemblies.get(name)!;
}

/** Corner by corner, as the two may number their vertices differently. */
function differenceOf(ours: Geometry[], theirs: Geometry[], part: 'positions' | 'normals' | 'uvs') {
  const width = part === 'uvs' ? 2 : 3;
  let most = ours.length > 0 && ours.length === theirs.length ? 0 : Infinity;
  for (const [mesh, { indices, [part]: values }] of most === 0 ? ours.entries() : []) {
    const { indices: others, [part]: wanted } = theirs[mesh]!;
    if (indices.length !== others.length) return Infinity;
    for (let corner = 0; corner < indices.length; corner++)
      for (let at = 0; at < width; at++)
        most = Math.max(most, Math.abs(values[indices[corner]! * width + at]! - wanted[others[corner]! * width + at]!));
  }
  return most;
}

function expectSameShape(copy: Assembly, original: Assembly, animations: readonly string[], tolerance: number) {
  const posed = (name?: string, time = 0) =>
    [copy, original].map((each) =>
      posedGeometries(new Poser(each.scene), name ? each.clip(name) : undefined, time),
    ) as [Geometry[], Geometry[]];
  const rest = posed();
  for (const part of ['positions', 'normals', 'uvs'] as const)
    expect(differenceOf(...rest, part), part).toBeLessThan(TENTH_OF_A_MILLIMETRE);
  for (const name of animations)
    expect(differenceOf(...posed(name, original.clip(name).duration * 0.43), 'positions'), name).toBeLessThan(
      tolerance,
    );
}

describe.skipIf(!hasCorpus)('LithTech', () => {
  test('every model is expected, and the folder is recognised', async () => {
    const names = [...models.map(([name]) => name), ...expected.notModels].map((name) => `lithtech/${name}`);
    expect(corpusFiles('lithtech', /\.Model00p$/)).toEqual(names.toSorted());
    expect((await opening!).game.id).toBe('lithtech');
  });

  test.each(models)('%s is read as the other reader reads it', async (name, wanted) => {
    const model = readCompiledModel(readCorpusFile(`lithtech/${name}`), name);
    expect(model).toMatchObject({ version: wanted.version, layout: wanted.layout, damage: [] });
    expect(model.nodes.map((node) => node.name)).toEqual(wanted.nodeNames);
    expect(model.sockets.map((socket) => socket.name)).toEqual(wanted.sockets);
    expect(model.bodies.map(({ shape }) => (shape.kind === 'box' ? 2 : 3))).toEqual(wanted.physicsShapeTypes);
    expect(model.animations.map(({ name: title, times }) => [title, times.length, times.at(-1)])).toEqual(
      wanted.animations.map((each) => [each.name, each.keyframes, each.durationMs]),
    );
    const pieces = model.pieces.map((piece) => ({
      name: piece.name,
      lods: piece.lods.map(({ distance, slot, sections }) => ({
        distance,
        material: slot,
        vertices: sections.reduce((sum, section) => sum + section.decode().positions.length / 3, 0),
        triangles: sections.reduce((sum, section) => sum + section.triangles, 0),
      })),
    }));
    expect(pieces).toEqual(wanted.pieces);

    const { scene } = await bare(name);
    const coarse = wanted.pieces.flatMap(({ lods }) => lods.slice(1)).reduce((sum, lod) => sum + lod.triangles, 0);
    expect([countTriangles(scene), countVertices(scene), scene.hiddenTriangles, formatErrors(scene)]).toEqual([
      wanted.triangles,
      wanted.vertices,
      coarse + wanted.shadowTriangles,
      [],
    ]);
  });

  test.each(models)('%s makes a valid GLB, mirrored once and in metres', async (name, { bounds }) => {
    const options = /Attach_Mount\/view|Glock_Lod/.test(name) ? {} : BARE;
    const { file } = await exportOne(await opening!, name, { subjects: [{ name, options }] });
    expect(await validatorComplaints(file)).toEqual([]);
    // The helper gives (−x, z, y), which undoes the mirror.
    const corners: number[] = [];
    for (const triangle of (await loadGlb(file)).triangles())
      for (const { x, y, z } of triangle) corners.push(x * 100, z * 100, y * 100);
    expect(largestDifference(boundsIn(corners), bounds.flat())).toBeLessThan(0.01);
  });

  test.each(models)('%s is written as Model00a in the space of the game, and reads back', async (name, wanted) => {
    const subject = { name, options: BARE };
    const { file } = await exportOne(await opening!, name, { subjects: [subject], format: 'model00a' });
    // The text is taken apart here without our reader.
    const text = fs.readFileSync(file, 'latin1');
    const vertices = Array.from(text.matchAll(/\(vertex \(([^n]*)/g), ([, list]) => numbersIn(list!)).flat();
    expect(largestDifference(boundsIn(vertices), wanted.bounds.flat())).toBeLessThan(0.01);
    expect(Array.from(text.matchAll(/\(transform "(.*)"/g), ([, node]) => node)).toEqual(wanted.nodeNames);
    expect(Array.from(text.matchAll(/\(socket "(.*?)"/g), ([, socket]) => socket)).toEqual(wanted.sockets);
    expect(Array.from(text.matchAll(/material-index (\d+)/g), ([, slot]) => Number(slot))).toEqual(
      wanted.pieces.map(({ lods }) => lods[0]!.material),
    );
    for (const [index, { sample: key }] of wanted.animations.entries()) {
      if (!key) continue;
      const track = text.split('(animset ')[index + 1]!.split('(posquat (')[key.node + 1]!;
      const frame = numbersIn(track.trim().split('\n')[key.key]!);
      expect(largestDifference(frame.slice(0, 3), key.position)).toBeLessThan(0.01);
      expect(Math.abs(key.rotation.reduce((dot, part, at) => dot + part * frame[3 + at]!, 0))).toBeCloseTo(1, 3);
    }
    const names = wanted.animations.map((each) => each.name);
    expectSameShape(await readBack(file), await bare(name), names, TENTH_OF_A_MILLIMETRE);
  });

  test.each(Object.entries<{ triangles: number; nodes: number; animations: string[] }>(expected.lta ?? {}))(
    '%s is read, exported and written again',
    async (name, wanted) => {
      const original = assemble(await opening!, { name });
      const { scene, animations } = original;
      expect([countTriangles(scene), scene.nodes.filter(({ joint }) => joint).length, formatErrors(scene)]).toEqual([
        wanted.triangles,
        wanted.nodes,
        [],
      ]);
      expect(animations.map((each) => each.name)).toEqual(wanted.animations);
      expect(await validatorComplaints((await exportOne(await opening!, name)).file)).toEqual([]);
      for (const format of ['lta', 'model00a']) {
        const { file } = await exportOne(await opening!, name, { format });
        expectSameShape(await readBack(file), original, wanted.animations, TENTH_OF_A_MILLIMETRE);
      }
    },
  );

  test('an animated Neverwinter Nights creature keeps its shape and its textures as Model00a', async () => {
    const session = await open(sample);
    const original = assemble(session, { name: 'c_gargoyle.mdl' });
    const animations = ['cwalk', 'ca1slashl'];
    const { file } = await exportOne(session, 'c_gargoyle.mdl', { format: 'model00a', animations });
    const copy = await readBack(file);
    expect(largestDifference(cornersOf(original), cornersOf(original, 'cwalk', 0.3))).toBeGreaterThan(0.05);
    // Key times are rounded to milliseconds.
    expectSameShape(copy, original, animations, 0.003);
    expect(copy.scene.missing).toEqual([]);
    expect(copy.scene.meshes.every(({ material }) => copy.scene.materials[material]!.image !== undefined)).toBe(true);
  });

  test.each(models.filter(([, { physicsShapeTypes }]) => physicsShapeTypes.length > 0))(
    'the physics box of %s lies around its mesh',
    async (name) => {
      const { scene } = await bare(name);
      const [mesh, box] = [scene.meshes, guidesIn(scene, 'collision')].map((shapes) => {
        const { min, max } = boundsOf(posedGeometries(new Poser(scene), undefined, 0, shapes))!;
        return min.map((value, axis) => (value + max[axis]!) / 2);
      });
      expect(largestDifference(box!, mesh!)).toBeLessThan(0.04);
    },
  );

  test('the file that is no model is refused', async () => {
    const session = await opening!;
    expect(() => assemble(session, { name: expected.notModels[0] })).toThrow(/quama_r_lod\.model00p.*not a model/);
  });

  test('materials and textures hold what the other reader found', async () => {
    const session = await opening!;
    const rounded = (value: unknown) =>
      JSON.parse(JSON.stringify(value, (_, each) => (typeof each === 'number' ? Number(each.toFixed(3)) : each)));
    for (const [name, { shader, parameters }] of Object.entries<{ shader: string; parameters: object }>(
      expected.materials,
    )) {
      const [own] = (toJson(session, { name }) as MaterialFile).shaders;
      const values = Object.fromEntries(own!.parameters.map((each) => [each.name, each.value]));
      expect([own!.path, rounded(values)]).toEqual([shader, rounded(parameters)]);
    }
    for (const [name, { width, height, mips }] of Object.entries<Record<string, number>>(expected.textures)) {
      const content = view(session, { name });
      const levels = content?.kind === 'image' ? content.levels : [];
      expect([levels[0]?.width, levels[0]?.height, levels.length]).toEqual([width, height, Math.max(1, mips!)]);
    }
  });

  test.each([
    ['1_main/world_models/AR_AK47_Lod', ['ar_ak47', 'ar_ak47mount']],
    ['1_main/view_custom_models/Custom_AR_AK47', ['pv_ar_ak47', 'pv_ar_ak47_mount']],
    ['0_parts/attache/Attach_Mount/view_models/am_op03', ['am_op03', 'am_op03_lens']],
  ])('%s, opened as a single file, is guessed its materials', async (name, materials) => {
    const source = corpusPath(`lithtech/district187/Game/weapons/${name}.Model00p`);
    const { scene } = assemble(await open({ source }), { name: source });
    expect(scene.materials.map((each) => each.image !== undefined && each.name)).toEqual(materials);
  });

  test("District 187's container is named and skipped", async () => {
    const source = makeFolder({
      'Default.archcfg': readCorpusFile('lithtech/archcfg/Default.archcfg'),
      'Game/Game.Res00': 'x',
    });
    const session = await open({ source });
    expect(formatDiagnostics(session.warnings)).toEqual([expect.stringMatching(/^Game\.Res00: .*not supported/)]);
    expect(unopenedLayers(session)).toEqual([]);
  });
});
