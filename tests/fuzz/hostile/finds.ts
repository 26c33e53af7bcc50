import { encodePng } from '../../../src-shared/image/png-writer.js';
import { writeLookFile } from '../../../src-shared/look-file.js';
import { triangleModel } from '../../support/art.js';
import { clientFiles } from '../../support/knight-online-client.js';
import { clipFile, plugFile } from '../../support/knight-online.js';
import { MORROWIND, nifFile, niNode, type NifBlock } from '../../support/nif.js';
import { WORLD } from '../../support/uses.js';
import { EVERY_BLOCK } from '../../support/warcraft-every-block.js';
import { sentryText } from '../../support/warcraft-model.js';
import { loose, type Sample } from '../sample.js';
import { inRepository } from '../samples/nwn.js';
import { gamebryo, hex, nwn, warcraft, type Hostile } from './hostile.js';

const LOOK = writeLookFile({ game: 'nwn', base: { name: 'guard.utc' }, options: { skin: 'pale' } });

const inClient = (name: string, bytes: Uint8Array) =>
  loose('knight-online', name, { ...clientFiles(), [name]: bytes }, 'Chr/squire.n3chr');

/** Each 1 in its matrix and its scale becomes nearly a billion, but for the last of the matrix, which divides. */
function hugePlug() {
  const bytes = Buffer.from(plugFile(2));
  const ones = [...bytes.keys()].filter((at) => at + 4 <= bytes.length && bytes.readFloatLE(at) === 1);
  for (const [index, at] of ones.slice(0, 7).entries()) bytes.writeFloatLE(index === 3 ? 1e-30 : 9e8, at);
  return bytes;
}

function oddPages(): Sample {
  const files = {
    'nwsyncmeta.sqlite3': Buffer.concat([Buffer.from('SQLite format 3\0\x02\x01')], 513),
    'nwsyncmeta.sqlite3-wal': Buffer.concat([hex('377f0682')], 1000),
  };
  return { files, target: 'nwsyncmeta.sqlite3', open: { game: 'nwn', source: 'nwsyncmeta.sqlite3' } };
}

/** Its dimmer, its ambient, diffuse and specular colours, and its falloff. */
const BLINDING_LIGHT: NifBlock = [
  'NiPointLight',
  (out) => out.object({}).u32(0).floats(NaN, 0, 0, 0, Infinity, 1, 1, 0, 0, 0, 0, 1, 0),
];

/** One of each kind that `npm run fuzz` has found, beyond those that broke a limit. */
export const FINDS: Hostile[] = [
  [
    'a saved look with a word for a number',
    () => loose('nwn', 'a.look.json', { ...WORLD, 'a.look.json': LOOK }),
    /^a\.look\.json: option skin: "pale"/m,
  ],
  [
    'a field with no type in GFF as JSON',
    () => inRepository('a.utc', '{"Tag": {"value": "a"}}'),
    /field Tag, line 1: it has no "type"/,
  ],
  [
    'particles of an infinite colour',
    () => warcraft('a.mdl', sentryText(EVERY_BLOCK).replace('Color { 1, 1, 1 }', 'Color { 1e39, 1, 1 }')),
  ],
  ['an NWN mesh of an infinite colour', () => nwn('a.mdl', triangleModel('NULL', 'diffuse 1 1 -1e999'))],
  ['a held item that its matrix throws out of the world', () => inClient('Item/sword.n3cplug', hugePlug())],
  ['keys that round to one time in a long clip', () => inClient('Chr/squire.n3anim', clipFile([['a', -9e8, 6, 30]]))],
  ['an SQLite database whose pages have an odd size, with a log', oddPages, /nwsyncmeta\.sqlite3: .* page size, 513,/],
  [
    'a NIF light of an infinite colour',
    () => gamebryo('a.nif', nifFile(MORROWIND, [niNode({ children: [1] }), BLINDING_LIGHT])),
  ],
  [
    'a PNG that ends inside a chunk',
    () => gamebryo('a.png', encodePng({ width: 1, height: 1, pixels: new Uint8Array(4) }).subarray(0, 45)),
    /ends after 4 of the 14 bytes of the field "IDAT chunk"/,
  ],
];
