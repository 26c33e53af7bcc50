import { Answers } from '../../src-main/toolkit/uses/answers.js';
import { needsOf } from '../../src-main/toolkit/uses/needs.js';
import { surveyUses } from '../../src-main/toolkit/uses/survey.js';
import type { Session } from '../../src-main/workbench/session.js';
import { byte, dword, int, list, resref, struct, word } from '../../src-shared/games/nwn/writers/gff-builder.js';
import { flatTga, model, node, plt, TRIANGLE } from './art.js';
import { APPEARANCE, BASE_ITEM, bytes, GAME, item, pieces, SLOT, table, wearing } from './game-files.js';
import { gff } from './installs.js';
import type { Files } from './workspace.js';

export const mesh = (bitmap: string, ...lines: string[]) =>
  node('trimesh', 'skin', 'root', `bitmap ${bitmap}`, ...lines, TRIANGLE);

export const heir = (supermodel: string, ...nodes: string[]) => model(`setsupermodel m ${supermodel}`, ...nodes);

export const OPAQUE = flatTga([9, 9, 9, 255]);

const armour = item(BASE_ITEM.armour, { ArmorPart_Torso: 5 });

/** The made-up game, with a module of one area on a tileset of three tiles, one of which has no model. */
export const WORLD: Files = {
  ...GAME,
  'c_beast.mdl': heir('c_parent', mesh('fur')),
  'c_parent.mdl': heir('c_elder', mesh('parent_fur')),
  'c_elder.mdl': model(),
  'fur.mtr': 'texture0 pelt\ntexture1 pelt_bumps\ntexture4 pelt_height',
  'pelt.txi': 'mipmap 0',
  ...pieces('pmh0_chest001', 'pmh0_chest005', 'pfh0_chest005', 'plc_box', 't_door', 'wswls_b_011', 'wswls_b_021'),
  'pmh0_chest005.plt': plt([4]),
  'placeables.2da': table('Label ModelName', 'Box plc_box', 'Lost plc_lost'),
  'genericdoors.2da': table('Label ModelName', 'Plain t_door'),
  'portraits.2da': table('BaseResRef', '****', 'beast_'),
  'mail.uti': gff('UTI', armour),
  'beast.utc': gff('UTC', { Appearance_Type: word(APPEARANCE.beast), PortraitId: word(1) }),
  'guard.utc': gff('UTC', {
    Appearance_Type: word(APPEARANCE.human),
    Equip_ItemList: list([struct({ EquippedRes: resref('mail') }, SLOT.armour)]),
  }),
  'wood.set': [
    '[GENERAL]\nEnvMap=sky\n[GRASS]\nGrass=1\nGrassTextureName=blades\n[TILES]\nCount=3',
    '[TILE0]\nModel=wood_a\nWalkMesh=msb01\nImageMap2D=map_a\n[TILE1]\nModel=wood_b\n[TILE2]\nModel=wood_gone',
  ].join('\n'),
  'wood_a.mdl': model(mesh('bark')),
  'wood_a.wok': '',
  'wood_b.mdl': model(mesh('moss')),
  'module.ifo': gff('IFO', {
    Mod_Area_list: list(['glade', 'cave'].map((name) => struct({ Area_Name: resref(name) }))),
  }),
  'glade.are': gff('ARE', { Tileset: resref('wood'), Tile_List: list([struct({ Tile_ID: int(0) })]) }),
  'glade.git': gff('GIT', {
    'Creature List': list([
      struct({ Appearance_Type: word(900) }),
      struct({ Appearance_Type: word(APPEARANCE.shinyBeast), TemplateResRef: resref('guard') }),
      struct({ Appearance_Type: word(APPEARANCE.human), Gender: byte(1), ...wearing({ armour }) }),
    ]),
    'Placeable List': list([0, 1, 77].map((row) => struct({ Appearance: dword(row) }))),
    'Door List': list([struct({ Appearance: dword(0), ...bytes({ GenericType: 0 }) })]),
    List: list([struct(item(BASE_ITEM.sword, { ModelPart1: 21 }))]),
  }),
  ...Object.fromEntries(
    'hide pelt pelt_bumps pelt_height parent_fur po_beast_h sky blades map_a bark'
      .split(' ')
      .map((name) => [`${name}.tga`, OPAQUE]),
  ),
};

/** By name: what each was wanted as, and what asked for it. A missing name has a question mark. */
export async function needs(session: Session, name: string) {
  const found = await needsOf(session, { name });
  const lines = found.needs.map((need) => [
    need.name + (need.kind === 'missing' ? '?' : ''),
    `${need.wantedAs} of ${need.askedBy.join(', ')}`,
  ]);
  return Object.fromEntries(lines) as Record<string, string>;
}

export async function answersOf(session: Session) {
  return new Answers(session, (await surveyUses(session))!);
}
