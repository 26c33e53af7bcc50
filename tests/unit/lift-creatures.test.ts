import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { readBytes } from '../../src-main/workbench/inspect.js';
import type { Session } from '../../src-main/workbench/session.js';
import { readGff } from '../../src-shared/games/nwn/formats/gff.js';
import {
  dword,
  list,
  locstring,
  resref,
  string,
  struct,
  word,
} from '../../src-shared/games/nwn/writers/gff-builder.js';
import { writeTlk } from '../../src-shared/games/nwn/writers/tlk-writer.js';
import { ascii, BLUE, flatTga, model, node, plt, RED, TRIANGLE, triangleModel, words } from '../support/art.js';
import { BASE_ITEM, bytes, item, SKELETON, table, wearing, type Fields } from '../support/game-files.js';
import { gff, hak, moduleInfo, textOf } from '../support/installs.js';
import { cellOf, lifted, liftInto, looksOf, tableOf, twoModules } from '../support/lifts.js';
import { makeFolder, open, type Files } from '../support/workspace.js';

const [red, blue] = [flatTga(RED), flatTga(BLUE)];
const CUSTOM_TEXT = 16_777_216;
const OGRE = { 'ogre.mdl': triangleModel('skin'), 'skin.tga': red };
const EMPTY_ROWS = (count: number) => Array.from({ length: count }, () => '****');

const creature = (fields: Fields) => gff('UTC', { Appearance_Type: word(0), ...fields });
const fieldsOf = (session: Session, name: string) =>
  Object.fromEntries(
    [...readGff(readBytes(session, { name }), name).root.fields].map(([label, { value }]) => [label, value]),
  );
/** A model that differs by its height. */
const piece = (height: number) => model(node('trimesh', 'piece', 'root', `position 0 0 ${height}`, TRIANGLE));
const appearances = (columns: string, ...rows: string[]) => ({
  'appearance.2da': table(`LABEL MODELTYPE RACE ${columns}`, ...rows),
});

test('a row goes past the end, after rows that are hard-coded, hidden or used, and the others keep their bytes', async () => {
  const own =
    '2DA V2.0\r\nDEFAULT: none\r\nLABEL MODELTYPE RACE\r\n5\t"Caf\xe9 \x81"  S  c_beast surplus\r\n1 USER **** ****';
  const to = { 'appearance.2da': Buffer.from(own, 'latin1'), 'lost.utc': creature({ Appearance_Type: word(8) }) };
  const game = appearances('', ...EMPTY_ROWS(7), 'Stock S c_beast');
  const { report, after, source } = await lifted(
    ['appearance:0'],
    { ...OGRE, ...appearances('', 'Ogre S Ogre') },
    to,
    {},
    game,
  );
  expect(report.rows).toEqual([{ table: 'appearance.2da', from: 0, to: 9 }]);
  expect(textOf(after, 'appearance.2da')).toContain(own.slice(own.indexOf('5\t')));
  expect(textOf(after, 'appearance.2da')).toContain('DEFAULT: none');
  expect(looksOf(after, 'appearance:9')).toEqual(looksOf(source, 'appearance:0'));
});

test('cells go by the names of their columns, and a column that the target lacks is named', async () => {
  const from = { ...OGRE, ...appearances('HEIGHT Extra', 'Ogre S ogre 2.5 x') };
  const to = { 'appearance.2da': table('height Race Label ModelType Other', '1 c_beast Beast S y') };
  const { report, after } = await lifted(['appearance:0'], from, to);
  expect(tableOf(after, 'appearance.2da').rows[7]).toEqual(['2.5', 'ogre', 'Ogre', 'S', null]);
  expect(report.notCarried).toEqual([{ name: 'appearance.2da', reason: "The target's table has no column EXTRA" }]);
});

test('a full table gives its last empty row, never a reserved one, and else refuses', async () => {
  const cloaks = (...last: string[]) => ({
    'cloakmodel.2da': table(
      'LABEL MODEL TEXTURE',
      ...Array.from({ length: 256 - last.length }, () => 'Old 1 1'),
      ...last,
    ),
  });
  const from = { 'a.utc': creature(wearing({ cloak: item(5, { ModelPart1: 1 }) })) };
  const game = { 'baseitems.2da': table('ItemClass ModelType EquipableSlots', ...EMPTY_ROWS(5), 'cloak 1 0x40') };
  const { report } = await lifted(['a.utc'], from, cloaks('****', 'CEP_RESERVED'), {}, game);
  expect(report.rows).toEqual([{ table: 'cloakmodel.2da', from: 1, to: 254 }]);
  await expect(lifted(['a.utc'], from, cloaks(), {}, game)).rejects.toThrow('no free row up to 255');
});

test('portraits, sounds and their rows come along, renamed where they clash', async () => {
  const sizes = ['h', 'l', 'm', 's', 't'];
  const soundSet = (name: string) =>
    Uint8Array.of(
      ...ascii('SSF V1.0'),
      ...words(1, 40, 0, 0, 0, 0, 0, 0, 44),
      ...ascii(name.padEnd(16, '\0')),
      ...words(7),
    );
  const tables = (label: string, sound: string) => ({
    'portraits.2da': table('BaseResRef Sex', '**** 4', `${sound}_ 0`),
    'appearancesndset.2da': table('Label FallDirt', 'none ****', `${label} ${sound}`),
    'footstepsounds.2da': table('Label Dirt0', 'none ****', `${label} ${sound}`),
    'soundset.2da': table('LABEL RESREF', 'none ****', `${label} voice`),
  });
  const from = {
    ...OGRE,
    ...tables('Ogre', 'ogre'),
    ...appearances('PORTRAIT SOUNDAPPTYPE FOOTSTEPTYPE', 'Ogre S ogre po_Ogre 1 1'),
    ...Object.fromEntries(sizes.map((size) => [`po_ogre_${size}.tga`, red])),
    'ogre.wav': 'roar',
    'voice.ssf': soundSet('ogre'),
    'a.utc': creature({ PortraitId: word(1), SoundSetFile: word(1) }),
  };
  const to = {
    ...tables('Troll', 'troll'),
    ...appearances('PORTRAIT SOUNDAPPTYPE FOOTSTEPTYPE', 'Beast S c_beast'),
    'po_ogre_t.tga': blue,
    'ogre.wav': 'purr',
    'voice.ssf': soundSet('ogre'),
  };
  const { after, report } = await lifted(['a.utc'], from, to);
  expect(fieldsOf(after, 'a.utc')).toEqual({ Appearance_Type: 7, PortraitId: 2, SoundSetFile: 2 });
  expect(tableOf(after, 'appearance.2da').rows[7]).toEqual(['Ogre', 'S', 'ogre', 'po_ogre_2', '2', '2']);
  expect(report.files).toEqual(expect.arrayContaining(sizes.map((size) => `po_ogre_2_${size}.tga`)));
  expect(Object.keys(tables('', '')).map((name) => tableOf(after, name).rows[2])).toEqual([
    ['ogre_2_', '0'],
    ['Ogre', 'ogre_2'],
    ['Ogre', 'ogre_2'],
    ['Ogre', 'voice_2'],
  ]);
  expect([...readBytes(after, { name: 'voice_2.ssf' })]).toEqual([...soundSet('ogre_2')]);
  expect(textOf(after, 'ogre_2.wav')).toBe('roar');
});

test('a text of the source’s talk table is written into a blueprint, and dropped from a row', async () => {
  const from = {
    ...OGRE,
    ...appearances('STRING_REF', `Ogre S ogre ${CUSTOM_TEXT}`, 'Stock S ogre 12'),
    'a.utc': creature({ FirstName: locstring(CUSTOM_TEXT), ScriptSpawn: resref('wake') }),
    'wake.ncs': 'code',
  };
  const user = {
    'modules/from.mod': hak({ 'module.ifo': moduleInfo(['from'], { Mod_CustomTlk: string('own') }) }),
    'tlk/own.tlk': writeTlk(['Grum']),
  };
  const { after, report } = await lifted(
    ['a.utc', 'appearance:1'],
    from,
    appearances('STRING_REF', 'Beast S c_beast'),
    user,
  );
  expect([7, 8].map((row) => cellOf(after, 'appearance.2da', row, 'STRING_REF'))).toEqual([null, '12']);
  expect(fieldsOf(after, 'a.utc')['FirstName']).toEqual({ texts: new Map([[0, 'Grum']]) });
  expect(report.notCarried.map(({ name }) => name)).toEqual(['appearance:0', 'wake.ncs']);
});

test('parts, head, robe, cloak, helmet, weapon, wings and items that clash take free numbers and names', async () => {
  const side = (height: number, hides: string): Files => ({
    ...Object.fromEntries(
      'pmh0_head005 pmh0_neck005 pmh0_pelvis005 pmh0_robe003 pmh0_cloak_007 helm_009 ashlw_011 c_wings'
        .split(' ')
        .map((name) => [`${name}.mdl`, piece(height)]),
    ),
    ...Object.fromEntries(
      ['pmh0_pelvis005', 'cloak_012', 'helm_009', 'c_wings'].map((name) => [`${name}.plt`, plt([4], height)]),
    ),
    'pmh0_chest005.mdl': piece(0),
    'pmh0_pelvis006.mdl': piece(0),
    'parts_robe.2da': table('ACBONUS HIDECHEST', '', '', '', `0 ${hides}`),
    'parts_pelvis.2da': table('ACBONUS', ...EMPTY_ROWS(5), '0.5'),
    'mail.uti': gff('UTI', item(BASE_ITEM.armour, { ArmorPart_Pelvis: 5, ArmorPart_Torso: 5, ArmorPart_Robe: 3 })),
    'bare.utc': creature(bytes({ Appearance_Head: 5 })),
    'a.utc': creature({
      ...bytes({ Appearance_Head: 5, BodyPart_Neck: 5 }),
      Wings_New: dword(1),
      ...wearing({
        armour: { EquippedRes: resref('mail') },
        cloak: item(5, { ModelPart1: 1 }),
        helmet: item(6, { ModelPart1: 9 }),
        left: item(BASE_ITEM.shield, { ModelPart1: 11 }),
      }),
      ItemList: list([struct({ InventoryRes: resref('mail') }, 0)]),
    }),
  });
  const kinds = ['****', 'AShLw 0 0x20', '****', '****', 'AArCl 3 2', 'cloak 1 0x40', 'helm 1 1'];
  const game = { 'baseitems.2da': table('ItemClass ModelType EquipableSlots', ...kinds) };
  const { source, before, after, renamed } = await lifted(['a.utc', 'bare.utc'], side(1, '1'), side(2, '0'), {}, game);
  for (const name of ['a', 'bare']) {
    expect(looksOf(after, `${name}_2.utc`)).toEqual(looksOf(source, `${name}.utc`));
    expect(looksOf(after, `${name}.utc`)).toEqual(looksOf(before, `${name}.utc`));
  }
  expect(renamed).toMatchObject({
    'pmh0_head005.mdl': 'pmh0_head006.mdl',
    'pmh0_pelvis005.mdl': 'pmh0_pelvis007.mdl',
    'pmh0_pelvis005.plt': 'pmh0_pelvis007.plt',
    'pmh0_robe003.mdl': 'pmh0_robe004.mdl',
    'pmh0_cloak_007.mdl': 'pmh0_cloak_008.mdl',
    'cloak_012.plt': 'cloak_013.plt',
    'helm_009.plt': 'helm_010.plt',
    'ashlw_011.mdl': 'ashlw_012.mdl',
    'c_wings.plt': 'c_wings_2.plt',
  });
  expect(fieldsOf(after, 'mail_2.uti')).toMatchObject({
    TemplateResRef: 'mail_2',
    ArmorPart_Pelvis: 7,
    ArmorPart_Torso: 5,
  });
  expect(cellOf(after, 'parts_pelvis.2da', 7, 'ACBONUS')).toBe('0.5');
});

test.each<[string, Files]>([
  ['another race would take its PLT', { 'pfo0_head005.mdl': piece(2) }],
  ['a creature there asks for it and lacks it', { 'b.utc': creature(bytes({ Appearance_Head: 5 })) }],
])('a part takes another number where %s', async (_, to) => {
  const { name } = await lifted(
    ['pmh0_head005.mdl'],
    { 'pmh0_head005.mdl': piece(1), 'pmh0_head005.plt': plt([0]) },
    to,
  );
  expect(name).toBe('pmh0_head006.mdl');
});

test('a new race brings its skeleton and bare parts, and a skeleton that differs is named', async () => {
  const from = { ...appearances('', 'Human P H', 'Imp P X'), 'pmx0.mdl': SKELETON, 'pmx0_chest001.mdl': piece(1) };
  const { report, source, after } = await lifted(
    ['appearance:1', 'appearance:0'],
    { ...from, 'pmh0.mdl': `${SKELETON}#` },
    {},
  );
  expect(report.files).toEqual(['appearance.2da', 'pmx0.mdl', 'pmx0_chest001.mdl']);
  expect(looksOf(after, 'appearance:7')).toEqual(looksOf(source, 'appearance:1'));
  expect(report.notCarried.map(({ name }) => name)).toContain('pmh0.mdl');
});

test('a robe keeps to the target’s skeleton, which the body under it will use', async () => {
  const from = {
    'pmh0.mdl': `${SKELETON}#`,
    'pmh0_robe003.mdl': `setsupermodel robe pmh0\n${piece(1)}`,
    'a.utc': creature(wearing({ armour: item(BASE_ITEM.armour, { ArmorPart_Robe: 3 }) })),
  };
  const { report, after } = await lifted(['a.utc'], from, {});
  expect(report.files).toEqual(['a.utc', 'pmh0_robe003.mdl']);
  expect(textOf(after, 'pmh0_robe003.mdl')).toBe(from['pmh0_robe003.mdl']);
  expect(report.notCarried.filter(({ name }) => name === 'pmh0.mdl')).toHaveLength(1);
});

test('a placeable comes with its row and its walkmesh', async () => {
  const placeables = (model_: string) => ({
    'placeables.2da': table('Label ModelName', `Box ${model_}`),
    'box.mdl': piece(model_.length),
  });
  const from = {
    ...placeables('box'),
    'box.pwk': node('dummy', 'use', 'box_pwk'),
    'box.utp': gff('UTP', { Appearance: dword(0) }),
  };
  const { report, after, source } = await lifted(['box.utp'], from, placeables('other'));
  expect(report.files).toEqual(['box.utp', 'box_2.mdl', 'box_2.pwk', 'placeables.2da']);
  expect(looksOf(after, 'box.utp')).toEqual(looksOf(source, 'box.utp'));
});

test('lifting twice gives the same bytes, and lifting onto the result adds nothing', async () => {
  const from = { ...OGRE, ...appearances('', 'Ogre S ogre') };
  const { source, report } = await lifted(['appearance:*'], from, { 'ogre.mdl': piece(1), 'skin.tga': blue });
  const again = await liftInto(source, ['appearance:*'], 'to');
  expect(fs.readFileSync(again.file!)).toEqual(fs.readFileSync(report.file!));
  expect(await liftInto(source, ['appearance:0'], 'after')).toMatchObject({ files: [], rows: [{ from: 0, to: 7 }] });
});

test('an added layer and a file given by path are the source’s alone, and a HAK can be the target', async () => {
  const { install } = await twoModules({}, { 'skin.tga': blue });
  const source = await open({ ...install, added: [makeFolder({ 'skin.tga': red })] });
  const outside = path.join(makeFolder({ 'ogre.mdl': OGRE['ogre.mdl'] }), 'ogre.mdl');
  const { files } = await liftInto(source, [outside], path.join(install.user, 'hak/to.hak'));
  expect(files).toEqual(['ogre.mdl', 'skin_2.tga']);
});

test('a table above the HAKs is named, since it would hide the new rows', async () => {
  const { install } = await twoModules({}, {}, { 'development/appearance.2da': table('LABEL RACE', 'Beast c_beast') });
  const source = await open({ ...install, added: [makeFolder({ ...OGRE, ...appearances('', 'Ogre **** ogre') })] });
  const { notCarried } = await liftInto(source, ['appearance:0'], 'to');
  expect(notCarried).toEqual([{ name: 'appearance.2da', reason: expect.stringContaining('development outranks') }]);
});
