import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { TableCache } from '../../src-main/catalog/table-cache.js';
import { checkInstallation } from '../../src-main/opening/check-installation.js';
import { openSession, type Session } from '../../src-main/workbench/session.js';
import { writeTlk } from '../../src-shared/games/nwn/writers/tlk-writer.js';
import { run, runJson } from '../support/command-line.js';
import { bytesOf, copyTexts, hak, keyed, mod, openInstall, textOf } from '../support/installs.js';
import { bareMachine, makeFolder, open, type Files } from '../support/workspace.js';

const GAME = keyed({ 'a.txt': 'base' });
/** Half of an archive of these ends inside `b.txt`, as its tables take less than 1,000 bytes. */
const LARGE_FILES = { 'a.txt': 'a'.repeat(4000), 'b.txt': 'b'.repeat(4000), 'c.txt': 'c'.repeat(4000) };

const cutInHalf = (bytes: Uint8Array): Uint8Array => bytes.subarray(0, bytes.length >> 1);

function listUnavailableNames(session: Session): string[] {
  return Object.keys(LARGE_FILES).filter((name) => session.resources().copies(name)[0]!.unavailable !== undefined);
}

describe('missing HAKs', () => {
  test('one that lies beside a packed module, where the game does not look, is mounted with a note', async () => {
    const module = path.join(makeFolder({ 'm.mod': mod(['x']), 'x.hak': hak({}) }), 'm.mod');
    const { mount } = await openInstall(GAME, { 'nwn.ini': '' }, { module });
    expect(mount.notes).toEqual([expect.stringMatching(/where the game does not look: x\.hak$/)]);
  });

  test('a name with a comma is one diagnostic', async () => {
    const { warnings } = await openInstall(GAME, { 'modules/m.mod': mod(['big, part2']) }, { module: 'm' });
    expect(warnings).toMatchObject([{ code: 'missing-hak', data: { hak: 'big, part2.hak', listedBy: 'm.mod' } }]);
  });

  test('the command line prints 80 of them as one warning that names each, and where they belong', async () => {
    const names = Array.from({ length: 80 }, (_, index) => `pack${index}`);
    const user = makeFolder({ 'modules/m.mod': mod(names) });
    const { stderr } = await run('layers', makeFolder(GAME), '--user', user, '--module', 'm');
    const list = names.map((name) => `${name}.hak`).join(', ');
    expect(stderr).toBe(`warning: m.mod: missing 80 HAKs: ${list}. Copy them to ${path.join(user, 'hak')}\n`);
  });
});

describe('an archive that is cut to half its length', () => {
  const keyFiles = keyed(LARGE_FILES);
  const cutBif = cutInHalf(bytesOf(keyFiles['data/nwn_base.bif']!));

  test.each<[string, Files, string]>([
    ['x.hak', { 'x.hak': cutInHalf(hak(LARGE_FILES)) }, 'x.hak'],
    ['x.mod', { 'x.mod': cutInHalf(mod([], LARGE_FILES)) }, 'x.mod'],
    ['nwn_base.key', { ...keyFiles, 'data/nwn_base.bif': cutBif }, ''],
  ])('%s warns and marks its lost entries, also from the table cache', async (layer, files, source) => {
    const request = { source: path.join(makeFolder(files), source) };
    const cacheDirectory = makeFolder();
    for (const cacheState of ['cold', 'warm']) {
      const tables = new TableCache(cacheDirectory);
      const session = await openSession(request, { tables, machine: bareMachine() });
      tables.flush();
      expect(session.warnings, cacheState).toMatchObject([
        { code: 'truncated-layer', layer, data: { lostEntryCount: 2 } },
      ]);
      expect(listUnavailableNames(session)).toEqual(['b.txt', 'c.txt']);
      expect(textOf(session, 'a.txt')).toBe(LARGE_FILES['a.txt']);
      expect(() => textOf(session, 'b.txt')).toThrow('is truncated');
    }
  });

  test('a BIF that is cut after its KEY was cached is reported', async () => {
    const source = makeFolder(keyFiles);
    expect((await open({ source })).warnings).toEqual([]);
    fs.writeFileSync(path.join(source, 'data/nwn_base.bif'), cutBif);
    expect((await open({ source })).warnings).toMatchObject([
      { code: 'truncated-layer', resource: 'data/nwn_base.bif' },
    ]);
  });

  test('a talk table that has lost its last texts is reported', async () => {
    const talkTable = cutInHalf(writeTlk(['a'.repeat(500), 'b'.repeat(500), '']));
    const { warnings } = await openInstall({ ...GAME, 'dialog.tlk': talkTable });
    expect(warnings).toMatchObject([{ code: 'truncated-file', resource: 'dialog.tlk' }]);
  });

  test('ls warns, and marks the lost entries', async () => {
    const source = path.join(makeFolder({ 'x.hak': cutInHalf(hak(LARGE_FILES)) }), 'x.hak');
    const { json, stderr } = await runJson('ls', source);
    expect(stderr).toMatch(/^warning: x\.hak: the file is truncated.*2 of its 3 entries/);
    const lost = { unavailable: expect.stringContaining('truncated') };
    expect(json).toMatchObject([{ name: 'a.txt', size: 4000 }, lost, lost]);
  });
});

describe('a wrong path', () => {
  test.each(['pack.zip', 'pack.7z', 'PACK.RAR'])(
    '%s is refused as SOURCE, with --add and with --module',
    async (name) => {
      const archive = path.join(makeFolder({ [name]: 'PK\x03\x04' }), name);
      const source = makeFolder(GAME);
      for (const request of [{ source: archive }, { source, added: [archive] }, { source, module: archive }]) {
        await expect(open(request)).rejects.toMatchObject({
          diagnostic: { code: 'compressed-archive', resource: archive },
        });
      }
    },
  );

  test.each<Files>([{}, { 'setup.exe': '', 'manual/index.html': '' }])(
    'a directory with no game is reported',
    async (files) => {
      const source = makeFolder(files);
      expect((await open({ source })).warnings).toMatchObject([{ code: 'no-game-files', resource: source }]);
    },
  );

  test('a directory with only a text file is reported on the command line', async () => {
    expect((await run('ls', makeFolder({ 'readme.txt': '' }))).stderr).toContain('no game was found here');
  });

  test("the game's data directory, given with a user directory, is called no installation", async () => {
    const { mount } = await open({ source: path.join(makeFolder(GAME), 'data'), user: makeFolder({ 'nwn.ini': '' }) });
    expect(mount.notes).toEqual([expect.stringContaining("is not a game's installation")]);
  });

  test("a user directory that is the real one's hak directory is reported, with the real one", async () => {
    const user = makeFolder({ 'hak/x.hak': hak({}), 'nwn.ini': '' });
    const { warnings } = await open({ source: makeFolder(GAME), user: path.join(user, 'hak') });
    expect(warnings).toMatchObject([{ code: 'invalid-user-directory', data: { suggestion: user } }]);
  });

  test('an alias to nowhere is reported, but not a default directory that does not exist yet', async () => {
    const nowhere = path.join(makeFolder(), 'nowhere');
    const { warnings } = await openInstall(GAME, { 'nwn.ini': `[Alias]\nHAK=${nowhere}\nTLK=.\\tlk\n` });
    expect(warnings).toMatchObject([
      { code: 'missing-path', resource: 'nwn.ini', data: { alias: 'hak', path: nowhere } },
    ]);
  });

  test('checkInstallation accepts an installation, and names the one inside a directory with no game', async () => {
    const library = makeFolder(Object.fromEntries(Object.entries(GAME).map(([name, bytes]) => [`nwn/${name}`, bytes])));
    const [source, tables] = [path.join(library, 'nwn'), new TableCache(makeFolder())];
    expect(await checkInstallation({ source, user: makeFolder({ 'nwn.ini': '' }) }, tables)).toEqual([]);
    expect(await checkInstallation({ source: library }, tables)).toMatchObject([
      { code: 'no-installation', data: { suggestion: source } },
    ]);
  });

  test('an installation with no dialog.tlk lists the paths searched', async () => {
    const source = makeFolder(GAME);
    fs.rmSync(path.join(source, 'dialog.tlk'));
    const searchedPaths = [path.join(source, 'lang/en/data/dialog.tlk'), path.join(source, 'dialog.tlk')];
    expect((await open({ source })).warnings).toMatchObject([
      { code: 'missing-dialog-table', data: { searchedPaths }, message: expect.stringContaining(searchedPaths[0]!) },
    ]);
  });
});

describe('the encoding of nwn.ini', () => {
  test('is UTF-8 in the Enhanced Edition', async () => {
    const session = await openInstall(GAME, { 'nwn.ini': '[Alias]\nOVERRIDE=Jörg', 'Jörg/a.txt': 'moved' });
    expect(textOf(session, 'a.txt')).toBe('moved');
  });

  test.each([
    [undefined, 'J\xf6rg', 'Jörg'],
    [1251, '\xc2\xee\xeb\xea', 'Волк'],
  ] as const)('is code page %s, or else 1252, in version 1.69', async (codePage, written, directory) => {
    const settings = { 'nwn.ini': bytesOf(`[Alias]\nOVERRIDE=.\\${written}`), [`${directory}/a.txt`]: 'moved' };
    const source = makeFolder({ ...keyed({ 'a.txt': 'base' }, 'chitin.key'), ...settings });
    expect(textOf(await open({ source, codePage }), 'a.txt')).toBe('moved');
  });
});

test('an archive is mounted once, at its highest position, however it is reached', async () => {
  const user = makeFolder({
    'modules/m.mod': mod(['top', 'x']),
    'hak/x.hak': hak({ 'a.txt': 'x' }),
    'hak/top.hak': hak({ 'a.txt': 'top' }),
  });
  const [archive, link] = [path.join(user, 'hak/x.hak'), path.join(makeFolder(), 'link.hak')];
  fs.linkSync(archive, link);
  const session = await open({ source: makeFolder(GAME), user, module: 'm', added: [link, `${user}/./hak/x.hak`] });
  expect(session.request.added).toEqual([archive]);
  expect(copyTexts(session, 'a.txt')).toEqual(['x', 'top', 'base']);
});
