// The command line of a copy that has no out/ directory.
import fs from 'node:fs';
import path from 'node:path';

const root = path.resolve(import.meta.dirname, '..');
const STDOUT_DESCRIPTOR = 1;

/** @param programUrl The built command line, which runs if this copy can build itself. */
export async function runUnbuilt(programUrl) {
  if (['--version', '-V'].includes(process.argv[2])) return printVersion();
  // A copy below node_modules is an installation that npm left unfinished, because its scripts were off.
  if (path.basename(path.dirname(root)) !== 'node_modules') {
    return reportError(
      `Menagerie is not built. In ${root}, run "npm start" to install, build and open it, or "npm ci" and then "npm run build".`,
      2,
    );
  }
  console.error('note: This copy of Menagerie is not built yet. Building it, once, with tools that npm fetches.');
  try {
    (await import('../scripts/build-installed.mjs')).buildInstalled();
  } catch (error) {
    return reportError(
      `It could not be built (${error.message}). In a checkout, run "npm run build" before "npm pack".`,
      2,
    );
  }
  await import(programUrl.href);
}

function printVersion() {
  const { version } = JSON.parse(fs.readFileSync(path.join(root, 'package.json'), 'utf8'));
  try {
    fs.writeFileSync(STDOUT_DESCRIPTOR, `${version}\n`);
  } catch (error) {
    if (error.code !== 'EPIPE') reportError(`standard output: ${error.message}`, 1);
  }
}

function reportError(message, exitStatus) {
  console.error(`error: ${message}`);
  process.exitCode = exitStatus;
}
