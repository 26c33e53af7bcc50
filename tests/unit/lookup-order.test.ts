import { describe, expect, test } from 'vitest';
import { inspect } from '../../src-main/workbench/inspect.js';
import { string } from '../../src-shared/games/nwn/writers/gff-builder.js';
import { copyTexts, gff, hak, keyed, mod, moduleInfo, openInstall } from '../support/installs.js';
import { makeFolder, open, type Files } from '../support/workspace.js';

// Every layer holds x.txt, which says where it is.
const x = (place: string) => ({ 'x.txt': place });
const stock = keyed(x('key'));

async function orderWith(game: Files, user: Files, module?: string) {
  return copyTexts(await openInstall({ ...stock, ...game }, user, { module }), 'x.txt');
}

describe('the Enhanced Edition', () => {
  test('every kind of layer takes its place, and what is added goes on top', async () => {
    const game = { ...stock, 'ovr/x.txt': 'ovr', 'data/prt/x.txt': 'prt' };
    const user = {
      'override/x.txt': 'override',
      'userpatch.ini': '[Patch]\nPatchFile000=fix',
      'patch/fix.hak': hak(x('patch')),
      'modules/m.mod': mod(['h'], x('module')),
      'hak/h.hak': hak(x('hak')),
      'development/x.txt': 'development',
      'portraits/x.txt': 'portraits',
    };
    const added = [makeFolder(x('added-1')), `${makeFolder({ 'a.hak': hak(x('added-2')) })}/a.hak`];
    const order = copyTexts(await openInstall(game, user, { module: 'm', added }), 'x.txt');
    expect(order.join(' ')).toBe('added-2 added-1 portraits prt development hak module patch override ovr key');
  });

  const haks = { 'hak/a.hak': hak(x('a')), 'hak/b.hak': hak(x('b')), 'hak/c.hak': hak(x('c')) };

  test('the first HAK listed wins, and one that is not listed is not mounted', async () => {
    expect(await orderWith({}, { ...haks, 'modules/m.mod': mod(['c', 'a']) }, 'm')).toEqual(['c', 'a', 'key']);
  });

  test('with no module, no HAK is mounted', async () => {
    expect(await orderWith({}, { ...haks, 'modules/m.mod': mod(['a']) })).toEqual(['key']);
  });

  test("the user's HAKs outrank those that came with the game", async () => {
    const user = { ...haks, 'modules/m.mod': mod(['premium', 'a']) };
    expect(await orderWith({ 'data/hk/premium.hak': hak(x('premium')) }, user, 'm')).toEqual(['a', 'premium', 'key']);
  });

  test('an early module names its one HAK at the top level', async () => {
    const early = mod([], { 'module.ifo': gff('IFO', { Mod_Hak: string('b') }) });
    expect(await orderWith({}, { ...haks, 'modules/m.mod': early }, 'm')).toEqual(['b', 'key']);
  });

  test('a module may be a folder', async () => {
    const user = { ...haks, 'modules/m/module.ifo': moduleInfo(['a']), 'modules/m/x.txt': 'folder' };
    expect(await orderWith({}, user, 'm')).toEqual(['a', 'folder', 'key']);
  });

  test('a module may be given by its path', async () => {
    const elsewhere = makeFolder({ 'far.mod': mod(['a'], x('far')) });
    expect(await orderWith({}, haks, `${elsewhere}/far.mod`)).toEqual(['a', 'far', 'key']);
  });

  test('the patch HAK with the highest number wins, whatever the order of the lines', async () => {
    const user = {
      'userpatch.ini': '[Patch]\r\nPatchFile001=b\r\nPatchFile010=c\r\nPatchFile000=a\r\n',
      ...Object.fromEntries(['a', 'b', 'c', 'd'].map((name) => [`patch/${name}.hak`, hak(x(name))])),
    };
    expect(await orderWith({}, user)).toEqual(['c', 'b', 'a', 'key']);
  });

  test('retail keys outrank base keys, and each language key its own', async () => {
    const game = {
      ...keyed(x('base_loc'), 'lang/en/data/nwn_base_loc.key'),
      ...keyed(x('retail'), 'data/nwn_retail.key'),
      ...keyed(x('retail_loc'), 'lang/en/data/nwn_retail_loc.key'),
    };
    expect(await orderWith(game, {})).toEqual(['retail_loc', 'retail', 'base_loc', 'key']);
  });

  test('an alias moves its folder, and one whose target is gone does not', async () => {
    const moved = makeFolder({ 'a.hak': hak(x('moved hak')) });
    const user = {
      ...haks,
      'nwn.ini': `[Alias]\r\nHAK=${moved}\r\nMODULES=.\\work\\mods\r\nOVERRIDE=${moved}/gone\r\n`,
      'work/mods/m.mod': mod(['a']),
      'override/x.txt': 'override',
    };
    expect(await orderWith({}, user, 'm')).toEqual(['moved hak', 'override', 'key']);
  });

  test('folders and files are found in any letter case', async () => {
    const game = { 'Data/NWN_Base.KEY': stock['data/nwn_base.key']!, 'Data/NWN_BASE.bif': stock['data/nwn_base.bif']! };
    const user = { 'Modules/M.MOD': mod(['Mine']), 'HAK/MINE.Hak': hak(x('hak')), 'Override/X.TXT': 'override' };
    expect(copyTexts(await openInstall(game, user, { module: 'm' }), 'x.txt')).toEqual(['hak', 'override', 'key']);
  });

  test('subfolders are not searched, and an empty file still hides what is below it', async () => {
    expect(await orderWith({}, { 'override/sub/x.txt': 'deep', 'development/x.txt': '' })).toEqual(['', 'key']);
  });
});

describe('version 1.69', () => {
  test('keys, then the best texture packs, override, patch HAKs, the module and its HAKs', async () => {
    const keys = ['chitin', 'patch', 'xp1', 'xp1patch', 'xp2', 'xp2patch', 'xp3', 'xp3patch'];
    const packs = ['gui_32bit', 'textures_tpa', 'tiles_tpb', 'xp1_tex_tpa', 'xp2_tex_tpa'];
    const worse = ['textures_tpb', 'tiles_tpc'];
    const source = makeFolder({
      ...Object.fromEntries(keys.flatMap((name) => Object.entries(keyed(x(name), `${name}.key`)))),
      ...Object.fromEntries([...packs, ...worse].map((name) => [`texturepacks/${name}.erf`, hak(x(name))])),
      'nwn.ini': '[Alias]\r\nHAK=.\\hak\r\nPATCH=.\\fixes\r\n',
      'nwnpatch.ini': '[Patch]\r\nPatchFile000=fix',
      'fixes/fix.hak': hak(x('fix')),
      'override/x.txt': 'override',
      'development/x.txt': 'only the Enhanced Edition has this',
      'modules/m.mod': mod(['h'], x('module')),
      'hak/h.hak': hak(x('hak')),
    });
    const order = copyTexts(await open({ source, module: 'm' }), 'x.txt');
    expect(order.toReversed()).toEqual([...keys, ...packs, 'override', 'fix', 'module', 'hak']);
  });

  test('missing texture packs are reported', async () => {
    const { warnings } = await open({ source: makeFolder(keyed(x('key'), 'chitin.key')) });
    expect(warnings).toMatchObject([{ code: 'missing-texture-pack', resource: 'texturepacks/textures_tpa.erf' }]);
  });
});

test.each([
  { tga: 'bif', dds: 'bif', used: 't.dds' },
  { tga: 'first', dds: 'bif', used: 't.tga' },
  { tga: 'first', dds: 'last', used: 't.dds' },
  { tga: 'override', dds: 'first', used: 't.tga' },
  { tga: 'override', dds: 'override', used: 't.dds' },
])('with the TGA in $tga and the DDS in $dds, a texture is $used', async ({ tga, dds, used }) => {
  const at = (place: string, folder = ''): Files => ({
    ...(tga === place && { [`${folder}t.tga`]: 'tga' }),
    ...(dds === place && { [`${folder}t.dds`]: 'dds' }),
  });
  const user = {
    ...at('override', 'override/'),
    'hak/first.hak': hak(at('first')),
    'hak/last.hak': hak(at('last')),
    'modules/m.mod': mod(['first', 'last']),
  };
  const session = await openInstall(keyed(at('bif')), user, { module: 'm' });
  expect(inspect(session, { name: 't.tga' }).rivals[0]?.name).toBe(used);
});
