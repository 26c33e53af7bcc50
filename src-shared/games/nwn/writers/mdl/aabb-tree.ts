import type { AabbEntry, MdlGeometry } from '../../formats/mdl/model.js';

const AXES = [0, 1, 2] as const;

/** For a walkmesh whose own tree is damaged. It halves the faces along the longest side of their box. */
export function buildAabbTree({ positions, indices }: MdlGeometry): AabbEntry[] {
  const along = (face: number, axis: number): number[] =>
    AXES.map((corner) => positions[indices[face * 3 + corner]! * 3 + axis]!);
  const middle = (face: number, axis: number): number => along(face, axis).reduce((sum, value) => sum + value);

  function branch(faces: number[]): AabbEntry[] {
    const values = AXES.map((axis) => faces.flatMap((face) => along(face, axis)));
    const least = values.map((each) => each.reduce((a, b) => Math.min(a, b)));
    const most = values.map((each) => each.reduce((a, b) => Math.max(a, b)));
    const box = [...least, ...most];
    if (faces.length === 1) return [{ box, face: faces[0]! }];
    const sides = AXES.map((axis) => most[axis]! - least[axis]!);
    const longest = sides.indexOf(Math.max(...sides));
    const sorted = faces.toSorted((a, b) => middle(a, longest) - middle(b, longest));
    const half = faces.length >> 1;
    return [{ box, face: -1 }, ...branch(sorted.slice(0, half)), ...branch(sorted.slice(half))];
  }
  return branch([...Array(indices.length / 3).keys()]);
}
