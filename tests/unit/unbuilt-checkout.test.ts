import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/processes.js';
import { makeFolder } from '../support/workspace.js';

const manifest: { version: string; scripts: Record<string, string> } = JSON.parse(
  fs.readFileSync(path.join(ROOT, 'package.json'), 'utf8'),
);

/** A checkout with no node_modules or out, and a stand-in for npm that records its arguments and fails. */
function createCheckout() {
  const checkout = makeFolder({
    'npm-cli.js': "process.getBuiltinModule('fs').writeFileSync('npm.log', process.argv[2]); process.exit(9);",
  });
  for (const name of ['bin', 'scripts', 'package.json', 'package-lock.json'])
    fs.cpSync(path.join(ROOT, name), path.join(checkout, name), { recursive: true });
  return (args: string[], environment = {}) => {
    const env = { npm_execpath: path.join(checkout, 'npm-cli.js'), ...environment };
    const result = spawnSync(process.execPath, args, { cwd: checkout, env, encoding: 'utf8' });
    return { ...result, hasInstalled: fs.existsSync(path.join(checkout, 'npm.log')) };
  };
}

const getScriptArguments = (name: string) => manifest.scripts[name]!.split(' ').slice(1);

test('--version prints the version, and another command says what to run', () => {
  const runNode = createCheckout();
  expect(runNode(['bin/menagerie.mjs', '--version'])).toMatchObject({
    status: 0,
    stdout: `${manifest.version}\n`,
    stderr: '',
    hasInstalled: false,
  });
  expect(runNode(['bin/menagerie.mjs', 'ls', 'demo'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('npm run build'),
    hasInstalled: false,
  });
});

test.each(Object.keys(manifest.scripts))('npm run %s installs only if it is start or test', (name) => {
  const result = createCheckout()(getScriptArguments(name), { npm_lifecycle_event: name, npm_command: 'run' });
  const advice = expect.stringContaining('"npm ci"');
  expect(result).toMatchObject(
    ['start', 'test'].includes(name)
      ? { status: 9, hasInstalled: true }
      : { status: 2, hasInstalled: false, stderr: advice },
  );
});

test('an installation from git fetches the build tools that npm left out', () => {
  const environment = { npm_lifecycle_event: 'prepare', npm_command: 'install' };
  expect(createCheckout()(getScriptArguments('prepare'), environment).hasInstalled).toBe(true);
});
