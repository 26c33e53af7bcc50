import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { buffer, text } from 'node:stream/consumers';
import { makeFolder } from './workspace.js';

const PROGRAM = path.resolve(import.meta.dirname, '../../bin/menagerie.mjs');
const home = makeFolder();

/** Starts the built program, with its settings and cache in a scratch folder. */
export function start(args: string[], environment: NodeJS.ProcessEnv = {}) {
  const env = { ...process.env, MENAGERIE_HOME: home, ...environment };
  return spawn(process.execPath, [PROGRAM, ...args], { cwd: home, env, stdio: ['ignore', 'pipe', 'pipe'] });
}

export async function run(...args: string[]) {
  const child = start(args);
  const [bytes, stderr] = await Promise.all([buffer(child.stdout), text(child.stderr), once(child, 'close')]);
  return { status: child.exitCode, bytes, stdout: bytes.toString(), stderr };
}

export async function runJson(...args: string[]) {
  const { status, stdout, stderr } = await run(...args, '--json');
  return { status, stderr, json: JSON.parse(stdout) };
}
