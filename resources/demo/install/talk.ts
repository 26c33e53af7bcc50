/** The base game's talk table. A text's position is its string reference. */
export const DIALOG = [
  'Bad Strref',
  'Human',
  'Drake whelp',
  'Red fox',
  'Horned owl',
  'Toadstool sprite',
  'Normal',
  'Large',
  'Longsword',
  'Armour',
  'Helmet',
  'Magic staff',
  'Large shield',
  'Cloak',
  'Torch',
  'Marsh wisp',
  'Brazier',
  'Treasure chest',
  'Fountain',
  'Door',
  'Arched oak door',
] as const;

/** The showcase module's own talk table. */
export const CUSTOM_DIALOG = ['', 'Tower tortoise'] as const;

const CUSTOM_TABLE = 0x01000000;

export const strref = (text: (typeof DIALOG)[number]): number => DIALOG.indexOf(text);
export const customStrref = (text: (typeof CUSTOM_DIALOG)[number]): number =>
  CUSTOM_TABLE + CUSTOM_DIALOG.indexOf(text);
