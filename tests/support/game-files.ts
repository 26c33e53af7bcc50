import type { GffField } from '../../src-shared/games/nwn/formats/gff.js';
import { byte, int, list, struct } from '../../src-shared/games/nwn/writers/gff-builder.js';
import { animation, model, node, palette, TRIANGLE } from './art.js';
import type { Files } from './workspace.js';

// A made-up game, just large enough to dress a creature.

export type Fields = Record<string, GffField>;

/** The rows of the game's capart.2da: a part's name, its node, and the end of its blueprint fields' labels. */
export const PARTS = [
  ['footr', 'rfoot_g', 'RFoot'],
  ['footl', 'lfoot_g', 'LFoot'],
  ['shinr', 'rshin_g', 'RShin'],
  ['shinl', 'lshin_g', 'LShin'],
  ['legl', 'lthigh_g', 'LThigh'],
  ['legr', 'rthigh_g', 'RThigh'],
  ['pelvis', 'pelvis_g', 'Pelvis'],
  ['chest', 'torso_g', 'Torso'],
  ['belt', 'belt_g', 'Belt'],
  ['neck', 'neck_g', 'Neck'],
  ['forer', 'rforearm_g', 'RFArm'],
  ['forel', 'lforearm_g', 'LFArm'],
  ['bicepr', 'rbicep_g', 'RBicep'],
  ['bicepl', 'lbicep_g', 'LBicep'],
  ['shor', 'rshoulder_g', 'RShoul'],
  ['shol', 'lshoulder_g', 'LShoul'],
  ['handr', 'rhand_g', 'RHand'],
  ['handl', 'lhand_g', 'LHand'],
] as const;

export const APPEARANCE = { human: 0, halfOrc: 1, beast: 2, shinyBeast: 3, wingedGiant: 4 };
export const BASE_ITEM = { sword: 0, shield: 1, bow: 2, torch: 3, armour: 4 };
export const SLOT = { helmet: 0x01, armour: 0x02, right: 0x10, left: 0x20, cloak: 0x40 };

export function table(columns: string, ...rows: string[]) {
  return ['2DA V2.0', '', columns, ...rows.map((row, index) => `${index} ${row}`)].join('\n');
}

export function torsoKeys(from: string, to: string) {
  return node('dummy', 'torso_g', 'root', 'positionkey 2', `0 ${from}`, `1 ${to}`);
}

const HOOKS = [...PARTS.map(([, hook]) => hook), 'head_g', 'rhand', 'lhand', 'lforearm', 'wings', 'tail'];
/** In mixed case, as in the game's own skeletons. */
const BONES = HOOKS.map((hook) => node('dummy', hook.replace(/^l/, 'L'), 'root'));
export const SKELETON = model(...BONES, animation('walk', 1, torsoKeys('0 0 0', '0 0 2')));

/** Models of one triangle, whose mesh is named after the model so that a test can tell which was taken. */
export function pieces(...names: string[]): Files {
  const piece = (name: string) => model(node('trimesh', name, 'root', 'bitmap hide', TRIANGLE));
  return Object.fromEntries(names.map((name) => [`${name}.mdl`, piece(name)]));
}

export const GAME: Files = {
  'appearance.2da': table(
    'LABEL MODELTYPE RACE ENVMAP WEAPONSCALE WING_TAIL_SCALE HELMET_SCALE_M HELMET_SCALE_F',
    'Human P H default **** **** **** ****',
    'Half_orc P O default 1.3 1.5 1.2 0.9',
    'Beast S C_Beast ****',
    'Shiny_beast S c_beast default',
    'Winged_giant FW c_beast ****',
  ),
  'capart.2da': table('MDLNAME NODENAME', ...PARTS.map(([name, hook]) => `${name.toUpperCase()} ${hook}`), 'ROBE root'),
  'phenotype.2da': table('Label DefaultPhenoType', 'Normal 0', '**** ****', 'Large 0', 'Mounted_large 2'),
  'parts_robe.2da': table('HIDECHEST HIDEPELVIS HIDEHEAD', '1 1 1', '', '', '1 0 0', '0 0 0', '0 0 1'),
  'cloakmodel.2da': table('MODEL TEXTURE HIDESHOL HIDESHOR HIDEWING HIDETAIL', '', '7 12 0 0 0 0', '7 12 1 0 1 0'),
  'wingmodel.2da': table('MODEL', '****', 'c_wings'),
  'tailmodel.2da': table('MODEL', '****', 'c_tail'),
  'baseitems.2da': table(
    'ItemClass ModelType WeaponWield EquipableSlots',
    'WSwLs 2 **** 0x1C030',
    'AShLw 0 7 0x00020',
    'WBwLn 2 5 0x00030',
    'it_torch 0 1 0x00020',
    'AArCl 3 1 0x00002',
  ),
  ...Object.fromEntries(['pmh0', 'pfh0', 'pmo0', 'pfo0'].map((name) => [`${name}.mdl`, SKELETON])),
  'c_beast.mdl': model(...BONES, node('trimesh', 'c_beast', 'root', 'bitmap hide', TRIANGLE)),
  ...Object.fromEntries(
    ['skin01', 'hair01', 'armor01', 'armor02', 'cloth01', 'leath01', 'tattoo01'].map((name, mark) => [
      `pal_${name}.tga`,
      palette(mark),
    ]),
  ),
};

export function bytes(values: Record<string, number>): Fields {
  return Object.fromEntries(Object.entries(values).map(([label, value]) => [label, byte(value)]));
}

export function item(baseItem: number, values: Record<string, number>): Fields {
  return { BaseItem: int(baseItem), ...bytes(values) };
}

export function wearing(items: Partial<Record<keyof typeof SLOT, Fields>>): Fields {
  const entries = Object.entries(items).map(([slot, fields]) => struct(fields, SLOT[slot as keyof typeof SLOT]));
  return { Equip_ItemList: list(entries) };
}
