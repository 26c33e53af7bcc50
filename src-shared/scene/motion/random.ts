function mix(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x45d9f3b);
  bits = Math.imul(bits ^ (bits >>> 16), 0x45d9f3b);
  return bits ^ (bits >>> 16);
}

/** Numbers from 0 up to 1, always the same ones for the same whole numbers. */
export function randomFrom(...seeds: readonly number[]): () => number {
  let state = seeds.reduce((sum, seed) => mix(sum + seed + 0x9e3779b9), 0);
  return () => (mix((state += 0x9e3779b9)) >>> 0) / 2 ** 32;
}
