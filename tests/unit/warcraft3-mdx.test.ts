import { expect, test } from 'vitest';
import { FormatError } from '../../src-shared/bytes/format-error.js';
import { formatDiagnostics } from '../../src-shared/diagnostics/diagnostic.js';
import { readModel, writeBinaryModel, writeTextModel } from '../../src-shared/games/warcraft3/formats/mdx/mdx.js';
import { nodesOf } from '../../src-shared/games/warcraft3/formats/mdx/model.js';
import { words } from '../support/mpq.js';
import { EVERY_BLOCK } from '../support/warcraft-every-block.js';
import { sentryMdx } from '../support/warcraft-model.js';

// These files are put together from the format's description, without our writer.

type Part = string | Uint8Array;
const join = (...parts: Part[]) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const floats = (...values: number[]) => Buffer.from(Float32Array.from(values).buffer);
const text = (value: Part, size: number) => Buffer.concat([Buffer.from(value)], size);
const chunk = (tag: string, ...parts: Part[]) => join(tag, words(join(...parts).length), ...parts);
const sized = (...parts: Part[]) => join(words(join(...parts).length + 4), ...parts);
const node = (name: Part, id: number, ...tracks: Part[]) => sized(text(name, 80), words(id, -1, 0), ...tracks);
const key = (tag: string, ...value: number[]) => join(tag, words(1, 1, -1, 250), floats(...value));
const layer = (texture: number, ...rest: Part[]) => sized(words(0, 0, texture, -1, 0), floats(1), ...rest);
const textures = (count: number) => chunk('TEXS', Buffer.alloc(268 * count));
const PIVOT = chunk('PIVT', floats(0, 0, 0));
const FRESNEL = floats(0.5, 0.5, 0.5, 0.25, 0);

const file = (version: number, ...chunks: Part[]) =>
  join('MDLX', chunk('VERS', words(version)), chunk('MODL', Buffer.alloc(372)), ...chunks);
const read = (version: number, ...chunks: Part[]) => readModel(file(version, ...chunks), 'a.mdx');
const material = (shader: Part, ...layers: Part[]) =>
  sized(words(0, 0), shader, 'LAYS', words(layers.length), ...layers);

function geoset({ vertices = 3, detail = join(), skin = join() } = {}) {
  const points = floats(0, 0, 0, 1, 0, 0, 0, 1, 0);
  return sized(
    join('VRTX', words(vertices), points, 'NRMS', words(3), points, 'PTYP', words(1, 4), 'PCNT', words(1, 3)),
    join('PVTX', words(3), Uint8Array.of(0, 0, 1, 0, 2, 0), 'GNDX', words(3), Buffer.alloc(3)),
    join('MTGC', words(1, 1), 'MATS', words(1, 0), words(0, 0, 0), detail, Buffer.alloc(32), skin),
    join('UVAS', words(1), 'UVBS', words(3), floats(0, 0, 1, 0, 0, 1)),
  );
}

function expectWrittenBack(bytes: Uint8Array) {
  const model = readModel(bytes, 'a.mdx');
  expect(Buffer.from(writeBinaryModel(model)).toString('hex')).toBe(Buffer.from(bytes).toString('hex'));
  const viaText = writeBinaryModel(readModel(writeTextModel(model), 'a.mdl'));
  expect(Buffer.from(viaText).toString('hex')).toBe(Buffer.from(bytes).toString('hex'));
  return model;
}

test('colours are red first, though keys are stored blue first', () => {
  const stored = sized(floats(1), words(2), floats(1, 0.5, 0.25), words(-1), key('KGAC', 0.25, 0.5, 1));
  const { color } = expectWrittenBack(file(800, chunk('GEOA', stored))).geosetAnimations[0]!;
  expect([color.value, [...color.track!.values], [...color.track!.times]]).toEqual([
    [1, 0.5, 0.25],
    [1, 0.5, 0.25],
    [250],
  ]);
});

test('an HD material is one layer with six slots, in either version', () => {
  const ids = [5, 4, 3, 2, 1, 0];
  const sixLayers = material(text('Shader_HD_DefaultUnit', 80), ...ids.map((id) => layer(id, floats(1), FRESNEL)));
  const sixSlots = material('', layer(0, floats(1), FRESNEL, words(1, 6, ...ids.flatMap((id, slot) => [id, slot]))));
  for (const bytes of [
    file(1000, chunk('MTLS', sixLayers), textures(6)),
    file(1100, chunk('MTLS', sixSlots), textures(6)),
  ]) {
    expect(expectWrittenBack(bytes).materials[0]!.layers).toMatchObject([
      { shader: 1, fresnelOpacity: { value: 0.25 }, textures: ids.map((value, slot) => ({ slot, value })) },
    ]);
  }
});

test('a layer of version 900 may have fresnel fields or not', () => {
  const layers = [
    layer(0, floats(2)),
    layer(0, floats(2), key('KMTA', 0.5)),
    layer(0, floats(2), FRESNEL, key('KMTA', 0.5)),
  ];
  const model = expectWrittenBack(file(900, chunk('MTLS', material(text('', 80), ...layers)), textures(1)));
  const seen = model.materials[0]!.layers.map((each) => [
    each.emissiveGain.value,
    each.fresnelOpacity.value,
    each.alpha.track?.values[0],
  ]);
  expect(seen).toEqual([
    [2, 0, undefined],
    [2, 0, 0.5],
    [2, 0.25, 0.5],
  ]);
});

test('version 1800 has wider skin weights, more to a light and a mark on a camera', () => {
  const weights = Uint16Array.from({ length: 24 }, (_, at) => [300, 0, 0, 0, 255, 0, 0, 0][at % 8]!);
  const skin = join('SKIN', words(24), new Uint8Array(weights.buffer));
  const numbers = floats(80, 200, 1, 1, 1, 7, 1, 1, 1, 0, 0.5, 10, 20, 1, 2, 3);
  const camera = sized(text('Eye', 80), floats(1, 2, 3, 0.5, 900, 8, 4, 5, 6), key('IDUF', 40));
  camera[3] = 3;
  const light = chunk('LITE', sized(node('Lamp', 0), words(0, 1), numbers, key('KLDA', 4)));
  const geosets = chunk('GEOS', geoset({ detail: Buffer.alloc(84), skin }));
  const model = expectWrittenBack(file(1800, geosets, light, PIVOT, chunk('CAMS', camera), chunk('DILG', 'abc')));
  expect(model.geosets[0]!.skin).toEqual(weights);
  expect(model.nodes).toMatchObject([
    {
      castsShadows: 1,
      intensity: { value: 7 },
      shadowEnd: { value: 20 },
      damping: { value: 3, track: { values: Float32Array.of(4) } },
    },
  ]);
  expect(model.cameras).toMatchObject([{ far: 900, focusDistance: { values: Float32Array.of(40) } }]);
  expect(formatDiagnostics(model.warnings)[0]).toContain('Version 1800 was read from a description');
});

test('a version newer than any known is read past what it adds, and is named', () => {
  const attachment = sized(node('Hand', 0), text('', 260), words(7), 'new field', key('KATV', 1));
  const model = read(2500, chunk('ATCH', attachment), PIVOT);
  expect(model.nodes).toMatchObject([{ attachmentId: 7, visibility: { times: Int32Array.of(250) } }]);
  expect(formatDiagnostics(model.warnings)).toEqual([
    expect.stringContaining('Version 2500 is newer than any known'),
    expect.stringContaining('9 bytes that are no known track'),
  ]);
});

test('what MDL has no words for survives it', () => {
  const gbkName = Uint8Array.of(0xce, 0xe8, 0xc0, 0xd6);
  const helpers = chunk(
    'HELP',
    node('Say "ah"', 0, key('KGSC', NaN, -0, Infinity), key('KGTR', 1, 2, 3)),
    node(gbkName, 1),
    node('Меч', 2),
  );
  const sounds = chunk('SNDS', text('a.wav', 260), floats(0.5, 2), words(1));
  const model = expectWrittenBack(
    file(800, chunk('MDVI', 'editor'), helpers, chunk('PREM'), sounds, chunk('BONE', node('b', 3), words(-1, -1))),
  );
  expect(model.unknownChunks).toEqual([{ tag: 'MDVI', bytes: new Uint8Array(Buffer.from('editor')) }]);
  expect(nodesOf(model.nodes, 'helper')[2]!.name).toBe('Меч');
});

test('a false count costs one entry, and later ones keep their numbers', () => {
  const model = read(800, chunk('GEOS', geoset({ vertices: 0xfffffff0 }), geoset()));
  expect(model.geosets.map(({ indices }) => indices.length)).toEqual([0, 3]);
  expect(formatDiagnostics(model.warnings)[0]).toMatch(
    /^byte 416: geoset 0 was left out: it is truncated .* 51539607360 bytes/,
  );
});

test('a damaged track costs only itself', () => {
  const model = read(800, chunk('HELP', node('a', 0, key('KGTR', 1, 2, 3), 'KGRT', words(1e9, 1, -1))), PIVOT);
  expect(model.nodes).toMatchObject([{ translation: { values: Float32Array.of(1, 2, 3) }, rotation: undefined }]);
  expect(formatDiagnostics(model.warnings)).toEqual([expect.stringContaining('a KGRT track was left out')]);
});

test.each([40, 5000])('a chunk that claims %i bytes for 96 does not derail the rest', (size) => {
  const model = read(800, 'HELP', words(size), node('a', 0), chunk('PIVT', floats(1, 2, 3)));
  expect([model.nodes.length, ...model.pivots]).toEqual([1, 1, 2, 3]);
  expect(formatDiagnostics(model.warnings)).toEqual([`byte 396: HELP claims ${size} bytes, but has 96`]);
});

test('the version counts wherever its chunk stands', () => {
  const bytes = join(
    'MDLX',
    chunk('GEOS', geoset({ detail: join(words(2), text('Far', 80)) })),
    chunk('VERS', words(1000)),
  );
  expect(readModel(bytes, 'a.mdx').geosets).toMatchObject([{ lod: 2, name: 'Far' }]);
});

test('a file cut anywhere is refused by name, or read with a warning', () => {
  const whole = sentryMdx(EVERY_BLOCK);
  const outcome = (size: number) => {
    try {
      const model = readModel(whole.subarray(0, size), 'a.mdx');
      // Cut between two chunks, it is a sound file.
      return model.warnings.length > 0 || writeBinaryModel(model).length === size;
    } catch (error) {
      return error instanceof FormatError && error.message.startsWith('a.mdx');
    }
  };
  const sizes = Array.from({ length: whole.length / 7 }, (_, step) => step * 7);
  expect(sizes.filter((size) => !outcome(size))).toEqual([]);
  expect(() => readModel(join('MDLX'), 'a.mdx')).toThrow('a.mdx, byte 4: it holds no part of a model');
});
