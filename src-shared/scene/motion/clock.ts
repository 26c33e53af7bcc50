import type { Clip, Scene } from '../scene.js';

// The clock runs on past a clip's end and back before its start, so that effects need not begin anew with each loop.

/** Effects that need a past are worked out in steps of this length. */
export const TICK = 1 / 60;

/** Many states are clips of a frame or two, in which effects still need time to be seen. */
const SHORTEST_CLIP = 0.25;
const EFFECT_SPAN = 4;

/** Where in the clip the clock stands. */
export function clipTime(clip: Clip | undefined, clock: number): number {
  if (!clip || clip.duration <= 0) return 0;
  const { duration, loops } = clip;
  if (!loops || clock === duration) return Math.min(duration, Math.max(0, clock));
  return clock - Math.floor(clock / duration) * duration;
}

/** Whether it moves by another clock than the clip's. */
function isLively({ emitters, materials }: Scene, clip: Clip | undefined): boolean {
  const keys = [...(clip?.tracks ?? []), ...(clip?.effects?.curves ?? [])];
  return emitters.length > 0 || materials.some(({ flipBook }) => flipBook) || keys.some(({ period }) => period);
}

/** How much time a timeline should show: the clip, and as long again as its effects need. */
export function spanOf(scene: Scene, clip: Clip | undefined): number {
  const duration = clip?.duration ?? 0;
  if (!isLively(scene, clip)) return duration;
  if (!clip || clip.loops) return duration < SHORTEST_CLIP ? EFFECT_SPAN : duration;
  const { bursts = [], curves = [] } = clip.effects ?? {};
  const started = [
    ...bursts.map(({ emitter }) => emitter),
    ...curves.flatMap(({ of, index, property }) => (of === 'emitter' && property === 'rate' ? [index] : [])),
  ];
  const lives = started.map((emitter) => scene.emitters[emitter]!.values.life);
  const span = duration + Math.min(EFFECT_SPAN, Math.max(0, ...lives));
  return span < SHORTEST_CLIP ? EFFECT_SPAN : span;
}
