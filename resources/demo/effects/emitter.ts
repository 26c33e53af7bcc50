import { ORIGIN, type Vec3 } from '../toolkit/maths.js';
import { tint, type ModelNode, type Properties } from '../toolkit/nodes.js';
import { gridOf, spriteTexture, type Sprite } from './sprites.js';

/** At a particle's birth, and at its death. */
type Span = readonly [start: number, end: number];

export interface Particles {
  readonly sprite: Sprite;
  readonly position?: Vec3;
  readonly colour: Span;
  readonly alpha?: Span;
  readonly size: Span;
  /** The size's own by default. */
  readonly height?: Span;
  /** The side of the square where they are born, in metres. */
  readonly area?: number;
  /** The cone's angle in degrees. */
  readonly spread?: number;
}

/** The game's exporters write every setting, used or not. */
const DEFAULTS = {
  orientation: [0, 0, 0, 0],
  update: 'Fountain',
  render: 'Normal',
  blend: 'Lighten',
  spawntype: 0,
  renderorder: 0,
  loop: 0,
  twosidedtex: 0,
  deadspace: 0,
  blastRadius: 0,
  blastLength: 0,
  p2p: 0,
  p2p_sel: 1,
  affectedByWind: 0,
  m_isTinted: 0,
  bounce: 0,
  random: 0,
  inherit: 0,
  inheritvel: 0,
  inherit_local: 0,
  inherit_part: 0,
  splat: 0,
  birthrate: 0,
  lifeExp: 1,
  mass: 0,
  particleRot: 0,
  velocity: 0,
  randvel: 0,
  fps: 0,
  bounce_co: 0,
  blurlength: 10,
  lightningDelay: 0,
  lightningRadius: 0,
  lightningScale: 0,
  p2p_bezier2: 0,
  p2p_bezier3: 0,
  combinetime: 0,
  drag: 0,
  grav: 0,
  threshold: 0,
} satisfies Properties;

/** Under the game's own keywords. */
export type Settings = Partial<typeof DEFAULTS> & { readonly chunkName?: string };

export function emitter(name: string, particles: Particles & Settings): ModelNode {
  const { sprite, position = ORIGIN, colour, alpha = [1, 0], size, height = [0, 0], ...rest } = particles;
  const { area = 0, spread = 0, ...settings } = rest;
  const grid = gridOf(sprite);
  const properties = {
    position,
    ...DEFAULTS,
    texture: spriteTexture(sprite),
    xgrid: grid,
    ygrid: grid,
    frameStart: 0,
    frameEnd: grid * grid - 1,
    random: grid > 1 ? 1 : 0,
    colorStart: tint(colour[0]),
    colorEnd: tint(colour[1]),
    alphaStart: alpha[0],
    alphaEnd: alpha[1],
    sizeStart: size[0],
    sizeEnd: size[1],
    sizeStart_y: height[0],
    sizeEnd_y: height[1],
    xsize: area * 100,
    ysize: area * 100,
    spread: (spread * Math.PI) / 180,
    ...settings,
  };
  return { kind: 'emitter', name, properties };
}
