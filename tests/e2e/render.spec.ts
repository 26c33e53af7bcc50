import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { expect } from '@playwright/test';
import { decode } from 'fast-png';
import { placesOfBrowsers } from '../../src-main/hosts/darkroom/browsers.js';
import { difference, ROOT, test, type Picture } from './window.js';

/** Runs a command on the demo with no display, writing into the scratch folder. */
function start(scratch: string, [command, ...rest]: string[], environment: NodeJS.ProcessEnv = {}) {
  const env = {
    ...process.env,
    DISPLAY: undefined,
    WAYLAND_DISPLAY: undefined,
    MENAGERIE_BROWSER: undefined,
    MENAGERIE_HOME: path.join(scratch, 'home'),
    TMPDIR: scratch,
    ...environment,
  };
  const out = path.join(scratch, 'out');
  const child = spawn(
    process.execPath,
    [path.join(ROOT, 'bin/menagerie.mjs'), command!, 'demo', ...rest, '--out', out, '--json'],
    { env },
  );
  const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]).then(([stdout, stderr]) => {
    const results: { subject: string; file?: string; error?: string }[] = stdout ? JSON.parse(stdout) : [];
    return { status: child.exitCode, results, stderr };
  });
  const hasBegun = () => expect.poll(() => fs.existsSync(out), { intervals: [20], timeout: 60_000 }).toBe(true);
  return { child, out, ended, hasBegun };
}

/** Only Linux lists them. */
function runningProcesses() {
  const ids = fs.existsSync('/proc') ? fs.readdirSync('/proc').filter((name) => /^\d+$/.test(name)) : [];
  return ids.flatMap((id) => {
    try {
      const [state, parent, group] = fs.readFileSync(`/proc/${id}/stat`, 'utf8').split(') ').at(-1)!.split(' ');
      const command = fs.readFileSync(`/proc/${id}/cmdline`, 'utf8');
      return state === 'Z' ? [] : [{ id: Number(id), parent: Number(parent), group: Number(group), command }];
    } catch {
      return [];
    }
  });
}

/** The browser that a command started, and the processes that it started in turn. */
function browserOf({ pid }: ChildProcess) {
  const { id } = runningProcesses().find(({ parent }) => parent === pid)!;
  return { id, members: () => runningProcesses().flatMap((each) => (each.group === id ? each.id : [])) };
}

async function expectNothingLeft(scratch: string) {
  expect(fs.readdirSync(scratch).filter((name) => name !== 'home' && name !== 'out')).toEqual([]);
  await expect.poll(() => runningProcesses().filter(({ command }) => command.includes(scratch))).toEqual([]);
}

const read = (file: string | undefined) => decode(fs.readFileSync(file!));
const alphas = ({ data }: Picture) => Array.from(data).filter((_, at) => at % 4 === 3);
const withoutElectron = (scratch: string) => ({ ELECTRON_OVERRIDE_DIST_PATH: scratch });
const installed = (PATH: string | undefined) =>
  placesOfBrowsers(process.platform, { ...process.env, PATH }, '').some((place) => fs.existsSync(place));
/** Enough subjects that a batch is still running when a test interferes with it. */
const BATCH = ['render', 'appearance:*', '*.utc', '--size', '256'];

for (const browser of ['Electron', 'Chromium']) {
  test(`${browser} draws a batch with no display, and one failure does not stop it`, async ({ scratch }) => {
    test.skip(
      browser === 'Chromium' && !installed(process.env['PATH']) && !process.env['CI'],
      'No browser is installed',
    );
    const environment = browser === 'Electron' ? { PATH: '' } : withoutElectron(scratch);
    const { out, ended } = start(
      scratch,
      ['render', 'absent.mdl', 'c_fox.mdl', 'knight.utc', '--size', '96'],
      environment,
    );
    const { status, results } = await ended;
    expect(results).toEqual([
      { subject: 'absent.mdl', error: expect.stringContaining('absent.mdl') },
      { subject: 'c_fox.mdl', file: path.join(out, 'c_fox.png') },
      { subject: 'knight.utc', file: path.join(out, 'knight.png') },
    ]);
    expect(status).toBe(1);
    const [fox, knight] = [read(results[1]!.file), read(results[2]!.file)];
    expect(fox).toMatchObject({ width: 96, height: 96, channels: 4 });
    expect(alphas(fox)[0]).toBe(0);
    expect(alphas(fox).filter((alpha) => alpha === 255).length).toBeGreaterThan(1000);
    expect(difference(fox, knight)).toBeGreaterThan(0.1);
    await expectNothingLeft(scratch);
  });
}

test('with neither Electron nor a browser, it says what to install', async ({ scratch }) => {
  test.skip(installed(''), 'A browser is installed outside the PATH, where it cannot be hidden');
  const { status, stderr } = await start(scratch, ['render', 'c_fox.mdl'], { ...withoutElectron(scratch), PATH: '' })
    .ended;
  expect(stderr).toContain('Install Chromium, Chrome or Edge');
  expect(status).toBe(2);
});

test('the pose is as asked, and a picture is replaced only with --force', async ({ scratch }) => {
  const call = ['render', 'knight.utc', '--size', '64x96', '--animation', 'walk'];
  const { file } = (await start(scratch, call).ended).results[0]!;
  const before = read(file);
  expect(before).toMatchObject({ width: 64, height: 96 });
  expect((await start(scratch, [...call, '--time', '0.3']).ended).results[0]!.error).toContain('--force');
  expect(difference(before, read(file))).toBe(0);
  expect((await start(scratch, [...call, '--time', '0.3', '--force']).ended).status).toBe(0);
  expect(difference(before, read(file))).toBeGreaterThan(0.02);
});

test('portraits of namesakes are numbered', async ({ scratch }) => {
  const { out, ended } = start(scratch, ['portrait', 'c_fox.mdl', 'C_FOX.MDL']);
  expect((await ended).results.map(({ file }) => file)).toEqual(
    ['c_fox_h.tga', 'c_fox_2_h.tga'].map((name) => path.join(out, name)),
  );
  expect(fs.readdirSync(out)).toHaveLength(10);
});

test.describe('in the middle of a batch', () => {
  test.skip(process.platform !== 'linux', 'Signals and the list of processes differ');

  test('a crash fails no more than the picture in hand', async ({ scratch }) => {
    const { child, out, ended, hasBegun } = start(scratch, BATCH);
    await hasBegun();
    const browser = browserOf(child);
    process.kill(browser.id, 'SIGKILL');
    const before = fs.readdirSync(out).length;
    await expect.poll(() => fs.readdirSync(out).length, { timeout: 60_000 }).toBeGreaterThan(before + 1);
    child.kill('SIGINT');
    const { results, stderr } = await ended;
    expect(results.filter(({ error }) => error).length).toBeLessThanOrEqual(1);
    expect(results.flatMap(({ file }) => (file ? path.basename(file) : [])).toSorted()).toEqual(
      fs.readdirSync(out).toSorted(),
    );
    expect(stderr).toContain('Cancelled before the end');
    expect(browser.members()).toEqual([]);
    await expectNothingLeft(scratch);
  });

  test('being terminated leaves no browser behind', async ({ scratch }) => {
    const { child, ended, hasBegun } = start(scratch, BATCH);
    await hasBegun();
    const browser = browserOf(child);
    child.kill('SIGTERM');
    expect((await ended).status).toBe(1);
    await expect.poll(browser.members).toEqual([]);
    await expectNothingLeft(scratch);
  });
});
