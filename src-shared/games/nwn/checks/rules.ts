import type { CheckRule, Fault } from '../../checks.js';

export const RULES = {
  'missing-hak': {
    severity: 'error',
    title: 'Missing HAK',
    advice: 'Put the HAK in the hak folder, or take it off the list. The game refuses a module that lacks one.',
  },
  'missing-talk-table': {
    severity: 'error',
    title: 'Missing talk table',
    advice: "Put the TLK in the tlk folder, or clear it in the module's properties.",
  },
  'missing-part': {
    severity: 'error',
    title: 'Missing body part',
    advice: 'Add the part for this race, sex and phenotype, or choose a number that exists. The game leaves a gap.',
  },
  'missing-supermodel': {
    severity: 'warning',
    title: 'Missing supermodel',
    advice: 'Add the supermodel, or correct the setsupermodel line. Without it, the inherited animations do not play.',
  },
  'robe-without-model': {
    severity: 'warning',
    title: 'Robe that some bodies lack',
    advice: 'Add the robe for these bodies, or keep it from them. On them it hides parts and shows nothing instead.',
  },
  'long-file-name': {
    severity: 'error',
    title: 'File name too long',
    advice: 'Rename the file, and every reference to it, to at most 16 characters before the extension.',
  },
  'long-reference': {
    severity: 'warning',
    title: 'Reference too long',
    advice: 'Shorten the name to 16 characters, in the reference and in the file that it means.',
  },
  'long-node-name': {
    severity: 'warning',
    title: 'Node or event name too long',
    advice: 'Shorten the name to 32 characters or fewer, in the animations too.',
  },
  'repeated-node-name': {
    severity: 'warning',
    title: 'Node name used twice',
    advice: 'Give each node a name of its own, in the parent lines, weights and animations too.',
  },
  'too-many-bones': {
    severity: 'error',
    title: 'Skin with too many bones',
    advice: 'Split the skin into several meshes that each use fewer bones.',
  },
  'too-many-weights': {
    severity: 'warning',
    title: 'Vertex with more than four bones',
    advice: 'Limit each vertex to four weights, and normalise them.',
  },
  'too-many-vertices': {
    severity: 'error',
    title: 'Mesh with too many vertices',
    advice: 'Split the mesh, or simplify it.',
  },
  'too-many-keys': {
    severity: 'warning',
    title: 'Node with too many keys',
    advice: 'Thin out the keys, or split the animation.',
  },
  'many-faces': {
    severity: 'note',
    title: 'Many faces with one texture',
    advice: 'If meshes vanish in the game, simplify them, or give some a copy of the texture under another name.',
  },
  'black-ambient': {
    severity: 'note',
    title: 'Black in the toolset',
    advice: 'Set ambient to 1 1 1, unless black is meant.',
  },
  'door-classification': {
    severity: 'warning',
    title: 'Door classified as something else',
    advice: 'Set "classification Door" in the model.',
  },
  'malformed-model': {
    severity: 'warning',
    title: 'Malformed model',
    advice: 'Export the model again, or mend the named nodes. The game may be less forgiving than this reader.',
  },
  'misspelt-keyword': {
    severity: 'note',
    title: 'Misspelt self-illumination',
    advice: 'Write "selfillumcolor" if the mesh should glow.',
  },
  'uncompiled-model': {
    severity: 'note',
    title: 'Uncompiled model',
    advice: 'Compile it before release. The game otherwise does so each time it loads the model.',
  },
  'repeated-setting': {
    severity: 'warning',
    title: 'Material sets something twice',
    advice: 'Remove the line that is not meant.',
  },
  'short-list': {
    severity: 'warning',
    title: 'TXI list shorter than stated',
    advice: 'Correct the count, or add the lines. The game may take the next keywords for numbers.',
  },
  'top-down-texture': {
    severity: 'note',
    title: 'TGA stored top row first',
    advice: 'If it shows upside down in the game, save it with its origin at the bottom left.',
  },
  'outranked-texture': {
    severity: 'warning',
    title: 'Texture beaten by a lower layer',
    advice: 'Supply the texture in the type that wins, or remove the lower copy.',
  },
  'needs-enhanced-edition': {
    severity: 'error',
    title: 'DDS that 1.69 cannot read',
    advice: "Convert it to BioWare's DDS or to TGA.",
  },
  'broken-row': {
    severity: 'warning',
    title: 'Broken table row',
    advice: 'Give the row one cell for each column: **** for no value, and quotes around text with spaces.',
  },
  'misnumbered-row': {
    severity: 'warning',
    title: 'Row not at its number',
    advice: 'Add or remove padding rows until the numbers match, or renumber the table if the positions are right.',
  },
  'blank-line': {
    severity: 'note',
    title: 'Blank line between rows',
    advice: 'Remove the line. Tools disagree on whether it counts as a row.',
  },
  'hidden-rows': {
    severity: 'warning',
    title: 'Table rows hidden by a higher layer',
    advice: 'Merge the copies into one table in the top HAK. The game reads only the highest copy.',
  },
  'stray-portrait-file': {
    severity: 'warning',
    title: 'Stray file among the portraits',
    advice: 'Move it out of the portraits folder, which outranks every HAK.',
  },
  'large-hak': {
    severity: 'warning',
    title: 'HAK near 2 GB',
    advice: 'Split it into two HAKs.',
  },
  'large-file': {
    severity: 'warning',
    title: "File over NWSync's limit",
    advice: 'Make the file smaller, or raise the limit when you write the NWSync repository.',
  },
} as const satisfies Record<string, CheckRule>;

export interface GameFault extends Fault {
  readonly rule: keyof typeof RULES | 'missing-model' | 'missing-texture';
}
