import { expect, test } from 'vitest';
import { byte, word } from '../../src-shared/games/nwn/writers/gff-builder.js';
import { animation, model, node, plt, TRIANGLE, triangleModel } from '../support/art.js';
import { findingsOf, openServer, problemsOf, TGA } from '../support/checking.js';
import { APPEARANCE, BASE_ITEM, GAME, item, pieces, table } from '../support/game-files.js';
import { gff, keyed, openInstall } from '../support/installs.js';
import { openFiles, type Files } from '../support/workspace.js';

const appearances = (...rows: string[]) => ({ 'appearance.2da': table('LABEL MODELTYPE RACE', ...rows) });
const RIG = model(node('trimesh', 'bone', 'root', 'bitmap gone', 'ambient 0 0 0', TRIANGLE), animation('walk', 1));
const armour = (chest: number) => gff('UTI', item(BASE_ITEM.armour, { ArmorPart_Torso: chest }));
const creature = (row: number, fields = {}) => gff('UTC', { Appearance_Type: word(row), ...fields });

test.each<[string, Files]>([
  ['padding rows', appearances('**** **** ****', 'CEP_RESERVED S Character_model', 'Free S USER', '')],
  ['an invisible body', { ...appearances('Invisible SWT invis'), 'invis.mdl': model(node('dummy', 'tail', 'root')) }],
  ['the texture of a mesh with no opacity', { 'a.mdl': triangleModel('gone', 'alpha 0') }],
  ['the texture of a mesh that is not rendered', { 'a.mdl': triangleModel('gone', 'render 0') }],
  ["a part's stale bitmap under a PLT", { 'pfo0_chest009.mdl': triangleModel('gone'), 'pmh0_chest009.plt': plt([0]) }],
  ["a cloak's stale bitmap", { 'pmh0_cloak_002.mdl': triangleModel('gone') }],
  ['an invisible cloak', { 'cloakmodel.2da': table('LABEL MODEL TEXTURE', '', 'Invisible 0 0') }],
  ["a rigid part's supermodel", { 'pmh0_chest009.mdl': model('setsupermodel a gone') }],
  ['the bones of a supermodel', { 'rig.mdl': RIG, 'a.mdl': model('setsupermodel a RIG') }],
  ['the bones of an animation set with no heirs here', { 'a_dfa.mdl': RIG }],
  ['fx_ref', { 'a.mdl': model(node('reference', 'end', 'root', 'refmodel fx_ref')) }],
  ['the parts of a bare part-based row', appearances('**** **** ****', '**** **** ****', 'Human P H')],
  ['an armour for one sex', { 'a.uti': armour(40), ...pieces('pfh0_chest040') }],
  ['the numbering of a plain list', { 'cls_feat_a.2da': '2DA V2.0\n\nFeat\n1 x\n2 y' }],
  [
    'an item that has only an icon',
    {
      'baseitems.2da': table('ItemClass ModelType EquipableSlots', 'it_gem 0 0'),
      ...pieces('it_gem_001'),
      'a.uti': gff('UTI', item(0, { ModelPart1: 2 })),
    },
  ],
])('not a fault: %s', async (_, top) => {
  expect(await problemsOf({ top })).toEqual([]);
});

test.each<[string, Files, string]>([
  ['the texture of an animated model that nothing inherits from', { 'rig.mdl': RIG }, 'gone'],
  ['the texture of a supermodel that a row shows', { 'a_rig.mdl': RIG, ...appearances('Rig S a_rig') }, 'gone'],
  ["a part's bitmap with no PLT", { 'pmh0_chest009.mdl': triangleModel('gone') }, 'gone'],
  ['an armour part that no body has', { 'a.uti': armour(40) }, 'pmh0_chest040.mdl'],
  ["a tail's model", { 'tailmodel.2da': table('MODEL', '****', 'c_fin') }, 'c_fin.mdl'],
  [
    "a cloak's texture",
    { 'cloakmodel.2da': table('MODEL TEXTURE', '', '2 3'), ...pieces('pfh0_cloak_002') },
    'cloak_003',
  ],
  ["a tile's model", { 'a.set': '[TILE0]\r\nModel=A01_01\r\n' }, 'a01_01.mdl'],
  ['a table that nothing reads', { 'a.2da': 'not a table' }, 'a.2da'],
  ['a dialogue that nothing reads', { 'a.dlg': 'DLG V3.2' }, 'a.dlg'],
  ['an empty model in a HAK', { 'a.mdl': '' }, 'a.mdl'],
])('an error: %s', async (_, top, resource) => {
  expect((await problemsOf({ top })).filter(({ severity }) => severity === 'error')).toMatchObject([
    { resource, layer: 'top.hak' },
  ]);
});

test("a server install's empty files are not faults, and its HAKs may use them", async () => {
  const game = { ...appearances('Imp S c_imp'), 'c_imp.mdl': '', 'imp.tga': '', 'imp.utc': creature(0) };
  const user = {
    'override/a.utc': creature(0),
    'override/a.mdl': triangleModel('imp').replace('\n', '\nsetsupermodel a c_imp\n'),
  };
  expect((await findingsOf(await openInstall(keyed(game), user))).map(({ rule }) => rule)).toEqual([
    'uncompiled-model',
  ]);
});

test('a fault that many subjects share is one finding', async () => {
  const blueprints = Object.fromEntries(Array.from({ length: 30 }, (_, at) => [`b${at}.utc`, creature(0)]));
  const top = {
    ...appearances('Imp S c_imp'),
    'c_imp.mdl': triangleModel('gone'),
    'c_imp2.mdl': triangleModel('gone'),
  };
  const [finding, ...rest] = await problemsOf({ top, low: blueprints });
  expect(rest).toEqual([]);
  expect(finding).toMatchObject({
    subject: 'c_imp.mdl',
    resource: 'gone',
    layer: 'top.hak',
    culprits: ['c_imp.mdl', 'c_imp2.mdl'],
  });
  expect(finding!.subjects).toHaveLength(33);
});

test('a damaged model is one finding, whatever needs it', async () => {
  const top = { 'c_beast.mdl': '\0\0\0\0torn', 'a.utc': creature(APPEARANCE.beast) };
  expect(await problemsOf({ top })).toMatchObject([{ rule: 'damaged-file', subject: 'c_beast.mdl' }]);
});

test("the game's own faults are notes, even in a HAK's copy of its table, until a server's blueprint picks the row", async () => {
  const base = { ...appearances('Imp S c_imp'), 'old.mdl': triangleModel('gone') };
  const top = appearances('Imp S c_imp', 'Elk S c_elk');
  const severities = async (low: Files) =>
    (await findingsOf(await openServer({ base, top, low }))).flatMap(({ resource, severity, layer }) =>
      /^(c_imp|c_elk|gone)/.test(resource) ? [`${severity} ${resource} ${layer}`] : [],
    );
  const always = ['note c_imp.mdl top.hak', 'note gone nwn_base.key'];
  expect(await severities({})).toEqual(['error c_elk.mdl top.hak', ...always]);
  expect(await severities({ 'a.utc': creature(0) })).toEqual([
    'error c_elk.mdl top.hak',
    'error c_imp.mdl low.hak',
    ...always,
  ]);
});

test("a blueprint that picks the game's wings without a model is the one to mend", async () => {
  const top = { 'a.utc': creature(APPEARANCE.wingedGiant, { Wings_New: byte(1) }) };
  expect(await problemsOf({ top })).toMatchObject([{ resource: 'c_wings.mdl', layer: 'top.hak', culprits: ['a.utc'] }]);
});

test("a lower HAK's change to a row of the game is hidden by a higher copy that lacks it", async () => {
  const speeds = (cat: number, dog: number) => ({ 'a.2da': table('Label Speed', `Cat ${cat}`, `Dog ${dog}`) });
  const findings = await problemsOf({ base: speeds(1, 1), low: speeds(1, 2), top: speeds(3, 1) });
  expect(findings).toMatchObject([{ rule: 'hidden-rows', cases: ['1'], layer: 'top.hak', rivals: ['low.hak'] }]);
});

test('a game with no rules of its own gets the general ones', async () => {
  const session = await openFiles({
    'a.mdl': triangleModel('gone', 'ambient 0 0 0'),
    'b.tga': TGA.subarray(0, 19),
    'c_beast.mdl': GAME['c_beast.mdl']!,
    'hide.tga': TGA,
  });
  Object.assign(session.mount.rules, { checks: undefined });
  expect((await findingsOf(session)).map(({ rule, resource }) => `${rule} ${resource}`)).toEqual([
    'damaged-file b.tga',
    'missing-texture gone',
  ]);
});

test("a HAK's new row is its own fault, even if a row of the game's lacks the same model", async () => {
  const top = { 'tailmodel.2da': table('MODEL', '****', 'c_tail', 'c_tail') };
  expect(await problemsOf({ top })).toMatchObject([{ severity: 'error', message: expect.stringContaining('Row 2') }]);
});
