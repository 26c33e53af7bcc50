import path from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import type { Answers } from '../../src-main/toolkit/uses/answers.js';
import { dependenciesOf } from '../../src-main/toolkit/uses/dependencies.js';
import { needsOf } from '../../src-main/toolkit/uses/needs.js';
import { surveyUses } from '../../src-main/toolkit/uses/survey.js';
import { toLines } from '../../src-shared/toolkit/uses/tree.js';
import { ascii, bioWareDds, flatTga, model, RED_BLOCK, words } from '../support/art.js';
import { runJson } from '../support/command-line.js';
import { pieces, table } from '../support/game-files.js';
import { hak, keyed } from '../support/installs.js';
import { answersOf, heir, mesh, needs, OPAQUE, WORLD } from '../support/uses.js';
import { makeFolder, open, openFiles, writeTree } from '../support/workspace.js';

const missingOf = (found: Record<string, string>) => Object.keys(found).filter((name) => name.endsWith('?'));

describe('what a subject needs', () => {
  test('each file is put down to what asked for it, and a failed probe is not missing', async () => {
    expect(await needs(await openFiles(WORLD), 'appearance:2')).toEqual({
      'appearance.2da': 'table of appearance:2',
      'c_beast.mdl': 'model of appearance:2',
      'fur.mtr': 'material of c_beast.mdl',
      'pelt.tga': 'texture of fur.mtr',
      'pelt.txi': 'texture settings of pelt.tga',
      'pelt_bumps.tga': 'texture of fur.mtr',
      'c_parent.mdl': 'supermodel of c_beast.mdl',
      'c_elder.mdl': 'supermodel of c_parent.mdl',
    });
  });

  test('a blueprint asks for its items and parts, and a PLT for its palettes', async () => {
    expect(await needs(await openFiles(WORLD), 'guard.utc')).toMatchObject({
      'mail.uti': 'item of guard.utc',
      'pmh0.mdl': 'skeleton of guard.utc',
      'pmh0_chest005.mdl': 'part of guard.utc',
      'pmh0_chest005.plt': 'texture of pmh0_chest005.mdl',
      'pal_cloth01.tga': 'palette of pmh0_chest005.plt',
      'pmh0_neck001?': 'part of guard.utc',
    });
  });

  test('a subject that cannot be assembled still says what it lacks', async () => {
    const { error, needs: all } = dependenciesOf(await openFiles(WORLD), { name: 'placeables:1' });
    expect(error).toMatchObject({
      code: 'missing-resource',
      resource: 'placeables:1',
      data: { name: 'plc_lost', role: 'model' },
    });
    expect(all.at(-1)).toMatchObject({ name: 'plc_lost', kind: 'missing', wantedAs: 'model', tried: ['plc_lost.mdl'] });
  });

  test('an environment map is missing only where a texture would show it', async () => {
    const lacks = async (alpha: number) => {
      const files = { 'a.mdl': model(mesh('b')), 'b.tga': flatTga([1, 1, 1, alpha]), 'b.txi': 'envmaptexture gone' };
      return dependenciesOf(await openFiles(files), { name: 'a.mdl' }).assembly!.scene.missing;
    };
    expect([await lacks(255), await lacks(128)]).toEqual([[], ['gone']]);
  });

  test('a tileset needs all its tiles, and what they need', async () => {
    expect(await needs(await openFiles(WORLD), 'wood.set')).toEqual({
      'sky.tga': 'environment map of wood.set',
      'blades.tga': 'grass of wood.set',
      'wood_a.mdl': 'tile of wood.set',
      'map_a.tga': 'minimap of wood.set',
      'wood_b.mdl': 'tile of wood.set',
      'wood_gone?': 'tile of wood.set',
      'bark.tga': 'texture of wood_a.mdl',
      'wood_a.wok': 'walkmesh of wood_a.mdl',
      'moss?': 'texture of wood_b.mdl',
    });
  });

  test('a module needs the tiles and objects that its areas place, as they are placed', async () => {
    const session = await openFiles(WORLD);
    const found = await needs(session, 'module.ifo');
    expect(found).toMatchObject({
      'cave?': 'area of module.ifo',
      'wood.set': 'tileset of glade.are',
      'wood_a.mdl': 'tile of glade.are',
      'c_beast.mdl': 'model of appearance:3',
      'guard.utc': 'template of glade.git',
      'pfh0_chest005.mdl': 'part of glade.git',
      'plc_box.mdl': 'model of placeables:0',
      'plc_lost?': 'model of placeables:1',
      'placeables:77?': 'row of glade.git',
      't_door.mdl': 'model of genericdoors:0',
      'wswls_b_021.mdl': 'model of glade.git',
    });
    const bystanders = [
      'wood_b.mdl',
      'wood_gone?',
      'mail.uti',
      'pmh0_chest001.mdl',
      'parent_fur.tga',
      'wswls_b_011.mdl',
    ];
    expect(bystanders.filter((name) => name in found)).toEqual([]);
    const { problems } = await needsOf(session, { name: 'module.ifo' });
    expect(problems).toEqual([
      "glade.git: row 900 of appearance.2da is past the table's 5 rows. Mount the HAK that adds the row, or choose another",
    ]);
  });

  test('a material needs every slot, a cube map its faces, and a sound set its sounds', async () => {
    const session = await openFiles({
      'a.mtr': 'texture0 b\ntexture1 null\ntexture7 gone',
      'b.txi': 'envmaptexture cube',
      ...Object.fromEntries(['b', 'cube0', 'cube5'].map((name) => [`${name}.tga`, OPAQUE])),
      'a.ssf': Uint8Array.from([...ascii('SSF V1.0'), ...words(1, 16, 20), ...ascii('growl'.padEnd(20, '\0'))]),
      'growl.wav': '',
    });
    expect(Object.keys(await needs(session, 'a.mtr'))).toEqual(['b.tga', 'gone?', 'b.txi', 'cube0.tga', 'cube5.tga']);
    expect(await needs(session, 'a.ssf')).toEqual({ 'growl.wav': 'sound of a.ssf' });
  });

  test('a file given by path is followed through the files beside it', async () => {
    const folder = makeFolder({ 'x.set': '[TILE0]\nModel=x', 'x.mdl': model(mesh('y')), 'y.tga': OPAQUE });
    const found = await needs(await openFiles(WORLD), path.join(folder, 'x.set'));
    expect([found['y.tga'], missingOf(found)]).toEqual(['texture of x.mdl', []]);
  });

  test('models that inherit from each other end, and each has one line in the tree', async () => {
    const session = await openFiles({ 'x.set': '[TILE0]\nModel=a', 'a.mdl': heir('b'), 'b.mdl': heir('a') });
    const lines = toLines('x.set', (await needsOf(session, { name: 'x.set' })).needs);
    expect(lines.map(({ item, depth, below }) => [item.name, depth, below])).toEqual([
      ['a.mdl', 0, 1],
      ['b.mdl', 1, 0],
    ]);
  });
});

describe('what uses a name', () => {
  let answers: Answers;
  beforeAll(async () => {
    const twins = { 'bark.dds': bioWareDds(4, 4, 3, RED_BLOCK), 'broken.git': 'GIT V3.2' };
    answers = await answersOf(await openFiles({ ...WORLD, ...twins }));
  });
  const users = (name: string, all = false) => answers.usersOf(name, all).users.map((user) => user.name);

  test.each([
    ['pelt.tga', ['fur.mtr']],
    ['PELT_HEIGHT', ['fur.mtr']],
    ['c_parent.mdl', ['c_beast.mdl']],
    ['c_beast', ['appearance:2', 'appearance:3', 'appearance:4']],
    ['appearance:2', ['beast.utc']],
    ['pmh0_chest005.mdl', ['guard.utc', 'mail.uti']],
    ['wood_b.mdl', ['wood.set']],
    ['moss', ['wood_b.mdl']],
    ['moss.dds', ['wood_b.mdl']],
    ['placeables:77', ['glade.git']],
    ['po_beast_h.tga', ['portraits:1']],
    ['beast.utc', []],
  ])('%s is used directly by %j', (name, expected) => expect(users(name)).toEqual(expected));

  test('with all, it goes up to appearances, blueprints, areas and the module', () => {
    const rows = ['appearance:2', 'appearance:3', 'appearance:4'];
    const area = ['glade.git', 'glade.are', 'module.ifo'];
    expect(users('c_elder.mdl', true)).toEqual(['c_parent.mdl', 'c_beast.mdl', ...rows, 'beast.utc', ...area]);
  });

  test.each([
    ["a supermodel's texture, to its heirs", 'parent_fur.tga', ['c_parent.mdl']],
    ["a race's bare part, to those who cover it", 'pmh0_chest001.mdl', ['appearance:0']],
    ['a tile, to areas that do not place it', 'wood_b.mdl', ['wood.set']],
    ["a blueprint's armour, to a changed copy of it", 'mail.uti', ['guard.utc']],
  ])('it does not pass on %s', (_, name, expected) => expect(users(name, true)).toEqual(expected));

  test('a texture that loses to another type says so', () => {
    const { users: found, note } = answers.usersOf('bark.tga', false);
    expect([found[0]?.name, note]).toEqual(['wood_a.mdl', 'The game takes bark.dds in its place.']);
  });

  test('an unknown name and an unreadable file are reported', () => {
    expect(() => users('nothing')).toThrow('nothing: there is no such resource, and nothing names it');
    expect(answers.survey.unread).toEqual([expect.stringContaining('broken.git')]);
  });
});

test('a second survey reads only what a change touches', async () => {
  const source = makeFolder({
    'one.mdl': model(mesh('first')),
    'two.mdl': model(mesh('second')),
    'three.mdl': model(),
  });
  await surveyUses(await open({ source }));
  writeTree(source, { 'one.mdl': model(mesh('changed')), 'second.mtr': 'texture0 changed' });
  const answers = await answersOf(await open({ source }));
  expect(answers.survey).toMatchObject({ total: 4, fresh: 3 });
  expect(answers.usersOf('changed', false).users.map(({ name }) => name)).toEqual(['one.mdl', 'second.mtr']);
});

test('a cancelled survey gives no answer', async () => {
  expect(await surveyUses(await openFiles(WORLD), { signal: AbortSignal.abort() })).toBeUndefined();
});

describe('the command line', () => {
  test('uses lists layers and what is missing, and goes on after a subject that fails', async () => {
    const source = makeFolder(WORLD);
    const { status, json } = await runJson('uses', source, 'gone.mdl', 'wood_?.mdl');
    const [layer, askedBy] = [path.basename(source), ['wood_b.mdl']];
    expect(status).toBe(1);
    expect(json[0]).toMatchObject({ subject: 'gone.mdl', error: 'gone.mdl: there is no such resource or file' });
    expect(json).toContainEqual(expect.objectContaining({ name: 'bark.tga', missing: false, layer }));
    expect(json).toContainEqual({ name: 'moss', missing: true, wantedAs: 'texture', askedBy, subject: 'wood_b.mdl' });
  });

  test('unused offers only what can be judged, and says that they are candidates', async () => {
    const textures = 'stray iwswls_b_099 is_zap po_x_h me_h me_l me_m me_s me_t pelt_n pmh0_head099 stock'.split(' ');
    const extra = hak({
      ...pieces('c_stray', 'pfe2_robe099', 'helm_099', 'wswls_t_099', 'v_spell'),
      ...Object.fromEntries(textures.map((name) => [`${name}.tga`, OPAQUE])),
      'spells.2da': table('Label ProjModel', 'c_stray v_spell'),
      'stray.txi': '',
      'c_stray.pwk': '',
      'script.ncs': '',
    });
    const game = makeFolder(keyed({ ...WORLD, 'stock.tga': OPAQUE }));
    const added = makeFolder({ 'extra.hak': extra, 'loose/other.tga': OPAQUE });
    const source = [
      game,
      '--user',
      makeFolder(),
      ...['extra.hak', 'loose'].flatMap((name) => ['--add', path.join(added, name)]),
    ];
    const { json, stderr } = await runJson('unused', ...source, '--layer', 'extra');
    expect(json.map(({ name }: { name: string }) => name)).toEqual(['c_stray.mdl', 'stray.tga']);
    expect(stderr).toContain('candidates only');
  });
});
