/** Up to here a power of ten is exact, so dividing by it gives the number that the decimal stands for. */
const EXACT_POWERS = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/** The shortest decimal that is the same 32-bit number. */
export function shortestFloat(value: number): number {
  if (value === 0) return value;
  const wholeDigits = Math.floor(Math.log10(Math.abs(value))) + 1;
  for (let digits = 6; digits <= 9; digits++) {
    // A model has millions of numbers, and going through text is several times slower.
    const scale = EXACT_POWERS[digits - wholeDigits];
    const candidate = scale ? Math.round(value * scale) / scale : Number(value.toPrecision(digits));
    if (Math.fround(candidate) === value) return candidate;
  }
  return value;
}
