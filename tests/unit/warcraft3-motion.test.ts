import { describe, expect, test } from 'vitest';
import { inGame, stageSentry } from '../support/warcraft-scenes.js';

const QUARTER_TURN = '{ 0, 0, 0.707107, 0.707107 }';

/** Where the head is, in the game's units above its pivot, halfway between two keys of Stand. */
async function rise(track: string, time = 0.5, viewing = {}) {
  const { placeOf } = await stageSentry({ head: track });
  return placeOf('Head', 'Stand', time, viewing)[2]! - 75;
}

test('a unit of 100 is 2 m tall, and faces +Z', async () => {
  const { scene } = await stageSentry();
  const { positions } = scene.meshes[0]!.geometry;
  expect([...positions.subarray(3, 6)]).toEqual([0, 1, expect.closeTo(0.6)]);
  expect([...positions.subarray(15)]).toEqual([0, 2, 0]);
});

describe('between two keys', () => {
  test.each([
    ['DontInterp, 0: { 0, 0, 0 }, 1000: { 0, 0, 40 },', 0],
    ['Linear, 0: { 0, 0, 0 }, 1000: { 0, 0, 40 },', 20],
    // 40/2 + 80/8 - 16/8
    ['Hermite, 0: {0,0,0}, InTan {0,0,0}, OutTan {0,0,80}, 1000: {0,0,40}, InTan {0,0,16}, OutTan {0,0,0},', 28],
    // 40/8 + 3 * 80/8 + 3 * 16/8
    ['Bezier, 0: {0,0,0}, InTan {0,0,0}, OutTan {0,0,80}, 1000: {0,0,40}, InTan {0,0,16}, OutTan {0,0,0},', 41],
    ['Linear, 1000: { 0, 0, 40 }, 0: { 0, 0, 0 },', 20],
  ])('%s', async (keys, expected) => {
    expect(await rise(`Translation 2 { ${keys} }`)).toBeCloseTo(expected, 1);
  });

  test("a neighbouring sequence's keys never count", async () => {
    expect(await rise('Translation 2 { Linear, 0: { 0, 0, 10 }, 2000: { 0, 0, 90 }, }')).toBe(10);
    expect(await rise('Translation 1 { Linear, 2000: { 0, 0, 90 }, }')).toBe(0);
  });
});

test('a global sequence follows the clock, and one of no length holds its first key', async () => {
  const { placeOf } = await stageSentry({
    head: 'Translation 2 { Linear, GlobalSeqId 0, 0: { 0, 0, 0 }, 4000: { 0, 0, 40 }, }',
    extra: `GlobalSequences 2 { Duration 4000, Duration 0, }
      Helper "Still" { ObjectId 3, Translation 2 { Linear, GlobalSeqId 1, 100: { 5, 0, 0 }, 200: { 9, 0, 0 }, } }`,
  });
  expect(placeOf('Head', 'Stand', 0, { clock: 3 })).toEqual([0, 0, 105]);
  expect(placeOf('Head', 'Stand', 0, { clock: 5 })).toEqual([0, 0, 85]);
  expect(placeOf('Still', 'Walk', 0.5)).toEqual([5, 0, 50]);
});

describe('a node below one that turns, grows and moves', () => {
  const below = async (flag: string) => {
    const { placeOf } = await stageSentry({
      head: `Translation 1 { Linear, 0: { 7, 0, 0 }, } Rotation 1 { Linear, 0: ${QUARTER_TURN}, }
        Scaling 1 { Linear, 0: { 2, 2, 2 }, }`,
      extra: `Helper "Tip" { ObjectId 3, Parent 4, Translation 1 { Linear, 0: { 10, 0, 0 }, } }
        Helper "Arm" { ObjectId 4, Parent 1, ${flag} }`,
    });
    return placeOf('Tip', 'Stand', 0.5);
  };
  test.each([
    ['', [7, 20, 25]],
    ['DontInherit { Rotation },', [27, 0, 25]],
    ['DontInherit { Scaling },', [7, 10, 25]],
    ['DontInherit { Translation },', [0, 20, 50]],
  ])('%s', async (flag, expected) => expect(await below(flag)).toEqual(expected));
});

describe('billboards', () => {
  /** It looks along the game's -Y, from the unit's left. */
  const camera = [0, 0, -1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 9, 0, 0, 1];
  const frontOf = async (flag: string) => {
    const { matrixOf } = await stageSentry({ head: flag });
    return inGame(matrixOf('Head', 'Stand', 0, { camera }).subarray(8)).map((value) => Math.round(value / 50) + 0);
  };
  test.each([
    ['', [1, 0, 0]],
    ['Billboarded,', [0, 1, 0]],
    ['BillboardedLockZ,', [0, 1, 0]],
    ['BillboardedLockX,', [1, 0, 0]],
  ])('%s', async (flag, expected) => expect(await frontOf(flag)).toEqual(expected));
});

test('a vertex follows the average of its group, however large', async () => {
  const helpers = [3, 4, 5, 6].map((id) => `Helper "h${id}" { ObjectId ${id}, }`).join('\n');
  const { reachOf } = await stageSentry({
    extra: helpers,
    replace: { 'Matrices { 1 }, }': 'Matrices { 3, 4, 5, 6, 1 }, }' },
  });
  expect(reachOf('Walk', 0.5)).toEqual([30, 20, 104]);
});

test('a geoset with skin weights and a classic material draws, skinned', async () => {
  const weights = `SkinWeights 6 { ${'0, 0, 0, 0, 255, 0, 0, 0, '.repeat(5)} 0, 1, 0, 0, 51, 204, 0, 0, }`;
  const { scene, reachOf, play } = await stageSentry({
    version: 1000,
    replace: { 'VertexGroup { 0, 1, 1, 1, 1, 2, }': `VertexGroup { } ${weights}` },
  });
  expect(reachOf('Walk', 0.5)).toEqual([30, 20, 116]);
  expect(play('Walk').opacityAt(0, 0.5)).toBe(1);
  expect(scene.images[play('Walk').materialAt(0, 0, 1).image!]!.resource).toBe('textures/sentry.tga');
});

test("a bone keeps moving while its geoset's alpha falls to 0 and returns", async () => {
  const { placeOf, play } = await stageSentry({
    replace: { 'Alpha 2 { DontInterp, 4000: 1,': 'Alpha 5 { DontInterp, 2000: 1, 2200: 0, 2700: 1, 4000: 1,' },
  });
  const times = [0.1, 0.25, 0.5, 0.75];
  expect(times.map((time) => play('Walk').opacityAt(0, time))).toEqual([1, 0, 0, 1]);
  expect(times.map((time) => placeOf('Head', 'Walk', time)[2])).toEqual([79, 85, 95, 85]);
});

test('parents that form a circle, and sequences of one name, still open', async () => {
  const { assembly, placeOf } = await stageSentry({
    sequences: ['Walk', 'Stand', 'Stand'],
    extra: 'Helper "A" { ObjectId 3, Parent 4, } Helper "B" { ObjectId 4, Parent 3, }',
  });
  expect(assembly.animations.map(({ name }) => name)).toEqual(['Walk', 'Stand', 'Stand (2)']);
  expect(assembly.idle).toBe('Stand');
  expect(placeOf('A', 'Walk', 0)).toEqual([0, 0, 50]);
});
