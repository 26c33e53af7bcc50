import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { NodeDisk } from '../../src-main/catalog/node-disk.js';
import { findLooseFiles } from '../../src-main/toolkit/convert/loose-files.js';
import type { Session } from '../../src-main/workbench/session.js';
import { namesIn } from '../../src-shared/games/layer.js';
import { filesBelow } from '../../src-shared/games/tree.js';
import { run, runJson } from '../support/command-line.js';
import { copyTexts, keyed, mod, moduleInfo, openInstall, textOf } from '../support/installs.js';
import { makeFolder, open, type Files } from '../support/workspace.js';

const GAME = keyed({ 'base.txt': 'base' });
const CONTENT = {
  'top.2da': '2DA V2.0\n\nA\n0 1\n',
  'Creatures/Wolf/Skin.txt': 'skin',
  'heads/head.txt': 'head',
  'heads/Thumbs.db': '',
  'heads/.swap.txt': '',
  'desktop.ini': '',
  'baked/.nopack': '',
  'baked/aid.txt': '',
  '.git/config.txt': '',
};
const PACKED_NAMES = ['head.txt', 'skin.txt', 'top.2da'];

function moveBelow(directory: string, files: Files): Files {
  return Object.fromEntries(Object.entries(files).map(([name, content]) => [`${directory}/${name}`, content]));
}

function getSkippedDirectories({ warnings }: Session): unknown[] {
  return warnings.flatMap(({ code, data }) => (code === 'skipped-subdirectories' ? data!['subdirectories'] : []));
}

describe('mounting', () => {
  test('ls lists the names that pack packs, and states the subdirectories that both skip', async () => {
    const [source, archive] = [makeFolder(CONTENT), path.join(makeFolder(), 'x.hak')];
    expect((await run('pack', source, '--out', archive)).status).toBe(0);
    const [loose, packed] = await Promise.all([runJson('ls', source), runJson('ls', archive)]);
    for (const { json } of [loose, packed]) expect(json).toMatchObject(PACKED_NAMES.map((name) => ({ name })));
    expect(loose.stderr).toMatch(/^note: .*skipped 1 subfolder: \.git\..*\nnote: .*skipped 1 subfolder: baked\..*\n$/);
  });

  test('an added directory and a HAK that is a directory have the same names', async () => {
    const user = { 'modules/m.mod': mod(['x']), ...moveBelow('hak/x', CONTENT) };
    const sessions = [
      await openInstall(GAME, {}, { added: [makeFolder(CONTENT)] }),
      await openInstall(GAME, user, { module: 'm' }),
    ];
    for (const session of sessions) {
      expect(namesIn(session.catalog.layers[0]!).toSorted()).toEqual(PACKED_NAMES);
      expect(getSkippedDirectories(session)).toEqual(['.git', 'baked']);
    }
  });

  test("a module's directory has its subdirectories, but not its HAKs", async () => {
    const source = makeFolder({
      'module.ifo': moduleInfo(['one', 'two']),
      'areas/town/a.txt': 'module',
      'one/b.txt': 'one',
      'hak/two/deep/c.txt': 'two',
      'hak/unlisted/d.txt': '',
    });
    const session = await open({ source });
    expect(session.catalog.layers.map(namesIn)).toEqual([['b.txt'], ['c.txt'], ['module.ifo', 'a.txt']]);
    expect(getSkippedDirectories(session)).toEqual(['hak/unlisted']);
  });

  test('of two files with one name the shallower wins, with a warning, and a path still names the other', async () => {
    const session = await open({ source: makeFolder({ 'z.txt': 'new', 'old/Z.txt': 'old' }) });
    expect(copyTexts(session, 'z.txt')).toEqual(['new', 'old']);
    expect(session.warnings).toMatchObject([{ code: 'duplicate-entry', data: { names: ['z.txt'] } }]);
    expect(textOf(session, 'old/Z.txt')).toBe('old');
  });

  test('override is read as the game reads it, with a warning for its subdirectory', async () => {
    const session = await openInstall(GAME, { 'override/mods/base.txt': 'never loaded' });
    expect(copyTexts(session, 'base.txt')).toEqual(['base']);
    expect(session.warnings).toMatchObject([
      { severity: 'warning', layer: 'override', data: { subdirectories: ['mods'] } },
    ]);
  });

  test("a single file's directory is not searched", async () => {
    const session = await open({ source: path.join(makeFolder({ 'a.txt': '', 'photos/b.tga': '' }), 'a.txt') });
    expect([session.catalog.size, getSkippedDirectories(session)]).toEqual([1, ['photos']]);
  });

  test('an installation, a cycle and a link out of the directory are stated, and not read', async () => {
    const source = makeFolder({ 'a.tga': '', ...moveBelow('game', GAME) });
    fs.symlinkSync(source, path.join(source, 'cycle'), 'junction');
    fs.symlinkSync(makeFolder({ 'secret.txt': '' }), path.join(source, 'outside'), 'junction');
    const session = await open({ source });
    expect([session.catalog.size, getSkippedDirectories(session)]).toEqual([1, ['outside', 'game', 'cycle']]);
  });

  test('the walk of a directory of something else stops after 2,000 directories, and states the rest', async () => {
    const source = makeFolder({ 'a.tga': '' });
    for (let index = 1000; index < 3002; index++) fs.mkdirSync(path.join(source, `d${index}`));
    expect(getSkippedDirectories(await open({ source }))).toEqual(['d3000', 'd3001']);
  });

  test("another game's directory states its hidden subdirectories", async () => {
    const source = makeFolder({ 'units/a.txt': '', 'units/.old/b.txt': '' });
    expect(getSkippedDirectories(await open({ source, game: 'warcraft3' }))).toEqual(['units/.old']);
  });
});

describe.skipIf(process.platform === 'win32')('links in a directory to pack', () => {
  function createTree(links: Record<string, string>): string {
    const parent = makeFolder({ 'hak/real/a.txt': 'a', 'hak-private/key.txt': 'secret' });
    for (const [name, target] of Object.entries(links))
      fs.symlinkSync(target.replace('$', parent), path.join(parent, name));
    return parent;
  }

  test.each<[string, Record<string, string>, string[]]>([
    ['a relative link to a file', { 'hak/b.txt': '../hak-private/key.txt' }, ['b.txt']],
    ['an absolute link to a file', { 'hak/real/b.txt': '$/hak-private/key.txt' }, ['real/b.txt']],
    ['a link to a directory', { 'hak/more': '$/hak-private' }, ['more']],
    ['a link to the parent', { 'hak/up': '..' }, ['up']],
    ['a chain through a hidden link', { 'hak/.hop': '../hak-private', 'hak/b.txt': '.hop/key.txt' }, ['b.txt']],
  ])('%s is refused', (_, links, expectedPaths) => {
    const { files, refused } = findLooseFiles(path.join(createTree(links), 'hak'), '/none.hak');
    expect(files).toEqual([{ path: 'real/a.txt', size: 1 }]);
    expect(refused).toEqual(
      expectedPaths.map((link) => ({ path: link, problem: expect.stringContaining('outside the folder') })),
    );
  });

  test('links that stay inside are accepted, also when the root is a link', () => {
    const parent = createTree({ root: 'hak', 'hak/b.txt': '$/hak/real/a.txt', 'hak/alias': 'real' });
    expect(findLooseFiles(path.join(parent, 'root'), '/none.hak')).toEqual({
      files: [
        { path: 'b.txt', size: 1 },
        { path: 'real/a.txt', size: 1 },
      ],
      skipped: ['alias/'],
      refused: [],
    });
  });

  test('pack exits with 1, names the link and writes nothing', async () => {
    const parent = createTree({ 'hak/b.txt': '../hak-private/key.txt' });
    const { status, stderr } = await run('pack', path.join(parent, 'hak'), '--out', path.join(parent, 'x.hak'));
    expect([status, fs.existsSync(path.join(parent, 'x.hak'))]).toEqual([1, false]);
    expect(stderr).toMatch(/b\.txt.*link to .*key\.txt, outside the folder/);
  });
});

test('pack refuses a link to a file or directory that it leaves out', () => {
  const root = makeFolder({ '.git/config.txt': 'token', 'drafts/.nopack': '', 'drafts/a.txt': 'a' });
  for (const [target, link] of Object.entries({ '.git/config.txt': 'b.txt', 'drafts/a.txt': 'c.txt', '.git': 'd' })) {
    fs.symlinkSync(target, path.join(root, link));
  }
  const { files, refused } = findLooseFiles(root, path.join(root, 'out.hak'));
  expect([files, refused.map((refusal) => refusal.path)]).toEqual([[], ['b.txt', 'c.txt', 'd/config.txt']]);
});

test("every game's walk states a directory that cannot be read, and follows no cycle", () => {
  const root = makeFolder({ 'units/a.mdx': '', 'locked/b.mdx': '' });
  fs.symlinkSync('..', path.join(root, 'units/up'));
  const disk = new NodeDisk();
  const resolveDirectory = disk.resolveDirectory.bind(disk);
  // Root may read any directory, so the refusal is injected.
  disk.resolveDirectory = (directory) => (directory.endsWith('locked') ? undefined : resolveDirectory(directory));
  expect(filesBelow(disk, root, 100)).toEqual({
    files: ['units/a.mdx'],
    skippedDirectories: [
      { path: 'locked', reason: 'unreadable' },
      { path: 'units/up', reason: 'repeated' },
    ],
  });
});
