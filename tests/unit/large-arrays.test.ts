import { expect, test } from 'vitest';
import { copiedOnce, putTogether, takeApart } from '../../src-shared/large-arrays.js';

const send = <Value>({ value, transfer }: { value: Value; transfer: ArrayBuffer[] }) =>
  structuredClone(value, { transfer });

test("arrays that are copied arrive whole, and stay the sender's", () => {
  const file = Buffer.alloc(100_000, 7);
  const positions = new Float32Array(10_000).fill(1.5);
  const scene = { meshes: [{ positions }, { positions }], pixels: file.subarray(50_000), names: new Set(['a']) };
  const arrived = send(copiedOnce(scene));

  expect([file.length, positions.length]).toEqual([100_000, 10_000]);
  expect(arrived).toEqual({ ...scene, pixels: new Uint8Array(50_000).fill(7) });
  expect(arrived.pixels.buffer.byteLength).toBe(50_000);
  expect(arrived.meshes[0]!.positions).toBe(arrived.meshes[1]!.positions);
});

test('large arrays travel apart, each once, and are put back in their places', () => {
  const [pixels, small] = [new Uint8Array(50_000).fill(3), Float32Array.of(1, 2)];
  const scene = { images: [{ pixels }, { pixels, small }], title: 'a', idle: undefined, none: null };
  const { rest, arrays } = takeApart(scene);

  expect(arrays).toEqual([pixels]);
  expect(JSON.stringify(rest).length).toBeLessThan(200);
  expect(putTogether({ rest: structuredClone(rest), arrays })).toStrictEqual(scene);
});
