import { ByteReader } from '../../bytes/byte-reader.js';
import { FormatError, messageOf } from '../../bytes/format-error.js';
import type { Origin } from '../../diagnostics/diagnostic.js';
import { LIMITS } from '../../limits.js';
import { blankImage, type RgbaImage } from '../image.js';
import { HuffmanTable, ScanBits } from './bits.js';
import { scaledSteps } from './cosines.js';
import { bigU16, readFrame, type Component, type Frame } from './frame.js';
import { clearScratch, decodeScan, paintGathered, type Scan } from './scans.js';

const BASELINE = 0xc0;
const PROGRESSIVE = 0xc2;
const HUFFMAN_TABLES = 0xc4;
const LAST_FRAME_KIND = 0xcf;
const START = 0xd8;
const END = 0xd9;
const SCAN = 0xda;
const STEP_TABLES = 0xdb;
const RESTART_INTERVAL = 0xdd;

/** Stands for a table that a scan names and may never use. */
const NO_CODES = new HuffmanTable(new Uint8Array(16), new Uint8Array());

interface Tables {
  readonly huffman: Map<number, HuffmanTable>;
  readonly steps: Map<number, Float64Array>;
  restartInterval: number;
}

/**
 * A baseline or progressive JPEG's components as they are stored, with no change of colour space. Component n goes to
 * `channels[n]`, and channels that get none are 255.
 */
export function decodeJpegComponents(bytes: Uint8Array, source: Origin, channels = [0, 1, 2, 3]): RgbaImage {
  try {
    return finish(readSegments(new ByteReader(bytes, 'JPEG data'), channels));
  } catch (error) {
    clearScratch();
    throw new FormatError(source, `its JPEG cannot be read: ${messageOf(error)}. Save the image again`);
  }
}

function readSegments(reader: ByteReader, channels: readonly number[]): Frame {
  if (nextMarker(reader) !== START) throw new Error('it has no start marker');
  const tables: Tables = { huffman: new Map(), steps: new Map(), restartInterval: 0 };
  let frame: Frame | undefined;
  let scans = 0;
  for (let marker = nextMarker(reader); marker !== END; marker = nextMarker(reader)) {
    if (marker === START) continue;
    const segment = reader.block(bigU16(reader, 'segment length') - 2, 'segment');
    if (marker === HUFFMAN_TABLES) readHuffmanTables(segment, tables);
    else if (marker === STEP_TABLES) readStepTables(segment, tables);
    else if (marker === RESTART_INTERVAL) tables.restartInterval = bigU16(segment, 'restart interval');
    else if (marker >= BASELINE && marker <= LAST_FRAME_KIND) {
      if (marker > PROGRESSIVE) throw new Error('lossless and arithmetic coding are not supported');
      if (frame) throw new Error('it has two frames');
      frame = readFrame(segment, marker === PROGRESSIVE, channels, reader.remaining);
    } else if (marker === SCAN && frame) {
      if (++scans > LIMITS.jpegScans) throw new Error(`it has more than ${LIMITS.jpegScans} scans`);
      const scan = readScan(segment, frame, tables, new ScanBits(reader.bytes, reader.offset));
      decodeScan(scan);
      if (!frame.isProgressive && scan.parts.length === frame.components.length) break;
      reader.seek(scan.bits.end);
    }
  }
  if (!frame || scans === 0) throw new Error('it holds no picture');
  if (frame.isProgressive) for (const each of frame.components) paintGathered(frame, each, stepsOf(each, tables));
  return frame;
}

/** Passes over padding. The end of the data counts as the end marker. */
function nextMarker(reader: ByteReader): number {
  const { bytes } = reader;
  for (let at = reader.offset; at + 1 < bytes.length; at++) {
    if (bytes[at] === 0xff && bytes[at + 1] !== 0xff && bytes[at + 1] !== 0) return reader.seek(at + 1).u8('marker');
  }
  return END;
}

function readHuffmanTables(segment: ByteReader, { huffman }: Tables): void {
  while (segment.remaining > 0) {
    const id = segment.u8('table number');
    const counts = segment.take(16, 'code counts');
    const total = counts.reduce((sum, count) => sum + count, 0);
    huffman.set(id, new HuffmanTable(counts, segment.take(total, 'symbols')));
  }
}

function readStepTables(segment: ByteReader, { steps }: Tables): void {
  while (segment.remaining > 0) {
    const id = segment.u8('table number');
    const stored = id >> 4 ? Array.from({ length: 64 }, () => bigU16(segment, 'step')) : segment.take(64, 'steps');
    steps.set(id & 15, scaledSteps(stored));
  }
}

function stepsOf({ stepsId }: Component, tables: Tables): Float64Array {
  const steps = tables.steps.get(stepsId);
  if (!steps) throw new Error(`quantisation table ${stepsId} is missing`);
  return steps;
}

function readScan(segment: ByteReader, frame: Frame, tables: Tables, bits: ScanBits): Scan {
  const parts = Array.from({ length: segment.u8('component count') }, () => {
    const [id, tableIds = 0] = segment.take(2, 'component');
    const component = frame.components.find((each) => each.id === id);
    if (!component) throw new Error(`a scan names the unknown component ${id}`);
    const dc = tables.huffman.get(tableIds >> 4) ?? NO_CODES;
    const ac = tables.huffman.get(16 + (tableIds & 15)) ?? NO_CODES;
    return { component, dc, ac, steps: stepsOf(component, tables), level: 0 };
  });
  const [first = 0, last = 0, shifts = 0] = segment.take(3, 'band');
  const band = { first, last: Math.min(last, 63), shift: shifts & 15, refines: shifts > 15, blocksToPass: 0 };
  return { frame, parts, bits, restartInterval: tables.restartInterval, ...band };
}

/** Spreads the samples of coarser components, and cuts off the padding. */
function finish({ width, height, components, samples, stride }: Frame): RgbaImage {
  for (const { channel, spanX, spanY } of components) {
    if (spanX * spanY === 1) continue;
    for (let y = 0; y < height; y++) {
      const from = (y - (y % spanY)) * stride + channel;
      for (let x = 0; x < width; x++) samples[y * stride + x * 4 + channel] = samples[from + (x - (x % spanX)) * 4]!;
    }
  }
  if (samples.length === width * height * 4) return { width, height, pixels: new Uint8Array(samples.buffer) };
  const image = blankImage(width, height);
  for (let y = 0; y < height; y++)
    image.pixels.set(samples.subarray(y * stride, y * stride + width * 4), y * width * 4);
  return image;
}
