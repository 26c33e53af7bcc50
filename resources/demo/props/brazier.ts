import type { NamedBytes } from '../../../src-shared/games/nwn/writers/erf-writer.js';
import { burning, fire, flicker } from '../effects/fire.js';
import { blend, fill, lit, rgb, type Colour } from '../toolkit/colour.js';
import { fraction, noise, ORIGIN, ramp, scale, times, zigzag } from '../toolkit/maths.js';
import { mdlFile } from '../toolkit/mdl.js';
import { meshNode } from '../toolkit/nodes.js';
import { compass, polish } from '../toolkit/patterns.js';
import { moved, piece, type Painter, type Piece } from '../toolkit/piece.js';
import { ellipsoid, lathe, rim, tube, type Knot } from '../toolkit/shapes.js';
import { coalFiles, coalHeap, COALS, COLD_COALS } from './coals.js';
import { BRASS, WROUGHT_IRON } from './finishes.js';
import { paintParts } from './parts.js';
import { ONE_FRAME, stateClip, type Motion } from './states.js';
import { pwkFile, roundFootprint } from './walkmesh.js';

const NAME = 'plc_brazier';
const BED = 0.83;

/** A bar that curls at the foot, bows in under the basin, and ends above its lip. */
function leg(): Piece<Colour>[] {
  const path = [
    [0.345, 0.085],
    [0.375, 0.125],
    [0.42, 0.085],
    [0.385, 0.022],
    [0.29, 0.06],
    [0.17, 0.26],
    [0.125, 0.44],
    [0.2, 0.6],
    [0.33, 0.72],
    [0.375, 0.86],
    [0.41, 0.95],
  ] as const;
  const knots = path.map(([y, z], index): Knot => [0, y, z, index === 0 ? 0.012 : 0.026, index === 0 ? 0.008 : 0.017]);
  return [
    piece(tube(knots, { grid: [6, 36] }), WROUGHT_IRON),
    piece(ellipsoid([0, 0.415, 0.965], 0.036), BRASS),
    piece(ellipsoid([0, 0.345, 0.085], [0.028, 0.02, 0.02], [8, 4]), BRASS),
  ];
}

function stand(): Piece<Colour>[] {
  const basin = lathe(
    [
      [0.61, 0.02],
      [0.635, 0.14],
      [0.7, 0.26],
      [0.785, 0.325],
      [0.87, 0.345],
    ],
    { grid: [36, 8] },
  );
  const chased: Painter<Colour> = (spot) => {
    const { u, z, s, t, normal } = spot;
    const copper = lit(rgb(0xc0703c), polish(normal) + 0.15 + 0.05 * noise(s * 40, t * 40));
    const fluted = lit(copper, 1 - 0.35 * ramp(zigzag(u * 24), 0.35, 0));
    const band = fill(fluted, rgb(0x2c8078), 0.765 - z, 0.003);
    const ornament = Math.min(compass((fraction(u * 12) - 0.5) * 0.175, z - 0.812, 0.042), Math.abs(z - 0.762) - 0.006);
    return fill(band, lit(BRASS(spot), 1.3), ornament, 0.003);
  };
  const soot: Painter<Colour> = ({ z }) => blend(rgb(0x241c1e), rgb(0x7a4a30), ramp(z, 0.82, 0.88));
  const hoop = lathe(
    [
      [0.42, 0.135],
      [0.46, 0.135],
    ],
    { grid: [20, 1] },
  );
  const pendant = lathe([
    [0.49, 0],
    [0.545, 0.036],
    [0.585, 0.016],
    [0.62, 0.06],
  ]);
  return [
    piece(basin, chased, { lining: soot, detail: 1.4 }),
    piece(rim(basin, 1, 0.02), BRASS),
    piece(rim(hoop, 0.5, 0.022, 0.018), BRASS),
    piece(pendant, BRASS),
    ...times(3, (index) => moved(leg(), ORIGIN, 0, 0, 90 + index * 120)).flat(),
  ];
}

const kindled: Motion = (level) => ({
  tracks: {
    ...burning(level),
    // The coals glow before the flames catch, and after they die.
    coals: {
      alpha: (phase) => Math.cbrt(level(phase)),
      selfillumcolor: (phase) => scale([1, 1, 1], Math.cbrt(level(phase)) * flicker(phase)),
    },
  },
});

export function brazierFiles(): NamedBytes[] {
  const { texture, meshes } = paintParts(NAME, [512, 256], { stand: stand() });
  const nodes = [
    meshNode('stand', meshes.stand),
    // The glowing heap fades away to show this one.
    meshNode('cold_coals', coalHeap(COLD_COALS, 0.33, BED - 0.004)),
    meshNode('coals', coalHeap(COALS, 0.33, BED), {
      materialname: COALS,
      renderhint: 'NormalAndSpecMapped',
      selfillumcolor: [1, 1, 1],
    }),
    ...fire([0, 0, BED + 0.1], 0.5),
  ];
  const clips = [
    stateClip('on', 3, kindled, () => 1),
    stateClip('off', ONE_FRAME, kindled, () => 0),
    stateClip('off2on', 1.5, kindled, (phase) => ramp(phase, 0, 1)),
    stateClip('on2off', 2, kindled, (phase) => ramp(phase, 1, 0) ** 2),
  ];
  return [mdlFile(NAME, { nodes, clips }), texture, ...coalFiles(), pwkFile(NAME, roundFootprint(0.45))];
}
