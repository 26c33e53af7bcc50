import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { ROOT, run } from '../support/processes.js';
import { makeFolder } from '../support/workspace.js';

const source = makeFolder({ 'broken.2da': 'not a table', 'large.txt': 'x'.repeat(300_000) });

/** Runs the command line as `"$@"` in `script`. The status is the command's own, also in a pipeline. */
function runInShell(script: string, ...args: string[]) {
  return run(args, {}, ['bash', '-o', 'pipefail', '-c', script, 'bash', process.execPath, `${ROOT}/bin/menagerie.mjs`]);
}

describe.runIf(process.platform === 'linux')('standard output', () => {
  test.each(['"$@" | true', '"$@" --json | true', '"$@" 2>&1 | true'])(
    '%s keeps the status of a check',
    async (script) => {
      expect((await runInShell(script, 'check', source)).status).toBe(1);
    },
  );

  test.each([
    ['ls', source],
    ['cat', source, 'large.txt'],
  ])('%s is quiet and successful when its reader leaves', async (...args) => {
    expect(await runInShell('"$@" | true', ...args)).toMatchObject({ status: 0, stderr: '' });
  });

  test.each([['cat', source, 'large.txt'], ['ls', source, '--json'], ['ls', '--help'], ['--version'], ['serve']])(
    '%s fails with one message on a full device',
    async (...args) => {
      const { status, stderr } = await runInShell('"$@" > /dev/full', ...args);
      expect([status, stderr.match(/standard output: the disk is full/g)?.length]).toEqual([1, 1]);
    },
  );

  test.each([['cat', source, 'large.txt'], ['ls', 'demo', '--json'], ['--help']])(
    '%s fails after a partial write',
    async (...args) => {
      const { status, stderr } = await runInShell(`ulimit -f 1; "$@" > '${path.join(makeFolder(), 'out')}'`, ...args);
      expect([status, stderr]).toEqual([1, expect.stringContaining('output is incomplete')]);
    },
  );
});
