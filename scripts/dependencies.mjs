// Finds and installs the packages that a checkout needs.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const root = path.resolve(import.meta.dirname, '..');

/** Undefined if there is no such file. */
function readJson(...parts) {
  const file = path.join(root, ...parts);
  return fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')) : undefined;
}

/** Each required package's version, by its directory. npm leaves the lock file out of a tarball. */
function listRequiredVersions() {
  const lock = readJson('package-lock.json');
  if (lock) {
    return Object.entries(lock.packages)
      .filter(([directory, { optional, devOptional, peer }]) => directory && !optional && !devOptional && !peer)
      .map(([directory, { version }]) => [directory, version]);
  }
  const { dependencies, devDependencies } = readJson('package.json');
  return Object.entries({ ...dependencies, ...devDependencies }).map(([name, version]) => [
    `node_modules/${name}`,
    version,
  ]);
}

/** The first package that is absent or has another version, as `name@version`. */
export function findMissingDependency() {
  const missing = listRequiredVersions().find(
    ([directory, version]) => readJson(directory, 'package.json')?.version !== version,
  );
  return missing && `${missing[0].split('node_modules/').at(-1)}@${missing[1]}`;
}

/** npm's script, so that no shell looks for `npm.cmd` in the current directory. */
function findNpmScript() {
  const directories = [path.dirname(process.execPath), ...(process.env.PATH ?? '').split(path.delimiter)];
  const candidates = directories
    .filter((directory) => path.isAbsolute(directory))
    .flatMap((directory) =>
      ['node_modules', '../lib/node_modules', '../share/nodejs'].map((parent) =>
        path.join(directory, parent, 'npm/bin/npm-cli.js'),
      ),
    );
  return [process.env.npm_execpath ?? '', ...candidates].find(
    (file) => path.basename(file) === 'npm-cli.js' && fs.existsSync(file),
  );
}

/** Returns npm's exit status. Its output goes to standard error. */
export function installDependencies() {
  const npmScript = findNpmScript();
  if (!npmScript) {
    console.error(`error: npm was not found beside ${process.execPath} or on the PATH. Run "npm ci" in ${root}.`);
    return 1;
  }
  console.error('Installing dependencies…');
  // An npm that is installing us hands down its own settings, and would have `prepare` run again.
  const overrides = ['--global=false', '--prefix=.', '--dry-run=false', '--ignore-scripts'];
  const quiet = ['--no-audit', '--no-fund', '--loglevel=error'];
  const args = [npmScript, 'install', '--no-save', '--include=dev', ...overrides, ...quiet];
  return spawnSync(process.execPath, args, { cwd: root, stdio: ['ignore', 2, 2] }).status ?? 1;
}
