// Runs a command for an npm script, after checking that its dependencies are installed.
//   run.mjs [--install] [--build] COMMAND [ARGUMENT...]      COMMAND is a script file, or a tool from node_modules
import { spawn, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { findMissingDependency, installDependencies } from './dependencies.mjs';

const root = path.resolve(import.meta.dirname, '..');
const env = { ...process.env };
const node = process.execPath;

/** Uses the Electron that setup-offline-runtime.sh assembled, if it was run. */
function adoptOfflineRuntime() {
  const tools = env.MENAGERIE_TOOLS ?? path.join(os.homedir(), '.cache/menagerie-tools');
  if (fs.existsSync(path.join(tools, 'electron/.complete')))
    env.ELECTRON_OVERRIDE_DIST_PATH ??= path.join(tools, 'electron');
}

/** A step's output goes to standard error, which leaves standard output to the command. */
function step(command, parameters) {
  const { status } = spawnSync(command, parameters, { cwd: root, env, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

/** Only `npm start` and `npm test` install, besides the `prepare` step of an installation from git. */
function requireDependencies(mayInstall) {
  const missing = findMissingDependency();
  if (!missing) return;
  if (!mayInstall) {
    console.error(
      `error: ${missing} is not installed. In ${root}, run "npm ci" first. "npm start" and "npm test" install by themselves.`,
    );
    process.exit(2);
  }
  const status = installDependencies();
  if (status !== 0) process.exit(status);
}

/** The script behind one of the packages' commands, so that it runs under our Node and needs no shell. */
function scriptOf(command) {
  if (command.endsWith('.mjs')) return path.join(root, command);
  const owner = { tsc: 'typescript', playwright: '@playwright/test' }[command] ?? command;
  const folder = path.join(root, 'node_modules', owner);
  const { bin } = JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8'));
  return path.join(folder, typeof bin === 'string' ? bin : bin[command]);
}

const words = process.argv.slice(2);
const flags = words.splice(
  0,
  words.findIndex((word) => !word.startsWith('--')),
);
const [command, ...parameters] = words;
const isInstallationStep =
  env.npm_lifecycle_event === 'prepare' && ['install', 'ci', 'update', 'exec'].includes(env.npm_command);

requireDependencies(flags.includes('--install') || isInstallationStep);
adoptOfflineRuntime();
if (flags.includes('--build')) step(node, [scriptOf('scripts/build.mjs')]);

const child = spawn(node, [scriptOf(command), ...parameters], { env, stdio: 'inherit' });
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => child.kill(signal));
child.on('exit', (status) => process.exit(status ?? 1));
