import { encodeUtf8 } from '../../../bytes/code-pages.js';
import { FormatError } from '../../../bytes/format-error.js';
import { joinBytes } from '../../../bytes/join.js';
import { readRange } from '../../../bytes/ranged-file.js';
import { formatDiagnostic, type Origin, type Diagnostic } from '../../../diagnostics/diagnostic.js';
import { baseName } from '../../../names.js';
import { findPath, rangedFile, type Disk } from '../../disk.js';
import type { EntryTable, Layer, LayerHost } from '../../layer.js';
import { toRecoveredWarning } from '../../source-diagnostics.js';
import { createTruncationWarning, describeLostEntry, type Truncation } from '../../truncated-layer.js';
import { readBlte } from '../formats/casc/blte.js';
import { readBuildConfig, type Build } from '../formats/casc/build.js';
import { readLocalIndex, type BlobKey, type BlobPlace } from '../formats/casc/local-index.js';
import { readTvfs } from '../formats/casc/tvfs.js';
import { resourceName } from '../paths.js';

const BLOB_HEADER_SIZE = 30;
const REPAIR_ADVICE = 'The installation may be incomplete: repair it in the launcher';

/** An entry's values in the table. A file of several blobs has them in further rows, after those of the entries. */
const FIELDS = 5;
const SIZE = 3;
const NEXT_ROW = 4;

/** Every file that is installed, under its whole path, such as `war3.w3mod/_hd.w3mod/units/…`. */
export function cascStorage(host: LayerHost, root: string, build: Build): Layer {
  const { disk } = host;
  const need = (path: string): string => {
    const found = findPath(disk, root, path);
    if (found) return found;
    throw new FormatError(disk.resolve(root, path), 'the installation lacks it. Repair it in the launcher');
  };
  const key = build['build key'] ?? '';
  if (!/^[\da-f]{32}$/i.test(key)) throw new FormatError(need('.build.info'), 'its active row has no build key');
  const config = need(`Data/config/${key.slice(0, 2)}/${key.slice(2, 4)}/${key}`);
  const folder = need('Data/data');
  const indices = newestIndices(disk, folder);
  const read = (): EntryTable => readTable(disk, folder, config, indices);
  const { names, count, fields, warnings } = host.table(config, read, { alsoFrom: indices });
  const storage: Layer = {
    label: 'CASC',
    kind: 'game',
    path: config,
    storage: 'archive',
    names,
    count,
    warnings,
    locate: (entry) => ({
      file: archivePath(disk, folder, fields[entry * FIELDS]!),
      size: fields[entry * FIELDS + SIZE]!,
    }),
    read(entry, source) {
      const pieces: Uint8Array[] = [];
      for (let row = entry; pieces.length === 0 || row !== 0; row = fields[row * FIELDS + NEXT_ROW]!) {
        const [archive = 0, offset = 0, storedSize = 0] = fields.subarray(row * FIELDS);
        pieces.push(readBlob(disk, folder, { archive, offset, storedSize }, source));
      }
      return joinBytes(pieces);
    },
  };
  return markTruncatedDataFiles(storage, fields, (archive) => archivePath(disk, folder, archive), disk);
}

/** Marks the entries that have a blob beyond the end of its data file, with one warning for each such file. */
function markTruncatedDataFiles(
  storage: Layer,
  fields: Uint32Array,
  getPath: (archive: number) => string,
  disk: Disk,
): Layer {
  const dataFiles = new Map<number, { -readonly [Key in keyof Truncation]: number }>();
  const reasons = new Map<number, string>();
  const createTally = (archive: number): Truncation => ({
    entryCount: 0,
    lostEntryCount: 0,
    expectedBytes: 0,
    actualBytes: disk.stat(getPath(archive))?.size ?? 0,
  });
  for (let entry = 0; entry < storage.count; entry++) {
    let row = entry;
    do {
      const archive = fields[row * FIELDS]!;
      const end = fields[row * FIELDS + 1]! + fields[row * FIELDS + 2]!;
      const tally = dataFiles.getOrInsertComputed(archive, createTally);
      tally.entryCount++;
      tally.expectedBytes = Math.max(tally.expectedBytes, end);
      if (end > tally.actualBytes) {
        tally.lostEntryCount++;
        reasons.set(entry, describeLostEntry(baseName(getPath(archive))));
      }
      row = fields[row * FIELDS + NEXT_ROW]!;
    } while (row !== 0);
  }
  if (reasons.size === 0) return storage;
  const warnings = [...dataFiles]
    .filter(([, { lostEntryCount }]) => lostEntryCount > 0)
    .map(([archive, tally]) => createTruncationWarning(storage.label, tally, baseName(getPath(archive))));
  return {
    ...storage,
    warnings: [...storage.warnings, ...warnings],
    locate(entry) {
      const unavailable = reasons.get(entry);
      return unavailable ? { ...storage.locate(entry), size: 0, unavailable } : storage.locate(entry);
    },
  };
}

/** Each bucket's highest generation. */
function newestIndices(disk: Disk, folder: string): string[] {
  const names = disk.list(folder).flatMap(({ name }) => (/^[\da-f]{10}\.idx$/i.test(name) ? name : []));
  const ordered = names.toSorted((a, b) => parseInt(a, 16) - parseInt(b, 16));
  const newest = new Map(ordered.map((name) => [name.slice(0, 2).toLowerCase(), name]));
  return Array.from(newest.values(), (name) => disk.resolve(folder, name));
}

function archivePath(disk: Disk, folder: string, archive: number): string {
  return disk.resolve(folder, `data.${String(archive).padStart(3, '0')}`);
}

function readBlob(disk: Disk, folder: string, { archive, offset, storedSize }: BlobPlace, source: Origin): Uint8Array {
  const path = archivePath(disk, folder, archive);
  // A resource keeps its origin. A directory of the storage is no resource, so its data file is named.
  const name = typeof source === 'string' ? `${baseName(path)} (${source})` : source;
  const file = { ...rangedFile(disk, path, baseName(path)), name };
  return readBlte(readRange(file, offset, storedSize, 'blob').skip(BLOB_HEADER_SIZE));
}

function readTable(disk: Disk, folder: string, config: string, indices: readonly string[]): EntryTable {
  const warnings: Diagnostic[] = [];
  const attempt = (read: () => void): void => {
    try {
      read();
    } catch (error) {
      if (!(error instanceof FormatError)) throw error;
      warnings.push(toRecoveredWarning(error, 'Its files were left out'));
    }
  };
  const places = new Map<BlobKey, BlobPlace>();
  for (const index of indices) attempt(() => readLocalIndex(disk.read(index), baseName(index), places));
  const { root, directories } = readBuildConfig(disk.read(config), config);
  if (!places.has(root)) {
    throw new FormatError(
      folder,
      `no index holds the root directory. ${warnings[0] ? formatDiagnostic(warnings[0]) : REPAIR_ADVICE}`,
    );
  }

  const files: { name: string; size: number; blobs: BlobPlace[] }[] = [];
  function addDirectory(key: BlobKey, prefix: string, above: readonly BlobKey[]): void {
    const source = `the directory ${prefix || 'at the root'}`;
    for (const { path, spans } of readTvfs(readBlob(disk, folder, places.get(key)!, source), source)) {
      const blobs = spans.flatMap((span) => places.get(span.key) ?? []);
      // Other languages, and art that was not downloaded.
      if (blobs.length < spans.length) continue;
      const name = resourceName(`${prefix}/${path}`.replace(/[:\n]/g, '/'));
      const first = spans[0]!.key;
      if (!directories.has(first)) files.push({ name, blobs, size: spans.reduce((sum, { size }) => sum + size, 0) });
      else if (!above.includes(first)) attempt(() => addDirectory(first, name, [...above, first]));
    }
  }
  addDirectory(root, '', [root]);

  const fields = new Uint32Array(files.reduce((sum, { blobs }) => sum + blobs.length, 0) * FIELDS);
  let freeRow = files.length;
  for (const [entry, { size, blobs }] of files.entries()) {
    let row = entry;
    for (const [index, { archive, offset, storedSize }] of blobs.entries()) {
      const next = index + 1 < blobs.length ? freeRow++ : 0;
      fields.set([archive, offset, storedSize, size, next], row * FIELDS);
      row = next;
    }
  }
  const names = encodeUtf8(files.map(({ name }) => `${name}\n`).join(''));
  return { names, count: files.length, fields, files: [], warnings };
}
