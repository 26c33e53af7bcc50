/** Where each coefficient goes in its block, in the order in which they are stored. Damaged runs land on the last. */
export const ZIGZAG = new Uint8Array(64 + 16).fill(63);
for (let diagonal = 0, index = 0; diagonal < 15; diagonal++) {
  for (let step = 0; step <= diagonal; step++) {
    const row = diagonal & 1 ? step : diagonal - step;
    if (row < 8 && diagonal - row < 8) ZIGZAG[index++] = row * 8 + diagonal - row;
  }
}

const WEIGHTS = Array.from({ length: 8 }, (_, k) => (k === 0 ? 1 : Math.SQRT2 * Math.cos((k * Math.PI) / 16)));

/** A quantisation table in block order, with the factors that Arai, Agui and Nakajima's transform leaves out. */
export function scaledSteps(stored: ArrayLike<number>): Float64Array {
  const steps = new Float64Array(64);
  for (let index = 0; index < 64; index++) {
    const at = ZIGZAG[index]!;
    steps[at] = (stored[index]! * WEIGHTS[at >> 3]! * WEIGHTS[at & 7]!) / 8;
  }
  return steps;
}

const ROOT_2 = Math.SQRT2;
const MIXED = 2 * Math.cos(Math.PI / 8);
const LESSER = MIXED - 2 * Math.sin(Math.PI / 8);
const GREATER = MIXED + 2 * Math.sin(Math.PI / 8);

/** Turns 64 scaled coefficients into samples, `across` and `down` apart in `out`, and leaves `block` cleared. */
export function paintBlock(
  block: Float64Array,
  out: Uint8ClampedArray,
  start: number,
  across: number,
  down: number,
): void {
  block[0]! += 128;
  // The two passes repeat one butterfly, written out so that the second goes straight to the picture.
  for (let at = 0; at < 8; at++) {
    const sum04 = block[at]! + block[at + 32]!;
    const gap04 = block[at]! - block[at + 32]!;
    const sum26 = block[at + 16]! + block[at + 48]!;
    const gap26 = (block[at + 16]! - block[at + 48]!) * ROOT_2 - sum26;
    const sum17 = block[at + 8]! + block[at + 56]!;
    const gap17 = block[at + 8]! - block[at + 56]!;
    const sum53 = block[at + 40]! + block[at + 24]!;
    const gap53 = block[at + 40]! - block[at + 24]!;
    const mixed = (gap53 + gap17) * MIXED;
    const odd0 = sum17 + sum53;
    const odd1 = mixed - gap53 * GREATER - odd0;
    const odd2 = (sum17 - sum53) * ROOT_2 - odd1;
    const odd3 = mixed - gap17 * LESSER - odd2;
    block[at] = sum04 + sum26 + odd0;
    block[at + 8] = gap04 + gap26 + odd1;
    block[at + 16] = gap04 - gap26 + odd2;
    block[at + 24] = sum04 - sum26 + odd3;
    block[at + 32] = sum04 - sum26 - odd3;
    block[at + 40] = gap04 - gap26 - odd2;
    block[at + 48] = gap04 + gap26 - odd1;
    block[at + 56] = sum04 + sum26 - odd0;
  }
  for (let at = 0, to = start; at < 64; at += 8, to += down) {
    const sum04 = block[at]! + block[at + 4]!;
    const gap04 = block[at]! - block[at + 4]!;
    const sum26 = block[at + 2]! + block[at + 6]!;
    const gap26 = (block[at + 2]! - block[at + 6]!) * ROOT_2 - sum26;
    const sum17 = block[at + 1]! + block[at + 7]!;
    const gap17 = block[at + 1]! - block[at + 7]!;
    const sum53 = block[at + 5]! + block[at + 3]!;
    const gap53 = block[at + 5]! - block[at + 3]!;
    const mixed = (gap53 + gap17) * MIXED;
    const odd0 = sum17 + sum53;
    const odd1 = mixed - gap53 * GREATER - odd0;
    const odd2 = (sum17 - sum53) * ROOT_2 - odd1;
    const odd3 = mixed - gap17 * LESSER - odd2;
    out[to] = sum04 + sum26 + odd0;
    out[to + across] = gap04 + gap26 + odd1;
    out[to + across * 2] = gap04 - gap26 + odd2;
    out[to + across * 3] = sum04 - sum26 + odd3;
    out[to + across * 4] = sum04 - sum26 - odd3;
    out[to + across * 5] = gap04 - gap26 - odd2;
    out[to + across * 6] = gap04 + gap26 - odd1;
    out[to + across * 7] = sum04 + sum26 - odd0;
    block[at] = block[at + 1] = block[at + 2] = block[at + 3] = 0;
    block[at + 4] = block[at + 5] = block[at + 6] = block[at + 7] = 0;
  }
}

/** For a block with no coefficient but the first, as most blocks of alpha are. */
export function paintFlat(level: number, out: Uint8ClampedArray, start: number, across: number, down: number): void {
  out[start] = level + 128;
  const sample = out[start];
  for (let row = 0, first = start; row < 8; row++, first += down) {
    for (let column = 0, to = first; column < 8; column++, to += across) out[to] = sample;
  }
}
