import type { CodePage } from '../../../bytes/code-pages.js';
import { FormatError } from '../../../bytes/format-error.js';
import type { Origin } from '../../../diagnostics/diagnostic.js';
import { N3Reader, type Keys, type Transform } from './blocks.js';

export interface Joint extends Transform {
  /** −1 for the root. */
  readonly parent: number;
  readonly orientationKeys?: Keys;
}

const SMALLEST_JOINT = 60;

/** `.n3joint`, depth first, which is the order that skins and plugs count in. */
export function readJoints(bytes: Uint8Array, source: Origin, codePage?: CodePage): Joint[] {
  // Nothing marks the old layout, so the right one is the one that ends on the last byte.
  let fault: FormatError | undefined;
  for (const hasOrientation of [true, false]) {
    try {
      return readTree(new N3Reader(bytes, source, codePage), hasOrientation);
    } catch (error) {
      if (!(error instanceof FormatError)) throw error;
      fault ??= error;
    }
  }
  throw fault!;
}

function readTree(reader: N3Reader, hasOrientation: boolean): Joint[] {
  const joints: Joint[] = [];
  const open = [{ parent: -1, children: 1 }];
  for (let level = open.at(-1); level; level = open.at(-1)) {
    if (level.children-- === 0) {
      open.pop();
      continue;
    }
    const transform = reader.transform();
    const orientationKeys = hasOrientation ? reader.keys('orientation', 4) : undefined;
    open.push({ parent: joints.length, children: reader.count('child joints', SMALLEST_JOINT) });
    joints.push({ ...transform, orientationKeys, parent: level.parent });
  }
  if (reader.remaining > 0) throw reader.error(`${reader.remaining} bytes follow the last joint`);
  return joints;
}
