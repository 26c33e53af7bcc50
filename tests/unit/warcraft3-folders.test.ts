import path from 'node:path';
import { expect, test } from 'vitest';
import { expandPattern, resolveTarget } from '../../src-main/workbench/targets.js';
import { findTexture } from '../../src-shared/games/warcraft3/textures.js';
import { BLUE, GREEN, pyramid, smallMap } from '../support/warcraft3-map.js';
import { makeFolder, open, openFiles, type Files } from '../support/workspace.js';

const WARCRAFT_TEXT = '// Exported\nVersion {\n\tFormatVersion 800,\n}\n';
const AURORA_TEXT = '#MAXMODEL ASCII\nnewmodel a\ndonemodel a\n';

test.each<[string, string, Files, string?]>([
  ['warcraft3', 'text models beside images', { 'a.mdl': WARCRAFT_TEXT, 'a.tga': '', 'b.dds': '', 'readme.txt': '' }],
  ['warcraft3', 'models in subfolders', { 'Units/Orc/a.mdx': pyramid(), 'readme.txt': '' }],
  ['warcraft3', 'one text model', { 'a.mdl': WARCRAFT_TEXT }, 'a.mdl'],
  ['warcraft3', 'a map under another name', { 'map.bak': smallMap() }, 'map.bak'],
  ['nwn', 'its own text model', { 'a.mdl': AURORA_TEXT, 'b.blp': GREEN }, 'a.mdl'],
  ['nwn', 'its own files beside a stray one', { 'a.mdl': AURORA_TEXT, 'a.2da': '', 'b.blp': GREEN }],
  ['nwn', 'its own files above those they were made from', { 'a.mdl': AURORA_TEXT, 'from/a.mdx': pyramid() }],
  ['nwn', 'plain images', { 'a.tga': '' }],
])('%s gets %s', async (game, _, files, file = '') => {
  expect((await open({ source: path.join(makeFolder(files), file) })).game.id).toBe(game);
});

const TREE = {
  'pack/Units/Orc/Grunt.mdx': pyramid('Textures\\Hide.blp', 'Units\\Orc\\Axe.tif', 'Textures\\Stock.blp'),
  'pack/Units/Orc/Axe.DDS': BLUE,
  'pack/textures/HIDE.blp': GREEN,
  'pack/grunt.mdx': pyramid(),
};

test('names have folders, and are found however they are typed', async () => {
  const session = await open({ source: path.join(makeFolder(TREE), 'pack') });
  expect(resolveTarget(session, { name: 'Units\\ORC\\grunt.mdx' }).name).toBe('units/orc/grunt.mdx');
  expect(expandPattern(session, 'Units\\*')).toEqual(['units/orc/axe.dds', 'units/orc/grunt.mdx']);
  expect(expandPattern(session, 'gr*')).toEqual(['grunt.mdx', 'units/orc/grunt.mdx']);
  expect(() => resolveTarget(session, { name: 'axe.dds' })).toThrow('Did you mean units/orc/axe.dds?');
});

test("a texture's path counts from the root, and its extension is only a hint", async () => {
  const resources = (
    await openFiles({ 'a.blp': GREEN, 'a.dds': '', 'b.tga': '', 'b.blp': '', 'in/c.blp': '' })
  ).resources();
  const found = ['A.blp', 'a.tif', 'b', 'b.tga', 'c.blp', ''].map((name) => findTexture(resources, name, 'in/m.mdx'));
  expect(found).toEqual(['a.blp', 'a.dds', 'b.blp', 'b.tga', undefined, undefined]);
});

test('a single model is mounted from where its paths resolve, and no folder above that is watched', async () => {
  const folder = makeFolder(TREE);
  const session = await open({ source: path.join(folder, 'pack/Units/Orc/Grunt.mdx') });
  const { name, resources } = resolveTarget(session, { name: 'Grunt.mdx' });
  expect([name, findTexture(resources, 'Textures\\Hide.blp')]).toEqual(['units/orc/grunt.mdx', 'textures/hide.blp']);
  expect(resolveTarget(session, { name: 'axe.dds' }).name).toBe('units/orc/axe.dds');
  expect(session.mount.notes).toEqual([`Guessed that paths in models count from ${path.join(folder, 'pack')}`]);
  expect(session.disk.folders).not.toContain(folder);
});

test('a folder within a tree keeps its own names, and gets the textures that lie above it', async () => {
  const session = await open({ source: path.join(makeFolder(TREE), 'pack/Units/Orc') });
  expect(expandPattern(session, '*')).toEqual(['axe.dds', 'grunt.mdx', 'textures/hide.blp', 'units/orc/axe.dds']);
});

test('a model in a folder map counts from the map, wherever else its textures may lie', async () => {
  const folder = makeFolder({ 'a.w3x/in/a.mdx': pyramid('a.blp'), 'a.w3x/in/a.blp': GREEN });
  const session = await open({ source: path.join(folder, 'a.w3x/in/a.mdx') });
  expect(expandPattern(session, '*')).toEqual(['in/a.blp', 'in/a.mdx']);
});

test('a model from outside the source brings its own tree', async () => {
  const session = await open({ source: path.join(makeFolder({ 'a.w3x': smallMap() }), 'a.w3x') });
  const { name, resources } = resolveTarget(session, { name: path.join(makeFolder(TREE), 'pack/Units/Orc/Grunt.mdx') });
  expect(name).toBe('units/orc/grunt.mdx');
  expect(['textures/hide.blp', 'textures/moss.blp'].map((each) => resources.has(each))).toEqual([true, true]);
});

test('in a folder of downloads, each model finds its own textures and says so, but not in a map', async () => {
  const session = await openFiles({
    'elf/units/elf.mdx': pyramid('Textures\\Skin.blp'),
    'elf/textures/skin.blp': GREEN,
    'orc/orc.mdx': pyramid('war3mapImported\\Skin.blp'),
    'orc/skin.dds': BLUE,
    'imp/imp.mdx': pyramid('Skin.blp'),
    'siege.w3x/in/ram.mdx': pyramid('Skin.blp'),
    'siege.w3x/in/skin.blp': GREEN,
  });
  const look = (name: string) => {
    const { images, missing, warnings } = session.mount.rules.assemble(session.resources(), name, {}).scene;
    return { found: images.flatMap(({ resource }) => resource || []), missing, warnings };
  };
  const guessed = { missing: [], warnings: [expect.objectContaining({ code: 'guessed-texture' })] };
  expect(look('elf/units/elf.mdx')).toEqual({ found: ['elf/textures/skin.blp'], ...guessed });
  expect(look('orc/orc.mdx')).toEqual({ found: ['orc/skin.dds'], ...guessed });
  for (const name of ['imp/imp.mdx', 'siege.w3x/in/ram.mdx'])
    expect(look(name)).toEqual({ found: [], missing: ['skin.blp'], warnings: [] });
});
