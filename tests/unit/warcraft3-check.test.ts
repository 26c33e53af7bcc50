import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { findingsOf } from '../support/checking.js';
import { runJson } from '../support/command-line.js';
import { importList, writeMap, writeMpq, type Members } from '../support/mpq.js';
import { SENTRY_TEXTURE, sentryMdl, sentryMdx, type Sentry } from '../support/warcraft-model.js';
import { GREEN, pyramid, unitData } from '../support/warcraft3-map.js';
import { makeFolder, open, openFiles } from '../support/workspace.js';

const script = (...paths: string[]) => paths.map((each) => `call Preload(${JSON.stringify(each)})`).join('\n');
const lines = (findings: Awaited<ReturnType<typeof findingsOf>>) =>
  findings.map(({ severity, rule, resource }) => `${severity} ${rule} ${resource}`);

async function findingsIn(members: Members, game?: Members) {
  const map = path.join(makeFolder({ 'a.w3x': writeMap({ 'war3map.j': script('Sentry.mdl'), ...members }) }), 'a.w3x');
  const install = game && makeFolder({ 'War3.mpq': writeMpq(game) });
  return await findingsOf(await open(install ? { source: install, module: map } : { source: map }));
}

const check = async (members: Members, game?: Members) => lines(await findingsIn(members, game));
const SOUND = { 'Sentry.mdx': sentryMdx(), [SENTRY_TEXTURE]: GREEN };
const withSentry = (sentry: Sentry) => ({ ...SOUND, 'Sentry.mdx': sentryMdx(sentry) });
const GAME = { 'Textures\\Stock.blp': GREEN, 'Units\\Footman.mdx': pyramid('Textures\\Stock.blp') };

test('a sound map has no findings, alone or on an installation', async () => {
  expect([await check(SOUND), await check(SOUND, GAME)]).toEqual([[], []]);
});

test('a texture under another path is one finding, which names both paths', async () => {
  const members = { 'Sentry.mdx': sentryMdx({ texture: 'Skin.blp' }), 'war3mapImported\\Skin.blp': GREEN };
  expect(await findingsIn(members)).toMatchObject([
    {
      severity: 'error',
      rule: 'misplaced-texture',
      message: 'sentry.mdx asks for Skin.blp, but the texture was imported as war3mapimported\\skin.blp',
    },
  ]);
  expect(await check({ 'Sentry.mdx': sentryMdx({ texture: 'Skin.tif' }), 'Skin.dds': GREEN })).toEqual([]);
});

test('only an installation can tell whether the game has a texture', async () => {
  const misplaced = { 'Sentry.mdx': sentryMdx(), 'Sentry.blp': GREEN };
  expect(await check(misplaced)).toEqual(['warning likely-misplaced-texture textures/sentry.blp']);
  expect(await check(misplaced, GAME)).toEqual(['error misplaced-texture textures/sentry.blp']);
  expect(await check(misplaced, { [SENTRY_TEXTURE]: GREEN })).toEqual(['warning unused-import sentry.blp']);
  expect(await check({ 'Sentry.mdx': sentryMdx() })).toEqual(['note needs-game sentry.mdx']);
  expect(await check({ 'Sentry.mdx': sentryMdx() }, GAME)).toEqual(['error missing-texture textures/sentry.blp']);
  expect(await check(withSentry({ texture: 'Gone.blp' }))).toContain('error missing-texture gone.blp');
});

test("a namesake that another model uses does not make the game's texture misplaced", async () => {
  const members = { 'Sentry.mdx': sentryMdx(), 'Sentry_Portrait.mdx': pyramid('Sentry.blp'), 'Sentry.blp': GREEN };
  expect(await check(members)).toEqual(['note needs-game sentry.mdx']);
});

test('an import that only lists of files name is unused', async () => {
  const members = {
    ...SOUND,
    'war3map.imp': importList([13, 'Entry.mdx']),
    'Entry.mdx': pyramid(SENTRY_TEXTURE),
    'Sentry.wav': 'RIFF',
  };
  expect(await check(members)).toEqual(['warning unused-import entry.mdx', 'warning unused-import sentry.wav']);
  expect(
    lines(await findingsOf(await openFiles({ 'Entry.mdx': pyramid('a.blp'), 'a.blp': GREEN, 'b.blp': GREEN }))),
  ).toEqual([]);
  const inFolder = await openFiles({
    'Entry.mdx': pyramid('a.blp'),
    'a.blp': GREEN,
    'm.w3x/war3map.j': '',
    'm.w3x/b.blp': GREEN,
  });
  expect(lines(await findingsOf(inFolder))).toEqual(['warning unused-import m.w3x/b.blp']);
});

test('imports are used in many ways', async () => {
  const model = pyramid(SENTRY_TEXTURE);
  const members = {
    ...withSentry({ extra: 'Attachment "Hand" { ObjectId 3, Path "Sword.mdl", }' }),
    'war3map.j': `${script('Sentry.mdl', 'Sounds\\Horn.wav')}\nset s = "Frames\\\\Page" + I2S(i) + ".blp"`,
    'war3map.w3d': 'dfil\x03\0\0\0Own\\Rock\0uico\x03\0\0\0Icons\\BTNAxe.blp\0',
    'war3mapSkin.txt': 'Cursor=Own Arrow.blp',
    'Own Arrow.blp': GREEN,
    'Sword.mdx': model,
    'Sentry_Portrait.mdx': model,
    'Own\\Rock1.mdx': model,
    'Sounds\\Horn.wav': 'RIFF',
    'Frames\\Page7.blp': GREEN,
    'Icons\\BTNAxe.blp': GREEN,
    'ReplaceableTextures\\CommandButtonsDisabled\\DISBTNAxe.blp': GREEN,
    '_hd.w3mod\\Textures\\Sentry.dds': GREEN,
    'war3mapPreview.tga': GREEN,
    'UI\\Console\\Tile.blp': GREEN,
  };
  expect(await check(members)).toEqual([]);
});

test("an import at a path of the game's may replace its file", async () => {
  const members = { ...SOUND, 'Textures\\Stock.blp': GREEN };
  expect(await check(members)).toEqual(['note possibly-unused-import textures/stock.blp']);
  expect(await check(members, GAME)).toEqual([]);
  expect(await check(members, { 'a.txt': '' })).toEqual(['warning unused-import textures/stock.blp']);
});

test('nothing is called unused while a script cannot be read', async () => {
  const bzipped = { content: 'x'.repeat(40), sector: Uint8Array.of(0x10, 1, 2) };
  expect(await check({ ...SOUND, 'war3map.j': bzipped })).toEqual([]);
});

test.each<[Sentry, string, string]>([
  [
    { replace: { 'MaterialID 1': 'MaterialID 2' } },
    'bad-reference',
    'Geoset 1 uses material 2, but the model has 2 materials',
  ],
  [{ layer: 'static TextureID 9,' }, 'bad-reference', 'Material 0 uses texture 9'],
  [{ layer: 'TextureID 1 { DontInterp, 0: 4, }' }, 'bad-reference', 'Material 0 uses texture 4'],
  [{ layer: 'TVertexAnimId 0,' }, 'bad-reference', 'Material 0 uses texture animation 0'],
  [{ head: 'Parent 9,' }, 'bad-reference', 'Node "Head" has the parent 9, which is no node'],
  [{ head: 'Parent 1,' }, 'bad-reference', 'Node "Head" has parents that form a loop'],
  [{ head: 'Scaling 0 { Linear, GlobalSeqId 0, }' }, 'bad-reference', 'Node "Head" uses global sequence 0'],
  [{ extra: 'Helper "Twin" { ObjectId 1, }' }, 'bad-reference', 'Node "Twin" has the object id 1'],
  [{ extra: 'RibbonEmitter "R" { ObjectId 3, MaterialID 5, }' }, 'bad-reference', 'Node "R" uses material 5'],
  [{ replace: { 'Matrices { 1 }': 'Matrices { 6 }' } }, 'bad-reference', 'Geoset 0 has vertices on node 6'],
  [{ replace: { '1, 1, 2, }': '1, 1, 3, }' } }, 'bad-reference', 'Geoset 0 has a vertex in matrix group 3'],
  [{ replace: { '0, 2, 3 }': '0, 2, 4 }' } }, 'bad-reference', 'Geoset 1 has a face on vertex 4'],
  [{ layer: 'FilterMode 77,' }, 'bad-value', 'Material 0 has the filter mode 77'],
  [{ head: 'GeosetId 2,' }, 'bad-value', 'Node "Head" names geoset 2'],
  [{ extra: 'Helper "Far" { ObjectId 8, }' }, 'bad-value', 'Node "Far" has no pivot point'],
  [{ replace: { '2000, 3000': '2000, 2000' } }, 'bad-value', 'Sequence "Walk" ends at 2000'],
  [{ version: 1800 }, 'unconfirmed-version', 'Version 1800'],
  [{ sequences: ['Standard', 'Walk', 'Death'] }, 'unit-without-stand', 'no Stand animation'],
  [{ sequences: ['Stand - 1', 'Walk'] }, 'unit-without-death', 'no Death animation'],
  [{ origin: 'Head Ref' }, 'unit-without-origin', 'no origin attachment'],
  [{ origin: null, sequences: ['Stand', 'Walk'] }, 'possible-unit', 'no Death animation and no origin attachment'],
])('%j is one finding', async (sentry, rule, message) => {
  expect(await findingsIn(withSentry(sentry))).toMatchObject([{ rule, message: expect.stringContaining(message) }]);
});

test('a file cut short is irregular, and one that is no model is damaged', async () => {
  expect(await check({ ...SOUND, 'Sentry.mdx': sentryMdx().subarray(0, -5) })).toEqual([
    'warning irregular-model sentry.mdx',
  ]);
  expect(await check({ 'Sentry.mdx': 'nonsense' })).toEqual(['error damaged-file sentry.mdx']);
});

test('doodads, portraits and dummies are not units, but what object data makes one is', async () => {
  const still = withSentry({ origin: null, sequences: ['Stand'] });
  expect(await check(still)).toEqual([]);
  expect(await check({ ...SOUND, 'Sentry_Portrait.mdx': sentryMdx({ origin: null }) })).toEqual([]);
  expect(await check({ ...still, 'war3map.w3u': unitData({ umdl: 'Sentry.mdl', uabi: 'Avul,Aloc' }) })).toEqual([]);
  expect(await check({ ...still, 'war3map.w3u': unitData({ umdl: 'Sentry.mdl' }) })).toEqual([
    'warning unit-without-death sentry.mdx',
    'warning unit-without-origin sentry.mdx',
  ]);
});

test('extract converts to MDL and back, and names what a binary file cannot hold', async () => {
  const [text, binary] = [makeFolder(), makeFolder()];
  const toText = await runJson('extract', makeFolder({ 'a.mdx': sentryMdx() }), '*', '--out', text, '--convert', 'mdl');
  expect(toText).toMatchObject({ status: 0, json: [{ file: path.join(text, 'a.mdl') }] });
  fs.writeFileSync(path.join(text, 'long.mdl'), sentryMdl({ origin: 'é'.repeat(50) }));
  const { status, stderr } = await runJson('extract', text, '*', '--out', binary, '--convert', 'mdx');
  expect(status).toBe(0);
  expect(new Uint8Array(fs.readFileSync(path.join(binary, 'a.mdx')))).toEqual(sentryMdx());
  expect(stderr.match(/cannot hold.*/g)).toEqual(['cannot hold these as they were: nodes.2.name']);
});
