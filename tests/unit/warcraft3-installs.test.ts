import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { NodeDisk } from '../../src-main/catalog/node-disk.js';
import { inspect, readBytes } from '../../src-main/workbench/inspect.js';
import type { Session } from '../../src-main/workbench/session.js';
import { expandPattern } from '../../src-main/workbench/targets.js';
import { formatDiagnostics } from '../../src-shared/diagnostics/diagnostic.js';
import { warcraft3 } from '../../src-shared/games/warcraft3/game.js';
import { findTexture } from '../../src-shared/games/warcraft3/textures.js';
import { cascInstall } from '../support/casc.js';
import { terrain, writeMap, writeMpq } from '../support/mpq.js';
import { BLUE, GREEN, pyramid, smallMap } from '../support/warcraft3-map.js';
import { bareMachine, makeFolder, open, writeTree } from '../support/workspace.js';

const text = (session: Session, name: string) => Buffer.from(readBytes(session, { name })).toString();
const layersWith = (session: Session, name: string) => inspect(session, { name }).copies.map(({ layer }) => layer);
const listsOf = (session: Session) =>
  Object.fromEntries(session.mount.rules.subjectLists.map((list) => [list.id, list.names(session.resources())]));

describe('a classic installation', () => {
  const archives = ['war3.mpq', 'War3Local.mpq', 'WAR3X.MPQ', 'War3xlocal.mpq', 'War3Patch.mpq', 'Deprecated.mpq'];
  const source = makeFolder({
    ...Object.fromEntries(archives.map((name) => [name, writeMpq({ 'All.txt': name })])),
    'war3.mpq': writeMpq({
      'All.txt': 'first',
      'Cliff.txt': 'plain',
      'L.mpq': writeMpq({ 'Cliff.txt': 'Lordaeron' }),
      'Units\\Orc\\Peon.mdx': pyramid(),
      'Doodads\\Rock.mdx': pyramid(),
    }),
    'Maps/Download/(2)Moss.w3x': smallMap(),
    'Maps/Unpacked.w3x/war3map.w3i': '',
    'Maps/Unpacked.w3x/All.txt': 'folder map',
    'Campaigns/Saga.w3n': writeMap({
      'All.txt': 'campaign',
      'Shared.blp': BLUE,
      'One.w3x': writeMap({ 'All.txt': 'one', 'Hero.mdx': pyramid(), 'Skin.blp': GREEN }),
      'Two.w3x': { content: writeMap({ 'All.txt': 'two' }), key: 'adjusted' },
      'Broken.w3x': 'not a map',
    }),
  });
  const campaign = path.join(source, 'Campaigns/Saga.w3n');

  test('has its archives in order, in any letter case, and lists its maps', async () => {
    const session = await open({ source });
    expect([session.game.id, session.kind]).toEqual(['warcraft3', 'installation']);
    expect(layersWith(session, 'all.txt')).toEqual(archives.toReversed());
    expect(session.mount.modules.map(({ name }) => name).toSorted()).toEqual(['(2)Moss', 'Saga', 'Unpacked']);
    expect(text(session, 'cliff.txt')).toBe('plain');
  });

  test("takes a map on top, with its tileset's art, and lists its imports apart", async () => {
    const session = await open({ source, module: '(2)moss' });
    expect(text(session, 'cliff.txt')).toBe('Lordaeron');
    expect(listsOf(session)).toMatchObject({
      imports: ['units/custom/cairn.mdx', 'war3mapimported/obelisk.mdx'],
      units: ['units/orc/peon.mdx'],
      doodads: ['doodads/rock.mdx'],
    });
    const unpacked = await open({ source, module: 'Unpacked.w3x' });
    expect(text(unpacked, 'all.txt')).toBe('folder map');
    expect(inspect(unpacked, { name: 'all.txt' }).rule).toContain("tries the map before the game's own files");
    await expect(open({ source, module: 'Nowhere' })).rejects.toThrow('Nowhere: there is no such map. There are: ');
  });

  test("a campaign's maps lie in folders of their names, and their paths count from there first", async () => {
    const session = await open({ source: campaign });
    expect(['all.txt', 'one.w3x/all.txt', 'two.w3x/all.txt'].map((name) => text(session, name))).toEqual([
      'campaign',
      'one',
      'two',
    ]);
    const find = (texture: string) => findTexture(session.resources(), texture, 'one.w3x/hero.mdx');
    expect([find('Skin.blp'), find('Shared.blp')]).toEqual(['one.w3x/skin.blp', 'shared.blp']);
    expect(formatDiagnostics(session.warnings)).toEqual([
      'Saga.w3n/broken.w3x: it holds no MPQ archive. If it is a map, it is truncated or corrupt: download or build it again. It was left out',
    ]);
  });

  test("one of a campaign's maps goes on top of it", async () => {
    const session = await open({ source, added: [campaign], module: 'two' });
    expect(layersWith(session, 'all.txt').slice(0, 3)).toEqual(['Saga.w3n/two.w3x', 'Saga.w3n', 'Deprecated.mpq']);
    expect(text(await open(session.request), 'all.txt')).toBe('two');
  });

  test('goes on without a damaged archive', async () => {
    const session = await open({ source: makeFolder({ 'War3.mpq': writeMpq({ a: 'a' }), 'War3x.mpq': 'junk' }) });
    expect([text(session, 'a'), formatDiagnostics(session.warnings)]).toEqual([
      'a',
      [
        'War3x.mpq: it holds no MPQ archive. If it is a map, it is truncated or corrupt: download or build it again. It was left out',
      ],
    ]);
  });
});

describe('a CASC installation', () => {
  const long = 'A line that is long enough to need several frames. '.repeat(5);
  const many = Object.fromEntries(Array.from({ length: 24 }, (_, index) => [`sound/a/b${index}.txt`, `b${index}`]));
  const files = cascInstall({
    'war3.w3mod:': {
      'Units/Human/Footman.txt': 'classic',
      'units/both.txt': 'classic',
      'ui/long.txt': long,
      'ui/spans.txt': { parts: ['first ', 'second ', 'third'] },
      'ui/plain.txt': { parts: ['plain'], frames: 'one plain' },
      'ui/packed.txt': { parts: [long], frames: 'one packed' },
      'ui/newer.txt': { parts: ['newer'], index: 'in a later page' },
      'ui/secret.txt': { parts: ['secret'], frames: 'encrypted' },
      'ui/greeting.txt': 'neutral',
      'cliff.txt': 'plain cliff',
      'filealiases.json': JSON.stringify([{ src: 'Old\\Name.txt', dest: 'UI/Plain.txt' }]),
      ...many,
      '_hd.w3mod:': {
        'units/human/footman.txt': 'remade',
        'units/both.txt': { parts: ['not downloaded'], index: 'absent' },
        '_tilesets/l.w3mod:': { 'cliff.txt': 'remade Lordaeron' },
      },
      '_locales/dede.w3mod:': { 'ui/greeting.txt': 'Hallo' },
      '_locales/enus.w3mod:': { 'ui/greeting.txt': 'Hello' },
      '_tilesets/l.w3mod:': { 'cliff.txt': 'Lordaeron' },
      '_deprecated.w3mod:': { 'cliff.txt': 'old cliff', 'gone.txt': 'deprecated' },
    },
  });
  const source = makeFolder(files);

  test('gives every kind of blob, and says that no real one was tried', async () => {
    const session = await open({ source });
    expect([session.mount.title, session.warnings]).toEqual(['Warcraft III 2.0', []]);
    expect(session.mount.notes.join()).toContain('no real one has been tried');
    const names = ['long', 'spans', 'plain', 'packed', 'newer'].map((name) => text(session, `ui/${name}.txt`));
    expect(names).toEqual([long, 'first second third', 'plain', long, 'newer']);
    for (const [name, content] of Object.entries(many)) expect(text(session, name)).toBe(content);
    expect(() => text(session, 'ui/secret.txt')).toThrow(/secret.txt.*encrypted frames are not supported/);
    expect(text(session, 'old/name.txt')).toBe('plain');
  });

  test("opens with classic art and the build's language, the rest being listed in its folder", async () => {
    const session = await open({ source });
    const names = ['units/human/footman.txt', '_hd.w3mod/units/human/footman.txt', 'ui/greeting.txt', 'gone.txt'];
    expect(names.map((name) => text(session, name))).toEqual(['classic', 'remade', 'Hallo', 'deprecated']);
    expect(layersWith(session, 'cliff.txt')).toEqual(['war3.w3mod', 'war3.w3mod:_deprecated.w3mod']);
    expect(session.mount.variants?.choices.map(({ id }) => id)).toEqual(['sd', 'hd']);
  });

  test("puts HD art over the classic, where it is installed, and a map's over both", async () => {
    const map = writeMap({ 'war3map.w3e': terrain('L'), 'own.txt': 'SD import', '_HD.w3mod\\own.txt': 'HD import' });
    const module = path.join(makeFolder({ 'a.w3x': map }), 'a.w3x');
    const read = async (variant: string) => {
      const session = await open({ source, module, variant });
      return ['units/human/footman.txt', 'units/both.txt', 'cliff.txt', 'own.txt'].map((name) => text(session, name));
    };
    expect(await read('sd')).toEqual(['classic', 'classic', 'Lordaeron', 'SD import']);
    expect(await read('HD')).toEqual(['remade', 'classic', 'remade Lordaeron', 'HD import']);
    await expect(read('4k')).rejects.toThrow('4k: Warcraft III 2.0 has no such variant. There are: sd, hd');
  });

  test('of the first kind has archives for its layers', async () => {
    const early = { 'war3.mpq:': { 'a.txt': 'game', 'b.txt': 'game' }, 'dede-war3local.mpq:': { 'a.txt': 'local' } };
    const session = await open({ source: makeFolder(cascInstall(early)) });
    expect([expandPattern(session, '*'), text(session, 'a.txt')]).toEqual([['a.txt', 'b.txt'], 'local']);
  });

  test('is read again when its index changes, and names what it lacks', async () => {
    const folder = makeFolder(files);
    await open({ source: folder });
    const indices = Object.keys(files).filter((name) => name.endsWith('a.idx'));
    writeTree(folder, Object.fromEntries(indices.map((name) => [name, 'junk'])));
    await expect(open({ source: folder })).rejects.toThrow('no index holds the root directory. 000000000a.idx, byte 8');
  });

  test("is not confused with another of Blizzard's games", () => {
    expect(warcraft3.recognise(new NodeDisk(), makeFolder(cascInstall({}, 'wow')))).toBeUndefined();
  });
});

test("installations are found by the registry and in Wine, and the user's maps are guessed", async () => {
  const home = makeFolder({
    'Old/War3.mpq': writeMpq({}),
    '.wine/drive_c/Program Files (x86)/Warcraft III/War3x.mpq': writeMpq({}),
    'Documents/Warcraft III/Maps/Mine.w3m': smallMap(),
  });
  const readRegistry = (key: string) =>
    key.startsWith('HKCU\\Software\\Blizzard') ? path.join(home, 'Old') : undefined;
  const machine = bareMachine({ home, documents: path.join(home, 'Documents'), readRegistry });
  expect(warcraft3.findInstallations(new NodeDisk(), machine).map(({ title, store }) => [title, store])).toEqual([
    ['Warcraft III: Reign of Chaos', 'Blizzard'],
    ['Warcraft III: The Frozen Throne', 'Wine'],
  ]);
  const { mount } = await open({ source: path.join(home, 'Old') }, machine);
  expect([mount.modules[0]?.name, mount.notes[0]]).toEqual([
    'Mine',
    expect.stringContaining('Guessed the user folder'),
  ]);
});
