import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { openTarget } from '../../src-main/toolkit/lift/open-target.js';
import { readBytes } from '../../src-main/workbench/inspect.js';
import { readGff } from '../../src-shared/games/nwn/formats/gff.js';
import { locstring, word } from '../../src-shared/games/nwn/writers/gff-builder.js';
import { writeTlk } from '../../src-shared/games/nwn/writers/tlk-writer.js';
import { BLUE, flatTga, RED, triangleModel } from '../support/art.js';
import { run, runJson } from '../support/command-line.js';
import { CompiledModel } from '../support/compiled-model.js';
import { table } from '../support/game-files.js';
import { bytesOf, gff, hak, keyed, mod, textOf } from '../support/installs.js';
import { cellOf, lifted, liftInto, looksOf, tableOf } from '../support/lifts.js';
import { bareMachine, makeFolder, open, type Files } from '../support/workspace.js';

const DIALOG = 'lang/en/data/dialog.tlk';
const COLUMNS = 'LABEL STRING_REF MODELTYPE RACE';
const TARGET_ROWS = Array.from({ length: 10 }, (_, row) => `Troll_${row} 0 S troll`);
const TARGET_GAME = {
  ...keyed({ 'appearance.2da': table(COLUMNS, ...TARGET_ROWS), 'troll.mdl': triangleModel() }),
  [DIALOG]: writeTlk(['Troll', 'Bad Strref']),
};
const TARGET_USER = { 'hak/to.hak': hak({ 'a.txt': 'a' }), 'modules/to.mod': mod(['to']) };
const SOURCE_GAME = {
  ...keyed({
    'appearance.2da': table(COLUMNS, 'ogre_b 1 S ogre'),
    'ogre.mdl': triangleModel(),
    'chief.utc': gff('UTC', { Appearance_Type: word(0), FirstName: locstring(1) }),
  }),
  [DIALOG]: writeTlk(['Troll', 'Ogre "Chief"']),
};

function nestFiles(directory: string, files: Files): Files {
  return Object.fromEntries(Object.entries(files).map(([name, content]) => [`${directory}/${name}`, content]));
}

/** An installation with its user directory beside it. */
function createTarget(userFiles: Files = {}) {
  const root = makeFolder({
    ...nestFiles('game', TARGET_GAME),
    ...nestFiles('user', { ...TARGET_USER, ...userFiles }),
  });
  return { source: path.join(root, 'game'), user: path.join(root, 'user') };
}

/** A user directory with no installation near it. */
const createIsolatedUser = () => path.join(makeFolder(nestFiles('user', TARGET_USER)), 'user');

test.each(['modules/to.mod', 'hak/to.hak'])('%s opens on the installation beside its user directory', async (file) => {
  const target = createTarget();
  const source = await open({ source: makeFolder(SOURCE_GAME) });
  const report = await liftInto(source, ['chief.utc'], path.join(target.user, file));
  expect(report).toMatchObject({
    target: { game: target.source, user: target.user },
    files: ['appearance.2da', 'chief.utc', 'ogre.mdl'],
  });

  const after = await open({ ...target, module: 'to', added: [report.file!] });
  expect(tableOf(after, 'appearance.2da').rows.slice(9)).toEqual([
    ['Troll_9', '0', 'S', 'troll'],
    ["Ogre 'Chief'", null, 'S', 'ogre'],
  ]);
  const { fields } = readGff(readBytes(after, { name: 'chief.utc' }), 'chief.utc').root;
  expect(fields.get('FirstName')?.value).toEqual({ texts: new Map([[0, 'Ogre "Chief"']]) });
});

test('a module within an installation, or in a default or recent user directory, opens on that one', async () => {
  const [game, user] = [makeFolder(TARGET_GAME), createIsolatedUser()];
  const into = path.join(user, 'modules/to.mod');
  const machine = bareMachine({ environment: { NWN_ROOT: game, NWN_HOME: user } });
  const source = await open({ source: makeFolder(SOURCE_GAME) });
  const original = makeFolder({ ...keyed({ 'a.txt': 'a' }, 'chitin.key'), ...TARGET_USER });
  const targets = [
    await openTarget(await open({ source: 'demo' }, machine), { into }, {}),
    await openTarget(source, { into, recent: [{ source: source.root }, { source: game, user }] }, {}),
    await openTarget(source, { into: path.join(original, 'modules/to.mod') }, {}),
  ];
  expect(targets.map(({ root }) => root)).toEqual([game, game, original]);
});

test('a target whose installation is unknown or ambiguous is refused', async () => {
  const [demo, source] = [await open({ source: 'demo' }), await open({ source: makeFolder(SOURCE_GAME) })];
  const looseHak = path.join(makeFolder({ 'to.hak': hak({ 'a.txt': 'a' }) }), 'to.hak');
  await expect(openTarget(demo, { into: looseHak }, {})).rejects.toThrow('--into-game');
  await expect(openTarget(source, { into: `${createIsolatedUser()}/hak/to.hak` }, {})).rejects.toThrow('--into-game');
  expect((await openTarget(source, { into: looseHak }, {})).root).toBe(source.root);

  const target = createTarget();
  fs.cpSync(target.source, `${target.source}-copy`, { recursive: true });
  await expect(openTarget(demo, { into: `${target.user}/hak/to.hak` }, {})).rejects.toThrow('any of 2 installations');
});

test('--into-game and --into-user name the installation of a module', async () => {
  const [game, user] = [makeFolder(TARGET_GAME), createIsolatedUser()];
  const args = ['lift', makeFolder(SOURCE_GAME), 'appearance:0', '--into', 'to', '--into-user', user, '--dry-run'];
  expect(await runJson(...args, '--into-game', game)).toMatchObject({
    status: 0,
    json: { target: { game, user }, rows: [{ from: 0, to: 10 }] },
  });
  expect(await run(...args, '--into-game', user)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('not an installation'),
  });
});

const largeHak = hak({ 'a.txt': 'a'.repeat(1000) });
test.each([
  ['missing', { 'modules/to.mod': mod(['to', 'gone']) }, 'gone.hak'],
  ['unreadable', { 'hak/to.hak': 'junk' }, 'to.hak'],
  ['truncated', { 'hak/to.hak': largeHak.subarray(0, largeHak.length / 2) }, 'to.hak'],
])('a target with a HAK that is %s is refused', async (_, userFiles, hakName) => {
  const into = path.join(createTarget(userFiles).user, 'modules/to.mod');
  const file = path.join(makeFolder(), 'new.hak');
  const { status, stderr } = await run('lift', makeFolder(SOURCE_GAME), 'ogre.mdl', '--into', into, '--out', file);
  expect([status, fs.existsSync(file)]).toEqual([2, false]);
  expect(stderr).toMatch(new RegExp(`the target is incomplete.*${hakName}`));
});

test('with nothing to copy, lift leaves --out as it is and says so', async () => {
  const { source, user } = createTarget();
  const file = path.join(makeFolder({ 'old.hak': 'mine' }), 'old.hak');
  const args = ['lift', source, '--user', user, 'troll.mdl', '--into', 'to', '--out', file, '--force'];
  expect(await run(...args)).toMatchObject({ status: 0, stdout: expect.stringContaining('Nothing was written') });
  expect((await runJson(...args)).json).toMatchObject({ file: null, files: [] });
  expect(fs.readFileSync(file, 'latin1')).toBe('mine');
});

test('text of a UTF-8 table and of a talk table is written in the code page', async () => {
  const wolf = '\xc2\xee\xeb\xea';
  const target = createTarget({
    'hak/to.hak': hak({ 'appearance.2da': Buffer.from(`\uFEFF${table(COLUMNS, 'Ёж 0 S troll')}`) }),
  });
  const game = makeFolder({ ...SOURCE_GAME, [DIALOG]: writeTlk(['Troll', wolf]) });
  const added = makeFolder({ 'appearance.2da': Buffer.from(`\uFEFF${table(COLUMNS, 'Волк **** S ogre')}`) });
  const source = await open({ source: game, added: [added], codePage: 1251 });
  const { file } = await liftInto(source, ['chief.utc'], path.join(target.user, 'modules/to.mod'));
  const after = await open({ source: file!, codePage: 1251 });
  expect([0, 10].map((row) => cellOf(after, 'appearance.2da', row, 'LABEL'))).toEqual(['Ёж', 'Волк']);
  expect([textOf(after, 'appearance.2da'), textOf(after, 'chief.utc')]).toEqual([
    expect.stringContaining(wolf),
    expect.stringContaining(wolf),
  ]);
});

test('a broken source row is reported', async () => {
  const from = { 'appearance.2da': bytesOf(table('RACE LABEL', 'ogre Big ogre')), 'ogre.mdl': triangleModel() };
  const { report } = await lifted(['appearance:0'], from, {});
  expect(report.warnings).toMatchObject([{ code: 'broken-row', location: { row: 0 } }]);
});

const createModel = (supermodel: string, texture: string) =>
  `setsupermodel root ${supermodel}\n${triangleModel(texture)}`;
const SUPERMODELS = { 'a_ba.mdl': createModel('a_fx', 'body'), 'a_fx.mdl': createModel('NULL', 'body') };

test('a stock supermodel is not forked for a texture of its undrawn meshes', async () => {
  const from = { 'ogre.mdl': createModel('a_ba', 'skin'), 'skin.tga': flatTga(RED), 'body.tga': flatTga(RED) };
  const { report, source, after } = await lifted(
    ['ogre.mdl'],
    from,
    {},
    {},
    { ...SUPERMODELS, 'body.tga': flatTga(BLUE) },
  );
  expect([report.files, report.renamed]).toEqual([['ogre.mdl', 'skin.tga'], []]);
  expect(looksOf(after, 'ogre.mdl')).toEqual(looksOf(source, 'ogre.mdl'));
});

test('a supermodel that is also drawn keeps its textures, in either order', async () => {
  const from = { ...SUPERMODELS, 'ogre.mdl': createModel('a_ba', 'NULL'), 'body.tga': flatTga(RED) };
  for (const subjects of [
    ['ogre.mdl', 'a_ba.mdl'],
    ['a_ba.mdl', 'ogre.mdl'],
  ]) {
    const { report, source, after } = await lifted(subjects, from, { 'body.tga': flatTga(BLUE) });
    for (const { subject, to } of report.subjects) expect(looksOf(after, to)).toEqual(looksOf(source, subject));
  }
});

test('uses, edit and extract leave out the textures of a supermodel', { timeout: 30_000 }, async () => {
  const textures = { 'skin.tga': flatTga(RED), 'body.tga': flatTga(BLUE) };
  const source = makeFolder({ ...SUPERMODELS, ...textures, 'ogre.mdl': createModel('a_ba', 'skin') });
  const outputDirectory = makeFolder();
  const { stdout } = await run('uses', source, 'ogre.mdl');
  await run('edit', source, 'ogre.mdl', '--out', path.join(outputDirectory, 'edit'));
  await run('extract', source, 'ogre.mdl', '--with-dependencies', '--out', path.join(outputDirectory, 'extract'));
  const listings = ['edit', 'extract'].map((name) =>
    fs.readdirSync(path.join(outputDirectory, name), { recursive: true }).join(),
  );
  for (const listing of [stdout, ...listings]) expect(listing.match(/skin\.|body\./g)).toEqual(['skin.']);
});

test('a subject whose texture is lost in a truncated HAK of the source fails', async () => {
  const archive = hak({ 'imp.mdl': triangleModel('skin'), 'skin.tga': flatTga(RED) });
  const added = path.join(makeFolder({ 'cut.hak': archive.subarray(0, -4) }), 'cut.hak');
  const [into, out] = [path.join(createTarget().user, 'modules/to.mod'), makeFolder()];
  const command = ['lift', makeFolder(SOURCE_GAME), 'imp.mdl', '--add', added, '--into', into, '--out', `${out}/a.hak`];
  expect(await run(...command)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('skin.tga in cut.hak: it is needed'),
  });
  expect(fs.readdirSync(out)).toEqual([]);
});

test('a working copy that was not edited forks nothing', async () => {
  const { source: game, user } = createTarget({ 'hak/to.hak': hak({ 'tiny.mdl': new CompiledModel().bytes }) });
  const edits = makeFolder();
  const source = [game, '--user', user, '--module', 'to'];
  await run('edit', ...source, 'tiny.mdl', '--out', edits);
  const { json } = await runJson('lift', ...source, '--add', edits, 'tiny.mdl', '--into', 'to', '--dry-run');
  expect([fs.readdirSync(edits), json.files, json.renamed]).toEqual([['tiny.mdl'], [], []]);
});
