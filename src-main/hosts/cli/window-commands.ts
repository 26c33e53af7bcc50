import { spawn, spawnSync } from 'node:child_process';
import { setImmediate } from 'node:timers/promises';
import { messageOf } from '../../../src-shared/bytes/format-error.js';
import type { SourceRequest } from '../../../src-shared/requests.js';
import { findHome, resolveTyped } from '../../places.js';
import { SOURCE_VARIABLE } from '../desktop/channels.js';
import { electronPackage, findElectron, SANDBOX_FLAGS, type Electron } from '../electron.js';
import { startServer } from '../server/server.js';
import { createTerminalPrompt } from '../server/terminal-prompt.js';
import { CallError, EXIT, hasStdoutFailed, printJson, printLines, report } from './terminal.js';

/** An Electron that fails this soon never showed a window. */
const START_MILLISECONDS = 10_000;
const DOWNLOAD_MILLISECONDS = 10 * 60_000;

export interface ServeFlags {
  readonly port?: number;
  readonly allow?: readonly string[];
  readonly json?: boolean;
}

let hasStartedServing = false;

/** Whether a command has left a server running, as `serve` and its fallback from the window do. */
export function isServing(): boolean {
  return hasStartedServing;
}

/** Runs until the process is stopped. */
export async function serve(source: SourceRequest | undefined, { port, allow, json }: ServeFlags): Promise<number> {
  const options = {
    port,
    allowedDirectories: allow?.map((directory) => resolveTyped(directory)),
    ask: createTerminalPrompt(),
  };
  const server = await startServer({ home: findHome(), source }, options).catch((error: unknown) => {
    throw new CallError(`Cannot serve${port ? ` on port ${port}` : ''}: ${messageOf(error)}`);
  });
  const { address } = server;
  if (json) printJson({ address });
  else printLines([address]);
  // The error of a stream arrives in a later tick.
  await setImmediate();
  if (hasStdoutFailed()) {
    await server.close();
    return EXIT.subjectFailed;
  }
  hasStartedServing = true;
  report('note', 'Open that address in a browser. Ctrl+C stops it.');
  const remedy = options.ask ? 'For another path you are asked here' : 'Name other directories with --allow';
  report('note', `The page can use the source, found and recent installations, and the export directory. ${remedy}.`);
  return EXIT.done;
}

/** Opens the desktop window, or serves it where that cannot be done. */
export async function openWindow(source: SourceRequest | undefined, { allow }: ServeFlags): Promise<number> {
  const obstacle = await runDesktop(source);
  if (obstacle === undefined) return EXIT.done;
  report('note', `${obstacle}, so the window is served to a browser.`);
  return serve(source, { allow });
}

/** Resolves when the window closes, or with the reason why there was none. */
async function runDesktop(source: SourceRequest | undefined): Promise<string | undefined> {
  const { env, platform } = process;
  if (platform === 'linux' && !env['DISPLAY'] && !env['WAYLAND_DISPLAY']) return 'There is no display';
  const electron = findElectron() ?? downloadElectron();
  if (!electron)
    return electronPackage() ? 'Electron is not available' : 'Electron is not installed (npm install electron)';

  const started = performance.now();
  const child = spawn(electron.program, [...electron.parameters, ...SANDBOX_FLAGS], {
    stdio: ['ignore', 'ignore', 'inherit'],
    env: { ...env, ELECTRON_RUN_AS_NODE: undefined, [SOURCE_VARIABLE]: source && JSON.stringify(source) },
  });
  return new Promise((resolve, reject) => {
    child.on('error', (error) => resolve(`Electron did not start (${error.message})`));
    child.on('exit', (code, signal) => {
      const wasStopped = code === 0 || signal === 'SIGINT' || signal === 'SIGTERM';
      if (wasStopped) resolve(undefined);
      else if (performance.now() - started <= START_MILLISECONDS) resolve('Electron did not start');
      else reject(new Error(`The window's process stopped with ${signal ?? `status ${code}`}`));
    });
  });
}

/** Electron's package downloads the program when first loaded. That runs apart, so that a failure is only a "no". */
function downloadElectron(): Electron | undefined {
  const entry = electronPackage();
  if (!entry || process.env['ELECTRON_OVERRIDE_DIST_PATH']) return undefined;
  report('note', 'Downloading Electron, once.');
  spawnSync(process.execPath, [entry], { stdio: 'ignore', timeout: DOWNLOAD_MILLISECONDS });
  return findElectron();
}
