import { expect, test } from 'vitest';
import { readBytes } from '../../src-main/workbench/inspect.js';
import { readMdl } from '../../src-shared/games/nwn/formats/mdl/mdl.js';
import {
  animation,
  bioWareDds,
  BLUE,
  flatTga,
  GREEN,
  model,
  node,
  palette,
  plt,
  RED,
  RED_BLOCK,
  TRIANGLE,
  triangleModel,
} from '../support/art.js';
import { CompiledModel, MESH, ROOT, SPARE } from '../support/compiled-model.js';
import { textOf } from '../support/installs.js';
import { lifted, liftInto, looksOf, twoModules } from '../support/lifts.js';
import { open, type Files } from '../support/workspace.js';

const [red, green, blue] = [flatTga(RED), flatTga(GREEN), flatTga(BLUE)];
const redDds = bioWareDds(4, 4, 3, RED_BLOCK);

/** Lifts a model, and checks that it looks as it did, and that so do all of the target's. */
async function liftModel(name: string, from: Files, to: Files, user: Files = {}) {
  const result = await lifted([name], from, to, user);
  expect(looksOf(result.after, result.name)).toEqual(looksOf(result.source, name));
  for (const each of Object.keys(to).filter((file) => file.endsWith('.mdl'))) {
    expect(looksOf(result.after, each)).toEqual(looksOf(result.before, each));
  }
  return result;
}

test('only what the target lacks is copied, under its own name', async () => {
  const ogre = model(...['skin', 'eye'].map((name) => node('trimesh', name, 'root', `bitmap ${name}`, TRIANGLE)));
  const from = { 'ogre.mdl': ogre, 'skin.tga': red, 'eye.tga': blue, 'other.tga': red };
  const { report, after } = await liftModel('ogre.mdl', from, { 'eye.tga': blue });
  expect(report).toMatchObject({ files: ['ogre.mdl', 'skin.tga'], renamed: [], notCarried: [] });
  expect(textOf(after, 'ogre.mdl')).toBe(ogre);
});

test('a text model that clashes is renamed inside too, and keeps every other byte', async () => {
  const text = (name: string, skin: string, parent: string, sparks: string, rock: string) =>
    [
      `# ogre caf\xe9\r\nnewmodel ${name}\r\nsetsupermodel ${name} ${parent}\r\nbeginmodelgeom ${name}`,
      node('dummy', name, 'NULL'),
      node('skin', 'body', name, `  Bitmap\t${skin}`, TRIANGLE, 'weights 3', `${name} 1`, `${name} 1`, 'body 1'),
      node('emitter', 'dust', name, `texture ${sparks}`),
      node('emitter', 'stones', name, `chunkname ${rock}`),
      node('reference', 'held', name, `refmodel ${rock}`),
      node('light', 'glow', name, 'texturenames 1', `  ${sparks}`),
      `endmodelgeom ${name}\nnewanim roar ${name}\nanimroot ${name}`,
      node('dummy', name, 'NULL'),
      `doneanim roar ${name}\ndonemodel ${name}`,
    ].join('\n');
  const from = {
    'ogre.mdl': Buffer.from(text('Ogre', 'SKIN', 'giant', 'spark', 'rock'), 'latin1'),
    'giant.mdl': model(animation('walk', 1)),
    'rock.mdl': triangleModel('skin'),
    'skin.tga': red,
    'spark.tga': green,
  };
  const to = {
    'ogre.mdl': triangleModel('skin'),
    'giant.mdl': model(),
    'rock.mdl': model(),
    'skin.tga': blue,
    'spark.tga': blue,
  };
  const { after } = await liftModel('ogre.mdl', from, to);
  expect(textOf(after, 'ogre_2.mdl')).toBe(text('ogre_2', 'skin_2', 'giant_2', 'spark_2', 'rock_2'));
});

test('a compiled model has its name, root, supermodel, textures and material renamed in place', async () => {
  const compiled = (end: string) =>
    new CompiledModel()
      .text(0x08, `tiny${end}`)
      .text(ROOT + 0x20, `tiny${end}`)
      .text(0xa8, `giant${end}`)
      .text(MESH + 0xe8, `hide${end}`)
      .text(MESH + 0x128, `bumps${end}`)
      .text(MESH + 0x1a8, `shiny${end}`).bytes;
  const from = {
    'giant.mdl': model(animation('walk', 1)),
    'hide.tga': red,
    'bumps.tga': green,
    'shiny.mtr': 'twosided 1',
  };
  const to = {
    'giant.mdl': model(),
    'hide.tga': blue,
    'bumps.tga': blue,
    'shiny.mtr': '',
    'tiny.mdl': triangleModel('hide'),
  };
  const { after } = await liftModel('tiny.mdl', { ...from, 'tiny.mdl': compiled('') }, to);
  expect([...readBytes(after, { name: 'tiny_2.mdl' })]).toEqual([...compiled('_2')]);
});

test.each([
  ['an emitter’s texture', 0x005, 0xe8, 'texture', 'spark'],
  ['an emitter’s chunk', 0x005, 0x128, 'chunkname', 'rock'],
  ['a reference', 0x011, 0x70, 'refmodel', 'rock'],
])('%s is renamed in a compiled model', async (_, flags, offset, property, name) => {
  const { bytes } = new CompiledModel()
    .u32(MESH + 0x6c, flags)
    .text(MESH + 0xe8, '\0')
    .text(MESH + offset, `${name}\0`);
  const from = { 'tiny.mdl': bytes, 'spark.tga': red, 'rock.mdl': triangleModel() };
  const { after } = await liftModel('tiny.mdl', from, { 'spark.tga': blue, 'rock.mdl': model() });
  expect(readMdl(readBytes(after, { name: 'tiny.mdl' }), '').nodes[1]!.properties![property]).toBe(`${name}_2`);
});

test('a flare’s name in a compiled model grows without harm to the string after it', async () => {
  const { bytes } = new CompiledModel()
    .u32(MESH + 0x6c, 0x003)
    .u32(MESH + 0xa4, SPARE, 2)
    .u32(SPARE, SPARE + 8, SPARE + 12)
    .text(SPARE + 8, 'sun\0halo\0');
  const { after } = await liftModel(
    'tiny.mdl',
    { 'tiny.mdl': bytes, 'sun.tga': red, 'halo.tga': red },
    { 'sun.tga': blue },
  );
  const light = readMdl(readBytes(after, { name: 'tiny.mdl' }), '').nodes[1]!;
  expect(light.properties!['texturenames']).toEqual(['sun_2', 'halo']);
});

test('a clash spreads through the TXI and the MTR to a model that was the same, and companions go together', async () => {
  const shared = {
    'ogre.mdl': triangleModel('skin'),
    'skin.tga': red,
    'skin.dds': redDds,
    'skin.plt': plt([0]),
    'skin.mtr': 'texture0 skin\r\ntexture1 "bumps" // normals',
    'bumps.tga': green,
    'bumps.txi': 'envmaptexture Sky',
  };
  const { after, renamed } = await liftModel('ogre.mdl', { ...shared, 'sky.tga': red }, { ...shared, 'sky.tga': blue });
  const all = [...Object.keys(shared), 'sky.tga'];
  expect(renamed).toEqual(Object.fromEntries(all.map((name) => [name, name.replace('.', '_2.')])));
  expect(textOf(after, 'skin_2.mtr')).toBe('texture0 skin_2\r\ntexture1 "bumps_2" // normals');
  expect(textOf(after, 'bumps_2.txi')).toBe('envmaptexture sky_2');
});

test('files that name each other all follow a clash', async () => {
  const shared = {
    'ogre.mdl': triangleModel('a'),
    'a.txi': 'envmaptexture b',
    'b.txi': 'envmaptexture a',
    'b.tga': red,
  };
  const { after } = await liftModel('ogre.mdl', { ...shared, 'a.tga': red }, { ...shared, 'a.tga': blue });
  expect(['a_2.txi', 'b_2.txi'].map((name) => textOf(after, name))).toEqual(['envmaptexture b_2', 'envmaptexture a_2']);
});

test('new names fit 16 characters, and differ from each other and from those in use', async () => {
  const names = ['abcdefghijklmnop', 'abcdefghijklmnoq'];
  const ogre = model(...names.map((name) => node('trimesh', name, 'root', `bitmap ${name}_cut`, TRIANGLE)));
  const from = { 'ogre.mdl': ogre, [`${names[0]}.tga`]: red, [`${names[1]}.tga`]: green };
  const to = Object.fromEntries([...names, 'abcdefghijklmn_2'].map((name) => [`${name}.tga`, blue]));
  const { renamed } = await liftModel('ogre.mdl', from, to);
  expect(Object.values(renamed)).toEqual(['abcdefghijklmn_3.tga', 'abcdefghijklmn_4.tga']);
});

test.each<[string, Files, Files]>([
  ['has it as another type', { 'skin.dds': redDds }, { 'skin.tga': blue }],
  ['asks for it and lacks it', { 'skin.tga': red }, {}],
  ['has the image without the TXI', { 'skin.tga': red, 'skin.txi': 'decal 1' }, { 'skin.tga': red }],
  ['has the image without the MTR', { 'skin.tga': red, 'skin.mtr': 'twosided 1' }, { 'skin.tga': red }],
  ['has the image without the DDS', { 'skin.tga': blue, 'skin.dds': redDds }, { 'skin.tga': blue }],
  ['has the image with a TXI', { 'skin.tga': red }, { 'skin.tga': red, 'skin.txi': 'decal 1' }],
])('a texture is renamed where the target %s', async (_, from, to) => {
  const users: Files[] = [{ 'ogre.mdl': triangleModel('skin') }, { 'troll.mdl': triangleModel('skin') }];
  const { renamed } = await liftModel('ogre.mdl', { ...from, ...users[0] }, { ...to, ...users[1] });
  expect(Object.keys(renamed)).toEqual(Object.keys(from).toSorted());
});

test('a model is renamed where one of the target’s would inherit from it', async () => {
  const troll = `setsupermodel troll ogre\n${triangleModel()}`;
  const { name } = await liftModel('ogre.mdl', { 'ogre.mdl': model(animation('walk', 1)) }, { 'troll.mdl': troll });
  expect(name).toBe('ogre_2.mdl');
});

test('a loose file that wins in the source is carried without the DDS that would beat it in a HAK', async () => {
  const from = { 'ogre.mdl': triangleModel('skin'), 'skin.dds': redDds };
  const { install } = await twoModules(from, {}, { 'loose/skin.tga': green });
  const source = await open({ ...install, module: 'from', added: [`${install.user}/loose`] });
  expect((await liftInto(source, ['ogre.mdl'], 'to')).files).toEqual(['ogre.mdl', 'skin.tga']);
});

test('a texture is renamed where the override has its name', async () => {
  const from = { 'ogre.mdl': triangleModel('skin'), 'skin.tga': red };
  const { renamed } = await liftModel('ogre.mdl', from, {}, { 'override/skin.tga': blue });
  expect(renamed).toEqual({ 'skin.tga': 'skin_2.tga' });
});

test('a cube map’s six faces are renamed together', async () => {
  const faces = Object.fromEntries([0, 1, 2, 3, 4, 5].map((face) => [`sky${face}.tga`, green]));
  const from = {
    ...faces,
    'ogre.mdl': triangleModel('skin'),
    'skin.tga': flatTga([9, 9, 9, 99]),
    'skin.txi': 'envmaptexture sky',
  };
  const { renamed } = await liftModel('ogre.mdl', from, { 'sky3.tga': blue });
  expect(Object.values(renamed)).toEqual([0, 1, 2, 3, 4, 5].map((face) => `sky_2${face}.tga`));
});

test('what the source lacks, and a palette that differs, are named', async () => {
  const ogre = model(...['skin', 'gone'].map((name) => node('trimesh', name, 'root', `bitmap ${name}`, TRIANGLE)));
  const { report } = await lifted(
    ['ogre.mdl'],
    { 'ogre.mdl': ogre, 'skin.plt': plt([0]), 'pal_skin01.tga': palette(99) },
    {},
  );
  expect(report.notCarried.map(({ name }) => name)).toEqual(['gone', 'pal_skin01.tga']);
  expect(report.files).toEqual(['ogre.mdl', 'skin.plt']);
});
