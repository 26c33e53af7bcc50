import { add, bump, multiply, ramp, scale, subtract, times, type Vec3 } from '../toolkit/maths.js';
import { bothSides, Rig, type Bone } from '../toolkit/rig.js';

/** Three chains down the back: left, middle and right. */
export const CLOAK_CHAINS = ['CL', 'CM', 'CR'].map((chain) => times(3, (link) => `${chain}${link + 1}_g`));

const cloakBones = CLOAK_CHAINS.flatMap((chain, column) =>
  chain.map((name, link): Bone => {
    const position: Vec3 = [(column - 1) * (0.16 + 0.05 * link), -0.15 - 0.05 * link, 1.34 - 0.35 * link];
    return [name, chain[link - 1] ?? 'Cloak_g', position];
  }),
);

/** The man for whom everything is modelled and animated. The names are the ones that the game looks for. */
export const SKELETON = new Rig([
  ['rootdummy', null, [0, 0, 1]],
  ['torso_g', 'rootdummy', [0, 0, 1.03]],
  ['neck_g', 'torso_g', [0, -0.01, 1.48]],
  ['head_g', 'neck_g', [0, 0, 1.545]],
  ['head', 'head_g', [0, 0, 1.68]],
  ['wings', 'torso_g', [0, -0.11, 1.36]],
  ['Cloak_g', 'torso_g', [0, -0.1, 1.47]],
  ...cloakBones,
  ['pelvis_g', 'rootdummy', [0, 0, 1]],
  ['tail', 'pelvis_g', [0, -0.09, 0.94]],
  ['belt_g1', 'rootdummy', [0, 0, 1.02]],
  ['belt_g', 'belt_g1', [0, 0, 1.02]],
  ...bothSides([
    ['rbicep_g', 'torso_g', [0.24, -0.01, 1.41]],
    ['rshoulder_g', 'rbicep_g', [0.24, -0.01, 1.41]],
    ['rforearm_g', 'rbicep_g', [0.24, -0.01, 1.13]],
    ['rhand_g', 'rforearm_g', [0.24, -0.01, 0.88]],
    ['rhand', 'rhand_g', [0.235, -0.01, 0.8]],
    ['rthigh_g', 'pelvis_g', [0.095, 0, 0.92]],
    ['rshin_g', 'rthigh_g', [0.095, 0, 0.51]],
    ['rfoot_g', 'rshin_g', [0.095, 0, 0.11]],
  ]),
  ['lforearm', 'lforearm_g', [-0.31, -0.01, 0.98]],
]);

/** A build, as a change to the modelled man. */
export interface Body {
  /** The skeleton's name, which also begins the name of each part. */
  readonly prefix: string;
  readonly height: number;
  readonly shoulders: number;
  readonly armGirth: number;
  readonly legGirth: number;
  /** Reshapes the trunk, before `height` is applied. */
  readonly figure: (point: Vec3) => Vec3;
}

export const MAN: Body = {
  prefix: 'pmh0',
  height: 1,
  shoulders: 1,
  armGirth: 1,
  legGirth: 1,
  figure: (point) => point,
};

export const WOMAN: Body = {
  prefix: 'pfh0',
  height: 0.95,
  shoulders: 0.86,
  armGirth: 0.86,
  legGirth: 0.94,
  figure([x, y, z]) {
    const slim = 1 - 0.15 * ramp(z, 0.88, 1.06);
    const bust = 0.034 * bump(z, 1.3, 0.13) * ramp(y, 0.02, 0.11);
    return [x * slim, y * (slim + 0.02) + bust, z];
  },
};

/** The large phenotype differs only in the trunk. For the limbs and head, the game falls back to the normal one. */
export function large(body: Body): Body {
  return {
    ...body,
    prefix: body.prefix.replace('0', '2'),
    shoulders: body.shoulders * 1.12,
    figure(point) {
      const [x, y, z] = body.figure(point);
      const belly = bump(z, 1.08, 0.45);
      return [x * (1 + 0.12 * ramp(z, 1.54, 1.42) + 0.14 * belly), y * (1 + (y > 0 ? 0.55 : 0.2) * belly), z];
    },
  };
}

const isArm = (bone: string): boolean => /bicep|shoulder|forearm|hand/.test(bone);
const isLeg = (bone: string): boolean => /thigh|shin|foot/.test(bone);

export function jointOf(body: Body, bone: string): Vec3 {
  return scale(multiply(SKELETON.position(bone), [isArm(bone) ? body.shoulders : 1, 1, 1]), body.height);
}

export function skeletonOf(body: Body, rig: Rig = SKELETON): Rig {
  return new Rig(rig.bones.map(([name, parent]) => [name, parent, jointOf(body, name)]));
}

/** Where a point that follows `bone` on the modelled man lies on another body. Both are in the model's space. */
export function fitToBody(body: Body, bone: string, point: Vec3): Vec3 {
  if (!isArm(bone) && !isLeg(bone)) return scale(body.figure(point), body.height);
  const girth = isArm(bone) ? body.armGirth : body.legGirth;
  const local = multiply(subtract(point, SKELETON.position(bone)), [girth, girth, 1]);
  return add(jointOf(body, bone), scale(local, body.height));
}
