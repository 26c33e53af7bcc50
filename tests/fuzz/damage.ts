import * as fc from 'fast-check';

/** Puts `bytes` in place of `length` bytes. */
export interface Edit {
  readonly at: number;
  readonly length: number;
  /** A character for each byte. */
  readonly bytes: string;
}

const COUNTS = [
  0, 1, 2, 3, 4, 0x7f, 0xff, 0x100, 0x4000, 0x7fff, 0x8000, 0xffff, 0x1_0000, 0xff_ffff, 0x1000_0000, 0x7fff_ffff,
  0x8000_0000, 0xffff_fffe, 0xffff_ffff,
];
const FLOATS = [NaN, Infinity, -Infinity, 0, -1, 1e-45, 1e-20, 1e-6, 1e4, 9e8, 1e20, 3.4e38, -3.4e38];
const NUMERALS =
  '0 1 2 -1 -2 0.5 255 65536 16777217 999999999 2147483648 4294967295 1e-30 1e-6 1e20 3e38 1e39 1e999 -1e999 NaN inf 1.#QNAN - 0x10'.split(
    ' ',
  );
/** Among them, what every JavaScript object answers to. */
const WORDS = [
  '',
  'NULL',
  'constructor',
  '__proto__',
  '..',
  '"',
  '{',
  '}',
  '(',
  ')',
  '*',
  '\0',
  '\xff',
  'x'.repeat(300),
];
const EDGE = 160;

const toText = (bytes: Uint8Array) => Buffer.from(bytes).toString('latin1');
const floatOf = (value: number) => toText(new Uint8Array(Float32Array.of(value).buffer));
const below = (limit: number) => fc.nat(Math.max(0, limit - 1));
const oneOf = <Item>(items: readonly Item[]) => below(items.length).map((index) => items[index]!);

function wordOf(value: number, length: number, isBigEndian = false) {
  const bytes = new Uint8Array(Uint32Array.of(value).buffer).subarray(0, length);
  return toText(isBigEndian ? bytes.toReversed() : bytes);
}

/** Tables lie at a file's ends more than elsewhere. */
function places(size: number) {
  const edge = below(Math.min(size, EDGE));
  return fc.oneof(
    below(size),
    below(size),
    edge,
    edge.map((back) => Math.max(0, size - 1 - back)),
  );
}

function anyEdits(file: Buffer): fc.Arbitrary<Edit>[] {
  const place = places(file.length);
  const piece = fc
    .tuple(below(file.length), fc.integer({ min: 1, max: 64 }))
    .map(([from, length]) => file.toString('latin1', from, from + length));
  return [
    place.map((at) => ({ at, length: file.length, bytes: '' })),
    fc.tuple(place, fc.nat(255)).map(([at, byte]) => ({ at, length: 1, bytes: wordOf(byte, 1) })),
    fc.tuple(place, fc.nat(7)).map(([at, bit]) => ({ at, length: 1, bytes: wordOf(file[at]! ^ (1 << bit), 1) })),
    fc
      .tuple(place, piece, fc.boolean())
      .map(([at, bytes, inserts]) => ({ at, length: inserts ? 0 : bytes.length, bytes })),
  ];
}

/** Aims at what look like counts, offsets, links and measurements, which are few among a file's bytes. */
function binaryEdits(file: Buffer): fc.Arbitrary<Edit>[] {
  const [counts, floats] = [[0], [0]];
  for (let at = 0; at + 4 <= file.length; at++) {
    const [word, size] = [file.readInt32LE(at), Math.abs(file.readFloatLE(at))];
    if ((word > 0 && word <= file.length && file[at] !== 0) || word === -1) counts.push(at);
    else if (size > 1e-3 && size < 1e4) floats.push(at);
  }
  const valueAt = (at: number) => (at + 4 <= file.length ? file.readUInt32LE(at) : 0);
  const count = oneOf(counts);
  // Another field's value makes a link into a circle, or two records into one.
  const value = fc.oneof(oneOf(COUNTS), fc.nat(12), count.map(valueAt));
  const toFloat = (at: number, float: number) => ({ at, length: 4, bytes: floatOf(float) });
  return [
    fc.tuple(count, value).map(([at, word]) => ({ at, length: 4, bytes: wordOf(word, 4) })),
    fc.tuple(count, oneOf(COUNTS)).map(([at, word]) => ({ at, length: 4, bytes: wordOf(word, 4) })),
    fc
      .tuple(count, oneOf([-4, -1, 1, 4]))
      .map(([at, step]) => ({ at, length: 4, bytes: wordOf(valueAt(at) + step, 4) })),
    fc
      .tuple(places(file.length), value, oneOf([2, 4]), fc.boolean())
      .map(([at, word, length, isBigEndian]) => ({ at, length, bytes: wordOf(word, length, isBigEndian) })),
    fc.tuple(oneOf(floats), oneOf(FLOATS)).map(([at, float]) => toFloat(at, float)),
    // A model's settings lie near its counts, and its vertices far from them.
    fc
      .tuple(count, fc.integer({ min: -4, max: 16 }), oneOf(FLOATS))
      .map(([at, step, float]) => toFloat(Math.max(0, at + step * 4), float)),
  ];
}

/** Each keyword gets an equal share, or a model's vertices would get nearly all. */
function textEdits(text: string): fc.Arbitrary<Edit>[] {
  let keyword = '';
  const tokens = Array.from(text.matchAll(/[a-z_][\w.-]*|-?[\d.]+(?:e[-+]?\d+)?/gi), ({ 0: word, index: at }) => {
    const token = { at, word, keyword };
    if (/^[a-z_]/i.test(word)) keyword = word.replace(/\d+/g, '');
    return token;
  });
  const groups = [...Map.groupBy(tokens, (token) => token.keyword).values()];
  const pair = oneOf(groups).chain((group) => fc.tuple(fc.oneof(oneOf(group), oneOf(group.slice(0, 2))), oneOf(group)));
  const token = pair.map(([first]) => first);
  const replace = (words: fc.Arbitrary<string>) =>
    fc.tuple(token, words).map(([{ at, word }, bytes]) => ({ at, length: word.length, bytes }));
  const line = token.map(({ at }) => {
    const start = text.lastIndexOf('\n', at) + 1;
    return { at: start, bytes: text.slice(start, text.indexOf('\n', at) + 1 || undefined) };
  });
  return [
    replace(oneOf(NUMERALS)),
    replace(oneOf(NUMERALS)),
    replace(oneOf(WORDS)),
    replace(token.map(({ word }) => word)),
    pair.map(([{ at, word }, other]) => ({ at, length: word.length, bytes: other.word })),
    line.map(({ at, bytes }) => ({ at, length: bytes.length, bytes: '' })),
    fc.tuple(line, line).map(([{ at }, { bytes }]) => ({ at, length: 0, bytes })),
  ];
}

/** Many measurements at once. They leave a file readable, so each input reaches far more of what uses it. */
function shower(file: Buffer, isText: boolean): fc.Arbitrary<Edit[]> {
  const isFloat = (at: number) => {
    const size = at >= 0 && at + 4 <= file.length ? Math.abs(file.readFloatLE(at)) : NaN;
    return size > 1e-3 && size < 1e4;
  };
  const decimals = isText
    ? Array.from(toText(file).matchAll(/(?<=[\s({])-?\d+(\.\d+)?(?=[\s),])/g), ({ 0: { length }, index }) => ({
        at: index,
        length,
      }))
    : [];
  // A round number has zeros that other numbers lack, which tells where it starts.
  const floats = isText
    ? []
    : [...file.keys()].filter(
        (at) => isFloat(at) && (file.readUInt16LE(at) === 0 || (isFloat(at - 4) && isFloat(at + 4))),
      );
  const spots = isText ? decimals : floats.map((at) => ({ at, length: 4 }));
  const value = oneOf(isText ? NUMERALS : FLOATS.map(floatOf));
  const edit = fc
    .tuple(oneOf(spots.length > 0 ? spots : [{ at: 0, length: 1 }]), value)
    .map(([spot, bytes]) => ({ ...spot, bytes }));
  return fc.uniqueArray(edit, { minLength: 1, maxLength: 24, size: 'max', selector: ({ at }) => at });
}

/** A few edits that suit the file. */
export function damageTo(content: string | Uint8Array): fc.Arbitrary<Edit[]> {
  const file = Buffer.from(content);
  const isText = /^[\t\n\r -~]*[a-z][\t\n\r -~]*$/i.test(file.toString('latin1', 0, 100));
  const aimed = fc.oneof(...(isText ? textEdits(toText(file)) : binaryEdits(file)));
  const edit = fc.oneof(
    { arbitrary: aimed, weight: 5 },
    { arbitrary: fc.oneof(...anyEdits(file)), weight: isText ? 1 : 2 },
  );
  return fc.noBias(
    fc.oneof(
      { arbitrary: fc.array(edit, { minLength: 1, maxLength: 4 }), weight: 2 },
      { arbitrary: shower(file, isText), weight: 1 },
    ),
  );
}

export function damaged(content: string | Uint8Array, edits: readonly Edit[]) {
  let file = Buffer.from(content);
  for (const { at, length, bytes } of edits.toSorted((a, b) => b.at - a.at)) {
    file = Buffer.concat([file.subarray(0, at), Buffer.from(bytes, 'latin1'), file.subarray(at + length)]);
  }
  return file;
}
