import { fileOf } from './blocks.js';

/** A stretch of the one timeline that a skeleton's keys lie on. */
export interface ClipRange {
  readonly name: string;
  readonly first: number;
  readonly last: number;
  readonly framesPerSecond: number;
  readonly trailFirst: number;
  readonly trailLast: number;
  readonly soundFrames: readonly number[];
  readonly blendSeconds: number;
  readonly blendsToStart: boolean;
  readonly strikeFrames: readonly number[];
}

/** `.n3anim`. The game picks clips by their place, so names may repeat or be empty. */
export const readClips = fileOf((reader): ClipRange[] =>
  reader.list('clips', 52, () => {
    reader.i32('reserved word');
    return {
      first: reader.number('first frame'),
      last: reader.number('last frame'),
      framesPerSecond: reader.number('frames per second'),
      trailFirst: reader.number('first frame of the trail'),
      trailLast: reader.number('last frame of the trail'),
      soundFrames: [...reader.numbers(2, 'sound frames')],
      blendSeconds: reader.number('blend time'),
      blendsToStart: (reader.i32('flags') & 1) !== 0,
      strikeFrames: [...reader.numbers(2, 'strike frames')],
      name: reader.text('name'),
    };
  }),
);
