import { execFile } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { decode } from 'fast-png';
import { ROOT, type Picture } from './window.js';

export type Files = Record<string, string | Uint8Array>;

export function writeFolder(folder: string, files: Files) {
  fs.mkdirSync(folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) fs.writeFileSync(path.join(folder, name), content);
  return folder;
}

/** Runs `menagerie render` on a source, or on a folder of these files. The pictures are by subject. */
export async function render(source: string | Files, subjects: string[], ...flags: string[]) {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'menagerie-render-'));
  try {
    const from = typeof source === 'string' ? source : writeFolder(path.join(scratch, 'files'), source);
    const command = [
      path.join(ROOT, 'bin/menagerie.mjs'),
      'render',
      from,
      ...subjects,
      '--out',
      'pictures',
      '--json',
      ...flags,
    ];
    const settings = { cwd: scratch, env: { ...process.env, MENAGERIE_HOME: scratch } };
    const { stdout, stderr } = await promisify(execFile)(process.execPath, command, settings);
    const results = JSON.parse(stdout) as { subject: string; file: string }[];
    const pngs = new Map(results.map(({ subject, file }) => [subject, fs.readFileSync(file)]));
    return {
      stderr,
      png: (subject: string) => pngs.get(subject)!,
      picture: (subject: string) => decode(pngs.get(subject)!),
    };
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

type Test = (red: number, green: number, blue: number, alpha: number) => boolean;

export const isDrawn: Test = (_r, _g, _b, alpha) => alpha > 40;
export const isRed: Test = (red, green, blue, alpha) => alpha > 40 && red > 90 && red > 2 * green && red > 2 * blue;
export const isGreen: Test = (red, green, blue, alpha) => isRed(green, red, blue, alpha);
export const isBlue: Test = (red, green, blue, alpha) => isRed(blue, green, red, alpha);

/** The pixels that pass: their part of the picture, their mean colour, and their box and middle, from the top left. */
export function measure({ data, width, height, channels }: Picture, passes: Test = isDrawn) {
  const found: number[][] = [];
  for (let pixel = 0; pixel < width * height; pixel++) {
    const [red = 0, green = 0, blue = 0, alpha = 255] = data.subarray(pixel * channels, (pixel + 1) * channels);
    if (passes(red, green, blue, alpha))
      found.push([red, green, blue, alpha, (pixel % width) / width, Math.floor(pixel / width) / height]);
  }
  const mean = (at: number) => found.reduce((sum, each) => sum + each[at]!, 0) / found.length;
  const extent = (at: number) =>
    found.reduce((most, each) => Math.max(most, each[at]!), 0) -
    found.reduce((least, each) => Math.min(least, each[at]!), 1);
  return {
    area: found.length / (width * height),
    colour: [0, 1, 2].map(mean),
    alpha: mean(3),
    x: mean(4),
    y: mean(5),
    width: extent(4),
    height: extent(5),
  };
}

/** A square of 1 m that faces the front, with its lower left corner at `x`, `z` as the viewer sees it. */
export function square(x = 0, z = 0, y = 0) {
  const corners = [
    [x, z],
    [x + 1, z],
    [x + 1, z + 1],
    [x, z + 1],
  ].map(([across, up]) => `${-across!} ${y} ${up}`);
  return [
    'verts 4',
    ...corners,
    'tverts 4\n0 0 0\n1 0 0\n1 1 0\n0 1 0',
    'faces 2\n0 1 2 1 0 1 2 0\n0 2 3 1 0 2 3 0',
  ].join('\n');
}

export const FROM_THE_FRONT = ['--size', '96', '--turn', '0', '--tilt', '0'];
