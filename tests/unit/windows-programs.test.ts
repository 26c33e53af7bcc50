import childProcess, { type SpawnOptions } from 'node:child_process';
import { EventEmitter } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { createNodeMachine } from '../../src-main/catalog/node-machine.js';
import { getSystemProgramPath } from '../../src-main/catalog/system-programs.js';
import { findBrowsers } from '../../src-main/hosts/darkroom/browsers.js';
import { findInstallations } from '../../src-main/workbench/local-files.js';
import { keyed } from '../support/installs.js';
import { ROOT } from '../support/processes.js';
import { makeFolder, writeTree } from '../support/workspace.js';

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

/** Stands in for cmd.exe and reg.exe, and exports `lines` as `reg export` does: in UTF-16, with a byte order mark. */
function mockRegistry(lines: string[]) {
  const writeExport = (_program: string, _args: string[], { env }: SpawnOptions) => {
    const text = ['\ufeffWindows Registry Editor Version 5.00', '', ...lines, ''].join('\r\n');
    fs.writeFileSync(path.join(env!['MENAGERIE_REG_OUT']!, '0.reg'), text, 'utf16le');
    const child = new EventEmitter();
    setImmediate(() => child.emit('close', 0));
    return child;
  };
  vi.stubEnv('SystemRoot', 'D:\\Win');
  return {
    spawn: vi.spyOn(childProcess, 'spawn').mockImplementation(writeExport as never),
    spawnSync: vi.spyOn(childProcess, 'spawnSync').mockImplementation(writeExport as never),
  };
}

test('finding installations starts one shell, asynchronously and by absolute path, and keeps non-ASCII paths', async () => {
  const game = writeTree(path.join(makeFolder(), 'Игры 游戏'), keyed({}));
  const { spawn, spawnSync } = mockRegistry([
    '[HKEY_LOCAL_MACHINE\\SOFTWARE\\WOW6432Node\\GOG.com\\Games\\1097893768]',
    `"PATH"="${game}"`,
  ]);
  expect(await findInstallations(createNodeMachine('win32'))).toContainEqual(
    expect.objectContaining({ path: game, store: 'GOG' }),
  );
  expect(spawnSync.mock.calls.length).toBe(0);
  expect(spawn.mock.calls).toMatchObject([
    ['D:\\Win\\System32\\cmd.exe', expect.anything(), { env: { MENAGERIE_REG: 'D:\\Win\\System32\\reg.exe' } }],
  ]);
  const commands = spawn.mock.calls[0]![1].at(-1)!.slice(1, -1).split(' & ');
  expect(commands.filter((command) => !command.startsWith('"%MENAGERIE_REG%" export '))).toEqual([]);
});

test('a key that was not prefetched is read once, with escapes and variables decoded', () => {
  vi.stubEnv('U', 'C:\\Users\\Zoë');
  const { spawnSync } = mockRegistry([
    '[HKEY_CURRENT_USER\\Software\\Game]',
    '"Install Path"="C:\\\\Spiele\\\\Bär"',
    '"Saves"=hex(2):25,00,55,00,25,00,\\',
    '  5c,00,61,00,00,00',
  ]);
  const machine = createNodeMachine('win32');
  const values = ['Install Path', 'Saves', 'Absent'].map((name) => machine.readRegistry('HKCU\\Software\\Game', name));
  expect(values).toEqual(['C:\\Spiele\\Bär', 'C:\\Users\\Zoë\\a', undefined]);
  expect(spawnSync).toHaveBeenCalledOnce();
});

test('no program is looked for in the current directory', () => {
  expect(getSystemProgramPath('taskkill.exe', {})).toBe('C:\\Windows\\System32\\taskkill.exe');
  const directory = makeFolder({ browser: '' });
  fs.chmodSync(path.join(directory, 'browser'), 0o755);
  vi.stubEnv('MENAGERIE_BROWSER', 'browser');
  vi.stubEnv('PATH', ['.', directory].join(path.delimiter));
  expect(findBrowsers().map(({ program }) => program)).toEqual([path.join(directory, 'browser')]);
});

test('the Windows package has a launcher that puts -- before the arguments', () => {
  const readText = (name: string) => fs.readFileSync(path.join(ROOT, name), 'utf8');
  expect(readText('electron-builder.yml')).toContain('from: resources/menagerie-cli.cmd');
  expect(readText('resources/menagerie-cli.cmd')).toContain('"%~dp0Menagerie.exe" --cli -- %*');
});
