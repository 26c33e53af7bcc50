import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { decodeWire, encodeWire } from '../../src-shared/wire.js';
import { hak, keyed, mod } from '../support/installs.js';
import { ROOT } from '../support/processes.js';
import { makeFolder, writeTree } from '../support/workspace.js';

const TABLE = '2DA V2.0\n\nLABEL\n0 a\n';
const REFUSAL = { error: expect.stringContaining('--allow') };

function createFixture() {
  const root = makeFolder({ 'source/a.txt': 'a', 'private/secret.txt': 'secret', 'home/.keep': '' });
  const inRoot = (name: string) => path.join(root, name);
  return { inRoot, source: inRoot('source'), outside: inRoot('private'), home: inRoot('home') };
}

/** @param hasTerminal Runs it under `script`, which attaches a pseudo-terminal. */
async function startServer(home: string, args: string[], { hasTerminal = false, environment = {} } = {}) {
  const words = [process.execPath, `${ROOT}/bin/menagerie.mjs`, ...args];
  const [program, ...rest] = hasTerminal ? ['script', '-qc', `exec '${words.join("' '")}'`, '/dev/null'] : words;
  const env = { PATH: process.env['PATH'], HOME: home, MENAGERIE_HOME: path.join(home, 'settings'), ...environment };
  const child = spawn(program!, rest, { env });
  onTestFinished(() => void child.kill('SIGKILL'));
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  const waitForOutput = (pattern: RegExp) => vi.waitUntil(() => pattern.exec(output)?.[0], { timeout: 60_000 });
  const address = await waitForOutput(/http:\S+\/\w{32,}\//);
  // oxlint-disable-next-line no-explicit-any -- Each test looks into a reply of another shape.
  const call = async (method: string, input?: unknown): Promise<any> => {
    const response = await fetch(`${address}api/${method}`, { method: 'POST', body: encodeWire(input) });
    return decodeWire(new Uint8Array(await response.arrayBuffer()));
  };
  return {
    call,
    waitForOutput,
    getOutput: () => output,
    typeLine: (line: string) => child.stdin.write(`${line}\n`),
    readText: async (name: string) => {
      const reply = await call('readBytes', { target: { name }, offset: 0, length: 100 });
      return reply.error ? reply : Buffer.from(reply.value).toString();
    },
    extract: (name: string, folder: string, onConflict: unknown = 'ask') =>
      call('runJob', { kind: 'extract', folder, onConflict, targets: [{ name }] }),
  };
}

test.each([{ command: ['serve'] }, { command: [] }])(
  '$command reads SOURCE, writes to the export directory, and names --allow for the rest',
  async ({ command }) => {
    const { source, outside, home } = createFixture();
    const { call, readText, extract } = await startServer(home, [...command, source]);
    await call('open', { source });
    expect(await readText('a.txt')).toBe('a');
    await extract('a.txt', path.join(home, 'Menagerie exports'));
    expect(fs.readdirSync(path.join(home, 'Menagerie exports'))).toEqual(['a.txt']);

    for (const reply of [
      await readText(path.join(outside, 'secret.txt')),
      await call('open', { source: outside }),
      await call('open', { source, added: [path.join(outside, 'not yet there')] }),
      await call('browse', { folder: outside }),
      await extract('a.txt', outside),
      await extract('a.txt', source),
    ])
      expect(reply).toEqual(REFUSAL);
    expect(fs.readdirSync(outside)).toEqual(['secret.txt']);
  },
);

test('a link in an allowed directory does not lead out', async () => {
  const { source, outside, home } = createFixture();
  const inSource = (name: string) => path.join(source, name);
  fs.symlinkSync(outside, inSource('linked'));
  fs.symlinkSync(path.join(outside, 'secret.txt'), inSource('linked.txt'));
  fs.symlinkSync(path.join(outside, 'new'), inSource('dangling'));
  fs.symlinkSync('a.txt', inSource('inner.txt'));
  fs.mkdirSync(inSource('out'));
  fs.symlinkSync(path.join(outside, 'secret.txt'), inSource('out/a.txt'));
  const { call, readText, extract } = await startServer(home, ['serve', source, '--allow', source]);
  await call('open', { source });

  expect(await readText('inner.txt')).toBe('a');
  for (const name of ['linked.txt', 'linked/secret.txt', inSource('linked.txt'), inSource('linked/secret.txt')])
    expect(await readText(name), name).toEqual(REFUSAL);
  for (const name of ['linked', 'linked/new/deeper', 'dangling', 'dangling/deeper'])
    expect(await extract('a.txt', inSource(name)), name).toEqual(REFUSAL);
  expect(await call('browse', { folder: inSource('linked') })).toEqual(REFUSAL);
  expect(await extract('a.txt', inSource('out'), { replace: [path.join(outside, 'secret.txt')], keep: [] })).toEqual(
    REFUSAL,
  );
  await extract('linked.txt', inSource('copied'));
  expect(fs.existsSync(inSource('copied/linked.txt'))).toBe(false);
  expect([fs.readdirSync(outside), fs.readFileSync(path.join(outside, 'secret.txt'), 'utf8')]).toEqual([
    ['secret.txt'],
    'secret',
  ]);
});

test('an archive as SOURCE brings no neighbours, and a loose file no subdirectories', async () => {
  const { source, home } = createFixture();
  writeTree(source, { 'b.hak': hak({ 'b.txt': 'b' }), 'c.2da': TABLE, 'sub/d.txt': 'd' });
  const archive = await startServer(home, ['serve', path.join(source, 'b.hak')]);
  await archive.call('open', { source: path.join(source, 'b.hak') });
  expect([await archive.readText('b.txt'), await archive.readText('a.txt')]).toEqual(['b', REFUSAL]);

  const loose = await startServer(home, ['serve', path.join(source, 'c.2da')]);
  await loose.call('open', { source: path.join(source, 'c.2da') });
  expect([await loose.readText('a.txt'), await loose.readText('sub/d.txt')]).toEqual(['a', REFUSAL]);
});

test('found and recent installations open, with their user directory and linked archives', async () => {
  const { inRoot, home } = createFixture();
  const source = writeTree(inRoot('game'), keyed({ 'base.txt': 'base' }));
  const user = writeTree(path.join(home, '.local/share/Neverwinter Nights'), {
    'modules/m.mod': mod(['big']),
    'hak/.keep': '',
  });
  writeTree(inRoot('drive'), { 'big.hak': hak({ 'big.txt': 'big' }), 'other.txt': 'other' });
  fs.symlinkSync(inRoot('drive/big.hak'), path.join(user, 'hak/big.hak'));

  for (const environment of [{ NWN_ROOT: source }, {}]) {
    const { call, readText, extract } = await startServer(home, ['serve'], { environment });
    expect(await call('open', { source, module: 'm' })).toMatchObject({ value: { userFolder: user, warnings: [] } });
    expect([await readText('base.txt'), await readText('big.txt')]).toEqual(['base', 'big']);
    expect([await readText(inRoot('drive/other.txt')), await extract('big.txt', user)]).toEqual([REFUSAL, REFUSAL]);
    await call('savePreferences', { recent: [{ title: 'Game', request: { source } }] });
  }
});

test("settings, saved looks and a game's aliases do not widen access, in this run or the next", async () => {
  const { inRoot, source, outside, home } = createFixture();
  const secret = path.join(outside, 'secret.txt');
  const model = path.join(
    writeTree(outside, {
      'm.mdl': 'newmodel m\nbeginmodelgeom m\nnode dummy m\nparent NULL\nendnode\nendmodelgeom m\n',
    }),
    'm.mdl',
  );
  const game = writeTree(inRoot('game'), keyed({ 'base.txt': 'base' }));
  const user = inRoot('writable');
  const first = await startServer(home, ['serve', game, '--add', source, '--allow', user]);
  const dropText = async (name: string, text: string) =>
    (await first.call('receiveFile', { name, bytes: new TextEncoder().encode(text) })).value;
  await first.call('open', { source });

  const look = { format: 'menagerie-look', version: 1, game: 'nwn', base: { name: 'm.mdl', paths: [model] } };
  expect(await first.call('preview', { name: await dropText('a.look.json', JSON.stringify(look)) })).toEqual(REFUSAL);

  await first.extract(await dropText('userpatch.ini', ''), user);
  expect(await first.call('open', { source: game, user })).toHaveProperty('value');
  await first.extract(await dropText('nwn.ini', `[Alias]\nOVERRIDE=${outside}\n`), user);
  expect(await first.call('open', { source: game, user })).toEqual(REFUSAL);

  await first.call('savePreferences', {
    recent: [{ source: outside }, { source: game, user }].map((request) => ({ title: '', request })),
    lastSource: { source: outside },
    savedLooks: [{ file: secret }],
    exportFolder: outside,
    toolFolders: { site: outside },
  });
  for (const { call, readText, extract } of [first, await startServer(home, ['serve'])]) {
    expect((await call('startUp')).value.preferences.recent).toEqual([{ title: '', request: { source: game, user } }]);
    expect(await call('open', { source: game, user })).toEqual(REFUSAL);
    await call('open', { source: 'demo' });
    expect([await readText(secret), await extract('appearance.2da', outside)]).toEqual([REFUSAL, REFUSAL]);
  }
});

test("a download's aliases are not followed by naming it as an installation's user directory", async () => {
  const { inRoot, source, outside, home } = createFixture();
  writeTree(source, { 'nwn.ini': `[Alias]\nOVERRIDE=${outside}\n` });
  const game = writeTree(inRoot('game'), keyed({ 'base.txt': 'base' }));
  const { call } = await startServer(home, ['serve', source], { environment: { NWN_ROOT: game } });
  for (const each of [game, source]) await call('open', { source: each });
  expect(await call('open', { source: game, user: source })).toEqual(REFUSAL);
  await call('savePreferences', { lastSource: { source: game, user: source } });
  expect((await call('startUp')).value.preferences.lastSource).toBeNull();
});

test.runIf(process.platform === 'linux')('with a terminal it asks there, but not while the picker lists', async () => {
  const { source, outside, home } = createFixture();
  const { call, readText, extract, typeLine, waitForOutput, getOutput } = await startServer(home, ['serve', source], {
    hasTerminal: true,
  });
  expect((await call('browse', { folder: outside, isPassive: true })).value).toMatchObject({
    restriction: expect.stringContaining('terminal'),
    entries: [{ path: source }],
  });
  expect(getOutput()).not.toContain('[y/N]');

  const opening = call('open', { source: outside });
  expect(await waitForOutput(/Allow the page to read ".*"/)).toContain(outside);
  typeLine('y');
  expect([await opening, await readText('secret.txt')]).toEqual([{ value: expect.anything() }, 'secret']);

  const writing = extract('secret.txt', path.join(outside, 'out'));
  await waitForOutput(/read and write in ".*out"/);
  typeLine('');
  expect(await writing).toEqual({ error: expect.stringContaining('did not allow') });
  expect(fs.readdirSync(outside)).toEqual(['secret.txt']);
});

test('of the remembered output directories only the export directory is allowed, and never the home directory', async () => {
  const { inRoot, source, outside, home } = createFixture();
  const exportFolder = writeTree(inRoot('exports'), { 'old.txt': 'old' });
  async function startWith(settings: object) {
    writeTree(home, { 'diary.txt': 'diary', 'settings/settings.json': JSON.stringify({ version: 1, ...settings }) });
    const server = await startServer(home, ['serve', source]);
    await server.call('open', { source });
    return server;
  }
  const first = await startWith({ exportFolder, pictureFolder: outside, savedLooks: [{ file: outside }] });
  expect(await first.readText(path.join(exportFolder, 'old.txt'))).toBe('old');
  expect(await first.readText(path.join(outside, 'secret.txt'))).toEqual(REFUSAL);
  expect(await (await startWith({ exportFolder: home })).readText(path.join(home, 'diary.txt'))).toEqual(REFUSAL);
});
