import { spawn, spawnSync, type ChildProcess } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { codeOf } from '../../catalog/system-errors.js';
import { getSystemProgramPath } from '../../catalog/system-programs.js';
import { DARKROOM_VARIABLE } from '../desktop/channels.js';
import { SANDBOX_FLAGS } from '../electron.js';
import { LOOPBACK } from '../loopback.js';
import type { Browser } from './browsers.js';
import { createProfileDirectory } from './profile-directories.js';

const IS_WINDOWS = process.platform === 'win32';
const KEPT_LOG_LENGTH = 4000;

const COMMON_FLAGS = [
  // Drawing in software needs no driver, and gives the same picture on every machine.
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--disable-gpu-watchdog',
  // If the GPU process dies, the page may have a new context.
  '--disable-domain-blocking-for-3d-apis',
  // Containers have little shared memory.
  '--disable-dev-shm-usage',
  '--disable-background-timer-throttling',
  '--disable-renderer-backgrounding',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-breakpad',
  '--disable-quic',
  '--no-proxy-server',
  `--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE ${LOOPBACK}`,
  '--password-store=basic',
  '--use-mock-keychain',
  ...SANDBOX_FLAGS,
];

const OWN_FLAGS = {
  electron: process.platform === 'linux' ? ['--ozone-platform=headless'] : [],
  chromium: [
    '--headless',
    '--no-first-run',
    '--no-default-browser-check',
    '--disable-default-apps',
    '--disable-extensions',
    '--disable-sync',
    // Nothing is sent through it. The browser quits when it closes, so it cannot outlive us even if we are killed.
    '--remote-debugging-pipe',
  ],
};

/** A browser with one page, no window, and a profile that goes with it. */
export class BrowserProcess {
  /** Resolves, with the reason, when it has stopped or could not start. */
  readonly ended: Promise<string>;
  private readonly folder = createProfileDirectory();
  private readonly child: ChildProcess;
  private log = '';
  private isKilled = false;

  constructor({ kind, program, parameters }: Browser, address: string) {
    const { folder } = this;
    const flags = [...COMMON_FLAGS, ...OWN_FLAGS[kind], `--user-data-dir=${path.join(folder, 'profile')}`];
    const isElectron = kind === 'electron';
    this.child = spawn(program, [...parameters, ...flags, ...(isElectron ? [] : [address])], {
      stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
      // In a group of its own it does not hear Ctrl+C, and can be stopped with all that it started.
      detached: !IS_WINDOWS,
      windowsHide: true,
      env: {
        ...process.env,
        ELECTRON_RUN_AS_NODE: undefined,
        [DARKROOM_VARIABLE]: isElectron ? address : undefined,
        TMPDIR: folder,
        XDG_CONFIG_HOME: folder,
        XDG_CACHE_HOME: folder,
      },
    });
    this.child.stderr?.on('data', (text) => (this.log = (this.log + String(text)).slice(-KEPT_LOG_LENGTH)));
    this.ended = new Promise((resolve) => {
      this.child.on('error', (error) =>
        resolve(codeOf(error) === 'ENOENT' ? 'there is no such program' : `it cannot be run (${codeOf(error)})`),
      );
      // What it started is stopped too, or that would hold its output open.
      this.child.on('exit', () => this.kill());
      this.child.on('close', (code, signal) =>
        resolve(`it stopped with ${signal ?? `status ${code}`}${this.lastWords()}`),
      );
    });
    process.on('exit', this.cleanUp);
  }

  async close(): Promise<void> {
    this.kill();
    for (const stream of this.child.stdio) stream?.destroy();
    await this.ended;
    this.removeFolder();
    process.off('exit', this.cleanUp);
  }

  private readonly cleanUp = (): void => {
    this.kill();
    this.removeFolder();
  };

  /** Only once, as its number may be given to another process afterwards. */
  private kill(): void {
    const { pid, exitCode } = this.child;
    if (pid === undefined || this.isKilled) return;
    this.isKilled = true;
    try {
      if (!IS_WINDOWS) process.kill(-pid, 'SIGKILL');
      else if (exitCode === null)
        spawnSync(getSystemProgramPath('taskkill.exe'), ['/pid', String(pid), '/t', '/f'], { windowsHide: true });
    } catch {
      // It has gone already.
    }
  }

  private removeFolder(): void {
    // A dying process may still add a file, and then the whole removal has to start again.
    for (let attempt = 0; attempt < 3 && fs.existsSync(this.folder); attempt++) {
      try {
        fs.rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
      } catch {
        // A folder left in the temporary place is no reason to fail pictures that were made.
      }
    }
  }

  /** Chromium logs much that does not matter, such as the absence of D-Bus. */
  private lastWords(): string {
    const lines = this.log.split('\n').filter((line) => line.trim() !== '' && !/dbus/i.test(line));
    const line = lines.find((each) => /FATAL|sandbox|shared libraries/.test(each)) ?? lines.at(-1);
    return line
      ? ` (${line
          .replace(/^\[.*?\] */, '')
          .trim()
          .slice(0, 300)})`
      : '';
  }
}
