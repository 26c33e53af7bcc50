// Builds everything into out/, or only the parts named: main, preload, renderer, demo, compiled.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import react from '@vitejs/plugin-react';
import { build } from 'vite';
import { writeLicences } from './licences.mjs';

const root = path.resolve(import.meta.dirname, '..');
const inRoot = (...parts) => path.join(root, ...parts);

/** Everything is bundled but Electron and the native module, so an installed copy needs nothing else. */
function buildForNode(outDir, input, output, plugins = []) {
  return build({
    root,
    configFile: false,
    logLevel: 'warn',
    plugins,
    ssr: { noExternal: true },
    build: {
      ssr: true,
      // The bundles also run in Electron, whose Node is older than the one that the command line requires.
      target: 'node24',
      outDir,
      emptyOutDir: true,
      rolldownOptions: { input, external: ['electron', 'better-sqlite3'], output },
    },
  });
}

const PARTS = {
  async main() {
    await buildForNode(
      inRoot('out/main'),
      {
        cli: inRoot('src-main/hosts/cli/launch.ts'),
        desktop: inRoot('src-main/hosts/desktop/desktop.ts'),
        'workbench-worker': inRoot('src-main/workers/workbench-worker.ts'),
        'export-worker': inRoot('src-main/workers/export-worker.ts'),
        'survey-worker': inRoot('src-main/workers/survey-worker.ts'),
      },
      // Each thread holds the source text for as long as it runs. Names are kept for stack traces.
      {
        entryFileNames: '[name].js',
        chunkFileNames: 'chunks/[name].js',
        minify: { compress: false, mangle: false, codegen: { removeWhitespace: true } },
        charset: 'ascii',
        comments: false,
      },
      [writeLicences(inRoot('out/licences/workbench.md'))],
    );
    fs.copyFileSync(inRoot('LICENSE'), inRoot('out/licences/menagerie.txt'));
    // CommonJS, so that hosts/cli/launch.ts can load it with a code cache. All that every command needs is one file.
    await buildForNode(inRoot('out/main/cli'), inRoot('src-main/hosts/cli/cli.ts'), {
      format: 'cjs',
      entryFileNames: 'program.cjs',
      chunkFileNames: '[name]-[hash].cjs',
      dynamicImportInCjs: false,
      comments: false,
      codeSplitting: { groups: [{ name: 'program', tags: ['$initial'] }] },
    });
  },

  // A sandboxed preload cannot be a module.
  preload: () =>
    buildForNode(inRoot('out/preload'), inRoot('src-main/hosts/desktop/preload.ts'), {
      format: 'cjs',
      entryFileNames: 'preload.cjs',
    }),

  renderer: () =>
    build({
      root: inRoot('src-renderer'),
      configFile: false,
      logLevel: 'warn',
      base: './',
      mode: 'production',
      plugins: [react(), writeLicences(inRoot('out/licences/window.md'))],
      build: {
        outDir: inRoot('out/renderer'),
        emptyOutDir: true,
        assetsInlineLimit: 0,
        chunkSizeWarningLimit: 2000,
        rolldownOptions: { input: ['index.html', 'darkroom.html'].map((page) => inRoot('src-renderer', page)) },
      },
    }),

  async demo() {
    const scratch = inRoot('node_modules/.cache/demo');
    await buildForNode(scratch, inRoot('resources/demo/index.ts'), { entryFileNames: 'demo.mjs' });
    // Modelling and painting take seconds, so they are redone only when the code that does them has changed.
    const stamp = inRoot('out/demo/.made-from');
    const hash = createHash('sha256')
      .update(fs.readFileSync(path.join(scratch, 'demo.mjs')))
      .digest('hex');
    if (fs.existsSync(stamp) && fs.readFileSync(stamp, 'utf8') === hash) return;

    const { buildDemo } = await import(pathToFileURL(path.join(scratch, 'demo.mjs')).href);
    const files = buildDemo();
    fs.rmSync(inRoot('out/demo'), { recursive: true, force: true });
    for (const [name, bytes] of files) {
      const file = inRoot('out/demo', name);
      fs.mkdirSync(path.dirname(file), { recursive: true });
      fs.writeFileSync(file, bytes);
    }
    fs.writeFileSync(stamp, hash);
  },

  /** See hosts/cli/launch.ts. */
  compiled() {
    const home = inRoot('node_modules/.cache/compiled');
    const env = { ...process.env, MENAGERIE_HOME: home, MENAGERIE_SAVE_COMPILED: '1' };
    // The first loads every game, and the second runs what most commands do.
    const commands = [['hash'], ['which', 'demo', 'appearance.2da', '--module', 'showcase']];
    for (const words of commands)
      spawnSync(process.execPath, [inRoot('bin/menagerie.mjs'), ...words], { env, stdio: 'ignore' });
    fs.rmSync(home, { recursive: true, force: true });
  },
};

const asked = process.argv.slice(2);
for (const part of asked.length > 0 ? asked : Object.keys(PARTS)) {
  if (!Object.hasOwn(PARTS, part)) throw new Error(`There is no part "${part}": ${Object.keys(PARTS).join(', ')}`);
  await PARTS[part]();
}
