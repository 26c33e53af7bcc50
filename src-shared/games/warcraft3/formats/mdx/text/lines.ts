import { type Animated, type Extent, hasTangents, type Model, type Track } from '../model.js';
import { getNameBytes } from '../names.js';
import { tracksOf, type ValueType, WIDTHS } from '../track-tags.js';
import { type Field, INTERPOLATION_WORDS, type Layout } from './fields.js';
import { EXTENT } from './layouts.js';

/** The shortest decimal that is the same 32-bit number. Other readers refuse what is not finite, so that is 0. */
export function floatText(value: number): string {
  if (!Number.isFinite(value)) return '0';
  if (Object.is(value, -0)) return '-0';
  for (let digits = 6; digits < 9; digits++) {
    const shorter = Number(value.toPrecision(digits));
    if (Math.fround(shorter) === value) return String(shorter);
  }
  return String(Number(value.toPrecision(9)));
}

export function rowText(numbers: ArrayLike<number>, spell: (number: number) => string = floatText): string {
  return `{ ${Array.from(numbers, (number) => spell(number)).join(', ')} }`;
}

function valueText(numbers: ArrayLike<number>, type: Field['type']): string {
  if (type === 'float') return floatText(numbers[0]!);
  if (type === 'integer') return String(numbers[0]);
  return rowText(type === 'bgr' ? Array.from(numbers).toReversed() : numbers, type === 'integers' ? String : floatText);
}

/** A text model as it is written, one character to a byte, since names differ in their encoding. */
export class Lines {
  private readonly lines: string[] = [];
  private indent = '';
  private lastBlock = 0;

  constructor(readonly model: Model) {}

  toBytes(): Uint8Array {
    const text = `${this.lines.join('\r\n')}\r\n`;
    const bytes = new Uint8Array(text.length);
    for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
    return bytes;
  }

  line(text: string): void {
    this.lines.push(this.indent + text);
  }

  /** They go before the last block, since some readers refuse a file that ends in a comment. */
  comments(comments: readonly string[]): void {
    if (comments.length > 0) this.lines.splice(this.lastBlock, 0, comments.join('\r\n'));
  }

  /** MDL has no way to escape a quotation mark. */
  quoted(text: string): string {
    const bytes = getNameBytes(text, this.model);
    return `"${Array.from(bytes, (byte) => String.fromCharCode(byte))
      .join('')
      .replaceAll('"', "'")}"`;
  }

  block(heading: string, write: () => void, after = ''): void {
    if (!this.indent) this.lastBlock = this.lines.length;
    this.line(`${heading} {`);
    this.indent += '\t';
    write();
    this.indent = this.indent.slice(1);
    this.line(`}${after}`);
  }

  /** A counted block, left out when it would be empty. */
  list<Item>(keyword: string, items: readonly Item[], write: (item: Item) => void): void {
    if (items.length > 0) this.block(`${keyword} ${items.length}`, () => items.forEach((item) => write(item)));
  }

  rows(keyword: string, numbers: Float32Array, width: number): void {
    this.block(`${keyword} ${numbers.length / width}`, () => {
      for (let at = 0; at < numbers.length; at += width) this.line(`${rowText(numbers.subarray(at, at + width))},`);
    });
  }

  extent(extent: Extent): void {
    this.fields(EXTENT, extent);
  }

  /** The words and fixed values of a layout. */
  fields({ choices = [], flags = {}, fields = [] }: Layout, owner: object): void {
    const held = owner as Record<string, unknown>;
    for (const { keyword, property, words, junk = 0 } of choices) {
      this.line(`${keyword ? `${keyword} ` : ''}${words[held[property] as number] ?? words[junk]},`);
    }
    for (const field of fields) {
      if (field.fallback === undefined) continue;
      const animated = field.isAnimated ? (held[field.property] as Animated<unknown>) : undefined;
      if (!animated?.track) this.field(field, (animated ? animated.value : held[field.property]) as Field['fallback']);
    }
    for (const [keyword, bit] of Object.entries(flags)) if ((held.flags as number) & bit) this.line(`${keyword},`);
  }

  /** The tracks of a layout, in the order that they had. */
  tracks({ fields = [], tracks = [] }: Layout, owner: object, isWanted: (track: Track) => boolean = () => true): void {
    for (const [tag, track] of tracksOf(owner, tracks)) {
      const field = fields.find(({ property }) => property === tag.field);
      if (field && isWanted(track)) this.track(field.keyword, track, tag.type);
    }
  }

  /** The same, with `write` called where the track `inner` stood among them, or else first. */
  tracksAround(layout: Layout, owner: object, inner: Track | undefined, write: () => void): void {
    const isEarlier = ({ place = 0 }: Track): boolean => place < (inner?.place ?? 0);
    this.tracks(layout, owner, isEarlier);
    write();
    this.tracks(layout, owner, (track) => !isEarlier(track));
  }

  record(layout: Layout, owner: object): void {
    this.fields(layout, owner);
    this.tracks(layout, owner);
  }

  track(keyword: string, track: Track, type: ValueType, suffix = ''): void {
    const width = WIDTHS[type];
    const at = (values: Float32Array, key: number): string =>
      valueText(values.subarray(key * width, (key + 1) * width), type);
    this.block(`${keyword} ${track.times.length}${suffix}`, () => {
      this.line(`${INTERPOLATION_WORDS[track.interpolation]},`);
      if (track.globalSequence !== -1) this.line(`GlobalSeqId ${track.globalSequence},`);
      track.times.forEach((time, key) => {
        this.line(`${time}: ${at(track.values, key)},`);
        if (!hasTangents(track.interpolation)) return;
        this.line(`\tInTan ${at(track.inTangents, key)},`);
        this.line(`\tOutTan ${at(track.outTangents, key)},`);
      });
    });
  }

  private field({ keyword, type, fallback, isAnimated, isOptional, none }: Field, value: Field['fallback'] = 0): void {
    if (isOptional && String(value) === String(fallback)) return;
    const text =
      typeof value === 'string' ? this.quoted(value) : valueText(typeof value === 'number' ? [value] : value, type);
    this.line(`${isAnimated ? 'static ' : ''}${keyword} ${none && value === -1 ? none : text},`);
  }
}
