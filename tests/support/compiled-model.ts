import { ascii } from './art.js';

// A compiled model laid out by hand: a root, and below it a mesh of one triangle. Offsets are into the model block.

export const ROOT = 0xe8;
export const MESH = 0x160;
export const CHILD_LIST = 0x400;
export const FACES = 0x410;
export const CONTROLLER = 0x440;
export const CONTROLLER_DATA = 0x450;
/** Free room, for what a test adds. */
export const SPARE = 0x480;
const MODEL_SIZE = 0x600;
/** Where the raw block lies, counted like the other offsets. The positions are first in it. */
export const RAW = MODEL_SIZE;
const RAW_SIZE = 0x80;
const FILE_HEADER_SIZE = 12;
const NO_STREAM = 0xffffffff;

export class CompiledModel {
  readonly bytes = new Uint8Array(FILE_HEADER_SIZE + MODEL_SIZE + RAW_SIZE);

  constructor() {
    this.u32(-8, MODEL_SIZE, RAW_SIZE).text(0x08, 'tiny').u32(0x48, ROOT).text(0xa8, 'NULL');
    this.text(ROOT + 0x20, 'tiny').u32(ROOT + 0x48, CHILD_LIST, 1);
    this.u32(ROOT + 0x6c, 0x001).u32(CHILD_LIST, MESH);

    this.text(MESH + 0x20, 'face\0junk').u32(MESH + 0x6c, 0x021);
    this.u32(MESH + 0x54, CONTROLLER, 1).u32(MESH + 0x60, CONTROLLER_DATA, 4);
    this.u32(CONTROLLER, 8).u16(CONTROLLER + 4, 1, 0, 1, 3);
    this.f32(CONTROLLER_DATA, 0, 5, 6, 7);
    this.u32(MESH + 0x78, FACES, 1).u16(FACES + 26, 0, 1, 2);
    this.u32(MESH + 0xdc, 1).text(MESH + 0xe8, 'hide');
    this.u32(MESH + 0x22c, 0).u16(MESH + 0x230, 3, 0);
    this.u32(MESH + 0x234, NO_STREAM).u32(MESH + 0x244, NO_STREAM);
    this.f32(RAW, 0, 0, 0, 1, 0, 0, 0, 1, 0);
  }

  u16(at: number, ...values: number[]) {
    return this.put(at, Uint16Array.from(values));
  }

  u32(at: number, ...values: number[]) {
    return this.put(at, Uint32Array.from(values));
  }

  f32(at: number, ...values: number[]) {
    return this.put(at, Float32Array.from(values));
  }

  text(at: number, text: string) {
    return this.put(at, Uint8Array.from(ascii(text)));
  }

  private put(at: number, values: ArrayBufferView) {
    this.bytes.set(new Uint8Array(values.buffer), FILE_HEADER_SIZE + at);
    return this;
  }
}
