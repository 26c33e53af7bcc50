import { ByteWriter } from '../../../../../bytes/byte-writer.js';
import { type Extent, hasTangents, INTERPOLATIONS, type Model, type Track } from '../model.js';
import { getNameBytes } from '../names.js';
import { swapColors, tracksOf, type TrackTag } from '../track-tags.js';

/** A `ByteWriter` that knows the parts that recur in a model. */
export class Output extends ByteWriter {
  constructor(readonly model: Model) {
    super();
  }

  words(...values: readonly number[]): this {
    for (const value of values) this.u32(value);
    return this;
  }

  floats(...values: readonly number[]): this {
    for (const value of values) this.f32(value);
    return this;
  }

  array(values: ArrayBufferView): this {
    return this.bytes(new Uint8Array(values.buffer, values.byteOffset, values.byteLength));
  }

  /** A tag, a count of elements that are `width` numbers each, and the numbers. */
  list(tag: string, values: ArrayBufferView & { length: number }, width = 1): this {
    return this.chars(tag)
      .u32(values.length / width)
      .array(values);
  }

  /** Cuts what is too long between two characters. */
  text(text: string, size: number): this {
    let bytes = getNameBytes(text, this.model);
    if (bytes.length > size) {
      let end = size - 1;
      while (end > 0 && (bytes[end]! & 0xc0) === 0x80) end--;
      bytes = bytes.subarray(0, end);
    }
    return this.bytes(bytes).zeros(size - bytes.length);
  }

  extent({ radius, min, max }: Extent): this {
    return this.floats(radius, ...min, ...max);
  }

  /** An entry that opens with its size. `mark` is added to that. */
  sized(write: (entry: Output) => unknown, mark = 0): this {
    const entry = new Output(this.model);
    write(entry);
    return this.u32(entry.length + 4 + mark).bytes(entry.toBytes());
  }

  tracks(owner: object, tags: readonly TrackTag[]): this {
    for (const [tag, track] of tracksOf(owner, tags)) this.track(tag, track);
    return this;
  }

  track({ tag, type, width }: TrackTag, track: Track): this {
    const { interpolation, times, values, inTangents, outTangents } = track;
    const stored = hasTangents(interpolation) ? [values, inTangents, outTangents] : [values];
    const parts = type === 'bgr' ? stored.map((part) => swapColors(part.slice())) : stored;
    this.chars(tag).words(times.length, INTERPOLATIONS.indexOf(interpolation), track.globalSequence);
    times.forEach((time, key) => {
      this.u32(time);
      for (const part of parts) {
        for (let at = key * width; at < (key + 1) * width; at++) {
          if (type === 'integer') this.u32(part[at]!);
          else this.f32(part[at]!);
        }
      }
    });
    return this;
  }
}
