import type { Family } from './anatomy.js';

/** A part's name in file names, its node, its name in blueprint fields, and the table that lists its styles. */
export type Slot = readonly [part: string, node: string, field: string, family: Family];

/** In the order of the rows of `capart.2da`, which the game fixes. The robe follows them. */
export const SLOTS: readonly Slot[] = [
  ['footr', 'rfoot_g', 'RFoot', 'foot'],
  ['footl', 'lfoot_g', 'LFoot', 'foot'],
  ['shinr', 'rshin_g', 'RShin', 'shin'],
  ['shinl', 'lshin_g', 'LShin', 'shin'],
  ['legl', 'lthigh_g', 'LThigh', 'legs'],
  ['legr', 'rthigh_g', 'RThigh', 'legs'],
  ['pelvis', 'pelvis_g', 'Pelvis', 'pelvis'],
  ['chest', 'torso_g', 'Torso', 'chest'],
  ['belt', 'belt_g', 'Belt', 'belt'],
  ['neck', 'neck_g', 'Neck', 'neck'],
  ['forer', 'rforearm_g', 'RFArm', 'forearm'],
  ['forel', 'lforearm_g', 'LFArm', 'forearm'],
  ['bicepr', 'rbicep_g', 'RBicep', 'bicep'],
  ['bicepl', 'lbicep_g', 'LBicep', 'bicep'],
  ['shor', 'rshoulder_g', 'RShoul', 'shoulder'],
  ['shol', 'lshoulder_g', 'LShoul', 'shoulder'],
  ['handr', 'rhand_g', 'RHand', 'hand'],
  ['handl', 'lhand_g', 'LHand', 'hand'],
];

/** Part numbers. The game keeps 2 for tattooed skin, so armour starts at 3. */
export const STYLE = { traveller: 1, ranger: 3, plate: 4 } as const;

export const ROBE = 3;

export const numbered = (stem: string, number: number): string => `${stem}${String(number).padStart(3, '0')}`;
