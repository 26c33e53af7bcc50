import type { Emitter, EmitterValues, FrameSpan } from '../effects.js';
import type { Vec3 } from '../scene.js';

export interface Looks {
  readonly colour: Vec3;
  readonly alpha: number;
  readonly width: number;
  readonly height: number;
  readonly angle: number;
  /** The part of its life that has passed. */
  readonly done: number;
  /** Of the emitter's sheet. */
  readonly frame: number;
}

type Stop = Pick<Looks, 'colour' | 'alpha' | 'width'>;

/** `place` is the emitter's, whose scale it takes. `luck` is the particle's own number, from 0 up to 1. */
export function looksOf(
  emitter: Emitter,
  values: EmitterValues,
  age: number,
  done: number,
  place: Float32Array,
  luck: number,
): Looks {
  const { midLife, columns, rows, startsAtRandomFrame } = emitter;
  const { startHeight, endHeight, firstFrame, lastFrame, frameRate } = values;
  const start = { colour: values.startColour, alpha: values.startAlpha, width: values.startWidth };
  const end = { colour: values.endColour, alpha: values.endAlpha, width: values.endWidth };
  const isEarly = midLife !== undefined && done < midLife.at;
  const part = !midLife ? done : isEarly ? done / midLife.at : (done - midLife.at) / (1 - midLife.at);
  const { colour, alpha, width } = between(isEarly ? start : (midLife ?? start), isEarly ? midLife : end, part);

  const frameCount = Math.max(1, Math.floor(lastFrame - firstFrame) + 1);
  const played = Math.floor(age * Math.abs(frameRate) + (startsAtRandomFrame ? luck * frameCount : 0));
  const frame = midLife
    ? frameIn(midLife.spans[isEarly ? 0 : 1], part)
    : Math.floor(firstFrame) + (played % frameCount);
  const scale = Math.hypot(place[0]!, place[1]!, place[2]!);
  return {
    colour,
    alpha,
    width: width * scale,
    height: (startHeight === 0 && endHeight === 0 ? width : startHeight + (endHeight - startHeight) * done) * scale,
    angle: values.spin * age,
    done,
    frame: Math.max(0, frame) % (columns * rows),
  };
}

function between(from: Stop, to: Stop, part: number): Stop {
  const blend = (start: number, end: number): number => start + (end - start) * part;
  const channel = (at: 0 | 1 | 2): number => blend(from.colour[at], to.colour[at]);
  return {
    colour: [channel(0), channel(1), channel(2)],
    alpha: blend(from.alpha, to.alpha),
    width: blend(from.width, to.width),
  };
}

function frameIn([first, last, repeats]: FrameSpan, part: number): number {
  const count = Math.abs(last - first) + 1;
  return first + Math.sign(last - first) * (Math.floor(part * count * Math.max(1, repeats)) % count);
}
