import { FormatError } from '../bytes/format-error.js';
import type { Origin } from '../diagnostics/diagnostic.js';
import { LIMITS } from '../limits.js';
import type { Scene } from './scene.js';

/** Files may use one mesh many times, so a small one can ask for more than a viewer or an export can take. */
export function checkSceneSize({ nodes, meshes, guides }: Scene, source: Origin): void {
  checkNodeCount(nodes.length, source);
  const depths = new Uint32Array(nodes.length);
  for (const [index, { parent }] of nodes.entries()) depths[index] = (depths[parent] ?? 0) + 1;
  if (depths.some((depth) => depth > LIMITS.nodeDepth)) {
    throw new FormatError(source, `its nodes are nested more than ${LIMITS.nodeDepth} deep`);
  }
  let size = 0;
  for (const { geometry } of [...meshes, ...guides]) size += geometry.positions.length / 3 + geometry.indices.length;
  checkMeshSize(size, source);
}

export function checkNodeCount(count: number, source: Origin): void {
  if (count > LIMITS.sceneNodes) throw new FormatError(source, `it has more than ${LIMITS.sceneNodes} nodes`);
}

/** `size` counts vertices and corners. */
export function checkMeshSize(size: number, source: Origin): void {
  if (size > LIMITS.sceneSize) {
    throw new FormatError(source, `its meshes have more than ${LIMITS.sceneSize} vertices and corners`);
  }
}

interface Allowance {
  left: number;
  readonly refusal: () => FormatError;
}

/** Keys are multiplied deep within curves, loops and shared data, where no file's name is known. */
const allowances: Allowance[] = [];

/** Fails as soon as `make`, which must not be asynchronous, has asked for more than `limit` keys. */
function withinKeys<Result>(limit: number, source: Origin, what: string, make: () => Result): Result {
  allowances.push({
    left: limit,
    refusal: () => new FormatError(source, `${what} would need more than ${limit} keys`),
  });
  try {
    return make();
  } finally {
    allowances.pop();
  }
}

export function withinClipKeys<Result>(source: Origin, clip: string, make: () => Result): Result {
  return withinKeys(LIMITS.clipKeys, source, `the animation "${clip}"`, make);
}

export function withinExportKeys<Result>(source: Origin, make: () => Result): Result {
  return withinKeys(LIMITS.exportKeys, source, 'its animations together', make);
}

/** For a list that is still growing: fails if so many keys could not be spent. */
export function checkKeys(count: number): void {
  for (const { left, refusal } of allowances) if (count > left) throw refusal();
}

/** Call it before making keys that the file does not store one for one. */
export function spendKeys(count: number): void {
  checkKeys(count);
  for (const allowance of allowances) allowance.left -= count;
}
