import { hasTag } from '../../../../bytes/byte-reader.js';
import { FormatError } from '../../../../bytes/format-error.js';
import type { Origin } from '../../../../diagnostics/diagnostic.js';
import { readBinaryMdl } from './binary.js';
import type { Mdl } from './model.js';
import { readTextMdl } from './text.js';

export function isCompiled(bytes: Uint8Array): boolean {
  return hasTag(bytes, '\0\0\0\0');
}

export function createEmptyModelError(source: Origin): FormatError {
  return new FormatError(source, 'it is empty. Export or download it again', { code: 'truncated-file' });
}

export function readMdl(bytes: Uint8Array, source: Origin): Mdl {
  if (bytes.length === 0) throw createEmptyModelError(source);
  return isCompiled(bytes) ? readBinaryMdl(bytes, source) : readTextMdl(bytes, source);
}

/** A placeable's or a door's. */
export function readWalkmesh(bytes: Uint8Array, source: Origin): Mdl {
  return isCompiled(bytes) ? readBinaryMdl(bytes, source) : readTextMdl(bytes, source, true);
}
