import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createProfileDirectory } from '../../src-main/hosts/darkroom/profile-directories.js';

test("a browser's profile is removed by the next start once its process has exited", () => {
  const directories = [createProfileDirectory(), createProfileDirectory()];
  onTestFinished(() => directories.forEach((directory) => fs.rmSync(directory, { recursive: true, force: true })));
  const exitedProcessId = spawnSync(process.execPath, ['--version']).pid;
  fs.writeFileSync(path.join(directories[0]!, 'menagerie-owner'), `${os.hostname()}\n${exitedProcessId}`);
  directories.push(createProfileDirectory());
  expect(directories.map((directory) => fs.existsSync(directory))).toEqual([false, true, true]);
});
