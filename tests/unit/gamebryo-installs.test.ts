import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { NodeDisk } from '../../src-main/catalog/node-disk.js';
import { resolveTarget } from '../../src-main/workbench/targets.js';
import { formatDiagnostics } from '../../src-shared/diagnostics/diagnostic.js';
import { gamebryo } from '../../src-shared/games/gamebryo/game.js';
import { ba2, bsa, morrowindBsa } from '../support/bethesda.js';
import { BSA, filesIn, orderOf, ruleOf, SHARED, utf16 } from '../support/load-orders.js';
import { bareMachine, makeFolder, open, openFiles, type Files } from '../support/workspace.js';

const OLD_BSA = bsa(SHARED, { version: 104 });
const openInstall = (game: Files, user: Files) => open({ source: makeFolder(game), user: makeFolder(user) });

describe('load order', () => {
  test('Skyrim SE: listed archives, masters, starred plugins, loose files', async () => {
    const session = await openInstall(
      {
        'SkyrimSE.exe': '',
        'Skyrim.ccc': 'ccQDRSSE001-Club.esl',
        ...filesIn(
          'Data',
          '',
          'Skyrim.esm',
          'Dawnguard.esm',
          'ccQDRSSE001-Club.esl',
          'Z.esp',
          'A.esp',
          'Off.esp',
          'M.esm',
          'Meshes/A.NIF',
        ),
        ...filesIn(
          'Data',
          BSA,
          'Skyrim - Meshes0.bsa',
          'Skyrim - Misc.bsa',
          'Extra.bsa',
          'Dawnguard.bsa',
          'ccQDRSSE001-Club.bsa',
        ),
        ...filesIn('Data', BSA, 'Z.bsa', 'Z - Textures.bsa', 'Z - Other.bsa', 'a.BSA', 'Off.bsa', 'M.bsa'),
      },
      {
        'skyrim.INI': utf16(
          '[ARCHIVE]\rSResourceArchiveList = Skyrim - Misc.bsa,\tskyrim - meshes0.bsa\rsResourceArchiveList2=Off.bsa',
        ),
        'SkyrimCustom.ini': '\ufeff[Archive]\r\nsResourceArchiveList2=Extra.bsa, Gone.bsa, Skyrim - Patch.bsa ; mine',
        'Plugins.txt': '\ufeff# remark\r\n*Z.esp\r\nOff.esp\r\n*A.ESP\r\n*M.esm\r\n*Absent.esp',
      },
    );
    expect(orderOf(session).join(', ')).toBe(
      'Skyrim - Misc.bsa, Skyrim - Meshes0.bsa, Extra.bsa, Dawnguard.bsa, ccQDRSSE001-Club.bsa, M.bsa, Z.bsa, Z - Textures.bsa, a.BSA, Data',
    );
    expect(ruleOf(session)).toBe('Data wins over a.BSA: a loose file outranks any archive.');
    expect(formatDiagnostics(session.warnings)).toEqual([
      'Gone.bsa: it is listed in the INI file, but there is no such archive. Restore it, or remove it from the list',
    ]);
    expect(session.mount.notes).toEqual([
      'Not mounted: 2 archives that no INI file or active plugin loads (Off.bsa, Z - Other.bsa)',
      expect.stringContaining('Plugin records are not read'),
    ]);
  });

  test('Skyrim LE: every line of plugins.txt is active, and a plugin has one archive', async () => {
    const session = await openInstall(
      {
        ...filesIn('Data', '', 'Skyrim.esm', 'A.esp', 'B.esp'),
        ...filesIn('Data', OLD_BSA, 'Skyrim - Meshes.bsa', 'A.bsa', 'A - Textures.bsa', 'B.bsa'),
      },
      { 'plugins.txt': 'B.esp\nA.esp' },
    );
    expect([session.mount.title, ...orderOf(session)]).toEqual(['Skyrim', 'Skyrim - Meshes.bsa', 'B.bsa', 'A.bsa']);
    expect(ruleOf(session)).toBe('A.bsa wins over B.bsa: its plugin loads later.');
  });

  test.each([
    ['Oblivion', 'Oblivion', 'Oblivion', ['Base.bsa']],
    ['Fallout 3', 'Fallout3', 'Fallout', ['Base.bsa', 'Master.bsa']],
    ['Fallout: New Vegas', 'FalloutNV', 'Fallout', ['Base.bsa', 'Update.bsa', 'Master.bsa']],
  ])('%s: plugins go by date, with the archives that start with their names', async (title, master, ini, first) => {
    const source = makeFolder({
      [`${ini}_default.ini`]: '[Archive]\nSArchiveList=Base.bsa',
      ...filesIn('Data', '', `${master}.esm`, 'Master.esm', 'New.esp', 'Old.esp'),
      ...filesIn('Data', OLD_BSA, 'Base.bsa', 'Update.bsa', 'Master.bsa', 'New - Meshes.bsa', 'OldStuff.bsa'),
    });
    fs.utimesSync(path.join(source, 'Data/Old.esp'), 1000, 1000);
    const session = await open({ source, user: makeFolder({ 'plugins.txt': 'New.esp\nOld.esp\nMaster.esm' }) });
    expect([session.mount.title, ...orderOf(session)]).toEqual([title, ...first, 'OldStuff.bsa', 'New - Meshes.bsa']);
  });

  test('Morrowind: its own archive, then the numbered ones', async () => {
    const session = await openFiles({
      'Morrowind.ini': '[Archives]\r\nArchive 10=Late.bsa\r\nArchive 2=Tribunal.bsa\r\n;Archive 3=Off.bsa',
      ...filesIn('Data Files', morrowindBsa(SHARED), 'Morrowind.bsa', 'Tribunal.bsa', 'Late.bsa', 'Off.bsa'),
    });
    expect(orderOf(session)).toEqual(['Morrowind.bsa', 'Tribunal.bsa', 'Late.bsa']);
  });

  test('Fallout 4: a plugin has two archives, and the user hears that loose files are off', async () => {
    const session = await openInstall(
      {
        'Fallout4_Default.ini':
          '[Archive]\nsResourceIndexFileList=Fallout4 - Textures1.ba2\nsResourceDataDirsFinal=STRINGS\\',
        ...filesIn('Data', '', 'Fallout4.esm', 'A.esp'),
        ...filesIn('Data', ba2(SHARED), 'Fallout4 - Textures1.ba2', 'A - Main.ba2', 'A - Textures.ba2', 'A.ba2'),
      },
      { 'plugins.txt': '*A.esp' },
    );
    expect(orderOf(session)).toEqual(['Fallout4 - Textures1.ba2', 'A - Main.ba2', 'A - Textures.ba2']);
    expect(session.mount.notes).toContainEqual(expect.stringContaining('bInvalidateOlderFiles=1'));
  });

  test('what is added lies on top, each mod with its archives below its loose files', async () => {
    const mods = makeFolder({ 'One/Data/meshes/a.nif': '', 'One/Data/One.bsa': BSA, 'Two.bsa': BSA });
    const source = makeFolder({ 'SkyrimSE.exe': '', 'Data/meshes/a.nif': '' });
    const session = await open({ source, added: [path.join(mods, 'One'), path.join(mods, 'Two.bsa')] });
    expect(orderOf(session)).toEqual(['Data', 'One.bsa', 'One/Data', 'Two.bsa']);
  });
});

describe('finding', () => {
  const STEAM = '.local/share/Steam/steamapps';
  const ACCOUNT = `${STEAM}/compatdata/489830/pfx/drive_c/users/steamuser`;

  test("Steam's, GOG's and the registry's games, Mod Organizer's instances and OpenMW", () => {
    const home = makeFolder({
      [`${STEAM}/common/Fallout 3 goty/Data/Fallout3.esm`]: '',
      [`${STEAM}/common/Skyrim/leftover.txt`]: '',
      'gog/Data/Oblivion.esm': '',
      'disc/Data Files/Morrowind.esm': '',
      'local/ModOrganizer/Mine/ModOrganizer.ini': '[General]\ngameName=New Vegas',
      'local/ModOrganizer/Other/ModOrganizer.ini': '[General]\ngameName=Another Game',
      '.config/openmw/openmw.cfg': '',
    });
    const readRegistry = (key: string) =>
      /1458058109$|Softworks.Oblivion$/.test(key)
        ? `${home}/gog/`
        : key.endsWith('Morrowind')
          ? `${home}/disc`
          : undefined;
    const machine = bareMachine({ home, readRegistry, environment: { LOCALAPPDATA: `${home}/local` } });
    expect(gamebryo.findInstallations(new NodeDisk(), machine).map(({ title, store }) => `${title}, ${store}`)).toEqual(
      [
        'Fallout 3, Steam',
        'Oblivion, GOG',
        'Morrowind, Installer',
        'Fallout: New Vegas (Mine), Mod Organizer 2',
        'Morrowind, OpenMW',
      ],
    );
  });

  test("the settings in Proton's prefix are guessed and stated, but not for a single file", async () => {
    const game = `${STEAM}/common/Skyrim Special Edition`;
    const home = makeFolder({
      ...filesIn(`${game}/Data`, '', 'Skyrim.esm', 'A.esp', 'B.esp', 'meshes/b.nif'),
      ...filesIn(`${game}/Data`, BSA, 'A.bsa', 'B.bsa'),
      [`${ACCOUNT}/Documents/My Games/Skyrim Special Edition/Skyrim.ini`]: '',
      [`${ACCOUNT}/AppData/Local/Skyrim Special Edition/Plugins.txt`]: '*B.esp',
    });
    const session = await open({ source: path.join(home, game) });
    expect(orderOf(session)).toEqual(['B.bsa']);
    expect(session.mount.notes[0]).toMatch(/^Guessed that the user folder is .*My Games.Skyrim Special Edition$/);
    const lone = await open({ source: path.join(home, game, 'Data/meshes/b.nif') });
    expect([lone.mount.userFolder, ...orderOf(lone)]).toEqual([undefined, 'A.bsa', 'B.bsa']);
  });
});

test("each of an installation's models is in one list, those of the opened folder first", async () => {
  const names = ['armor/a', 'armor/mine/b', 'dlc01/weapons/c', 'd'].map((name) => `meshes/${name}.nif`);
  const game = makeFolder({ 'TESV.exe': '', ...filesIn('Data', '', ...names) });
  const session = await open({ source: path.join(game, 'Data/meshes/armor/mine') });
  const lists = session.mount.rules.subjectLists;
  expect(lists.flatMap((list) => list.names(session.resources()).map((name) => `${list.id} ${name}`))).toEqual([
    'folder meshes/armor/mine/b.nif',
    'armour meshes/armor/a.nif',
    'weapons meshes/dlc01/weapons/c.nif',
    'models meshes/d.nif',
  ]);
});

describe('loose sources', () => {
  test("a single NIF's paths count from the folder above its meshes", async () => {
    const mod = makeFolder({
      'Meshes/x/a.nif': '',
      'Textures/a.dds': '',
      'Mod.bsa': bsa({ 'textures\\b.dds': '' }),
      'other/c.dds': '',
    });
    const session = await open({ source: path.join(mod, 'Meshes/x/a.nif') });
    expect(session.resources().list('', 'dds')).toEqual(['textures/a.dds', 'textures/b.dds']);
    expect(resolveTarget(session, { name: 'a.nif' }).name).toBe('meshes/x/a.nif');
  });

  test("a download's options are layers, and a path below the source picks its own copy", async () => {
    const session = await openFiles({ '00 Core/meshes/a.nif': 'core', '01 Option/meshes/a.nif': '', 'readme.txt': '' });
    expect(orderOf(session)).toEqual(['00 Core', '01 Option']);
    const { name, resources } = resolveTarget(session, { name: '00 Core/meshes/a.nif' });
    expect(resources.bytes(name)).toHaveLength(4);
  });

  test.each([
    ['gamebryo', 'readme.txt', 'meshes/a.nif'],
    ['gamebryo', 'readme.txt', 'textures/armor/a.dds'],
    ['gamebryo', 'a.nif', 'a.dds', 'b.tga'],
    ['warcraft3', 'textures/a.dds', 'units/a.mdx', 'units/old/stray.nif'],
    ['nwn', 'a.2da', 'a.dds', 'textures/a.dds', 'sources/meshes/a.nif'],
    ['nwn', 'a.dds', 'a.tga'],
    ['knight-online', 'chr/a.n3chr', 'textures/a.dds'],
  ])('%s gets a folder with %s and %s', async (id, ...names) => {
    expect((await openFiles(filesIn('.', '', ...names))).game.id).toBe(id);
  });
});
