import {
  banded,
  CLOTH_1,
  CLOTH_2,
  draped,
  inlay,
  LEATHER_1,
  LEATHER_2,
  METAL_2,
  SKIN,
  stitched,
  toned,
  type Ink,
} from '../toolkit/ink.js';
import { bump, cos, ramp, zigzag } from '../toolkit/maths.js';
import { piece, type Painter } from '../toolkit/piece.js';
import { ellipsoid, loft, rim } from '../toolkit/shapes.js';
import {
  BICEP,
  boot,
  buckle,
  CHEST,
  fist,
  FOREARM,
  girdle,
  HIPS,
  NECK,
  padded,
  SHIN,
  strideRoom,
  THIGH,
  type Outfit,
} from './anatomy.js';

/** Pale, so that it stands out from the tunic even when both are dyed alike. */
const LINEN = toned(CLOTH_2, 1.22);
const TROUSERS = draped(toned(LEATHER_2, 0.8), 5, 0.07);

/** A woven border, with a zigzag in it. */
function braid(under: Painter<Ink>, from: number, to: number, count: number): Painter<Ink> {
  const woven = toned(
    LINEN,
    ({ u, v }) => 1.1 - 0.45 * bump((v - from) / (to - from), 0.25 + zigzag(u * count) / 2, 0.22),
  );
  return banded(under, woven, from, to);
}

/** Part 1, which a creature with no armour wears: a laced tunic, trousers and turned-down boots. */
export function traveller(): Outfit {
  const neckline: Painter<number> = ({ x, y, z }) => (y > 0 ? Math.abs(x) - (z - 1.29) * 0.3 : 1);
  const laces = inlay(LINEN, LEATHER_1, ({ x, z }) => Math.abs(zigzag(z * 22) * 0.05 - Math.abs(x)) - 0.006, 0.002);
  const gathered = toned(CLOTH_1, ({ u, z }) => 1 + 0.13 * cos(u * 360 * 15) * ramp(z, 1.28, 1.05));
  const tunic = inlay(
    inlay(gathered, LINEN, (spot) => neckline(spot) - 0.016),
    laces,
    neckline,
  );
  const skirt = loft(
    [
      [0.77, 0.228, 0.19, 0.012],
      [0.87, 0.2, 0.156, 0.004],
      [0.97, 0.168, 0.122],
      [1.05, 0.145, 0.105],
    ],
    { grid: [32, 4], relief: (angle, v) => 0.007 * cos(angle * 8) * (1 - v) + strideRoom(angle, v) },
  );
  const collar = loft([
    [1.485, 0.08, 0.076, -0.01],
    [1.53, 0.064, 0.064, -0.01],
  ]);
  const cap = loft([
    [-0.055, 0.088, 0.092],
    [0, 0.082, 0.086, 0, -0.01],
    [0.045, 0.06, 0.066, 0, -0.028],
    [0.064, 0, 0, 0, -0.05],
  ]);
  const sleeve = loft([
    [-0.17, 0.073, 0.077],
    [-0.03, 0.075, 0.08, 0, -0.006],
    [0.03, 0.06, 0.064, 0, -0.026],
    [0.054, 0, 0, 0, -0.05],
  ]);
  const cuff = loft(
    [
      [-0.18, 0.072, 0.078, -0.008],
      [-0.175, 0.082, 0.088, -0.008],
      [-0.09, 0.084, 0.09, -0.004],
      [-0.085, 0.06, 0.065, -0.004],
    ],
    { grid: [14, 3], lift: (angle) => 0.012 * cos(angle) },
  );
  return {
    neck: [piece(loft(NECK), SKIN), piece(collar, LINEN), piece(rim(collar, 1, 0.008), LINEN)],
    chest: [piece(loft(CHEST, { grid: [20, 12] }), tunic)],
    belt: [
      piece(girdle(0.026), stitched(LEATHER_1, 0.5)),
      piece(buckle([0, 0.133, 1.02], 0.026), METAL_2),
      piece(ellipsoid([0.125, 0.115, 0.955], [0.045, 0.034, 0.055]), banded(LEATHER_1, toned(LEATHER_1, 1.2), 0.55, 2)),
    ],
    pelvis: [
      // The belt slot is usually empty, so the tunic has a cord of its own.
      piece(rim(skirt, 0.82, 0.013), LEATHER_1),
      piece(loft(HIPS, { grid: [10, 3] }), TROUSERS, { detail: 0.3 }),
      piece(skirt, braid(draped(CLOTH_1, 8), 0.04, 0.17, 26), { lining: toned(CLOTH_1, 0.6) }),
    ],
    shoulder: [piece(cap, stitched(LEATHER_1, 0.12)), piece(rim(cap, 0, 0.007), LEATHER_2)],
    bicep: [
      piece(loft(BICEP, { grid: [12, 7] }), draped(LINEN, 6, 0.04), { detail: 0.6 }),
      piece(sleeve, braid(CLOTH_1, 0.03, 0.11, 12), { lining: CLOTH_1 }),
    ],
    forearm: [piece(loft(padded(FOREARM, 0.002)), banded(draped(LINEN, 6, 0.04), stitched(LEATHER_1, 0.13), -1, 0.26))],
    hand: fist(SKIN, SKIN),
    legs: [piece(loft(THIGH), TROUSERS)],
    shin: [
      piece(loft(SHIN), banded(TROUSERS, LEATHER_1, -1, 0.55)),
      piece(cuff, stitched(toned(LEATHER_1, 1.2), 0.42)),
    ],
    foot: boot(LEATHER_1),
  };
}
