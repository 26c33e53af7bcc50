import type { CheckRule, Fault } from '../../checks.js';

export const RULES = {
  'misplaced-texture': {
    severity: 'error',
    title: 'Texture imported under another path',
    advice: 'Give the import the path that the model asks for, with "Use Custom Path" in the Asset Manager.',
  },
  'likely-misplaced-texture': {
    severity: 'warning',
    title: 'Texture imported under another path, unless the game has its own',
    advice: 'Give the import the path that the model asks for. If the game has that texture, remove the import.',
  },
  'bad-reference': {
    severity: 'error',
    title: 'Bad reference inside a model',
    advice: 'Mend it in a model editor, or convert the model to MDL and edit the part that the message names.',
  },
  'bad-value': {
    severity: 'warning',
    title: 'Bad value inside a model',
    advice: 'Mend it in a model editor, or convert the model to MDL and edit the part that the message names.',
  },
  'irregular-model': {
    severity: 'warning',
    title: 'Model that does not follow the format',
    advice: 'Save it again from a model editor, or convert it to the other form and back, which keeps what was read.',
  },
  'unit-without-stand': {
    severity: 'warning',
    title: 'Unit without a Stand animation',
    advice: 'Add a sequence whose name has the word Stand. It is what an idle unit plays.',
  },
  'unit-without-death': {
    severity: 'warning',
    title: 'Unit without a Death animation',
    advice: 'Add a sequence whose name has the word Death. It is what a dying unit plays.',
  },
  'unit-without-origin': {
    severity: 'warning',
    title: 'Unit without an origin attachment',
    advice: 'Add an attachment named "Origin Ref" at its feet. Auras and most spell effects are attached there.',
  },
  'possible-unit': {
    severity: 'note',
    title: 'Incomplete, if it is a unit',
    advice: 'If it is a doodad or an effect, it needs nothing. For a unit, add what the message names.',
  },
  'unused-import': {
    severity: 'warning',
    title: 'Import that nothing is seen to use',
    advice: 'Remove it to make the map smaller, unless a script puts its path together as it runs.',
  },
  'possibly-unused-import': {
    severity: 'note',
    title: "Import that is unused, unless it replaces one of the game's files",
    advice: 'Check the map on top of an installation to know which.',
  },
  'needs-game': {
    severity: 'note',
    title: "Uses files that may be the game's own",
    advice: 'Check it on top of an installation to know whether they exist.',
  },
  'unconfirmed-version': {
    severity: 'note',
    title: 'Model of a version that no real file has confirmed',
    advice: 'Other findings on this model may come from how it was read. Look at it in the game.',
  },
} as const satisfies Record<string, CheckRule>;

export interface GameFault extends Fault {
  readonly rule: keyof typeof RULES;
}
