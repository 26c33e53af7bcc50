import fs from 'node:fs';
import path from 'node:path';
import { decode } from 'fast-png';
import { STLLoader } from 'three/examples/jsm/loaders/STLLoader.js';
import { describe, expect, test } from 'vitest';
import type { ExportJob } from '../../src-shared/requests.js';
import { animation, flatTga, model, node, rounded, triangleModel } from '../support/art.js';
import { exportOne, open, openFiles } from '../support/workspace.js';

// A closed tetrahedron that floats 5 m up. It reaches 1 m to its right, 2 m forward and 4 m up.
const VERTS = 'verts 4\n0 0 0\n1 0 0\n0 2 0\n0 0 4';
const FACES = ['faces 4', ...['0 2 1', '0 1 3', '0 3 2', '1 2 3'].map((corners) => `${corners} 0 0 0 0 0`)];
const grow = animation('grow', 2, node('dummy', 'spike', 'root', 'scalekey 2', '0 1', '2 3'));
const session = await openFiles({
  'spike.mdl': model(node('trimesh', 'spike', 'root', 'position 0 0 5', 'bitmap t', VERTS, ...FACES), grow),
  'sheet.mdl': triangleModel('t'),
  'empty.mdl': model(),
  't.tga': flatTga([10, 20, 30, 255]),
});

function linesOf(file: string, keyword: string) {
  const lines = fs.readFileSync(file, 'utf8').split('\n');
  return lines.flatMap((line) => (line.startsWith(`${keyword} `) ? [line.slice(keyword.length + 1)] : []));
}

describe('OBJ', () => {
  test("it is Y up and in metres, with the game's UVs and faces counted from 1", async () => {
    const { file } = await exportOne(session, 'sheet.mdl', { format: 'obj' });
    expect(linesOf(file, 'v')).toEqual(['0 0 0', '-1 0 0', '0 1 0']);
    expect(linesOf(file, 'vt')).toEqual(['0 0', '1 0', '0 1']);
    expect(linesOf(file, 'f')).toEqual(['1/1/1 2/2/2 3/3/3']);
  });

  test('its material file leads to a PNG of the texture', async () => {
    const { file } = await exportOne(session, 'sheet.mdl', { format: 'obj' });
    const beside = (name: string | undefined) => path.join(path.dirname(file), name!);
    const library = beside(linesOf(file, 'mtllib')[0]);
    expect([...decode(fs.readFileSync(beside(linesOf(library, 'map_Kd')[0]))).data]).toEqual([10, 20, 30]);
  });

  test('it takes a pose', async () => {
    const { file } = await exportOne(session, 'spike.mdl', { format: 'obj', animation: 'grow', time: 1 });
    expect(new Set(linesOf(file, 'v'))).toEqual(new Set(['0 5 0', '-2 5 0', '0 5 4', '0 13 0']));
  });

  test("a creature's faces reach all its vertices, and every material and picture is there", async () => {
    const { file } = await exportOne(await open({ source: 'demo' }), 'knight.utc', { format: 'obj' });
    const corners = new Set(
      linesOf(file, 'f').flatMap((face) => face.split(' ').map((corner) => Number.parseInt(corner))),
    );
    expect(corners).toEqual(new Set(linesOf(file, 'v').map((_, index) => index + 1)));
    const library = file.replace(/obj$/, 'mtl');
    expect(new Set(linesOf(file, 'usemtl'))).toEqual(new Set(linesOf(library, 'newmtl')));
    const pictures = fs.readdirSync(path.dirname(file)).filter((name) => name.endsWith('.png'));
    expect(new Set(pictures)).toEqual(new Set(linesOf(library, 'map_Kd')));
  });
});

describe('STL', () => {
  async function print(name: string, settings: Partial<ExportJob> = {}) {
    const { file, warnings } = await exportOne(session, name, { format: 'stl', ...settings });
    const geometry = new STLLoader().parse(new Uint8Array(fs.readFileSync(file)).buffer);
    geometry.computeBoundingBox();
    const { min, max } = geometry.boundingBox!;
    return { box: rounded([...min, ...max]), normals: geometry.getAttribute('normal').array, warnings };
  }

  test('it is Z up, faces −Y, is in millimetres and stands on zero', async () => {
    const { box, normals, warnings } = await print('spike.mdl');
    expect([box, warnings]).toEqual([[-1000, -2000, 0, 0, 0, 4000], []]);
    expect(rounded(normals.slice(0, 3)), 'the base faces down').toEqual([0, 0, -1]);
  });

  test('a height scales it as a whole', async () => {
    expect((await print('spike.mdl', { height: 32 })).box).toEqual([-8, -16, 0, 0, 0, 32]);
  });

  test('it takes a pose', async () => {
    expect((await print('spike.mdl', { animation: 'grow', time: 1 })).box).toEqual([-2000, -4000, 0, 0, 0, 8000]);
  });

  test('an open shell is warned of', async () => {
    expect((await print('sheet.mdl')).warnings).toEqual([
      expect.objectContaining({ code: 'open-shells', message: expect.stringContaining('3 open edges') }),
    ]);
  });

  test('an unknown pose, or nothing to print, fails by name', async () => {
    await expect(print('spike.mdl', { animation: 'fly' })).rejects.toThrow(/spike\.mdl.*"fly".*grow/);
    await expect(print('empty.mdl')).rejects.toThrow(/empty\.mdl.*nothing/);
  });
});
