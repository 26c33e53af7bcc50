import fs from 'node:fs';
import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { flatTga } from '../support/art.js';
import { jsonOfGlb, loadGlb, shapeOf, validatorComplaints } from '../support/glb.js';
import { openSentry } from '../support/warcraft-scenes.js';
import { exportOne } from '../support/workspace.js';

test('a unit does not stand on its own corpse, which takes its place in Death', async () => {
  const { file } = await exportOne(await openSentry(), 'sentry.mdx');
  expect(await validatorComplaints(file)).toEqual([]);
  const { triangles } = await loadGlb(file);
  const seen = (animation?: string, time?: number) =>
    triangles(animation, time).filter((triangle) => shapeOf([triangle]).area > 1e-9).length;
  expect([seen(), seen('Stand', 0.5), seen('Walk', 0.5), seen('Death', 0.5), seen('Death', 0.9)]).toEqual([
    8, 8, 8, 8, 2,
  ]);
  expect(shapeOf(triangles('Walk', 0.5)).max[2]).toBeCloseTo(2.4);
});

test('a still holds only what shows at that moment', async () => {
  const session = await openSentry();
  const facesOf = async (moment: object) => {
    const { file } = await exportOne(session, 'sentry.mdx', { format: 'obj', ...moment });
    return fs.readFileSync(file, 'utf8').match(/^f /gm)!.length;
  };
  expect([await facesOf({}), await facesOf({ animation: 'Death', time: 0.9 })]).toEqual([8, 2]);
});

test('a hermite track and a global sequence are baked into each clip', async () => {
  const head = `Translation 2 { Hermite, GlobalSeqId 0, 0: {0,0,0}, InTan {0,0,0}, OutTan {0,0,80},
    500: {0,0,0}, InTan {0,0,-80}, OutTan {0,0,0}, }`;
  const session = await openSentry({ head, extra: 'GlobalSequences 1 { Duration 500, }' });
  const { triangles } = await loadGlb((await exportOne(session, 'sentry.mdx')).file);
  const heights = [0.25, 0.5, 0.75].map((time) => shapeOf(triangles('Stand', time)).max[2]);
  expect(heights).toEqual([2.4, 2, 2.4].map((height) => expect.closeTo(height, 2)));
});

test('more than four bones to a vertex take a second set of joints', async () => {
  const session = await openSentry({
    extra: [3, 4, 5, 6].map((id) => `Helper "h${id}" { ObjectId ${id}, }`).join('\n'),
    replace: { 'Matrices { 1 }, }': 'Matrices { 3, 4, 5, 6, 1 }, }' },
  });
  const { file } = await exportOne(session, 'sentry.mdx');
  expect(await validatorComplaints(file)).toEqual([]);
  expect(jsonOfGlb(file).meshes[0].primitives[0].attributes).toHaveProperty('JOINTS_1');
});

test("the team's colour is painted under the skin", async () => {
  const session = await openSentry({}, { 'Textures/Sentry.tga': flatTga([0, 255, 0, 51]) });
  const { file } = await exportOne(session, 'sentry.mdx', { format: 'gltf' });
  const { materials, textures, images } = JSON.parse(fs.readFileSync(file, 'utf8'));
  const { uri } = images[textures[materials[0].pbrMetallicRoughness.baseColorTexture.index].source];
  const { data } = decode(fs.readFileSync(new URL(uri, `file://${file}`)));
  // Four fifths of red (255, 3, 3), and one of green.
  expect([...data.subarray(0, 3)]).toEqual([204, 53, 2]);
  expect(materials[0].alphaMode ?? 'OPAQUE').toBe('OPAQUE');
});
