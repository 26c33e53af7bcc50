import type { NamedBytes } from '../../../src-shared/games/nwn/writers/erf-writer.js';
import { layOut } from '../toolkit/atlas.js';
import type { Clip } from '../toolkit/clip.js';
import { bakePicture, BLACK, fill, lit, WHITE, type Colour, type Picture } from '../toolkit/colour.js';
import { ORIGIN, radius, ramp } from '../toolkit/maths.js';
import { mdlFile } from '../toolkit/mdl.js';
import { buildMeshes } from '../toolkit/mesh.js';
import { piece, type Painter, type Piece } from '../toolkit/piece.js';
import type { Rig } from '../toolkit/rig.js';
import { deform, ellipsoid } from '../toolkit/shapes.js';
import { ddsFile } from '../toolkit/textures.js';

/** One skinned model with one painted texture and its own animations. */
export interface Creature {
  readonly name: string;
  readonly rig: Rig;
  readonly pieces: readonly Piece<Colour>[];
  readonly clips: readonly Clip[];
}

export function creatureFiles(
  { name, rig, pieces, clips }: Creature,
  width = 512,
  height = 512,
  textureFile: (name: string, picture: Picture) => NamedBytes = ddsFile,
): [model: NamedBytes, texture: NamedBytes] {
  const atlas = layOut(pieces, width, height);
  return [
    mdlFile(name, { rig, clips, meshes: buildMeshes(atlas, name, { rig }) }),
    textureFile(name, bakePicture(atlas)),
  ];
}

export const plain =
  (colour: Colour): Painter<Colour> =>
  () =>
    colour;

/** A glossy eye at the origin, looking forwards. `pupil` is its width as a share of the eye's. */
export function eye(width: number, height: number, iris: Colour, pupil: number): Piece<Colour>[] {
  const paint: Painter<Colour> = ({ x, z }) => {
    const [across, up] = [x / width, z / height];
    const ring = fill(BLACK, lit(iris, 0.7 + 0.5 * ramp(up, 0.6, -0.6)), radius(across, up) - 0.84, 0.05);
    const dark = fill(ring, BLACK, radius(across / pupil, up / Math.max(pupil, 0.62)) - 1, 0.08);
    return fill(dark, WHITE, radius(across - 0.2, up - 0.36) - 0.17, 0.05);
  };
  // The globe's pole is turned to the front, so that its outline is a smooth ring.
  const globe = deform(ellipsoid(ORIGIN, [width, height, width * 0.45], [16, 6]), ([x, y, z]) => [x, z, y]);
  return [piece(globe, paint, { detail: 3.5, paired: true })];
}
