import { ROBE, STYLE } from '../human/slots.js';
import type { Dyes, Person } from './blueprints.js';
import { CLOAK, TAIL, WINGS } from './tables.js';

const AZURE: Dyes = { cloth: ['royal', 'crimson'] };

export const KNIGHT: Person = {
  resref: 'knight',
  name: ['Sir Aldous', 'of the Compass'],
  head: 2,
  skin: 'fair',
  hair: 'chestnut',
  eyes: 'blue',
  equipment: [
    { resref: 'compass_helm', name: 'Plumed armet', kind: 'helmet', parts: [1], dyes: AZURE },
    { resref: 'compass_plate', name: 'Gilt plate', kind: 'armour', parts: [STYLE.plate], dyes: AZURE },
    { resref: 'compass_sword', name: 'Jewelled longsword', kind: 'longsword', parts: [11, 11, 11] },
    { resref: 'compass_shield', name: 'Blue compass shield', kind: 'shield', parts: [11] },
    {
      resref: 'compass_cloak',
      name: 'Heraldic cloak',
      kind: 'cloak',
      parts: [CLOAK.heraldic],
      dyes: { cloth: ['crimson', 'crimson'] },
    },
  ],
};

export const MAGE: Person = {
  resref: 'mage',
  name: ['Orrin', 'Starwick'],
  head: 3,
  skin: 'rosy',
  hair: 'silver',
  eyes: 'grey',
  equipment: [
    {
      resref: 'starry_robe',
      name: 'Starry robe',
      kind: 'armour',
      parts: [STYLE.traveller, ROBE],
      dyes: { cloth: ['violet', 'linen'] },
    },
    { resref: 'crystal_staff', name: 'Crystal crook', kind: 'staff', parts: [11] },
  ],
};

export const RANGER: Person = {
  resref: 'ranger',
  name: ['Wren', 'Ashdown'],
  female: true,
  head: 1,
  skin: 'fair',
  hair: 'copper',
  eyes: 'green',
  equipment: [
    {
      resref: 'forest_leathers',
      name: 'Quilted leathers',
      kind: 'armour',
      parts: [STYLE.ranger],
      dyes: { cloth: ['forest', 'taupe'] },
    },
    { resref: 'leaf_sword', name: 'Leaf blade', kind: 'longsword', parts: [21, 21, 21] },
    {
      resref: 'forest_cloak',
      name: 'Dagged cloak',
      kind: 'cloak',
      parts: [CLOAK.dagged],
      dyes: { cloth: ['forest', 'olive'] },
    },
  ],
};

export const INNKEEPER: Person = {
  resref: 'innkeeper',
  name: ['Barnaby', 'Tunn'],
  large: true,
  head: 2,
  skin: 'bronze',
  hair: 'raven',
  eyes: 'hazel',
  equipment: [
    {
      resref: 'rust_tunic',
      name: 'Laced tunic',
      kind: 'armour',
      parts: [STYLE.traveller],
      dyes: { cloth: ['rust', 'taupe'] },
    },
  ],
};

export const HERALD: Person = {
  resref: 'herald',
  name: ['Isolde', 'Dawnwing'],
  female: true,
  head: 2,
  skin: 'tan',
  hair: 'flaxen',
  eyes: 'amber',
  wings: WINGS.swan,
  equipment: [
    {
      resref: 'dawn_plate',
      name: 'Silvered plate',
      kind: 'armour',
      parts: [STYLE.plate],
      dyes: { cloth: ['teal', 'sky'], metal: ['silver', 'gold'] },
    },
    { resref: 'dawn_sword', name: 'Dawn blade', kind: 'longsword', parts: [11, 11, 21] },
  ],
};

const SABLE: Dyes = { cloth: ['forest', 'snow'], leather: ['black', 'black'], metal: ['blackened', 'bronze'] };

export const WARDEN: Person = {
  resref: 'warden',
  name: ['The Winter Warden', ''],
  head: 1,
  skin: 'frost',
  hair: 'slate',
  eyes: 'grey',
  equipment: [
    { resref: 'warden_helm', name: 'Winged helm', kind: 'helmet', parts: [2], dyes: SABLE },
    { resref: 'warden_plate', name: 'Blackened plate', kind: 'armour', parts: [STYLE.plate], dyes: SABLE },
    { resref: 'warden_sword', name: 'Iron longsword', kind: 'longsword', parts: [21, 21, 11] },
    { resref: 'warden_shield', name: 'Warden’s shield', kind: 'shield', parts: [12] },
  ],
};

export const PLAYER: Person = {
  resref: 'tamsin',
  name: ['Tamsin', 'Emberly'],
  female: true,
  head: 3,
  skin: 'olive',
  hair: 'raven',
  eyes: 'amber',
  wings: WINGS.drake,
  tail: TAIL.drake,
  equipment: [
    {
      resref: 'ember_leathers',
      name: 'Travelling leathers',
      kind: 'armour',
      parts: [STYLE.ranger],
      dyes: { cloth: ['wine', 'charcoal'], leather: ['peat', 'tan'] },
    },
    { resref: 'crystal_staff', name: 'Crystal crook', kind: 'staff', parts: [11] },
  ],
};
