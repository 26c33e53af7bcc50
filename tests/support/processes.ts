import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { decodeWire, encodeWire } from '../../src-shared/wire.js';
import { makeFolder } from './workspace.js';

export const ROOT = path.resolve(import.meta.dirname, '../..');

function start(args: string[], environment: object = {}, launcher = [process.execPath, `${ROOT}/bin/menagerie.mjs`]) {
  const env = { ...process.env, MENAGERIE_HOME: makeFolder(), ...environment };
  const child = spawn(launcher[0]!, [...launcher.slice(1), ...args], { env, stdio: ['ignore', 'pipe', 'pipe'] });
  onTestFinished(() => void child.kill('SIGKILL'));
  return child;
}

export async function run(...call: Parameters<typeof start>) {
  const child = start(...call);
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { status: child.exitCode, stdout, stderr };
}

/** Serves a source, and gives a way to call its workbench as a page would, with this run's scratch allowed. */
export async function serve(source: string, environment: object) {
  const address = String(
    await once(start(['serve', source, '--allow', path.dirname(makeFolder())], environment).stdout, 'data'),
  ).trim();
  // oxlint-disable-next-line no-explicit-any -- Each test looks into a reply of another shape.
  return async (method: string, input: unknown): Promise<any> => {
    const headers = { origin: new URL(address).origin };
    const response = await fetch(`${address}api/${method}`, { method: 'POST', headers, body: encodeWire(input) });
    return decodeWire(new Uint8Array(await response.arrayBuffer()));
  };
}
