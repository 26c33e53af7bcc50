import { ByteWriter } from '../../src-shared/bytes/byte-writer.js';

// Writers of the game's formats, for files of our own.

type Numbers = readonly number[];
/** Bytes stand for text that is not ASCII. */
export type Text = string | Uint8Array;
interface Keys {
  rate: number;
  values: Numbers[];
}

/** 케쿤, and 똠, which only code page 949 has and not the standard that it extends. */
export const KOREAN = { text: '케쿤똠', bytes: Uint8Array.of(0xc4, 0xc9, 0xc4, 0xef, 0x8c, 0x63) };

class Output extends ByteWriter {
  text(...texts: Text[]) {
    for (const text of texts) {
      this.u32(text.length);
      if (typeof text === 'string') this.chars(text);
      else this.bytes(text);
    }
    return this;
  }

  ints(...values: number[]) {
    for (const value of values) this.u32(value);
    return this;
  }

  shorts(values: Numbers) {
    for (const value of values) this.u16(value);
    return this;
  }

  floats(...values: number[]) {
    for (const value of values) this.f32(value);
    return this;
  }

  keys(keys?: Keys) {
    if (!keys) return this.ints(0);
    return this.ints(keys.values.length, keys.values[0]!.length - 3).floats(keys.rate, ...keys.values.flat());
  }

  transform({ name, position = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1], moves, turns }: JointSpec) {
    return this.text(name)
      .floats(...position, ...rotation, ...scale)
      .keys(moves)
      .keys(turns)
      .keys();
  }

  material(flags = 0, blends = [5, 6]) {
    return this.floats(1, 1, 1, 1, 1, 1, 1, 1)
      .zeros(48)
      .ints(flags, ...blends);
  }
}

const out = () => new Output();

export interface JointSpec {
  name: string;
  position?: Numbers;
  rotation?: Numbers;
  scale?: Numbers;
  moves?: Keys;
  turns?: Keys;
  orientations?: Keys;
  children?: JointSpec[];
}

export function jointFile(root: JointSpec, isOld = false) {
  const file = out();
  const write = (joint: JointSpec) => {
    file.transform(joint);
    if (!isOld) file.keys(joint.orientations);
    file.ints(joint.children?.length ?? 0);
    joint.children?.forEach(write);
  };
  write(root);
  return file.toBytes();
}

export function clipFile(clips: [name: string, first: number, last: number, fps: number, trail?: Numbers][]) {
  const file = out().ints(clips.length);
  for (const [name, first, last, fps, trail = [0, 0]] of clips)
    file
      .ints(7)
      .floats(first, last, fps, ...trail)
      .zeros(24)
      .text(name);
  return file.toBytes();
}

/** A square that faces +Z, or half of it. Its stored positions are far off, as in many real files. */
function skinBlock(corners: Numbers[], joints: Numbers[], faces: number) {
  const indices = [0, 1, 2, 0, 2, 3].slice(0, faces * 3);
  const file = out().text('skin').ints(faces, 4, 4);
  for (const corner of corners) file.floats(...corner.map((value) => value + 9), 0, 0, 1);
  file.shorts(indices).floats(1, 1, 0, 1, 0, 0, 1, 0).shorts(indices);
  for (const [vertex, own] of joints.entries()) {
    file.floats(...corners[vertex]!).ints(own.length, 0xdead, 0xbeef, ...own);
    if (own.length > 1) file.floats(...own.map(() => 1 / own.length));
  }
  return file.toBytes();
}

/** Two triangles at level 0, one at level 1, and none below. */
export function skinsFile(bottom: number, top: number, joints: Numbers[] = [[0], [0], [0], [0]]) {
  const corners = [
    [-0.3, bottom, 0],
    [0.3, bottom, 0],
    [0.3, top, 0],
    [-0.3, top, 0],
  ];
  const empty = out().text('').zeros(12).toBytes();
  return out()
    .text('skins')
    .bytes(skinBlock(corners, joints, 2))
    .bytes(skinBlock(corners, joints, 1))
    .bytes(empty)
    .bytes(empty)
    .toBytes();
}

/** A blade one metre long. Coarse, it is the triangle 0 1 2; refined, 0 1 3 and 0 3 2. */
export function bladeFile() {
  const file = out().text('blade').ints(1, 1, 4, 6, 3, 3);
  for (const [x, y] of [
    [0, 0],
    [0.1, 0],
    [0, 1],
    [0.1, 1],
  ])
    file.floats(x!, y!, 0, 0, 0, 1, x!, y!);
  return file.shorts([0, 1, 2, 0, 3, 2]).ints(3, 1, 1, -1, 2, 0xabcd00).ints(2).ints(0).toBytes();
}

export function plugFile(joint: number, mesh = 'item\\blade.n3pmesh') {
  const file = out()
    .text('plug')
    .ints(-1, joint)
    .floats(0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 1, 1);
  return file
    .material(4)
    .text(mesh, 'item\\red.dxt')
    .ints(8, 0xffff8000)
    .floats(0.2, 1)
    .ints(1)
    .bytes(bladeFile())
    .toBytes();
}

export function partFile(skins: string, texture: Text = 'item\\red.dxt') {
  return out().text('part').ints(0).material().text(texture, skins).toBytes();
}

export function characterFile({
  skeleton = 'Chr\\SQUIRE.n3joint',
  parts = ['item\\body.n3cpart'],
  plugs = ['item\\sword.n3cplug'],
  ranges = [-1, -1, -1, -1],
} = {}) {
  const file = out().transform({ name: 'squire' }).text('', '', skeleton);
  return file
    .ints(parts.length)
    .text(...parts)
    .ints(plugs.length)
    .text(...plugs)
    .text('chr\\squire.n3anim')
    .ints(...ranges)
    .toBytes();
}

export function shapeFile(placed: JointSpec, mesh: string, textures: string[], collision = '') {
  const file = out().transform(placed).text(collision, '').ints(1).floats(1, 0, 0).text(mesh).material();
  return file
    .ints(textures.length)
    .floats(10)
    .text(...textures)
    .zeros(20)
    .toBytes();
}

const TRIANGLE = [0, 0, 0, 1, 0, 0, 0, 1, 0];

export function collisionFile() {
  return out()
    .text('post')
    .ints(3)
    .floats(...TRIANGLE)
    .ints(0)
    .toBytes();
}

/** Of two cells, the second in use. */
export function zoneFile(shapes: Uint8Array[], isOld = false) {
  const file = isOld ? out() : out().ints(1).text('yard');
  file
    .floats(32, 16)
    .ints(1)
    .floats(...TRIANGLE)
    .ints(0, 1, 1)
    .shorts([0])
    .ints(1, 0, 1, 2)
    .zeros(15 * 4)
    .ints(shapes.length);
  for (const shape of shapes) file.ints(0x41b).bytes(shape);
  return file.toBytes();
}

/** Four by four, filled by repeating `bytes`: one block, or one pixel. */
export function textureFile(format: string | number, bytes: Numbers, version = 3) {
  const file = out().text('texture').chars('NTF').u8(version).ints(4, 4);
  if (typeof format === 'string') return file.chars(format).ints(0).bytes(Uint8Array.from(bytes)).toBytes();
  return file
    .ints(format, 0)
    .bytes(Uint8Array.from({ length: bytes.length * 16 }, (_, at) => bytes[at % bytes.length]!))
    .toBytes();
}

/** Numbers become 32-bit columns. */
export function tableFile(rows: (number | Text)[][]) {
  const file = out().ints(rows[0]!.length, ...rows[0]!.map((cell) => (typeof cell === 'number' ? 5 : 7)), rows.length);
  for (const cell of rows.flat()) {
    if (typeof cell === 'number') file.ints(cell);
    else file.text(cell);
  }
  let key = 0x0816;
  return file.toBytes().map((plain) => {
    const stored = plain ^ (key >> 8);
    key = ((stored + key) * 0x6081 + 0x1608) % 65_536;
    return stored;
  });
}
