import { fork, type ChildProcess } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { build, type Plugin } from 'vite';
import type { Files } from '../support/workspace.js';
import { CAPS, type Breach, type Outcome, type Plan, type Trial } from './trial.js';

const ARRAY_ALLOWANCE = 16 << 20;
/** A little over the most that deflate makes of one byte. */
const ARRAY_BYTES_PER_BYTE = 1100;

const WITNESS = path.join(import.meta.dirname, 'caged/witness.ts');
const NEW_ARRAY = /\bnew (ArrayBuffer|(?:Uint|Int|Float)\d+Array)\(/g;

/** Lines stay where they are, so that a stack still points at the source. */
const watchAllocations: Plugin = {
  name: 'watch-allocations',
  transform(code, file) {
    const watched = /src-(shared|main)/.test(file) ? code.replace(NEW_ARRAY, 'watchedArray($1, ') : code;
    if (watched === code) return undefined;
    return { code: `${watched}\nimport { allocate as watchedArray } from ${JSON.stringify(WITNESS)};`, map: null };
  },
};

async function bundle(outDir: string) {
  const input = ['main', 'watchdog'].map((name) => path.join(import.meta.dirname, `caged/${name}.ts`));
  const output = { entryFileNames: '[name].mjs', chunkFileNames: '[name].mjs', sourcemapExcludeSources: true };
  await build({
    root: path.resolve(import.meta.dirname, '../..'),
    configFile: false,
    logLevel: 'error',
    plugins: [watchAllocations],
    ssr: { noExternal: true },
    build: {
      ssr: true,
      target: 'node26',
      outDir,
      sourcemap: true,
      rolldownOptions: { input, output, external: ['better-sqlite3'] },
    },
  });
}

function breachOfDeath(errors: string): Breach {
  const lines = errors.split('\n');
  const message = lines.find((line) => /^Over |FATAL|Fatal|Error/.test(line)) ?? 'The process ended';
  const where = lines
    .filter((line) => /^\s+at /.test(line))
    .slice(0, 8)
    .join('\n');
  return { kind: message.includes('processor time') ? 'hang' : 'crash', message, where };
}

/** Runs the product on files in another process, under caps on memory and time. One that dies is started anew. */
export class Cage {
  private child?: ChildProcess;
  private laidOut: Files = {};
  readonly folder: string;

  private constructor(private readonly home: string) {
    this.folder = path.join(home, 'files');
  }

  static async build() {
    const home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'menagerie-fuzz-')));
    await bundle(path.join(home, 'program'));
    return new Cage(home);
  }

  run(files: Files, plan: Plan, turn = 0): Promise<Outcome> {
    this.layOut(files);
    const size = Object.values(files).reduce((sum, { length }) => sum + length, 0);
    const largestArray = ARRAY_ALLOWANCE + size * ARRAY_BYTES_PER_BYTE;
    const child = (this.child ??= this.start());
    return new Promise((resolve) => {
      let errors = '';
      const hear = (text: Buffer) => (errors += text.toString());
      const finish = (outcome: Outcome) => {
        child.off('message', finish).off('close', mourn).stderr!.off('data', hear);
        resolve(outcome);
      };
      const mourn = () => {
        this.child = undefined;
        finish({ breaches: [breachOfDeath(errors)], messages: [], results: 0 });
      };
      child.on('message', finish).on('close', mourn).stderr!.on('data', hear);
      child.send({ ...plan, folder: this.folder, turn, largestArray } satisfies Trial);
    });
  }

  close() {
    this.child?.kill('SIGKILL');
    fs.rmSync(this.home, { recursive: true, force: true, maxRetries: 10 });
  }

  /** Writes only what differs from the last trial. */
  private layOut(files: Files) {
    if (Object.keys(files).join() !== Object.keys(this.laidOut).join()) {
      fs.rmSync(this.folder, { recursive: true, force: true });
      this.laidOut = {};
    }
    for (const [name, content] of Object.entries(files)) {
      if (this.laidOut[name] === content) continue;
      fs.mkdirSync(path.dirname(path.join(this.folder, name)), { recursive: true });
      fs.writeFileSync(path.join(this.folder, name), content);
    }
    this.laidOut = files;
  }

  private start() {
    const execArgv = [
      `--max-old-space-size=${CAPS.heapMegabytes}`,
      '--single-threaded-gc',
      '--trace-sigint',
      '--enable-source-maps',
    ];
    return fork(path.join(this.home, 'program/main.mjs'), {
      execArgv,
      cwd: this.home,
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
  }
}
