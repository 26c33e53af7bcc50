/** Always into a new array of this type. */
export function joinArrays<Whole extends Uint8Array | Float32Array>(
  Type: new (length: number) => Whole,
  pieces: readonly ArrayLike<number>[],
): Whole {
  const whole = new Type(pieces.reduce((sum, piece) => sum + piece.length, 0));
  let filled = 0;
  for (const piece of pieces) {
    whole.set(piece, filled);
    filled += piece.length;
  }
  return whole;
}

export function joinBytes(pieces: readonly Uint8Array[]): Uint8Array {
  return pieces.length === 1 ? pieces[0]! : joinArrays(Uint8Array, pieces);
}
