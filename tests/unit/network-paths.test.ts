import { win32 } from 'node:path';
import { expect, test } from 'vitest';
import { formatDiagnostics } from '../../src-shared/diagnostics/diagnostic.js';
import type { Disk, Machine } from '../../src-shared/games/disk.js';
import type { Game } from '../../src-shared/games/game.js';
import { gamebryo } from '../../src-shared/games/gamebryo/game.js';
import type { LayerHost } from '../../src-shared/games/layer.js';
import { lithtech } from '../../src-shared/games/lithtech/game.js';
import { resolveWritten } from '../../src-shared/games/network-paths.js';
import { neverwinterNights } from '../../src-shared/games/nwn/game.js';
import { writeKey } from '../../src-shared/games/nwn/writers/key-writer.js';

type Files = Record<string, string | Uint8Array>;

const FAR = '\\\\far.invalid\\share';
const MACHINE: Machine = {
  platform: 'windows',
  home: 'C:\\Users\\a',
  documents: 'C:\\Users\\a\\Documents',
  environment: {},
  readRegistry: () => undefined,
};

/** Mounts a folder of a Windows disk that is only in memory, and gives every path that the disk was asked about. */
function mountAt(game: Game, root: string, files: Files) {
  const all = new Map(Object.entries(files).map(([name, bytes]) => [win32.resolve(root, name), Buffer.from(bytes)]));
  const asked: string[] = [];
  const below = (folder: string) => {
    asked.push(folder);
    const start = folder.replace(/\\?$/, '\\');
    return [...all.keys()].flatMap((file) => (file.startsWith(start) ? [file.slice(start.length).split('\\')] : []));
  };
  const disk: Disk = {
    stat: (path) =>
      below(path).length > 0
        ? { isFolder: true, size: 0 }
        : all.get(path) && { isFolder: false, size: all.get(path)!.length },
    list: (folder) => [
      ...new Map(below(folder).map(([name, ...rest]) => [name, { name: name!, isFolder: rest.length > 0 }])).values(),
    ],
    read(path, offset = 0, length = Infinity) {
      asked.push(path);
      return all.get(path)!.subarray(offset, offset + length);
    },
    resolve: (folder, path) => win32.resolve('C:\\', folder, path),
    resolveDirectory: (directory) => directory,
    unwatched: () => disk,
  };
  const host: LayerHost = { disk, table: (_, read) => read() };
  const user = game === neverwinterNights ? `${root}\\user` : undefined;
  const { layers, warnings } = game.mount({ source: root, user, added: [] }, host, MACHINE);
  // The catalog looks at the file of each entry.
  for (const layer of layers.map((plan) => plan.open())) {
    for (let entry = 0; entry < layer.count; entry++) asked.push(layer.locate(entry).file);
  }
  return {
    far: asked.filter((path) => path.includes('far.invalid\\share\\mods') && path.startsWith('\\\\')),
    warnings,
  };
}

const keyNaming = (path: string) => writeKey([{ path, files: [{ name: 'a.2da', bytes: new Uint8Array(1) }] }]).key;

const SETTINGS: [string, Game, Files][] = [
  ['an archcfg', lithtech, { 'Default.archcfg': `${FAR}\\mods\n/\\far.invalid/share/mods` }],
  ['openmw.cfg', gamebryo, { 'openmw.cfg': `data="${FAR}\\mods"\nconfig=${FAR}\\mods` }],
  [
    'ModOrganizer.ini',
    gamebryo,
    {
      'ModOrganizer.ini':
        '[General]\ngamePath=//far.invalid/share/mods\n[Settings]\nmod_directory=//far.invalid/share/mods',
      'profiles/Default/modlist.txt': '+a',
    },
  ],
  [
    'nwn.ini',
    neverwinterNights,
    { 'data/nwn_base.key': keyNaming('data/a.bif'), 'user/nwn.ini': `[Alias]\nOVERRIDE=${FAR}\\mods` },
  ],
];

test.each(SETTINGS)('%s leads to a network share only if it is on that share itself', (_, game, files) => {
  for (const root of ['C:\\game', '\\\\near.invalid\\share\\game']) {
    const { far, warnings } = mountAt(game, root, files);
    expect(far).toEqual([]);
    expect(formatDiagnostics(warnings).join()).toContain('a network path in a file is not followed');
  }
  expect(mountAt(game, `${FAR}\\game`, files).far).toContain(`${FAR}\\mods`);
});

test('a key cannot place its BIFs on a network share', () => {
  const files = { 'data/nwn_base.key': keyNaming(`${FAR}\\mods\\a.bif`), 'user/nwn.ini': '' };
  expect(mountAt(neverwinterNights, 'C:\\game', files).far).toEqual([]);
});

test.each([
  ['C:\\game', '..\\mods', 'C:\\mods'],
  ['C:\\game', 'Z:/mods', 'Z:\\mods'],
  ['C:\\game', '\\\\?\\D:\\mods', '\\\\?\\D:\\mods'],
  ['C:\\game', '/\\far.invalid/share', undefined],
  ['C:\\game', '\\\\?\\UNC\\far.invalid\\share\\mods', undefined],
  ['C:\\game', '\\\\.\\GLOBALROOT\\Device\\Mup\\far.invalid\\share', undefined],
  ['\\\\?\\C:\\game', '..\\..\\UNC\\far.invalid\\share', undefined],
  [`${FAR}\\game`, '//FAR.invalid/Share/mods', '\\\\FAR.invalid\\Share\\mods'],
  [`${FAR}\\game`, `${FAR}2\\mods`, undefined],
  ['\\\\?\\UNC\\near.invalid\\share', '\\\\?\\UNC\\far.invalid\\share', undefined],
])('in %s, %s means %s', (folder, written, meant) => {
  expect(resolveWritten(win32, folder, written)).toBe(meant);
});
