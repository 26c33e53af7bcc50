// Bundles the benchmarks as the product is bundled, and runs them. See docs/performance.md.
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { build } from 'vite';

const root = path.resolve(import.meta.dirname, '../..');
const outDir = path.join(root, 'node_modules/.cache/bench');
const input = ['main', 'probe', 'knight-probe'].map((name) => path.join(import.meta.dirname, `${name}.ts`));

await build({
  root,
  configFile: false,
  logLevel: 'warn',
  ssr: { noExternal: true },
  build: {
    ssr: true,
    target: 'node26',
    outDir,
    emptyOutDir: true,
    rolldownOptions: {
      input,
      external: ['electron', 'better-sqlite3', '@playwright/test'],
      output: { entryFileNames: '[name].mjs', chunkFileNames: '[name].mjs' },
    },
  },
});

const command = [...process.execArgv, '--expose-gc', path.join(outDir, 'main.mjs'), ...process.argv.slice(2)];
process.exitCode = spawnSync(process.execPath, command, { stdio: 'inherit' }).status ?? 1;
