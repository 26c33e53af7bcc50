import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { assemble } from '../../src-main/workbench/assemble.js';
import { exportScene } from '../../src-shared/export/export-scene.js';
import type { Assembly } from '../../src-shared/games/game.js';
import { readMdl } from '../../src-shared/games/nwn/formats/mdl/mdl.js';
import { writeTextMdl } from '../../src-shared/games/nwn/writers/mdl/mdl-writer.js';
import { asStored, differences } from '../../src-shared/games/warcraft3/formats/mdx/differences.js';
import { readModel, writeBinaryModel, writeTextModel } from '../../src-shared/games/warcraft3/formats/mdx/mdx.js';
import { animation, model, node } from '../support/art.js';
import { cornersOf, largestDifference } from '../support/posing.js';
import { EVERY_BLOCK } from '../support/warcraft-every-block.js';
import { sentryText } from '../support/warcraft-model.js';
import { openFiles } from '../support/workspace.js';

const RUNS = { seed: 1, numRuns: 15 };

const number = fc.integer({ min: -2000, max: 2000 }).map((value) => value / 1000);
const point = fc.tuple(number, number, number).map((values) => values.join(' '));
const turn = fc.tuple(fc.constantFrom('1 0 0', '0 1 0', '0 0.6 0.8'), number).map((values) => values.join(' '));
const part = fc.record({
  parent: fc.nat(),
  place: point,
  turn,
  corners: fc.tuple(point, point, point),
  moved: point,
  turned: turn,
});

/** A tree of triangles in the text of Neverwinter Nights, each of which moves and turns for a second. */
const figure = fc.array(part, { minLength: 1, maxLength: 5 }).map((parts) => {
  const parentOf = (index: number) => (index === 0 ? 'root' : `part${parts[index]!.parent % index}`);
  const meshes = parts.map(({ place, turn: rest, corners }, index) =>
    node(
      'trimesh',
      `part${index}`,
      parentOf(index),
      `position ${place}`,
      `orientation ${rest}`,
      'verts 3',
      ...corners,
      'faces 1',
      '0 1 2 1 0 0 0 0',
    ),
  );
  const keys = parts.map(({ place, turn: rest, moved, turned }, index) =>
    node(
      'dummy',
      `part${index}`,
      parentOf(index),
      'positionkey 2',
      `0 ${place}`,
      `1 ${moved}`,
      'orientationkey 2',
      `0 ${rest}`,
      `1 ${turned}`,
    ),
  );
  return Buffer.from(model(...meshes, animation('swing', 1, ...keys)));
});

async function opened(name: string, bytes: Uint8Array) {
  return assemble(await openFiles({ [name]: bytes }), { name });
}

function expectSameMotion(copy: Assembly, original: Assembly) {
  expect(largestDifference(cornersOf(copy), cornersOf(original))).toBeLessThan(1e-3);
  for (const time of [0, 0.4, 1]) {
    expect(largestDifference(cornersOf(copy, 'swing', time), cornersOf(original, 'swing', time))).toBeLessThan(1e-3);
  }
}

test('MDL of Neverwinter Nights', async () => {
  const property = fc.asyncProperty(figure, async (text) => {
    expectSameMotion(await opened('a.mdl', writeTextMdl(readMdl(text, 'a')).bytes), await opened('a.mdl', text));
  });
  await fc.assert(property, RUNS);
});

test.each(['lta', 'model00a'])('%s', async (format) => {
  const property = fc.asyncProperty(figure, async (text) => {
    const original = await opened('a.mdl', text);
    const { files } = await exportScene(original.scene, {
      format,
      stem: 'a',
      clips: [original.clip('swing')],
      moment: {},
    });
    expectSameMotion(await opened(`a.${format}`, files[0]!.bytes), original);
  });
  await fc.assert(property, RUNS);
});

test('MDX and MDL of Warcraft, with any finite numbers and in each version', async () => {
  const floats = fc.iterator(fc.float({ noNaN: true, noDefaultInfinity: true }), { minLength: Infinity });
  const property = fc.property(fc.constantFrom(800, 900, 1000, 1100, 1200), floats, (version, numbers) => {
    const template = sentryText(version === 1200 ? EVERY_BLOCK : { version });
    const text = template.replace(/-?\d+\.\d+/g, () => String(numbers.next().value));
    const source = readModel(Buffer.from(text), 'a.mdl');
    const binary = writeBinaryModel(source);
    const fromBinary = readModel(binary, 'a.mdx');
    const byId = ({ nodes, ...rest }: typeof source) =>
      asStored({ ...rest, nodes: nodes.toSorted((a, b) => a.objectId - b.objectId) });
    expect(differences(byId(source), byId(fromBinary))).toEqual([]);
    expect(Buffer.from(writeBinaryModel(readModel(writeTextModel(fromBinary), 'a.mdl'))).equals(binary)).toBe(true);
  });
  await fc.assert(property, RUNS);
});
