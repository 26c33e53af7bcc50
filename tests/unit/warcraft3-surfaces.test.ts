import { expect, test } from 'vitest';
import { boundsOf } from '../../src-shared/scene/bounds.js';
import { flatTga, GREEN, RED } from '../support/art.js';
import { inGame, stageSentry } from '../support/warcraft-scenes.js';

const SKIN = 1;

test.each([
  ['None', 'opaque', true],
  ['Transparent', 'cutout', true],
  ['Blend', 'blend', false],
  ['Additive', 'add', false],
  ['AddAlpha', 'add', false],
  ['Modulate', 'multiply', false],
  ['Modulate2x', 'multiply2', false],
])('filter mode %s', async (filter, alphaMode, writes) => {
  const { play } = await stageSentry({ layer: `FilterMode ${filter},` });
  expect(play('Stand').materialAt(0, 0, SKIN)).toMatchObject({ alphaMode, depth: { writes } });
});

test("the lower layer takes the chosen player's colour, and is not missing without the game", async () => {
  const { scene, assembly, play } = await stageSentry({}, undefined, { team: '1' });
  expect([...scene.images[play('Stand').materialAt(0, 0).image!]!.pixels]).toEqual([0, 66, 255, 255]);
  expect(scene.missing).toEqual([]);
  expect(assembly.controls()[0]!.controls).toMatchObject([{ id: 'team', value: '1' }]);
  await expect(stageSentry({}, undefined, { team: '24' })).rejects.toThrow('"24" is not a number from 0 to 23');
});

test('a stock texture with no install is a neutral grey, and is named', async () => {
  const { scene, play } = await stageSentry({}, {});
  const [red, green, blue, alpha] = scene.images[play('Stand').materialAt(0, 0, SKIN).image!]!.pixels;
  expect([green, blue, alpha]).toEqual([red, red, 255]);
  expect(scene.missing).toEqual(['textures/sentry.blp']);
});

test('a flip-book steps through its textures, and a texture animation shifts them', async () => {
  const { scene, play } = await stageSentry(
    {
      layer: 'TextureID 2 { DontInterp, 0: 0, 500: 2, } TVertexAnimId 0,',
      extra: 'TextureAnims 1 { TVertexAnim { Translation 2 { Linear, 0: { 0, 0, 0 }, 1000: { 1, 2, 0 }, } } }',
      replace: { 'ReplaceableId 1, }': 'ReplaceableId 1, } Bitmap { Image "red.blp", }' },
    },
    { 'Textures/Sentry.tga': flatTga(GREEN), 'red.tga': flatTga(RED) },
  );
  const at = (time: number) => play('Stand').materialAt(0, time, SKIN);
  expect([0.25, 0.75].map((time) => scene.images[at(time).image!]!.name)).toEqual(['sentry', 'red']);
  expect(at(0.25).uvShift).toEqual([0.25, 0.5, 0]);
});

test('the corpse shows only at the end of Death, and a geoset that never shows is not drawn', async () => {
  const { play } = await stageSentry();
  const opacities = (animation: string, time: number) => [0, 1].map((mesh) => play(animation).opacityAt(mesh, time));
  expect([opacities('Stand', 0.5), opacities('Death', 0.5), opacities('Death', 0.9)]).toEqual([
    [1, 0],
    [1, 0],
    [0, 1],
  ]);
  const { scene } = await stageSentry({ replace: { '4800: 1,': '4800: 0,' } });
  expect([scene.meshes.length, scene.hiddenTriangles]).toEqual([1, 2]);
});

const emitter = (statements: string) => `ParticleEmitter2 "Sparks" { ObjectId 3, static Speed 100, LifeSpan 0.5,
  Additive, Rows 1, Columns 1, Head, Time 0.5, Alpha { 255, 255, 255 }, ParticleScaling { 5, 5, 5 }, TextureID 0,
  SegmentColor { Color { 1, 1, 1 }, Color { 1, 1, 1 }, Color { 1, 1, 1 }, }, ${statements} }`;

test('particles leave upwards at their rate and speed, while their emitter is visible', async () => {
  const { play } = await stageSentry({
    extra: emitter('static EmissionRate 40, Visibility 1 { DontInterp, 2000: 0, }'),
  });
  const heights = play('Stand')
    .particleSystems[0]!.particlesAt(0.9)
    .map(({ position }) => inGame(position)[2]!);
  expect(Math.abs(heights.length - 20)).toBeLessThanOrEqual(1);
  expect(Math.max(...heights)).toBeCloseTo(100, -1);
  expect(play('Walk').particleSystems[0]!.particlesAt(0.9)).toEqual([]);
});

test('each key of a squirt lets out one burst', async () => {
  const { play } = await stageSentry({ extra: emitter('Squirt, EmissionRate 2 { DontInterp, 4000: 0, 4200: 12, }') });
  const counts = [0.1, 0.3, 0.6, 0.8].map((time) => play('Death').particleSystems[0]!.particlesAt(time).length);
  expect(counts).toEqual([0, 12, 12, 0]);
});

test('lights, attachments, events, collision shapes and cameras have their places', async () => {
  const { scene, play, placeOf } = await stageSentry({
    extra: `Light "Lamp" { ObjectId 3, Omnidirectional, static AttenuationEnd 200, static Intensity 2, static Color { 1, 1, 1 }, }
      EventObject "SNDxSTEP" { ObjectId 4, EventTrack 1 { 2500, } }
      CollisionShape "Box" { ObjectId 5, Box, Vertices 2 { { -10, -20, -50 }, { 10, 20, 40 }, } }
      Camera "Portrait" { Position { 80, 0, 90 }, FieldOfView 0.7854, FarClip 1000, NearClip 8, Target { Position { 0, 0, 85 }, } }`,
  });
  expect(play('Stand').lightsAt(0)).toMatchObject([{ position: [0, 1, 0], radius: 4, intensity: 2 }]);
  expect(scene.markers!.map(({ node, kind }) => [scene.nodes[node]!.name, kind])).toEqual([
    ['Origin Ref', 'attachment'],
    ['SNDxSTEP', 'event'],
  ]);
  expect(inGame(boundsOf([scene.guides[0]!.geometry])!.max)).toEqual([10, 20, 40]);
  expect([placeOf('Portrait', 'Stand', 0), placeOf('Portrait target', 'Stand', 0)]).toEqual([
    [80, 0, 90],
    [0, 0, 85],
  ]);
});
