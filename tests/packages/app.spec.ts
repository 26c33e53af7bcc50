import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect } from '@playwright/test';
import { decode } from 'fast-png';
import { test } from '../e2e/window.js';

const app = process.env['MENAGERIE_RELEASED_APP']!;

test('the app as it is released draws from its command line, and will not be Node', ({ scratch }) => {
  const planted = path.join(scratch, 'planted.cjs');
  fs.writeFileSync(planted, "console.error('planted')");
  const env = {
    ...process.env,
    DISPLAY: '',
    MENAGERIE_HOME: scratch,
    ELECTRON_RUN_AS_NODE: '1',
    NODE_OPTIONS: `--require ${planted}`,
  };
  const flags = ['--no-sandbox', '--ozone-platform=headless', '--inspect=0', '--cli'];
  const run = (...words: string[]) =>
    spawnSync(app, [...flags, ...words], { cwd: scratch, env, encoding: 'utf8', timeout: 90_000 });

  const { status, stdout, stderr } = run('render', 'demo', 'c_fox.mdl', '--size', '64', '--out', 'x', '--json');
  expect(status, stderr).toBe(0);
  expect(stderr).not.toMatch(/^planted|Debugger listening/m);
  const { data } = decode(fs.readFileSync(JSON.parse(stdout)[0].file));
  expect(data.filter((value, at) => at % 4 === 3 && value > 0).length).toBeGreaterThan(200);
  // SQLite's module loads.
  expect(run('used-by', 'demo', 'c_fox.mdl').status).toBe(0);
  expect(fs.readdirSync(path.join(scratch, 'cache'))).toContainEqual(expect.stringMatching(/^uses.*sqlite$/));
  // As menagerie-cli.cmd starts it on Windows.
  expect(JSON.parse(run('--', 'info', 'demo', 'appearance:6', '--json').stdout)).toHaveLength(1);
  expect(run('ls', 'nowhere').status).toBe(2);
});

test('it carries the licences of all that is in it', () => {
  const read = (name: string) => fs.readFileSync(path.join(app, '..', name), 'utf8');
  const unpacked = 'resources/app.asar.unpacked';
  expect(read(`${unpacked}/out/licences/window.md`)).toMatch(
    /## @fontsource-variable\/inter[^]*SIL OPEN FONT LICENSE[^]*## three/,
  );
  expect(read(`${unpacked}/out/licences/workbench.md`)).toMatch(/## commander[^]*## pako/);
  for (const name of [
    'LICENSE.electron.txt',
    `${unpacked}/out/licences/menagerie.txt`,
    `${unpacked}/node_modules/better-sqlite3/LICENSE`,
  ])
    expect(read(name)).toContain('Permission is hereby granted');
});
