import { viewOf } from '../../../../../bytes/view.js';
import type { DiagnosticCode } from '../../../../../diagnostics/codes.js';
import { addWarning, NO_FLOATS, type Draft } from '../defaults.js';
import { type Extent, INTERPOLATIONS, type Track, type Vec3 } from '../model.js';
import { readName } from '../names.js';
import { swapColors, tagOf, TAGS_BY_CODE, type TrackTag } from '../track-tags.js';
import { CLASSIC_VERSION } from '../versions.js';

/** Ends the entry that is being read. The rest of the file still is. */
export class Damage extends Error {
  constructor(
    problem: string,
    readonly code?: DiagnosticCode,
  ) {
    super(problem);
  }
}

const NO_TRACKS: readonly (Track | undefined)[] = [];

/**
 * Like `ByteReader`, but bounded by the entry in hand, and with every array cut from one buffer:
 * a model has thousands of short arrays, and allocating each would take most of the time.
 */
export class Cursor {
  at = 0;
  end: number;
  version: number = CLASSIC_VERSION;
  private readonly view: DataView;
  private readonly pool: ArrayBuffer;
  private readonly poolBytes: Uint8Array;
  private readonly poolWords: Int32Array;
  private used = 0;

  constructor(
    private readonly bytes: Uint8Array,
    private readonly model: Draft,
  ) {
    this.end = bytes.length;
    this.view = viewOf(bytes);
    // No byte is copied twice, and an array's header is longer than the padding that aligns it.
    this.pool = new ArrayBuffer((bytes.length + 3) & ~3);
    this.poolBytes = new Uint8Array(this.pool);
    this.poolWords = new Int32Array(this.pool);
  }

  get left(): number {
    return this.end - this.at;
  }

  warn(problem: string, offset = this.at, code?: DiagnosticCode): void {
    addWarning(this.model.warnings, problem, { offset }, code);
  }

  /** The word that lies `ahead`, or 0 past the end. */
  peek(ahead = 0): number {
    return ahead + 4 <= this.left ? this.view.getInt32(this.at + ahead, true) : 0;
  }

  /** Steps over a tag if it is the next thing. */
  accept(code: number): boolean {
    if (this.peek() !== code) return false;
    this.at += 4;
    return true;
  }

  expect(code: number): void {
    const found = this.i32();
    if (found !== code) throw new Damage(`expected "${tagOf(code)}", found ${JSON.stringify(tagOf(found))}`);
  }

  u8(): number {
    return this.bytes[this.claim(1)]!;
  }

  i32(): number {
    return this.view.getInt32(this.claim(4), true);
  }

  u32(): number {
    return this.view.getUint32(this.claim(4), true);
  }

  f32(): number {
    return this.view.getFloat32(this.claim(4), true);
  }

  vec3(): Vec3 {
    return [this.f32(), this.f32(), this.f32()];
  }

  extent(): Extent {
    return { radius: this.f32(), min: this.vec3(), max: this.vec3() };
  }

  text(size: number): string {
    const start = this.claim(size);
    let stop = start;
    while (stop < this.at && this.bytes[stop] !== 0) stop++;
    return stop === start ? '' : readName(this.bytes, start, stop, this.model);
  }

  f32s(count: number): Float32Array {
    return new Float32Array(this.pool, this.copy(count * 4), count);
  }

  i32s(count: number): Int32Array {
    return new Int32Array(this.pool, this.copy(count * 4), count);
  }

  u32s(count: number): Uint32Array {
    return new Uint32Array(this.pool, this.copy(count * 4), count);
  }

  u16s(count: number): Uint16Array {
    return new Uint16Array(this.pool, this.copy(count * 2), count);
  }

  u8s(count: number): Uint8Array {
    return new Uint8Array(this.pool, this.copy(count), count);
  }

  /** Reads an entry's size and bounds the cursor by it. Returns the former bound, for `leave`. */
  enter(mask = -1): number {
    const { at, end } = this;
    const size = (this.i32() & mask) >>> 0;
    if (size < 4) throw new Damage(`it claims a size of ${size} bytes`);
    if (size <= end - at) this.end = at + size;
    else this.warn(`an entry is truncated: it has ${end - at} of its ${size} bytes`, at, 'truncated-file');
    return end;
  }

  /** Takes in the tracks that follow the entry, which an editor left out of its size. */
  adoptTracks(outerEnd: number): void {
    const { view } = this;
    while (this.end + 16 <= outerEnd) {
      const tag = TAGS_BY_CODE.get(view.getInt32(this.end, true));
      if (!tag) return;
      const parts = view.getUint32(this.end + 8, true) > 1 ? 3 : 1;
      this.warn(`a ${tag.tag} track lies outside its owner's size`, this.end);
      this.end = Math.min(outerEnd, this.end + 16 + view.getUint32(this.end + 4, true) * (4 + 4 * tag.width * parts));
    }
  }

  leave(outerEnd: number): void {
    this.at = this.end;
    this.end = outerEnd;
  }

  /** The tracks up to the entry's end, in the order of `tags`. Damage costs only the tracks from there on. */
  tracks(tags: readonly TrackTag[]): readonly (Track | undefined)[] {
    if (this.left <= 0) return NO_TRACKS;
    const tracks: (Track | undefined)[] = tags.map(() => undefined);
    for (let place = 0; this.left > 0; place++) {
      const start = this.at;
      const code = this.peek();
      let index = 0;
      while (index < tags.length && tags[index]!.code !== code) index++;
      if (index === tags.length) {
        if (this.skipTo(tags)) continue;
        break;
      }
      try {
        this.at += 4;
        const track = this.track(tags[index]!, place);
        if (tracks[index]) this.warn(`a second ${tagOf(code)} track was left out`, start);
        else tracks[index] = track;
      } catch (error) {
        if (!(error instanceof Damage)) throw error;
        this.warn(`a ${tagOf(code)} track was left out: ${error.message}`, start, error.code);
        break;
      }
    }
    return tracks;
  }

  /** A track after its tag. */
  track({ type, width }: TrackTag, place: number): Track {
    const count = this.u32();
    const mode = this.u32();
    const globalSequence = this.i32();
    const interpolation = INTERPOLATIONS[mode];
    if (!interpolation) throw new Damage(`there is no interpolation ${mode}`);
    const parts = mode > 1 ? 3 : 1;
    const stride = 4 + 4 * width * parts;
    const start = this.claim(count * stride);
    const times = new Int32Array(this.pool, this.gather(start, stride, count, 1), count);
    const values = this.keys(start + 4, stride, count, width, type);
    const inTangents = parts > 1 ? this.keys(start + 4 + 4 * width, stride, count, width, type) : NO_FLOATS;
    const outTangents = parts > 1 ? this.keys(start + 4 + 8 * width, stride, count, width, type) : NO_FLOATS;
    return { interpolation, globalSequence, times, values, inTangents, outTangents, place };
  }

  private keys(start: number, stride: number, count: number, width: number, type: TrackTag['type']): Float32Array {
    const offset = this.gather(start, stride, count, width);
    const values = new Float32Array(this.pool, offset, count * width);
    if (type === 'integer') for (let key = 0; key < count; key++) values[key] = this.poolWords[offset / 4 + key]!;
    return type === 'bgr' ? swapColors(values) : values;
  }

  /** Packs one, three or four words of each key into the pool, and returns where. */
  private gather(start: number, stride: number, count: number, width: number): number {
    const { view, poolWords: words, used } = this;
    const stop = start + count * stride;
    let to = used >> 2;
    if (width === 1) {
      for (let from = start; from < stop; from += stride) words[to++] = view.getInt32(from, true);
    } else {
      for (let from = start; from < stop; from += stride) {
        words[to++] = view.getInt32(from, true);
        words[to++] = view.getInt32(from + 4, true);
        words[to++] = view.getInt32(from + 8, true);
        if (width === 4) words[to++] = view.getInt32(from + 12, true);
      }
    }
    this.used = to * 4;
    return used;
  }

  /** Passes over fields or tracks of a newer version. Says whether a known track follows them. */
  private skipTo(tags: readonly TrackTag[]): boolean {
    const start = this.at;
    const isKnown = (code: number): boolean => tags.some((each) => each.code === code);
    while (this.left > 0 && !isKnown(this.peek())) this.at++;
    this.warn(`${this.at - start} bytes that are no known track were left out`, start);
    return this.left > 0;
  }

  private copy(size: number): number {
    const start = this.claim(size);
    const { used, bytes, poolBytes } = this;
    // A view costs more than a short loop.
    if (size > 64) poolBytes.set(new Uint8Array(bytes.buffer, bytes.byteOffset + start, size), used);
    else for (let index = 0; index < size; index++) poolBytes[used + index] = bytes[start + index]!;
    this.used = (used + size + 3) & ~3;
    return used;
  }

  private claim(size: number): number {
    const start = this.at;
    if (size > this.end - start)
      throw new Damage(`it is truncated ${this.left} bytes into a field of ${size} bytes`, 'truncated-file');
    this.at = start + size;
    return start;
  }
}
