import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { placesOfBrowsers, type Browser } from '../../src-main/hosts/darkroom/browsers.js';
import { Darkroom } from '../../src-main/hosts/darkroom/darkroom.js';
import { decodeWire, encodeWire } from '../../src-shared/wire.js';
import { run, start } from '../support/command-line.js';
import { makeFolder } from '../support/workspace.js';

// Nothing here draws, so no browser is needed. The tests that draw are in e2e/render.spec.ts.

const scripted = (script: string): Browser => ({
  kind: 'chromium',
  program: process.execPath,
  parameters: ['-e', script, '--'],
});

test('with nothing to draw with, it says what to install', async () => {
  await expect(Darkroom.open({ browsers: [] })).rejects.toThrow(/neither was found.*Install Chromium, Chrome or Edge/s);
});

test('each browser that fails is named with its reason', async () => {
  const browsers = [
    { ...scripted(''), program: path.join(makeFolder(), 'absent') },
    scripted('console.error("libnss3.so is missing"); process.exit(7)'),
  ];
  await expect(Darkroom.open({ browsers })).rejects.toThrow(
    /absent cannot draw: there is no such program.*status 7 \(libnss3.so is missing\)/s,
  );
});

test('a browser that never answers is stopped, and its profile removed', async () => {
  const note = path.join(makeFolder(), 'note.json');
  const script = `fs.writeFileSync(${JSON.stringify(note)}, JSON.stringify([process.pid, process.env.TMPDIR])); setInterval(() => {}, 1000)`;
  await expect(Darkroom.open({ browsers: [scripted(script)], patience: 3 })).rejects.toThrow('no answer in 3 seconds');
  const [pid, folder] = JSON.parse(fs.readFileSync(note, 'utf8'));
  expect(() => process.kill(pid, 0)).toThrow('ESRCH');
  expect(fs.existsSync(folder)).toBe(false);
});

test('browsers are looked for on the PATH first, then where each system installs them', () => {
  const linux = placesOfBrowsers('linux', { PATH: '.::/usr/bin' }, '/home/a');
  expect(linux[0]).toBe('/usr/bin/chromium');
  expect(linux).toContain('/opt/google/chrome/chrome');
  expect(linux.filter((place) => !place.startsWith('/'))).toEqual([]);
  expect(placesOfBrowsers('darwin', {}, '/Users/a')).toContain(
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  );
  expect(placesOfBrowsers('win32', { 'ProgramFiles(x86)': 'C:\\Program Files (x86)' }, 'C:\\Users\\a')).toContain(
    'C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe',
  );
});

test('a named browser that does not exist is a wrong call', async () => {
  const child = start(['render', 'demo', 'knight.utc', '--out', makeFolder()], {
    MENAGERIE_BROWSER: 'no-such-browser',
  });
  const [stderr] = await Promise.all([text(child.stderr), once(child, 'close')]);
  expect(stderr).toContain('no-such-browser cannot draw: there is no such program');
  expect(child.exitCode).toBe(2);
});

test.each([
  ['render --size 0', 'from 1 to 8192'],
  ['render --size 64x9000', 'from 1 to 8192'],
  ['render --tilt 91', 'from -90 to 90'],
  ['portrait --backdrop none', 'Allowed choices'],
  ['portrait --name sixteen_letters_', 'the game reads at most 16'],
  ['portrait mage.utc --name a', '--name is for one subject'],
])('%s is a wrong call', async (call, message) => {
  const [command, ...rest] = call.split(' ');
  const { status, stderr } = await run(command!, 'demo', 'knight.utc', '--out', makeFolder(), ...rest);
  expect(stderr).toContain(message);
  expect(status).toBe(2);
});

test('a Scene reaches the page with the numbers that JSON lacks', () => {
  const value = { life: Infinity, others: [-Infinity, Number.NaN, null], parents: Int16Array.of(-1, 2) };
  expect(decodeWire(encodeWire(value))).toEqual(value);
});
