import { EventEmitter } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { createDirectory } from '../../src-main/catalog/create-directory.js';
import { NodeDisk } from '../../src-main/catalog/node-disk.js';
import { fileError } from '../../src-main/catalog/system-errors.js';
import { watchDisk } from '../../src-main/catalog/watcher.js';
import { makeFolder, writeTree } from '../support/workspace.js';

afterEach(() => void vi.restoreAllMocks());

function startWatching(disk: NodeDisk, platform: NodeJS.Platform) {
  const onChange = vi.fn<() => void>();
  onTestFinished(watchDisk(disk, onChange, platform));
  const waitForChanges = (count: number) => vi.waitFor(() => expect(onChange).toHaveBeenCalledTimes(count), 10_000);
  return { onChange, waitForChanges };
}

/** Replaces `fs.watch`, so that a test sends the events that Windows would. */
function mockWatchers() {
  const watchers = new Map<string, { isRecursive: boolean; emit: (event: string, name: string | null) => void }>();
  vi.spyOn(fs, 'watch').mockImplementation(((directory: string, options: { recursive: boolean }, emit: () => void) => {
    watchers.set(directory, { isRecursive: options.recursive, emit });
    return Object.assign(new EventEmitter(), { close: () => watchers.delete(directory) });
  }) as never);
  return watchers;
}

test.each([
  ['CoW.hak', 'cow.hak'],
  ['cow.hak', 'COW.hak'],
  ['e\u0301.hak', '\u00e9.hak'],
])('%s reloads when the file system finds it as %s', async (storedName, requestedName) => {
  const directory = makeFolder({ [storedName]: 'old' });
  const { statSync } = fs;
  vi.spyOn(fs, 'statSync').mockImplementation(((file: string, options: fs.StatSyncOptions) =>
    statSync(
      file === path.join(directory, requestedName) ? path.join(directory, storedName) : file,
      options,
    )) as never);
  const disk = new NodeDisk();
  expect(disk.stat(path.join(directory, requestedName))?.size).toBe(3);
  const { waitForChanges } = startWatching(disk, 'darwin');
  writeTree(directory, { [storedName]: 'rebuilt' });
  await waitForChanges(1);
});

test.runIf(process.platform === 'linux')('where case matters, another spelling is another file', () => {
  const directory = makeFolder({ 'cow.hak': 'mounted' });
  const disk = new NodeDisk();
  disk.stat(path.join(directory, 'cow.hak'));
  writeTree(directory, { 'CoW.hak': 'unrelated' });
  expect(disk.hasChanged(directory, 'CoW.hak')).toBe(false);
});

test('a change that no watcher reported reloads at the next read', async () => {
  mockWatchers();
  const directory = makeFolder({ 'a.hak': 'old' });
  const disk = new NodeDisk();
  disk.stat(path.join(directory, 'a.hak'));
  const { waitForChanges } = startWatching(disk, 'linux');
  writeTree(directory, { 'a.hak': 'rebuilt' });
  expect(() => disk.read(path.join(directory, 'a.hak'), 1)).toThrow('has changed');
  await waitForChanges(1);
});

test('on Windows only the top of a tree is held open, and changes below it reload', async () => {
  const watchers = mockWatchers();
  const root = makeFolder({ 'a/b/c.txt': 'old' });
  const disk = new NodeDisk();
  disk.stat(path.join(root, 'a/b/c.txt'));
  const { waitForChanges } = startWatching(disk, 'win32');
  for (const name of ['.', 'a']) disk.list(path.join(root, name));
  expect([...watchers]).toMatchObject([[root, { isRecursive: true }]]);
  writeTree(root, { 'a/b/c.txt': 'edited' });
  watchers.get(root)!.emit('change', path.join('a', 'b', 'c.txt'));
  await waitForChanges(1);
});

test('a deleted directory is released at its first event, and watched again when it returns', async () => {
  const watchers = mockWatchers();
  const root = makeFolder({ 'a.txt': 'old' });
  const disk = new NodeDisk();
  disk.list(root);
  const { onChange, waitForChanges } = startWatching(disk, 'win32');
  const { emit } = watchers.get(root)!;
  // Windows names no file when its buffer of events overflows.
  emit('change', null);
  await sleep(700);
  expect(onChange).not.toHaveBeenCalled();

  fs.rmSync(root, { recursive: true });
  emit('rename', '\\\\?\\C:\\mods');
  expect(watchers.size).toBe(0);
  await waitForChanges(1);
  writeTree(root, { 'b.txt': 'new' });
  await waitForChanges(2);
  expect(watchers.size).toBe(1);
});

test("a drive's root needs no mkdir", () => {
  vi.spyOn(fs, 'mkdirSync').mockImplementation(() => {
    throw Object.assign(new Error('operation not permitted'), { code: 'EPERM' });
  });
  expect(() => createDirectory(path.parse(process.cwd()).root)).not.toThrow();
});

test.each([
  ['win32', 'EBUSY', 'open', /the game.*has it open/],
  ['win32', 'EPERM', 'rename', /the game.*has it open/],
  ['win32', 'EACCES', 'rename', /the game.*has it open/],
  ['win32', 'EPERM', 'open', /permission is denied/],
  ['linux', 'EPERM', 'rename', /permission is denied/],
] as const)('on %s, %s from %s reads as %s', (platform, code, syscall, expected) => {
  expect(fileError('cow.hak', Object.assign(new Error(code), { code, syscall }), platform).message).toMatch(expected);
});
