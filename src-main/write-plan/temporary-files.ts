import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { codeOf } from '../catalog/system-errors.js';

/** A name says which process made it, so that what a killed one left can be told from what a live one is writing. */
const NAME_PATTERN = /^\.menagerie-(\w*)-(\d+)-(?:(\d+)-)?\w+\.tmp$/;
const MACHINE = os.hostname().replace(/\W/g, '').slice(-16);
const DAY_MILLISECONDS = 24 * 60 * 60 * 1000;

const sweptDirectories = new Set<string>();

/** @param id Letters, digits and underscores, unique within this process. */
export function getTemporaryName(id: string): string {
  return `.menagerie-${MACHINE}-${process.pid}-${getThreadId()}-${id}.tmp`;
}

/**
 * Creates `directory` if need be. The first time, it removes the temporary files that killed runs left there.
 * @returns The directories that it created, the outermost first.
 */
export function prepareDirectory(directory: string): string[] {
  const created: string[] = [];
  // On Windows `mkdir` of a drive's root throws even with `recursive`, so it is called only for what is absent.
  for (let each = directory; !fs.existsSync(each) && !created.includes(each); each = path.dirname(each)) {
    created.unshift(each);
  }
  if (created.length > 0) fs.mkdirSync(directory, { recursive: true });
  else if (!sweptDirectories.has(directory)) removeAbandonedFiles(directory);
  return created;
}

/** Never throws, as that would hide the failure that is being cleaned up after. */
export function discardFile(file: string): void {
  try {
    fs.unlinkSync(file);
  } catch {
    // It does not exist, or a later run removes it.
  }
}

export function discardEmptyDirectory(directory: string): void {
  try {
    fs.rmdirSync(directory);
  } catch {
    // It holds files.
  }
}

function removeAbandonedFiles(directory: string): void {
  sweptDirectories.add(directory);
  try {
    for (const name of fs.readdirSync(directory)) {
      if (isAbandoned(directory, name)) discardFile(path.join(directory, name));
    }
  } catch {
    // A directory that cannot be listed may still accept files.
  }
}

function isAbandoned(directory: string, name: string): boolean {
  const [, machine, owner, ownerThread] = NAME_PATTERN.exec(name) ?? [];
  if (owner === undefined) return false;
  if (machine === MACHINE && !isRunning(Number(owner))) return true;
  // One worker thread of a process writes at a time, so an earlier one has crashed.
  const isOfEarlierThread = Number(ownerThread) > 0 && Number(ownerThread) < getThreadId();
  if (machine === MACHINE && Number(owner) === process.pid && isOfEarlierThread) return true;
  const modified = fs.statSync(path.join(directory, name), { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
  return Date.now() - modified > DAY_MILLISECONDS;
}

function isRunning(processId: number): boolean {
  try {
    // Signal 0 only tests for the process.
    return process.kill(processId, 0);
  } catch (error) {
    return codeOf(error) !== 'ESRCH';
  }
}

/** Not imported, as a command that writes nothing would then load Node's streams. */
function getThreadId(): number {
  return process.getBuiltinModule('node:worker_threads').threadId;
}
