// A served page reaches files through names, saved looks and a game's settings as well as through the paths in its
// requests. So the threads that work for it check each read and listing against the host's grants.
import { getEnvironmentData, isMainThread, setEnvironmentData } from 'node:worker_threads';
import { createError } from '../../src-shared/diagnostics/diagnostic-error.js';
import { PathGrants, type Grant } from './path-grants.js';

const GRANT_LOG_KEY = 'menagerie:grant-log';
/** The log is a byte count, then one JSON line for each grant. Pages that are never written take no memory. */
const GRANT_LOG_BYTES = 64 << 20;
const HEADER_BYTES = Int32Array.BYTES_PER_ELEMENT;

export interface ReadGuard {
  /** @throws If `file` may not be read. */
  assertReadable(file: string): void;
  isListable(directory: string): boolean;
}

/** What `NodeDisk` was asked for. */
export interface DiskAccesses {
  readonly files: Set<string>;
  readonly directories: Set<string>;
}

const inheritedLog = isMainThread ? undefined : (getEnvironmentData(GRANT_LOG_KEY) as SharedArrayBuffer | undefined);
let readGuard = inheritedLog && createLogGuard(inheritedLog);

/** Undefined in a thread that is not confined. */
export function getReadGuard(): ReadGuard | undefined {
  return readGuard;
}

/** Confines every worker started afterwards, and its own workers, to the present and future `grants`. */
export function confineWorkers(grants: PathGrants): void {
  const log = new SharedArrayBuffer(GRANT_LOG_BYTES);
  const byteCount = new Int32Array(log, 0, 1);
  grants.onGrant = (grant) => {
    const line = Buffer.from(`${JSON.stringify(grant)}\n`);
    new Uint8Array(log, HEADER_BYTES).set(line, byteCount[0]);
    Atomics.add(byteCount, 0, line.length);
  };
  grants.grants.forEach(grants.onGrant);
  setEnvironmentData(GRANT_LOG_KEY, log);
}

/** Runs `operation` in the host's thread, unconfined. Calls must not overlap. */
export async function recordDiskAccesses<Result>(
  operation: () => Promise<Result>,
): Promise<DiskAccesses & { result: Result }> {
  const accesses: DiskAccesses = { files: new Set(), directories: new Set() };
  readGuard = {
    assertReadable: (file) => void accesses.files.add(file),
    isListable: (directory) => Boolean(accesses.directories.add(directory)),
  };
  try {
    return { ...accesses, result: await operation() };
  } finally {
    readGuard = undefined;
  }
}

/** The cause and remedy for a path that a served page may not use. */
export function describeRefusal(file: string): string {
  return `it is outside the allowed directories, or is a link that leads out of them. To allow it, start Menagerie with --allow "${file}"`;
}

function createLogGuard(log: SharedArrayBuffer): ReadGuard {
  const grants = new PathGrants();
  const byteCount = new Int32Array(log, 0, 1);
  let readByteCount = 0;
  function getGrants(): PathGrants {
    const newByteCount = Atomics.load(byteCount, 0) - readByteCount;
    if (newByteCount === 0) return grants;
    const lines = Buffer.from(log, HEADER_BYTES + readByteCount, newByteCount)
      .toString()
      .trimEnd()
      .split('\n');
    for (const line of lines) grants.addGrant(JSON.parse(line) as Grant);
    readByteCount += newByteCount;
    return grants;
  }
  return {
    assertReadable(file) {
      if (!getGrants().covers(file, 'read'))
        throw createError('path-not-allowed', describeRefusal(file), { resource: file });
    },
    isListable: (directory) => getGrants().coversListing(directory),
  };
}
