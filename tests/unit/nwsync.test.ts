import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { inspect, readBytes } from '../../src-main/workbench/inspect.js';
import type { FormatError } from '../../src-shared/bytes/format-error.js';
import { writeTlk } from '../../src-shared/games/nwn/writers/tlk-writer.js';
import { run, runJson } from '../support/command-line.js';
import { copyTexts, hak, keyed, mod, pageOf, textOf } from '../support/installs.js';
import { download, packed, sha1, words } from '../support/nwsync.js';
import { makeFolder, open, writeTree, type Files } from '../support/workspace.js';

const GAME = keyed({ 'a.txt': 'base' });

function installWith(servers: [string, Files][], files: Files = {}) {
  const user = makeFolder(files);
  for (const database of download(user, servers)) database.close();
  return { source: makeFolder(GAME), user };
}

describe("a player's downloads", () => {
  test('lie above the HAKs and below development; as textures, between loose files and archives', async () => {
    const request = installWith([['Arelith', { 'a.txt': 'synced', 'skin.tga': 'tga', 'hide.dds': 'dds' }]], {
      'modules/m.mod': mod(['h']),
      'hak/h.hak': hak({ 'a.txt': 'hak', 'skin.dds': 'dds' }),
      'development/a.txt': 'development',
      'override/hide.tga': 'tga',
    });
    const session = await open({ ...request, module: 'm', server: 'arelith' });
    expect(copyTexts(session, 'a.txt')).toEqual(['development', 'synced', 'hak', 'base']);
    expect(['skin.dds', 'hide.dds'].map((name) => inspect(session, { name }).rivals[0]!.name)).toEqual([
      'skin.tga',
      'hide.tga',
    ]);
    expect(copyTexts(await open(request), 'a.txt')).toEqual(['development', 'base']);
  });

  test('come back whole from deep trees and long chains of pages, and only those of the chosen server', async () => {
    const files = Object.fromEntries(
      Array.from({ length: 900 }, (_, n) => [`f${n}.txt`, `${n}`.padEnd(n * 3, sha1(`${n}`))]),
    );
    const others = Object.fromEntries(Object.keys(files).map((name) => [`o${name}`, name]));
    const session = await open({
      ...installWith([
        ['One', others],
        ['Two', files],
        ['Three', others],
      ]),
      server: 'Two',
    });
    expect(session.catalog.layers[0]!.count).toBe(900);
    expect(Object.fromEntries(Object.keys(files).map((name) => [name, textOf(session, name)]))).toEqual(files);
    expect(Object.keys(files).map((name) => session.resources().copies(name)[0]!.size)).toEqual(
      Object.values(files).map((text) => text.length),
    );
  });

  test('are read while the game has them open, up to its last commit, and no file is added or changed', async () => {
    const user = makeFolder();
    const databases = download(user, [['Live', { 'a.txt': 'committed' }]], 'journal_mode = wal');
    databases[0]!.pragma('cache_size = 1');
    databases[0]!.exec(
      `begin; delete from manifest_resrefs; insert into manifests values ('x', zeroblob(200000), 0, 0)`,
    );
    const folder = path.join(user, 'nwsync');
    const snapshot = () => fs.readdirSync(folder).map((name) => [name, sha1(fs.readFileSync(path.join(folder, name)))]);
    const before = snapshot();
    expect(textOf(await open({ source: makeFolder(GAME), user, server: 'Live' }), 'a.txt')).toBe('committed');
    expect(snapshot()).toEqual(before);
    for (const database of databases) database.close();
  });

  test("bring the server's talk table", async () => {
    const table = `2DA V2.0\n\nLABEL STRING_REF RACE MODELTYPE\n0 label ${2 ** 24} c_x S\n`;
    const request = installWith([['S', { 'appearance.2da': table, 'world.tlk': writeTlk(['Owlbear']) }]]);
    expect(pageOf(await open({ ...request, server: 'S' })).rows[0]!.label).toBe('Owlbear');
  });

  test('are listed and picked on the command line, a name meaning its newest manifest', async () => {
    const { source, user } = installWith([
      ['Far North', { 'a.txt': 'old' }],
      ['Far North', { 'a.txt': 'new', 'b.txt': 'not downloaded' }],
      ['Far South', { 'a.txt': 'south' }],
    ]);
    const cat = (name: string, server: string) => run('cat', source, name, '--user', user, '--nwsync', server);
    const [listed, byName, byId, unsure, absent] = await Promise.all([
      runJson('servers', source, '--user', user),
      cat('a.txt', 'north'),
      cat('a.txt', sha1('Far North0').slice(0, 8)),
      cat('a.txt', 'far'),
      cat('b.txt', 'north'),
    ]);
    expect(listed.json[0]).toEqual({
      name: 'Far South',
      id: sha1('Far South2'),
      address: 'http://sync2.example',
      date: '1970-01-04',
    });
    expect([byName.stdout, byId.stdout]).toEqual(['new', 'old']);
    expect(unsure).toMatchObject({ status: 2, stderr: expect.stringContaining('Far South, Far North') });
    expect(absent).toMatchObject({ status: 1, stderr: expect.stringMatching(/b\.txt.*not downloaded/) });
  });

  test('give an error that names the file, whichever byte is damaged', async () => {
    const { user } = installWith([['S', { 'a.txt': sha1('a').repeat(30) }]]);
    const file = path.join(user, 'nwsync/nwsyncmeta.sqlite3');
    const sound = fs.readFileSync(file);
    const failures = new Set<string>();
    for (let at = 0; at < sound.length; at += at % 512 < 16 ? 1 : 31) {
      fs.writeFileSync(file, sound.with(at, sound[at]! ^ 0xff));
      await open({ source: path.dirname(file) }).catch((error: FormatError) =>
        failures.add(`${error.name} ${error.diagnostic.resource}`),
      );
    }
    expect([...failures].filter((failure) => !failure.startsWith('FormatError nwsync'))).toEqual([]);
    expect(failures.size).toBeGreaterThan(0);
  });
});

describe("a server's own folder", () => {
  const key = (name: string) => Buffer.concat([Buffer.from(name.padEnd(16, '\0')), Buffer.from([10, 0])]);
  /** Offers the text as a.txt, and by an alias as b.txt. */
  function publish(folder: string, text: string, created: number) {
    const hash = sha1(text);
    const entry = [Buffer.from(hash, 'hex'), words(text.length), key('A')];
    const manifest = Buffer.concat([Buffer.from('NSYM'), words(3, 1, 1), ...entry, words(0), key('b')]);
    writeTree(folder, {
      [`manifests/${sha1(manifest)}`]: manifest,
      [`manifests/${sha1(manifest)}.json`]: JSON.stringify({ module_name: 'World', created }),
      [`data/sha1/${hash.slice(0, 2)}/${hash.slice(2, 4)}/${hash}`]: packed(text),
    });
    return sha1(manifest);
  }

  test('opens at its newest manifest, at the one that `latest` names, or at the one asked for', async () => {
    const source = makeFolder();
    const [newer, older] = [publish(source, 'newer', 20), publish(source, 'older', 10)];
    expect(textOf(await open({ source }), 'b.txt')).toBe('newer');
    writeTree(source, { latest: `${older}\n` });
    expect(copyTexts(await open({ source: makeFolder(GAME), added: [source] }), 'a.txt')).toEqual(['older', 'base']);
    expect(textOf(await open({ source, server: newer }), 'a.txt')).toBe('newer');
    expect(textOf(await open({ source: path.join(source, 'manifests', newer) }), 'a.txt')).toBe('newer');
  });

  test('says which file is missing or cut short', async () => {
    const source = makeFolder();
    const id = publish(source, 'text', 1);
    fs.rmSync(path.join(source, 'data'), { recursive: true });
    const session = await open({ source });
    expect(() => readBytes(session, { name: 'a.txt' })).toThrow(`${sha1('text')} is missing`);
    fs.truncateSync(path.join(source, 'manifests', id), 30);
    await expect(open({ source })).rejects.toThrow(`manifests/${id}, byte 16: the file is truncated`);
  });
});
