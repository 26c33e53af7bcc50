import type { Accessor, Document, GLTF } from '@gltf-transform/core';

type Numbers = Float32Array | Uint16Array | Uint32Array;

export function addAccessor(document: Document, type: GLTF.AccessorType, array: Numbers): Accessor {
  const buffer = document.getRoot().listBuffers()[0] ?? document.createBuffer();
  return document
    .createAccessor()
    .setType(type)
    .setArray(array as Float32Array<ArrayBuffer>)
    .setBuffer(buffer);
}
