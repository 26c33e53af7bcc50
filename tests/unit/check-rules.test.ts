import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { rulesOf } from '../../src-main/toolkit/check/run-check.js';
import { CHECK_SURVEYS } from '../../src-main/toolkit/check/surveys.js';
import { writeErf } from '../../src-shared/games/nwn/writers/erf-writer.js';
import { byte, list, resref, string, struct, word } from '../../src-shared/games/nwn/writers/gff-builder.js';
import {
  animation,
  bioWareDds,
  model,
  node,
  RED_BLOCK,
  standardDds,
  tgaHeader,
  triangleModel,
} from '../support/art.js';
import {
  asModel,
  door,
  findingsOf,
  inHak,
  mesh,
  openServer,
  problemsOf,
  sheet,
  TGA,
  times,
  type Server,
} from '../support/checking.js';
import { APPEARANCE, pieces, table } from '../support/game-files.js';
import { gff, hak, keyed, mod, moduleInfo, openInstall } from '../support/installs.js';
import { CompiledModel, MESH } from '../support/compiled-model.js';
import { open, type Files } from '../support/workspace.js';

const beast = (fields = {}) => gff('UTC', { Appearance_Type: word(APPEARANCE.beast), ...fields });
const DDS = bioWareDds(1, 1, 3, RED_BLOCK);

/** A skin whose vertices each have `each` bones of their own. */
function skin(vertexCount: number, each: number) {
  const weights = times(vertexCount, (vertex) => times(each, (at) => `b${vertex * each + at} ${1 / each}`).join(' '));
  const faces = times(vertexCount - 2, (at) => `${at} ${at + 1} ${at + 2} 1 0 0 0 0`);
  const lists = [
    `verts ${vertexCount}`,
    ...times(vertexCount, (at) => `${at} ${at % 2} 0`),
    `faces ${faces.length}`,
    ...faces,
  ];
  const bones = times(vertexCount * each, (at) => node('dummy', `b${at}`, 'root'));
  return asModel(...bones, node('skin', 's', 'root', ...lists, `weights ${vertexCount}`, ...weights));
}

const keys = (count: number) =>
  asModel(
    animation(
      'go',
      1,
      node('dummy', 'n', 'root', `positionkey ${count}`, times(count, (at) => `${at} 0 0 0`).join('\n')),
    ),
  );
const robeOn = (...bodies: string[]): Server => ({
  top: {
    'parts_robe.2da': table('ACBONUS HIDECHEST', '0 1', '**** 1', '0 0', '0 1'),
    ...pieces(...bodies.map((body) => `${body}_robe003`)),
  },
});
const tailed = (row: number) =>
  inHak('a.utc', gff('UTC', { Appearance_Type: word(APPEARANCE.wingedGiant), Wings_New: byte(row) }));
const headless = { Appearance_Type: word(APPEARANCE.human), Appearance_Head: byte(7) };
const BARE_BODY = pieces(
  ...'footr footl shinr shinl legl legr pelvis chest neck forer forel bicepr bicepl handr handl'
    .split(' ')
    .map((part) => `pmh0_${part}001`),
);
const armed = { Equip_ItemList: list([struct({ EquippedRes: resref('axe') }, 0x10)]) };
const twice = (second: string) => ({
  user: {
    'hak/top.hak': writeErf(
      'HAK',
      ['a.txt', second].map((name) => ({ name, bytes: TGA })),
    ),
  },
});
const talking: Server = {
  user: { 'modules/m.mod': mod([], { 'module.ifo': moduleInfo([], { Mod_CustomTlk: string('words') }) }) },
};

/** For each rule: what trips it, the resource that it names, and the nearest thing that is sound. */
const CASES: Record<string, readonly [bad: Server, resource: string, good: Server]> = {
  'unreadable-layer': [{ user: { 'hak/top.hak': 'HAK V1.1' } }, 'top.hak', { user: { 'hak/top.hak': hak({}) } }],
  'damaged-file': [inHak('a.tga', TGA.subarray(0, 19)), 'a.tga', inHak('a.tga', TGA)],
  'subject-failed': [inHak('a.utc', beast({ Appearance_Type: word(900) })), 'a.utc', inHak('a.utc', beast())],
  'missing-model': [
    inHak('appearance.2da', table('LABEL MODELTYPE RACE', 'Imp S c_imp')),
    'c_imp.mdl',
    inHak('appearance.2da', table('LABEL MODELTYPE RACE', 'Imp S c_beast')),
  ],
  'missing-texture': [inHak('a.mdl', triangleModel('fur')), 'fur', mesh()],
  'missing-file': [inHak('a.utc', beast(armed)), 'axe.uti', inHak('a.utc', beast())],
  'incomplete-subject': [tailed(9), 'a.utc', { ...tailed(1), base: pieces('c_wings') }],
  'duplicate-entry': [twice('A.txt'), 'a.txt', twice('b.txt')],
  'source-warning': [{ user: { 'modules/m.mod': hak({}) } }, 'm.mod', {}],
  'missing-hak': [{ user: { 'modules/m.mod': mod(['top', 'gone']) } }, 'gone.hak', {}],
  'missing-talk-table': [
    talking,
    'words.tlk',
    { user: { ...talking.user, 'tlk/words.tlk': `TLK V3.0${'\0'.repeat(8)}\x14\0\0\0` } },
  ],
  'missing-part': [
    { top: { 'a.utc': gff('UTC', headless) }, base: BARE_BODY },
    'pmh0_head007.mdl',
    { top: { 'a.utc': gff('UTC', headless), ...pieces('pmh0_head007') }, base: BARE_BODY },
  ],
  'missing-supermodel': [asModel('setsupermodel a c_gone'), 'c_gone.mdl', asModel('setsupermodel a c_beast')],
  'robe-without-model': [robeOn('pmh0', 'pfh0', 'pmo0'), 'robe003', robeOn('pmh0', 'pfh0', 'pmo0', 'pfo0')],
  'long-file-name': [
    { user: { [`override/${'a'.repeat(17)}.tga`]: TGA } },
    `${'a'.repeat(17)}.tga`,
    { user: { [`override/${'a'.repeat(16)}.tga`]: TGA, 'override/read me before you install.txt': '' } },
  ],
  'long-reference': [
    { top: { 'a.mdl': triangleModel('b'.repeat(17)), [`${'b'.repeat(16)}.tga`]: TGA } },
    'a.mdl',
    { top: { 'a.mdl': triangleModel('b'.repeat(16)), [`${'b'.repeat(16)}.tga`]: TGA } },
  ],
  'repeated-node-name': [
    asModel(node('dummy', 'a', 'root'), node('dummy', 'A', 'root')),
    'a.mdl',
    asModel(node('dummy', 'a', 'root'), node('dummy', 'b', 'root')),
  ],
  'long-node-name': [
    asModel(node('dummy', 'n'.repeat(33), 'root')),
    'a.mdl',
    asModel(node('dummy', 'n'.repeat(32), 'root')),
  ],
  'too-many-bones': [skin(65, 1), 'a.mdl', skin(64, 1)],
  'too-many-weights': [skin(3, 5), 'a.mdl', skin(3, 4)],
  'too-many-vertices': [asModel(sheet('s', 21_846, 'NULL')), 'a.mdl', asModel(sheet('s', 21_845, 'NULL'))],
  'too-many-keys': [keys(16_384), 'a.mdl', keys(16_383)],
  'many-faces': [asModel(sheet('s', 5461), sheet('t', 5462)), 'a.mdl', asModel(sheet('s', 5461), sheet('t', 5461))],
  'black-ambient': [mesh('ambient 0 0 0'), 'a.mdl', mesh('ambient 0 0 0', 'render 0')],
  'door-classification': [door('Tile'), 'gate.mdl', door('Door')],
  'malformed-model': [asModel(node('dummy', 'n', 'nobody')), 'a.mdl', asModel(node('trimesh', 'empty', 'root'))],
  'misspelt-keyword': [mesh('setfillumcolor 1 0.5 0'), 'a.mdl', mesh('setfillumcolor 0.0 0.0 0.0')],
  'repeated-setting': [
    inHak('a.mtr', 'texture1 x\ntexture1 y'),
    'a.mtr',
    inHak('a.mtr', 'texture1 x\n//texture1 y\nparameter int a 1\nparameter int b 1'),
  ],
  'short-list': [
    inHak('a.txi', 'channelscale 2\n1\nclamp 1'),
    'a.txi',
    inHak('a.txi', 'channelscale 2\n1\n1\nclamp 1'),
  ],
  'top-down-texture': [
    inHak('a.tga', Uint8Array.of(...tgaHeader(2, 1, 1, 24, 0x20), 0, 0, 0)),
    'a.tga',
    inHak('a.tga', TGA),
  ],
  'outranked-texture': [
    { top: { 'a.tga': TGA }, low: { 'a.dds': DDS } },
    'a.tga',
    { top: { 'a.tga': TGA }, base: { 'a.dds': DDS } },
  ],
  'needs-enhanced-edition': [
    { ...inHak('a.dds', standardDds(4, 4, 'DXT1', RED_BLOCK)), key: 'chitin.key' },
    'a.dds',
    inHak('a.dds', standardDds(4, 4, 'DXT1', RED_BLOCK)),
  ],
  'broken-row': [
    inHak('a.2da', table('A B', 'Dire wolf 1')),
    'a.2da',
    inHak('a.2da', table('A B', '"Dire wolf" 1', '****', '')),
  ],
  'misnumbered-row': [
    inHak('a.2da', '2DA V2.0\n\nA\n0 x\n5 y'),
    'a.2da',
    inHak('a.2da', '2DA V2.0\n\nA\n0 x\n5 ****\n2 y'),
  ],
  'blank-line': [inHak('a.2da', '2DA V2.0\n\nA\n0 x\n\n1 y'), 'a.2da', inHak('a.2da', '2DA V2.0\n\n\nA\n0 x\n1 y\n\n')],
  'hidden-rows': [
    { top: { 'a.2da': table('Label N', 'Cat 1', '**** ****') }, low: { 'a.2da': table('Label N', 'Cat 1', 'Dog 2') } },
    'a.2da',
    {
      top: { 'a.2da': table('Label N', 'Cat 1.0', 'Dog 3') },
      low: { 'a.2da': table('Label N', 'Cat 1', 'Dog 2', 'USER ****') },
    },
  ],
  'stray-portrait-file': [
    { top: { 'a.2da': '' }, user: { 'portraits/a.2da': '' } },
    'a.2da',
    { top: { 'po_a_h.tga': TGA }, user: { 'portraits/po_a_h.tga': TGA } },
  ],
  'large-file': [
    inHak('a.wav', new Uint8Array(15 * 2 ** 20 + 1)),
    'a.wav',
    inHak('a.wav', new Uint8Array(15 * 2 ** 20)),
  ],
};

/** An old installation always lacks its texture packs here. */
const rulesTripped = async (server: Server) =>
  (await problemsOf(server))
    .filter(({ message }) => !message.startsWith('texturepacks'))
    .map(({ rule, resource }) => [rule, resource]);

test.each(Object.entries(CASES))(
  '%s is tripped by its case alone, and not by a sound one',
  async (rule, [bad, resource, good]) => {
    expect(await rulesTripped(bad)).toEqual([[rule, resource]]);
    expect(await rulesTripped(good)).toEqual([]);
  },
);

test('every rule has a case, and a row in the manual with its severity', async () => {
  const rules = rulesOf(await openServer({}));
  expect(Object.keys(rules).toSorted()).toEqual(
    [
      ...Object.keys(CASES),
      'large-hak',
      'not-checked',
      'uncompiled-model',
      'truncated-layer',
      'skipped-subdirectories',
    ].toSorted(),
  );
  const manual = fs.readFileSync(path.join(import.meta.dirname, '../../docs/find-problems.md'), 'utf8');
  for (const [id, { severity }] of Object.entries(rules))
    expect(manual).toMatch(new RegExp(`\\| \`${id}\` +\\| ${severity} `));
});

test('large-hak is tripped near 2 GB, and not at half of that', async () => {
  const session = await openServer({});
  const rulesAt = async (size: number) => {
    fs.truncateSync(path.join(session.mount.userFolder!, 'hak/top.hak'), size);
    return (await findingsOf(await open(session.request))).flatMap(({ base, rule }) => (base ? [] : [rule]));
  };
  expect(await rulesAt(2 ** 30)).toEqual([]);
  expect(await rulesAt(2 ** 31 - 2 ** 27)).toEqual(['large-hak']);
});

test('uncompiled-model notes a text model, and not a compiled one', async () => {
  const findings = await findingsOf(
    await openServer({ top: { 'a.mdl': model(), 'b.mdl': new CompiledModel().f32(MESH + 0xb8, 1, 1, 1).bytes } }),
  );
  expect(findings.filter(({ base }) => !base)).toMatchObject([
    { rule: 'uncompiled-model', severity: 'note', resource: 'a.mdl' },
  ]);
});

test('not-checked tells of a named subject whose art a server install lacks', async () => {
  const rulesIn = async (game: Files) =>
    CHECK_SURVEYS.checkWithFiles(await openInstall(keyed(game)), 'appearance:0').map(({ rule }) => rule);
  const appearances = table('LABEL MODELTYPE RACE', 'Imp S c_imp');
  expect(await rulesIn({ 'appearance.2da': appearances, 'c_imp.mdl': '' })).toEqual(['not-checked']);
  expect(await rulesIn({ 'appearance.2da': appearances, 'c_imp.mdl': model() })).toEqual([]);
});

test('1.69 allows a skin 18 bones', async () => {
  expect(await rulesTripped({ ...skin(19, 1), key: 'chitin.key' })).toEqual([['too-many-bones', 'a.mdl']]);
  expect(await rulesTripped({ ...skin(18, 1), key: 'chitin.key' })).toEqual([]);
});
