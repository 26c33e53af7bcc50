import { Decompress } from 'fzstd';
import { Inflate } from 'pako';
import type { Origin } from '../diagnostics/diagnostic.js';
import { LIMITS, overLimit } from '../limits.js';
import { FormatError, messageOf, createCorruptionError } from './format-error.js';
import { joinBytes } from './join.js';
import { measureZstd } from './zstd-frames.js';

const ZLIB_CHUNK = 65536;
/** The most that deflate can make of one byte. */
const BEST_DEFLATE_RATIO = 1032;

type Sink = (chunk: Uint8Array) => void;

export function inflateZlib(packed: Uint8Array, size: number, source: Origin): Uint8Array {
  checkDeflatedSize(size, packed.length, source);
  // Archives unpack thousands of small sectors, which would each get a buffer of the usual size.
  return unpack('zlib', size, source, (sink) => runZlib(packed, Math.min(size + 1, ZLIB_CHUNK), sink));
}

/** Deflate with no header and no checksum. */
export function inflateRaw(packed: Uint8Array, size: number, source: Origin): Uint8Array {
  checkDeflatedSize(size, packed.length, source);
  return unpack('deflate', size, source, (sink) => runZlib(packed, Math.min(size + 1, ZLIB_CHUNK), sink, true));
}

/** For a stream whose size is not stated. */
export function inflateZlibToEnd(packed: Uint8Array, source: Origin): Uint8Array {
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    runZlib(packed, ZLIB_CHUNK, (chunk) => {
      if ((size += chunk.length) > LIMITS.unstatedBytes)
        throw new Error(`its size is ${overLimit(LIMITS.unstatedBytes)}`);
      chunks.push(chunk);
    });
  } catch (error) {
    throw createCorruptionError(source, `damaged zlib data: ${messageOf(error)}`);
  }
  return joinBytes(chunks);
}

function runZlib(packed: Uint8Array, chunkSize: number, sink: Sink, raw = false): void {
  const stream = new Inflate({ chunkSize, raw });
  stream.onData = sink;
  stream.push(packed, true);
  if (stream.err) throw new Error(stream.msg);
}

export function checkUnpackedSize(size: number, source: Origin): void {
  if (size > LIMITS.unpackedBytes)
    throw new FormatError(source, `it claims to unpack to ${size} bytes, ${overLimit(LIMITS.unpackedBytes)}`);
}

/** Refuses a false size before room is made for it. */
export function checkDeflatedSize(size: number, packedSize: number, source: Origin): void {
  checkUnpackedSize(size, source);
  if (size > packedSize * BEST_DEFLATE_RATIO) throw tooFew('deflate', packedSize, size, source);
}

function tooFew(method: string, packedSize: number, size: number, source: Origin): FormatError {
  return createCorruptionError(source, `damaged ${method} data: ${packedSize} bytes cannot hold ${size}`);
}

export function inflateZstd(packed: Uint8Array, size: number, source: Origin): Uint8Array {
  checkUnpackedSize(size, source);
  const { windowSize, capacity } = measureZstd(packed, source);
  if (size > capacity) throw tooFew('Zstandard', packed.length, size, source);
  if (windowSize > Math.max(size, LIMITS.zstdWindowBytes)) {
    throw createCorruptionError(source, `damaged Zstandard data: it asks for a window of ${windowSize} bytes`);
  }
  return unpack('Zstandard', size, source, (sink) => new Decompress(sink).push(packed, true));
}

function unpack(method: string, size: number, source: Origin, run: (sink: Sink) => void): Uint8Array {
  const bytes = new Uint8Array(size);
  let filled = 0;
  try {
    run((chunk) => {
      if (filled + chunk.length > size) throw new Error(`it holds more than the stated ${size} bytes`);
      bytes.set(chunk, filled);
      filled += chunk.length;
    });
  } catch (error) {
    throw createCorruptionError(source, `damaged ${method} data: ${messageOf(error)}`);
  }
  if (filled < size) throw createCorruptionError(source, `damaged ${method} data: ${filled} of ${size} bytes unpacked`);
  return bytes;
}
