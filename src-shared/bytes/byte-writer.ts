import { findUnencodableCharacter, tryEncodeText } from './code-pages.js';

/** Throws on a character that the code page lacks: a substitute would silently change a name. */
export function encodeWindows1252(text: string): Uint8Array {
  const bytes = tryEncodeText(text);
  if (!bytes) throw new RangeError(`Windows-1252 has no "${findUnencodableCharacter(text)}"`);
  return bytes;
}

/** Appends little-endian values to a buffer that grows as needed. */
export class ByteWriter {
  private buffer = new Uint8Array(256);
  private view = new DataView(this.buffer.buffer);
  private size = 0;

  get length(): number {
    return this.size;
  }

  /** Also writes a negative number, in two's complement, as do the wider forms. */
  u8(value: number): this {
    return this.append(1, (offset) => this.view.setUint8(offset, value));
  }

  u16(value: number): this {
    return this.append(2, (offset) => this.view.setUint16(offset, value, true));
  }

  u32(value: number): this {
    return this.append(4, (offset) => this.view.setUint32(offset, value, true));
  }

  u64(value: bigint): this {
    return this.append(8, (offset) => this.view.setBigUint64(offset, value, true));
  }

  f32(value: number): this {
    return this.append(4, (offset) => this.view.setFloat32(offset, value, true));
  }

  f64(value: number): this {
    return this.append(8, (offset) => this.view.setFloat64(offset, value, true));
  }

  bytes(bytes: Uint8Array): this {
    return this.append(bytes.length, (offset) => this.buffer.set(bytes, offset));
  }

  zeros(count: number): this {
    return this.append(count, () => {});
  }

  /** Windows-1252 text with no terminator, padded with zeros to `size` if that is given. */
  chars(text: string, size?: number): this {
    const bytes = encodeWindows1252(text);
    const padding = (size ?? bytes.length) - bytes.length;
    if (padding < 0) throw new RangeError(`"${text}" is longer than ${size} characters`);
    return this.bytes(bytes).zeros(padding);
  }

  /** A copy of what has been written. */
  toBytes(): Uint8Array {
    return this.buffer.slice(0, this.size);
  }

  private append(count: number, write: (offset: number) => void): this {
    const end = this.size + count;
    if (end > this.buffer.length) {
      const larger = new Uint8Array(Math.max(end, this.buffer.length * 2));
      larger.set(this.buffer);
      this.buffer = larger;
      this.view = new DataView(larger.buffer);
    }
    write(this.size);
    this.size = end;
    return this;
  }
}
