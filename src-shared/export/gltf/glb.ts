import type { GLTF } from '@gltf-transform/core';
import { ByteWriter } from '../../bytes/byte-writer.js';
import { encodeUtf8 } from '../../bytes/code-pages.js';
import { joinBytes } from '../../bytes/join.js';

const VERSION = 2;
const HEADER_BYTES = 12;
const SPACE = 0x20;

/** With one copy of the content, where the library makes three. */
export function packGlb(json: GLTF.IGLTF, binary: Uint8Array | undefined): Uint8Array {
  const pieces = [
    ...chunk('JSON', encodeUtf8(JSON.stringify(json)), SPACE),
    ...(binary?.length ? chunk('BIN', binary, 0) : []),
  ];
  const length = pieces.reduce((sum, piece) => sum + piece.length, HEADER_BYTES);
  return joinBytes([new ByteWriter().chars('glTF').u32(VERSION).u32(length).toBytes(), ...pieces]);
}

function chunk(type: string, content: Uint8Array, filler: number): Uint8Array[] {
  const padding = new Uint8Array(-content.length & 3).fill(filler);
  const header = new ByteWriter().u32(content.length + padding.length).chars(type, 4);
  return [header.toBytes(), content, padding];
}
