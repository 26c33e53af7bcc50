import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { editCopy } from '../../src-main/toolkit/convert/edit-copy.js';
import { assemble } from '../../src-main/workbench/assemble.js';
import { Vector3 } from 'three';
import type { Moment } from '../../src-shared/export/exported.js';
import type { Assembly } from '../../src-shared/games/game.js';
import { posedGeometries } from '../../src-shared/scene/deform.js';
import { Poser } from '../../src-shared/scene/pose.js';
import type { Scene } from '../../src-shared/scene/scene.js';
import { readBinaryMdl } from '../../src-shared/games/nwn/formats/mdl/binary.js';
import { isCompiled, readMdl } from '../../src-shared/games/nwn/formats/mdl/mdl.js';
import type { MdlMesh, MdlNode } from '../../src-shared/games/nwn/formats/mdl/model.js';
import { writeTextMdl } from '../../src-shared/games/nwn/writers/mdl/mdl-writer.js';
import { corpusFiles, hasCorpus, readCorpusFile, sample } from '../support/corpus.js';
import { expected, type Figures } from '../support/figures.js';
import { disagreements, shapeOf, type Triangle } from '../support/glb.js';
import { makeFolder, open } from '../support/workspace.js';

const compiled = hasCorpus ? corpusFiles('nwn', /\.mdl$/i).filter((name) => isCompiled(readCorpusFile(name))) : [];

function once<Value>(make: (key: string) => Value) {
  const made = new Map<string, Value>();
  return (key: string) => made.get(key) ?? made.set(key, make(key)).get(key)!;
}

const toText = once((file) => writeTextMdl(readBinaryMdl(readCorpusFile(file), file, true)).bytes);

/** A folder's models, all as text, so that supermodels are converted too. Shapes need no textures. */
const textFolder = once((folder) => {
  const files = corpusFiles(folder, /^[^/\\]+\.mdl$/i);
  const textOf = (file: string) => (compiled.includes(file) ? toText(file) : readCorpusFile(file));
  return makeFolder(Object.fromEntries(files.map((file) => [path.basename(file), textOf(file)])));
});
const sessionOn = once((folder) => open({ source: textFolder('nwn/content'), added: [textFolder(folder)] }));

/** Posed by the code that the exporters use, which other tests hold against the same figures. */
function expectShape(assembly: Assembly, { triangles, rest, posed }: Figures) {
  const trianglesAt = (moment: Moment) => trianglesOf(assembly.scene, moment);
  const still = trianglesAt({});
  const animation = assembly.animations.find(({ name }) => name.toLowerCase() === posed?.animation.toLowerCase());
  expect({
    triangles: still.length,
    rest: rest ? disagreements(shapeOf(still), rest) : [],
    posed: posed
      ? disagreements(shapeOf(trianglesAt({ clip: assembly.clip(animation!.name), time: posed.time })), posed)
      : [],
  }).toEqual({ triangles, rest: [], posed: [] });
}

/** In the game's space. */
function trianglesOf(scene: Scene, { clip, time }: Moment) {
  return posedGeometries(new Poser(scene), clip, time).flatMap(({ positions, indices }) => {
    const corner = (at: number) => {
      const from = indices[at]! * 3;
      return new Vector3(-positions[from]!, positions[from + 2], positions[from + 1]);
    };
    return Array.from({ length: indices.length / 3 }, (_, face): Triangle => [
      corner(face * 3),
      corner(face * 3 + 1),
      corner(face * 3 + 2),
    ]);
  });
}

/** What each corner of each triangle has, however the vertices are numbered. */
function cornersOf({ indices, positions, uvs, normals, dangle }: MdlMesh, kind: MdlNode['kind']) {
  const streams = [positions, uvs, ...(kind === 'aabb' ? [] : [normals]), ...(dangle ? [dangle.constraints] : [])];
  return streams.map((stream) => {
    const width = stream.length / (positions.length / 3);
    const corners = new Float32Array(indices.length * width);
    for (let at = 0; at < corners.length; at++)
      corners[at] = stream[indices[Math.floor(at / width)]! * width + (at % width)]! + 0;
    return createHash('sha1').update(corners).digest('hex');
  });
}

const isSet = (value: unknown) => value !== '' && !(Array.isArray(value) && value.length === 0);
/** As the game holds it, in 32 bits. */
const exact = (value: unknown) => (typeof value === 'number' ? Math.fround(value) + 0 : value);

function outlineOf({ kind, parent, controllers, properties = {}, mesh }: MdlNode) {
  return JSON.stringify([
    [kind, parent, ...Array.from(controllers, ([name, { times }]) => [name, times.length, times.at(-1)])],
    Object.entries(properties)
      .filter(([, value]) => isSet(value))
      .map(([name, value]) => [name, [value].flat().map(exact)]),
    mesh && [mesh.bitmap, mesh.render, cornersOf(mesh, kind)],
  ]);
}

describe.skipIf(!hasCorpus)('compiled models, converted to text and read again', () => {
  test('there are some, with figures', () => {
    expect(compiled.filter((file) => expected[file.slice('nwn/'.length)]).length).toBeGreaterThan(100);
  });

  test.each(compiled)('%s keeps its data, and its shape at rest and posed', async (file) => {
    const model = readMdl(readCorpusFile(file), file);
    const text = readMdl(toText(file), file);
    expect(text.nodes.map(outlineOf)).toEqual(model.nodes.map(outlineOf));
    const outlines = ({ animations }: typeof model) =>
      animations.map(({ name, events, nodes }) =>
        [name, events.map((event) => event.name), nodes.map(outlineOf).join()].join(),
      );
    expect(outlines(text)).toEqual(outlines(model));

    const figures = expected[file.slice('nwn/'.length)];
    if (!figures) return;
    expectShape(assemble(await sessionOn(path.dirname(file)), { name: path.basename(file) }), figures);
  });

  test.each(compiled.filter((file) => file.includes('/pairs/')))("%s has its author's settings", (file) => {
    const twin = corpusFiles('nwn/pairs/ascii', /\.mdl$/i).find(
      (each) => path.basename(each).toLowerCase() === path.basename(file).toLowerCase(),
    );
    const [written, source] = [toText(file), readCorpusFile(twin!)].map((bytes) =>
      settingsOf(Buffer.from(bytes).toString('latin1')),
    );
    expect(written).toEqual(expect.arrayContaining(source!));
  });

  test('a dressed creature looks the same with its copy for editing on top', async () => {
    const name = 'knight.utc';
    const [request, folder] = [{ ...sample, module: 'cow' }, makeFolder()];
    const before = await open(request);
    await editCopy(before, { subjects: [{ name }], folder, onConflict: 'refuse' });
    const after = await open({ ...request, added: [folder] });
    const [original, copy] = [before, after].map((session) => assemble(session, { name }));
    const models = copy!.files.filter((each) => each.name.endsWith('.mdl'));
    expect(models.filter(({ file }) => path.dirname(file) !== folder || isCompiled(fs.readFileSync(file)))).toEqual([]);
    const materialsOf = ({ scene }: Assembly) => JSON.stringify(scene.materials, (_key, value) => exact(value));
    expect(materialsOf(copy!)).toBe(materialsOf(original!));
    expect(
      copy!.scene.images
        .filter(({ pixels }, at) => !Buffer.from(pixels).equals(original!.scene.images[at]!.pixels))
        .map((each) => each.name),
    ).toEqual([]);
    expect(copy!.animations.map((each) => each.name)).toEqual(original!.animations.map((each) => each.name));
    expectShape(copy!, expected[name]!);
  });
});

/** By plain pattern matching, since our reader skips these lines. */
function settingsOf(text: string) {
  const geometry = text.toLowerCase().split('endmodelgeom')[0]!;
  return Array.from(geometry.matchAll(/^\s*node (\w+) (\S+)(.*?)endnode/gms)).flatMap(([, kind, name, body]) => {
    if (!/^\s*faces [1-9]/m.test(body!)) return [];
    const flags = Array.from(
      body!.matchAll(/^\s*(shadow|tilefade|beaming|rotatetexture|transparencyhint) (\d+)/gm),
      ([, key, value]) => `${key} ${value}`,
    );
    const faces = /^\s*faces \d+\s*\n((?:[\s\d-]+\n)+)/m.exec(body!)?.[1] ?? '';
    const surfaces =
      kind === 'aabb'
        ? [
            `surfaces ${faces
              .trim()
              .split('\n')
              .map((row) => row.trim().split(/\s+/)[7])
              .join()}`,
          ]
        : [];
    return [...flags, ...surfaces].map((setting) => `${name} ${setting}`);
  });
}
