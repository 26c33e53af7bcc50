import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { formatDiagnostics } from '../../src-shared/diagnostics/diagnostic.js';
import { morrowindBsa } from '../support/bethesda.js';
import { BSA, filesIn, orderOf, ruleOf, SHARED, utf16 } from '../support/load-orders.js';
import { makeFolder, open, openFiles } from '../support/workspace.js';

describe('Mod Organizer 2', () => {
  const game = makeFolder({
    'Données/Data/Skyrim.esm': '',
    'Données/Data/Skyrim - Meshes0.bsa': BSA,
    'Données/Data/meshes/a.nif': '',
  });
  const written = `${process.platform === 'win32' ? '' : 'Z:'}${game}/Donn\\xc3\\xa9\\x65s`.replaceAll(
    /\/|\\(?!x[\da-f]{2})/g,
    '\\\\',
  );
  const source = makeFolder({
    'ModOrganizer.ini': `[General]\r\ngameName=Skyrim Special Edition\r\ngamePath=@ByteArray(${written})\r\nselected_profile=@ByteArray(Main)\r\n[Settings]\r\nmod_directory=%BASE_DIR%/store`,
    'profiles/Main/modlist.txt': utf16(
      '# remark\r\n+High\r\n-Off\r\n+Art_separator\r\n+low\r\n+Gone\r\n*DLC: Dawnguard\r\n',
    ),
    'profiles/Main/plugins.txt': '*High.esp\n*Low.esp',
    'profiles/Bare/modlist.txt': '+Off',
    ...filesIn(
      'store',
      '',
      'High/meshes/a.nif',
      'High/High.esp',
      'High/meta.ini',
      'Low/Meshes/A.nif',
      'Low/Low.esp',
      'Off/meshes/a.nif',
    ),
    ...filesIn('store', '', 'High/meshes/b.nif.mohidden', 'High/meshes/c.mohidden/c.nif'),
    ...filesIn('store', BSA, 'High/High.bsa', 'Low/High.bsa', 'Low/Low.bsa'),
    'overwrite/meshes/a.nif': '',
  });

  test.each(['.', 'ModOrganizer.ini', 'profiles/Main', 'profiles/Main/modlist.txt'])(
    '%s gives a layer for each mod',
    async (part) => {
      const session = await open({ source: path.join(source, part) });
      expect(orderOf(session)).toEqual([
        'Skyrim - Meshes0.bsa',
        'High/High.bsa',
        'Low/Low.bsa',
        'Data',
        'Low',
        'High',
        'Overwrite',
      ]);
      expect(formatDiagnostics(session.warnings)).toEqual([
        expect.stringMatching(/^modlist.txt, line \d+: the mod Gone is enabled, but there is no such folder/),
      ]);
      expect(session.catalog.layers.find(({ label }) => label === 'High')!.count).toBe(2);
    },
  );

  test('another profile is a variant', async () => {
    const session = await open({ source, variant: 'Bare' });
    expect([session.mount.title, ...orderOf(session).slice(1)]).toEqual([
      'Skyrim Special Edition · Bare',
      'Data',
      'Off',
      'Overwrite',
    ]);
  });

  test('without its game, the mods are still mounted and explained', async () => {
    const session = await openFiles({
      'ModOrganizer.ini': '[General]\ngameName=Fallout 4\ngamePath=Q:\\\\Nowhere',
      'profiles/Default/modlist.txt': '+B\n+A',
      ...filesIn('mods', '', 'A/meshes/a.nif', 'B/meshes/a.nif'),
    });
    expect(ruleOf(session)).toBe("B wins over A: it has the higher priority in the profile's list of mods.");
    expect(formatDiagnostics(session.warnings)).toEqual([
      expect.stringContaining('Q:\\Nowhere, so only the mods are mounted'),
    ]);
  });
});

describe('openmw.cfg', () => {
  const files = {
    ...filesIn('game/Data Files', morrowindBsa(SHARED), 'Morrowind.bsa', 'Tribunal.bsa', 'Unlisted.bsa'),
    ...filesIn('mods', '', 'Salt & Pepper/meshes/a.nif', 'Plain # mod/00 Core/Meshes/a.nif', 'local/meshes/a.nif'),
  };

  test('archives, then data folders, then data-local, with quoting and relative paths', async () => {
    const lines = [
      '\ufeffdata-local="mods/local"',
      'fallback-archive=Morrowind.bsa\r\nfallback-archive = tribunal.bsa\r\nfallback-archive=Gone.bsa',
      'data="game/Data Files" ignored\n  # data=mods\n  data = "mods/Salt && Pepper"\ndata=mods\\Plain # mod\\00 Core\ndata=nowhere',
    ];
    const session = await open({
      source: path.join(makeFolder({ ...files, 'openmw.cfg': lines.join('\n') }), 'openmw.cfg'),
    });
    expect(orderOf(session)).toEqual([
      'Morrowind.bsa',
      'Tribunal.bsa',
      'Salt & Pepper',
      'Plain # mod/00 Core',
      'local',
    ]);
    expect(formatDiagnostics(session.warnings)).toEqual([
      expect.stringMatching(/^openmw.cfg, line \d+: there is no data folder nowhere/),
      'openmw.cfg, line 4: no data folder has the archive Gone.bsa. Correct or remove the line',
    ]);
  });

  test('a further file may replace the list, and a circle of them ends', async () => {
    const session = await openFiles({
      ...files,
      'openmw.cfg': 'data=mods/local\nconfig="?local?more"',
      'more/openmw.cfg': 'replace=data\ndata="../mods/Salt && Pepper"\nconfig=..',
    });
    expect(orderOf(session)).toEqual(['Salt & Pepper']);
  });
});
