import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { NodeDisk } from '../../src-main/catalog/node-disk.js';
import { assemble } from '../../src-main/workbench/assemble.js';
import { inspect, readBytes } from '../../src-main/workbench/inspect.js';
import { PreferenceFile } from '../../src-main/workbench/preferences.js';
import type { Session } from '../../src-main/workbench/session.js';
import { formatDiagnostics } from '../../src-shared/diagnostics/diagnostic.js';
import { lithtech } from '../../src-shared/games/lithtech/game.js';
import { triangleModel } from '../support/art.js';
import { runJson } from '../support/command-line.js';
import { archive, archiveParts, figure, flatDds, material, type Packing } from '../support/lithtech.js';
import { bareMachine, makeFolder, open, openFiles, type Files } from '../support/workspace.js';

const textOf = (session: Session, name: string) => Buffer.from(readBytes(session, { name })).toString();
const LONG = 'The quick brown fox. '.repeat(60);
const PACKINGS: Packing[] = ['none', 'zlib blocks', 'raw blocks', 'stored blocks', 'whole'];

test.each(PACKINGS.flatMap((packing) => [[packing, false] as const, [packing, true] as const]))(
  'an archive is read with its data as %s (big-endian: %s)',
  async (packing, isBigEndian) => {
    const files = { 'top.txt': 'top', 'Deep\\Empty.txt': '', 'Deep\\Down\\Long.txt': LONG };
    const session = await open({
      source: path.join(makeFolder({ 'a.Arch00': archive(files, packing, isBigEndian) }), 'a.Arch00'),
    });
    expect(['top.txt', 'deep/empty.txt', 'deep/down/long.txt'].map((name) => textOf(session, name))).toEqual([
      'top',
      '',
      LONG,
    ]);
    expect(formatDiagnostics(session.warnings)).toEqual([expect.stringContaining('No real Arch00')]);
  },
);

// Windows would fill the gap with zeros.
test.skipIf(process.platform === 'win32')('a member beyond 4 GiB is read by range', async () => {
  const far = 5 * 2 ** 30;
  const [table, data] = archiveParts({ 'far.txt': LONG }, 'zlib blocks', false, far);
  const source = path.join(makeFolder({ 'big.Arch00': table }), 'big.Arch00');
  const file = fs.openSync(source, 'r+');
  fs.writeSync(file, data, 0, data.length, far);
  fs.closeSync(file);
  expect(textOf(await open({ source }), 'far.txt')).toBe(LONG);
  fs.rmSync(source);
});

test('a damaged archive or member says what is wrong, and the rest is read', async () => {
  const sound = archive({ 'a.txt': 'a', 'b.txt': LONG }, 'raw blocks');
  const session = await openFiles({
    'cut.Arch00': sound.subarray(0, 70),
    'short.Arch00': sound.subarray(0, -9),
    'x.Arch05': 'later',
  });
  expect(formatDiagnostics(session.warnings).slice(1)).toEqual([
    expect.stringMatching(/^x\.Arch05.*not supported/),
    expect.stringMatching(/^cut\.Arch00.*truncated.*table of contents/),
    expect.stringMatching(/^short\.Arch00.*truncated.*1 of its 2 entries/),
  ]);
  expect(textOf(session, 'a.txt')).toBe('a');
  expect(() => textOf(session, 'b.txt')).toThrow(/b\.txt.*short\.Arch00 is truncated/);
});

test.each([
  ['plain', (text: string) => Buffer.from(text)],
  ['UTF-16', (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le')],
])('later lines of a %s archcfg win, in any case and through ".."', async (_, encode) => {
  const root = makeFolder({
    'FEAR.Arch00': archive({ 'a.txt': 'base', 'b.txt': 'base', 'c.txt': 'base' }),
    'FEARXP/Default.archcfg': encode('..\\fear.arch00\r\nGame\rgone.Arch00\n\ngame\\\\Patch'),
    'FEARXP/Game/a.txt': 'loose',
    'FEARXP/Game/b.txt': 'loose',
    'FEARXP/Game/Patch.Arch00': archive({ 'a.txt': 'patch' }),
    'FEARXP/Unlisted.Arch00': archive({ 'c.txt': 'unlisted' }),
  });
  const session = await open({ source: path.join(root, 'FEARXP') });
  expect([session.kind, ...['a.txt', 'b.txt', 'c.txt'].map((name) => textOf(session, name))]).toEqual([
    'installation',
    'patch',
    'loose',
    'base',
  ]);
  expect(inspect(session, { name: 'a.txt' }).rule).toContain('listed later in Default.archcfg');
  expect(formatDiagnostics(session.warnings)[0]).toContain('gone.Arch00');
});

test("without an archcfg, archives go in the order of F.E.A.R.'s patches", async () => {
  const names = ['FEAR', 'FEARA', 'FEARL', 'FEARE', 'FEAR_1', 'FEARE_1', 'FEAR_8'].map((name) => `${name}.Arch00`);
  const session = await openFiles(Object.fromEntries(names.map((name) => [name, archive({ 'a.txt': name })])));
  expect(inspect(session, { name: 'a.txt' }).copies.map(({ layer }) => layer)).toEqual(names.toReversed());
});

test('a loose model in a game finds its material in the archives', async () => {
  const root = makeFolder({
    'Default.archcfg': 'FEAR.Arch00\nGame',
    'FEAR.Arch00': archive({
      'chars\\materials\\guard.Mat00': material({ tDiffuseMap: 'tex\\a.dds' }),
      'tex\\a.dds': flatDds(),
    }),
    'Game/chars/models/guard.Model00p': figure(),
  });
  const source = path.join(root, 'Game/chars/models/guard.Model00p');
  expect(assemble(await open({ source }), { name: 'guard.Model00p' }).scene.images).toMatchObject([
    { resource: 'tex/a.dds' },
  ]);
});

test.each<[string, Files]>([
  ['lithtech', { 'a.mdl': figure({ version: 34, isBigEndian: true }), 'a.dds': flatDds(), 'notes.txt': '' }],
  ['lithtech', { 'deep/a.lta': '', 'notes.txt': '' }],
  ['nwn', { 'a.mdl': triangleModel(), 'a.dds': flatDds() }],
  ['nwn', { 'a.mdl': triangleModel(), 'exported/a.Model00a': '' }],
  ['warcraft3', { 'a.mdl': 'Version {\n\tFormatVersion 800,\n}\n' }],
])('%s gets its own folder and files', async (game, files) => {
  const source = makeFolder(files);
  const sessions = [await open({ source }), await open({ source: path.join(source, Object.keys(files)[0]!) })];
  expect(sessions.map((session) => session.game.id)).toEqual([game, game]);
});

test('the games and expansions are found where Steam and GOG put them', () => {
  const steam = '.local/share/Steam/steamapps/common';
  const programs = [
    `${steam}/FEAR Ultimate Shooter Edition/FEAR.exe`,
    `${steam}/FEAR Ultimate Shooter Edition/FEARXP/FEARXP.exe`,
    `${steam}/Condemned Criminal Origins/Condemned.exe`,
    'GOG Games/F.E.A.R. Platinum Collection/FEARXP2/FEARXP2.exe',
  ];
  const home = makeFolder(
    Object.fromEntries(
      programs.flatMap((file) => [
        [file, ''],
        [`${path.dirname(file)}/default.archcfg`, ''],
      ]),
    ),
  );
  expect(
    lithtech.findInstallations(new NodeDisk(), bareMachine({ home })).map(({ store, title }) => `${store}: ${title}`),
  ).toEqual([
    'Steam: F.E.A.R.',
    'Steam: F.E.A.R. Extraction Point',
    'Steam: Condemned: Criminal Origins',
    'GOG: F.E.A.R. Perseus Mandate',
  ]);
});

test('settings from before choices were remembered open whole, and gain them', () => {
  const before = { theme: 'dark', exportFormat: 'obj' };
  const file = new PreferenceFile(makeFolder({ 'settings.json': JSON.stringify({ version: 1, ...before }) }));
  const rememberedOptions = { '/game': { 'a.model00p': { material0: 'b.mat00' } } };
  file.update({ rememberedOptions });
  expect(file.read()).toEqual({ values: { ...before, rememberedOptions } });
});

test('a material on disk is used with its own texture, though the source has both names, and brings no model', async () => {
  const tree = { 'materials/a.Mat00': material({ tDiffuseMap: 'guns\\textures\\a.dds' }), 'textures/a.dds': flatDds() };
  const below = Object.fromEntries(Object.entries(tree).map(([name, bytes]) => [`guns/${name}`, bytes]));
  const source = makeFolder({ ...below, 'models/a.Model00p': figure() });
  const mod = makeFolder({ ...below, 'guns/models/a.Model00p': 'damaged' });
  const { json } = await runJson('info', source, 'models/a.Model00p', '--material', `0=${mod}/guns/materials/a.Mat00`);
  expect(json[0].files).toMatchObject([
    { name: 'models/a.model00p' },
    { name: 'materials/a.mat00', layer: 'guns' },
    { name: 'textures/a.dds', layer: 'guns' },
  ]);
});

test('the command line takes a material, writes Model00a, and tells what uses a texture', async () => {
  const source = makeFolder({
    'm/a.Model00p': figure(),
    'b.Mat00': material({ tDiffuseMap: 'red.dds' }),
    'red.dds': flatDds(),
  });
  const out = makeFolder();
  const { json } = await runJson(
    'export',
    source,
    'm/a.Model00p',
    '--material',
    '0=b.Mat00',
    '--format',
    'model00a',
    '--out',
    out,
  );
  expect(json[0].warnings.join()).toContain('packer has not been tried');
  expect(fs.readdirSync(out).toSorted()).toEqual(['a.Mat00', 'a.Model00a', 'a.red.dds']);
  expect((await runJson('used-by', source, 'red.dds')).json).toMatchObject([{ name: 'b.mat00' }]);
});

test('a folder of models finds the materials and textures beside it, and a namesake wins over a relative', async () => {
  const root = makeFolder({
    'guns/models/a_Lod.Model00p': figure(),
    'guns/materials/a.Mat00': material({}),
    'guns/materials/a_Lod.Mat00': material({ tDiffuseMap: 'weapons\\guns\\textures\\a.dds' }),
    'guns/textures/a.dds': flatDds(),
  });
  const session = await open({ source: path.join(root, 'guns/models') });
  expect(assemble(session, { name: 'a_lod.model00p' }).scene.images).toMatchObject([{ resource: 'textures/a.dds' }]);
});
