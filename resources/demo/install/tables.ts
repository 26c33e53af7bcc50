import type { NamedBytes } from '../../../src-shared/games/nwn/writers/erf-writer.js';
import { writeTwoDa } from '../../../src-shared/games/nwn/writers/two-da-writer.js';
import { LIMB_FAMILIES, TRUNK_FAMILIES } from '../human/anatomy.js';
import { ROBE, SLOTS, STYLE } from '../human/slots.js';
import { times } from '../toolkit/maths.js';
import { customStrref, strref } from './talk.js';

type Row = readonly (string | number | null)[];

/** The base game leaves the tortoise's row empty. */
export const APPEARANCE = { human: 0, drake: 1, fox: 2, owl: 3, toadstool: 4, tortoise: 5, wisp: 6 } as const;

/** The engine knows these by their row numbers. */
export const BASE_ITEM = { longsword: 1, torch: 15, armour: 16, helmet: 17, staff: 45, shield: 56, cloak: 80 } as const;

export const CLOAK = { heraldic: 1, dagged: 2 } as const;
export const WINGS = { drake: 1, swan: 2 } as const;
export const TAIL = { drake: 1, fox: 2 } as const;
export const PLACEABLE = { brazier: 0, chest: 1, fountain: 2 } as const;
export const DOOR = { arched: 0 } as const;

/** `rows` are by their number. The rows between them are padding. */
function table(name: string, columns: string, rows: Readonly<Record<number, Row>> | readonly Row[]): NamedBytes {
  const count = Math.max(...Object.keys(rows).map(Number)) + 1;
  return {
    name: `${name}.2da`,
    bytes: writeTwoDa(
      columns.split(' '),
      times(count, (row) => rows[row] ?? []),
    ),
  };
}

const APPEARANCE_COLUMNS =
  'LABEL STRING_REF RACE ENVMAP MODELTYPE HEAD_NAME SIZECATEGORY WEAPONSCALE WING_TAIL_SCALE HELMET_SCALE_M HELMET_SCALE_F';

const BASE_APPEARANCES: Record<number, Row> = {
  [APPEARANCE.human]: ['Human', strref('Human'), 'H', 'default', 'P', 'head_g', 3, 1, 1, 1, 0.92],
  [APPEARANCE.drake]: ['Drake_Whelp', strref('Drake whelp'), 'c_drake', null, 'S', 'head', 2],
  [APPEARANCE.fox]: ['Fox', strref('Red fox'), 'c_fox', null, 'S', 'head', 2],
  [APPEARANCE.owl]: ['Owl', strref('Horned owl'), 'c_owl', null, 'S', 'head', 1],
  [APPEARANCE.toadstool]: ['Toadstool', strref('Toadstool sprite'), 'c_toadstool', null, 'S', 'head', 2],
  [APPEARANCE.wisp]: ['Marsh_Wisp', strref('Marsh wisp'), 'c_wisp', null, 'S', 'head', 1],
};

/** A HAK's table replaces the game's whole, so it repeats the game's rows. */
export function extendedAppearances(): NamedBytes {
  return table('appearance', APPEARANCE_COLUMNS, {
    ...BASE_APPEARANCES,
    [APPEARANCE.tortoise]: ['Tower_Tortoise', customStrref('Tower tortoise'), 'c_tortoise', null, 'S', 'head', 4],
  });
}

function partTables(): NamedBytes[] {
  const styles = (family: string): Record<number, Row> => {
    const chest = family === 'chest';
    return { [STYLE.traveller]: [0, 0], [STYLE.ranger]: [0, chest ? 3 : 0], [STYLE.plate]: [0, chest ? 8 : 0] };
  };
  const hideColumns = [...SLOTS.map(([part]) => part), 'head'].map((part) => `HIDE${part.toUpperCase()}`);
  const hidden = SLOTS.map(([, , , family]) => (['foot', 'hand', 'neck'].includes(family) ? 0 : 1));
  const nodes = [...SLOTS.map(([part, node]) => [null, part.toUpperCase(), node]), [null, 'ROBE', 'root']];
  return [
    table('capart', 'NAME MDLNAME NODENAME', nodes),
    ...[...TRUNK_FAMILIES, ...LIMB_FAMILIES].map((family) =>
      table(`parts_${family}`, 'COSTMODIFIER ACBONUS', styles(family)),
    ),
    table('parts_robe', `COSTMODIFIER ACBONUS ${hideColumns.join(' ')}`, { 0: [0, 0], [ROBE]: [0, 0, ...hidden, 0] }),
  ];
}

function sceneryTables(): NamedBytes[] {
  const sizes = ['HeadCon', 'Impact', 'Root_S', 'Root_M', 'Root_L', 'Root_H'];
  const effectColumns = ['Imp', 'Ces'].flatMap((stage) => sizes.map((size) => `${stage}_${size}_Node`));
  return [
    table('placeables', 'Label StrRef ModelName LightColor ShadowSize BodyBag Reflection Static', {
      [PLACEABLE.brazier]: ['Brazier', strref('Brazier'), 'plc_brazier', null, 1, 0, null, 1],
      [PLACEABLE.chest]: ['Chest', strref('Treasure chest'), 'plc_chest', null, 1, 0, null, 1],
      [PLACEABLE.fountain]: ['Fountain', strref('Fountain'), 'plc_fountain', null, 1, 0, null, 1],
    }),
    table('genericdoors', 'Label StrRef ModelName BlockSight VisibleModel Name', {
      [DOOR.arched]: ['Arched_Oak', strref('Door'), 't_door_arch', 1, 1, strref('Arched oak door')],
    }),
    // Row 0 has no model: it sends a door to the table above. The other rows would be tilesets' doors.
    table('doortypes', 'Label Model TileSet TemplateResRef StringRefGame BlockSight VisibleModel', [['Generic']]),
    table('visualeffects', `Label Type_FD OrientWithGround ${effectColumns.join(' ')}`, [
      ['VFX_FNF_FROST_BURST', 'F', 0, null, null, null, 'vff_frostburst'],
      ['VFX_DUR_THUNDERCLOUD', 'D', 0, null, null, null, 'vdr_thunder'],
      ['VFX_DUR_FEY_WARD', 'D', 0, null, null, null, 'vdr_feyward'],
    ]),
  ];
}

export function tableFiles(): NamedBytes[] {
  return [
    table('appearance', APPEARANCE_COLUMNS, BASE_APPEARANCES),
    table('phenotype', 'Label Name DefaultPhenoType', {
      0: ['Normal', strref('Normal'), 0],
      2: ['Large', strref('Large'), 0],
    }),
    ...partTables(),
    ...sceneryTables(),
    table('baseitems', 'Name label EquipableSlots ModelType ItemClass WeaponWield', {
      [BASE_ITEM.longsword]: [strref('Longsword'), 'longsword', '0x00030', 2, 'WSwLs', null],
      [BASE_ITEM.torch]: [strref('Torch'), 'torch', '0x00020', 0, 'it_torch', 1],
      [BASE_ITEM.armour]: [strref('Armour'), 'armor', '0x00002', 3, 'AArCl', 1],
      [BASE_ITEM.helmet]: [strref('Helmet'), 'helmet', '0x00001', 1, 'helm', 1],
      [BASE_ITEM.staff]: [strref('Magic staff'), 'magicstaff', '0x00010', 0, 'WMgSt', null],
      [BASE_ITEM.shield]: [strref('Large shield'), 'largeshield', '0x00020', 0, 'AShLw', 7],
      [BASE_ITEM.cloak]: [strref('Cloak'), 'cloak', '0x00040', 1, 'cloak', 1],
    }),
    table('cloakmodel', 'LABEL MODEL TEXTURE HIDEWING HIDETAIL HIDESHOL HIDESHOR ENVMAP', {
      [CLOAK.heraldic]: ['Heraldic', 1, 1, 0, 1, 0, 0, 'default'],
      [CLOAK.dagged]: ['Dagged', 1, 2, 0, 1, 0, 0, 'default'],
    }),
    table('wingmodel', 'LABEL MODEL ENVMAP', {
      0: ['None'],
      [WINGS.drake]: ['Drake', 'c_wings_drake'],
      [WINGS.swan]: ['Swan', 'c_wings_swan'],
    }),
    table('tailmodel', 'LABEL MODEL ENVMAP', {
      0: ['None'],
      [TAIL.drake]: ['Drake', 'c_tail_drake'],
      [TAIL.fox]: ['Fox', 'c_tail_fox'],
    }),
  ];
}
