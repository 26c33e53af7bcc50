import { mat4, quat, vec3 } from 'gl-matrix';
import { STILL_EMITTER, type Curve } from '../../../scene/effects.js';
import type { Vec3 } from '../../../scene/scene.js';
import type { Plug, Trail } from '../formats/character.js';
import type { ClipRange } from '../formats/clips.js';
import { refine } from '../formats/meshes.js';
import type { Build, Loaded } from './build.js';
import { secondsOf, TIMELINE_RATE } from './keys.js';
import { detailedGeometry, rigidReaderFor } from './rigid.js';
import { rigidGeometry, toScenePlace } from './space.js';

/** The game samples a trail this many frames apart. */
const TRAIL_STEP = 0.2;
const MOST_TRAIL_STEPS = 100;
const INSTANT = 1e-3;

export interface Holding {
  readonly slot: string;
  /** The node that it hangs on, or −1. */
  readonly parent: number;
  /** On top of its own scale. */
  readonly growth?: number;
  /** Whether any clip would draw its trail. */
  readonly isSwung?: boolean;
}

export function addPlug(build: Build, plug: Loaded<Plug>, { slot, parent, growth = 1, isSwung }: Holding): void {
  const { position, rotation, surface, texture, trail, effectMesh, mesh: reference } = plug.content;
  const scale = vec3.scale([0, 0, 0], plug.content.scale, growth);
  // Its matrix need not be a pure rotation, so it goes into the vertices.
  const matrix = mat4.fromTranslation(mat4.create(), vec3.multiply([0, 0, 0], position, scale));
  mat4.scale(matrix, mat4.multiply(matrix, matrix, rotation), scale);

  const node = build.addNode({ name: slot, kind: 'plug', parent, resource: plug.file });
  const mesh = build.follow(plug, 'mesh', reference, rigidReaderFor(reference));
  const material = build.materials.add(plug, surface, [texture]);
  if (mesh) build.addMesh({ node, material, geometry: detailedGeometry(build, mesh.content, matrix) });
  if (effectMesh) build.addGuide(node, 'hidden', rigidGeometry(refine(effectMesh), build.size, matrix));
  if (trail && isSwung) addTrail(build, trail, node, matrix);
}

function addTrail(build: Build, { steps, argb, from, to }: Trail, parent: number, matrix: mat4): void {
  const placeAt = (height: number): Vec3 =>
    toScenePlace(vec3.transformMat4([0, 0, 0], [0, height, 0], matrix), build.size);
  const translation = placeAt(from);
  const blade = vec3.subtract([0, 0, 0], placeAt(to), translation);
  const above = vec3.length(blade);
  if (above === 0) return;
  // A band spreads along its node's X.
  const [x, y, z, w] = quat.rotationTo([0, 0, 0, 1], [1, 0, 0], vec3.normalize(blade, blade));
  const { slot, resource } = build.nodes[parent]!;
  const node = build.addNode({
    name: `${slot}_trail`,
    kind: 'trail',
    slot,
    parent,
    resource,
    translation,
    rotation: [x!, y!, z!, w!],
  });
  const channel = (shift: number): number => ((argb >>> shift) & 0xff) / 255;
  const colour: Vec3 = [channel(16), channel(8), channel(0)];
  const values = {
    ...STILL_EMITTER.values,
    rate: TIMELINE_RATE / TRAIL_STEP,
    life: (Math.min(steps, MOST_TRAIL_STEPS) * TRAIL_STEP) / TIMELINE_RATE,
    visibility: 0,
    above,
    below: 0,
    startColour: colour,
    endColour: colour,
    endAlpha: 0,
  };
  build.emitters.push({ ...STILL_EMITTER, node, facing: 'band', alphaMode: 'add', values });
}

/** From when to when in a clip a weapon leaves its trail. */
export function trailSpanOf(clip: ClipRange): [number, number] | undefined {
  const { first, last, trailFirst, trailLast, framesPerSecond } = clip;
  const [from, to] = [Math.max(first, trailFirst), Math.min(last, trailLast)];
  return secondsOf(clip) > 0 && to > from
    ? [(from - first) / framesPerSecond, (to - first) / framesPerSecond]
    : undefined;
}

/** Switches every trail on for its part of a clip. */
export function trailCurves({ emitters }: Build, clip: ClipRange): Curve[] {
  const span = trailSpanOf(clip);
  if (!span) return [];
  const [from, to] = [span[0], Math.max(span[1], span[0] + 3 * INSTANT)];
  const keys = { times: Float32Array.of(from, from + INSTANT, to - INSTANT, to), values: Float32Array.of(0, 1, 1, 0) };
  return emitters.map((_, index) => ({ of: 'emitter', index, property: 'visibility', ...keys }));
}
