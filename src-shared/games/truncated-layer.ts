import { FormatError } from '../bytes/format-error.js';
import { createWarning, type Diagnostic } from '../diagnostics/diagnostic.js';
import type { Layer } from './layer.js';

/** Returns the offset just past the stored bytes of `entry` in its archive file, or 0 if it stores none. */
export type GetEntryEnd = (entry: number) => number;

export interface Truncation {
  readonly entryCount: number;
  readonly lostEntryCount: number;
  readonly expectedBytes: number;
  readonly actualBytes: number;
}

/** Undefined if every entry ends within `fileSize` bytes. It reads nothing from the file. */
export function findTruncation(entryCount: number, fileSize: number, getEntryEnd: GetEntryEnd): Truncation | undefined {
  let lostEntryCount = 0;
  let expectedBytes = 0;
  for (let entry = 0; entry < entryCount; entry++) {
    const end = getEntryEnd(entry);
    if (end <= fileSize) continue;
    lostEntryCount++;
    expectedBytes = Math.max(expectedBytes, end);
  }
  return lostEntryCount === 0 ? undefined : { entryCount, lostEntryCount, expectedBytes, actualBytes: fileSize };
}

/** @param resource The truncated file, for a layer that has several. */
export function createTruncationWarning(layer: string, truncation: Truncation, resource?: string): Diagnostic {
  const { entryCount, lostEntryCount, expectedBytes, actualBytes } = truncation;
  const message =
    `the file is truncated: it has ${actualBytes} of ${expectedBytes} bytes, so ${lostEntryCount} of its ` +
    `${entryCount} entries cannot be read. Download or build it again`;
  return createWarning('truncated-layer', message, { layer, resource, data: { ...truncation } });
}

/** The `unavailable` reason of an entry that ends beyond the end of `archiveName`. */
export function describeLostEntry(archiveName: string): string {
  return `${archiveName} is truncated, and this entry lies beyond its end. Download or build it again`;
}

/**
 * Adds a `truncated-layer` warning to the layer of an archive file of `fileSize` bytes, and marks the entries that end
 * beyond it `unavailable`. Returns `layer` itself for a complete archive. Call it outside `LayerHost.table`.
 */
export function markTruncatedEntries(layer: Layer, fileSize: number, getEntryEnd: GetEntryEnd): Layer {
  const truncation = findTruncation(layer.count, fileSize, getEntryEnd);
  if (!truncation) return layer;
  const unavailable = describeLostEntry(layer.label);
  return {
    ...layer,
    warnings: [...layer.warnings, createTruncationWarning(layer.label, truncation)],
    locate(entry) {
      const location = layer.locate(entry);
      return getEntryEnd(entry) > fileSize
        ? { file: location.file, size: 0, unavailable, unavailableCode: 'truncated-layer' }
        : location;
    },
    read(entry, source) {
      if (getEntryEnd(entry) > fileSize) throw new FormatError(source, unavailable, { code: 'truncated-file' });
      return layer.read(entry, source);
    },
  };
}
