import {
  bladeFile,
  characterFile,
  clipFile,
  collisionFile,
  jointFile,
  KOREAN,
  partFile,
  plugFile,
  shapeFile,
  skinsFile,
  tableFile,
  textureFile,
  type JointSpec,
  type Text,
} from './knight-online.js';

// A small client of our own, in the game's left-handed space: the squire faces +Z, with his right hand at +X.

function lookRow(id: number, name: Text, parts: string[], { character = '', skeleton = 'chr\\squire.n3joint' } = {}) {
  const cells = Array.from({ length: 10 }, (_, part) => parts[part] ?? '');
  return [id, name, skeleton, 'chr\\squire.n3anim', ...cells, '', character, '', -1, 2, 4, 3, 0];
}

function itemRow(id: number, name: string, resource: number, slot: number, { kind = 0, isRobe = false } = {}) {
  return [id, 0, name, '', 0, 0, resource, 0, 0, 0, kind, Number(isRobe), slot];
}

const HALF = Math.SQRT1_2;
export const QUARTER_TURN = { y: [0, HALF, 0, HALF], z: [0, 0, HALF, HALF] };

/**
 * Joints: 0 hips, 1 and 2 the right arm and hand, 3 and 4 the left. At 15 keys a second, the right arm swings from +X
 * up to +Y by frame 2, and the hips step forward from frame 4 to 6. Their static position is not that of frame 0.
 */
export const SKELETON: JointSpec = {
  name: 'hips',
  position: [5, 5, 5],
  moves: {
    rate: 15,
    values: [
      [0, 1, 0],
      [0, 1, 0],
      [0, 1, 0],
      [0, 1, 2],
    ],
  },
  children: [
    {
      name: 'arm',
      position: [0.3, 0.5, 0],
      turns: { rate: 15, values: [[0, 0, 0, 1], QUARTER_TURN.z, [0, 0, 0, 1]] },
      children: [{ name: 'End_Site', position: [0.5, 0, 0] }],
    },
    { name: 'left_arm', position: [-0.3, 0.5, 0], children: [{ name: 'End_Site', position: [-0.5, 0, 0] }] },
  ],
};

export function clientFiles(): Record<string, Uint8Array> {
  const body = ['item\\body.n3cpart', 'item\\legs.n3cpart', 'item\\face.n3cpart', '', '', 'item\\hair.n3cpart'];
  return {
    'Chr/squire.n3chr': characterFile(),
    'Chr/squire.n3joint': jointFile(SKELETON),
    'Chr/squire.n3anim': clipFile([
      ['basic', 0, 0, 30],
      ['attack', 0, 4, 2, [1, 3]],
      ['walk', 4, 8, 4],
      ['attack', 2, 2, 0],
    ]),
    'Item/body.n3cpart': partFile('item\\body.n3cskins'),
    'Item/body.n3cskins': skinsFile(1, 1.5),
    'Item/legs.n3cpart': partFile('item\\legs.n3cskins'),
    'Item/legs.n3cskins': skinsFile(0, 1),
    'Item/head.n3cskins': skinsFile(1.5, 1.8),
    ...Object.fromEntries(
      ['face00', 'face01', 'hair00', '2_0212_30_0'].map((name) => [
        `Item/${name}.n3cpart`,
        partFile('item\\head.n3cskins'),
      ]),
    ),
    'Item/2_0312_10_0.n3cpart': partFile('item\\body.n3cskins', 'item\\blue.dxt'),
    'Item/sword.n3cplug': plugFile(2),
    'Item/1_2011_00_0.n3cplug': plugFile(0),
    'Item/1_7011_00_0.n3cplug': plugFile(0),
    'Item/blade.n3pmesh': bladeFile(),
    'Item/red.dxt': textureFile('DXT1', [0, 0xf8, 0, 0, 0, 0, 0, 0]),
    'Item/blue.dxt': textureFile(21, [255, 0, 0, 255]),
    'Object/post.n3shape': shapeFile(
      { name: 'post' },
      'item\\blade.n3pmesh',
      ['item\\red.dxt', 'item\\blue.dxt'],
      'object\\post.n3vmesh',
    ),
    'Object/post.n3vmesh': collisionFile(),
    'Data/NPC_Looks.tbl': tableFile([
      lookRow(100, KOREAN.bytes, ['item\\body.n3cpart', 'item\\legs.n3cpart']),
      lookRow(200, 'By file', [], { character: 'Chr\\squire.n3chr', skeleton: '' }),
      lookRow(300, 'Mistyped', ['item\\body.n0cpart', 'item\\gone.n3cpart'], { skeleton: 'chr\\squire.n3chr' }),
    ]),
    'Data/UPC_DefaultLooks.tbl': tableFile([lookRow(12, 'Squire', body), lookRow(13, 'Page', body.slice(0, 1))]),
    'Data/Item_Org_us.tbl': tableFile([
      itemRow(1, 'Short Sword', 12_011_000, 0),
      itemRow(2, 'Buckler', 17_011_000, 2, { kind: 60 }),
      itemRow(3, 'Blue Robe', 20_300_100, 5, { isRobe: true }),
      itemRow(4, 'Cap', 20_200_300, 7),
      itemRow(5, 'Lost Mail', 20_900_100, 5),
    ]),
  };
}
