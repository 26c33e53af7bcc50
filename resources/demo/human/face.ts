import { LAYER, type Ink } from '../toolkit/ink.js';
import { bump, clamp, lerp, noise, radius, ramp } from '../toolkit/maths.js';
import { piece, type Painter, type Piece } from '../toolkit/piece.js';
import { sculpt, type Clay } from '../toolkit/sculpt.js';
import { ellipsoid, place } from '../toolkit/shapes.js';

/** The head without its features, from the joint at the top of the neck. Hair is laid over this. */
export const SKULL: Clay = {
  centre: [0, 0.01, 0.11],
  lumps: [
    [
      [0, 0, 0.135],
      [0.102, 0.113, 0.11],
    ],
    [[0, 0.028, 0.072], [0.078, 0.08, 0.078], 0.035],
  ],
};

const MAN: Clay = {
  ...SKULL,
  lumps: [
    ...SKULL.lumps,
    [[0.036, 0.03, 0.045], [0.036, 0.05, 0.04], 0.025],
    [
      [0, 0.074, 0.014],
      [0.034, 0.03, 0.026],
    ],
    [[0, 0.112, 0.1], [0.008, 0.013, 0.03], 0.01],
    [[0, 0.12, 0.079], [0.017, 0.017, 0.014], 0.01],
  ],
};

const WOMAN: Clay = {
  ...SKULL,
  lumps: [
    ...SKULL.lumps,
    [
      [0, 0.074, 0.018],
      [0.02, 0.024, 0.02],
    ],
    [[0, 0.117, 0.08], [0.011, 0.013, 0.012], 0.012],
  ],
};

const EYE_X = 0.045;
const EYE_Z = 0.113;
const EYE_WIDTH = 0.0215;

/** `x` counts outwards from the eye's middle. The iris takes the first tattoo colour. */
function eye(x: number, z: number, side: number, feminine: boolean): Ink | undefined {
  const across = x / EYE_WIDTH;
  const arch = 1 - across * across;
  const tilt = x * (feminine ? 0.14 : 0.05);
  const upper = tilt + (feminine ? 0.0145 : 0.0115) * Math.sign(arch) * Math.abs(arch) ** 0.6;
  const lower = tilt - 0.0095 * arch;
  if (arch <= 0 || z > upper || z < lower) return undefined;
  const lid = lerp(0.15, 1, ramp(upper - z, 0, 0.0045));
  const fromPupil = radius(x + 0.002, z - 0.002);
  if (radius((x + 0.002) * side + 0.004, z - 0.0055) < 0.0026) return { layer: LAYER.skin, shade: 2 };
  if (fromPupil > 0.0115) return { layer: LAYER.skin, shade: 1.85 * lid };
  const iris = ramp(fromPupil, 0.0045, 0.0062) * lerp(1, 0.3, ramp(fromPupil, 0.0088, 0.0115));
  return { layer: LAYER.tattoo1, shade: (0.08 + iris * (1 - z * 35)) * lid };
}

function facePainter(feminine: boolean): Painter<Ink> {
  return ({ x: signed, y, z, s, t }) => {
    if (y < 0.03) return { layer: LAYER.skin, shade: 1.04 };
    const x = Math.abs(signed);
    const [eyeX, eyeZ] = [x - EYE_X, z - EYE_Z];
    const inEye = eye(eyeX, eyeZ, Math.sign(signed), feminine);
    if (inEye) return inEye;

    const browHeight = 0.148 - 10 * (x - 0.043) ** 2 + (feminine ? 0.001 : -0.002);
    const browWidth = (feminine ? 0.003 : 0.005) * ramp(x, 0.084, 0.05) * ramp(x, 0.016, 0.024);
    const fromBrow = Math.abs(z - browHeight) - browWidth;
    if (fromBrow < 0) return { layer: LAYER.hair, shade: 0.72 + 0.1 * noise(s * 150, t * 400) };

    const across = clamp(eyeX / (EYE_WIDTH * 1.12), -1, 1);
    const lashHeight = eyeX * (feminine ? 0.16 : 0.05) + (feminine ? 0.015 : 0.012) * (1 - across * across) ** 0.6;
    const lash = bump(eyeZ, lashHeight, feminine ? 0.0048 : 0.0036) * ramp(Math.abs(eyeX - 0.002), 0.028, 0.022);
    const smile = 0.043 + 9 * x * x;
    const mouth = bump(z, smile, 0.0028) * ramp(x, feminine ? 0.026 : 0.031, 0.018);
    const lips = ramp(radius(x / 0.021, (z - smile + 0.001) / 0.008), 1.1, 0.8);
    const shade =
      1.1 -
      0.95 * lash -
      0.45 * mouth -
      (feminine ? 0.3 : 0.1) * lips -
      0.13 * ramp(radius(eyeX / 0.034, (eyeZ - 0.006) / 0.026), 1, 0.4) -
      0.07 * ramp(radius(x - 0.058, z - 0.075), 0.032, 0) -
      0.22 * ramp(radius(x / 0.018, (z - 0.066) / 0.007), 1, 0.2);
    return { layer: LAYER.skin, shade };
  };
}

export function face(feminine: boolean): Piece<Ink>[] {
  const ear = place(ellipsoid([0, 0, 0], [0.01, 0.018, 0.027], [8, 6]), [0.1, 0.004, 0.102], 10, 12, 20);
  const hollow: Painter<Ink> = ({ y, z }) => ({
    layer: LAYER.skin,
    shade: 1.03 - 0.3 * ramp(radius(y - 0.008, (z - 0.102) * 0.6), 0.012, 0.004),
  });
  return [
    piece(sculpt(feminine ? WOMAN : MAN, [30, 26], 0.72), facePainter(feminine), { detail: 2.2 }),
    piece(ear, hollow, { paired: true }),
  ];
}
