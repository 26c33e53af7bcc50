import fs from 'node:fs';
import { STLLoader } from 'three/examples/jsm/loaders/STLLoader.js';
import { expect, test } from 'vitest';
import { formatDiagnostics } from '../../src-shared/diagnostics/diagnostic.js';
import { animation, model, node, rounded, TRIANGLE } from '../support/art.js';
import { jsonOfGlb, loadGlb, shapeOf, validatorComplaints } from '../support/glb.js';
import { exportOne, openFiles } from '../support/workspace.js';

const rise = animation('rise', 1, node('dummy', 'floor', 'root', 'positionkey 2', '0 0 0 2', '1 0 0 6'));
const drawn = node('trimesh', 'sheet', 'root', 'position 0 0 1', TRIANGLE);
const session = await openFiles({
  'lift.mdl': model(drawn, node('aabb', 'floor', 'root', 'position 0 0 2', TRIANGLE), rise),
  'ghost.mdl': model(drawn),
});

test('a GLB holds collision only on request, named as such and moving with its node', async () => {
  const plain = await exportOne(session, 'lift.mdl');
  expect((await loadGlb(plain.file)).triangles()).toHaveLength(1);

  const { file } = await exportOne(session, 'lift.mdl', { collision: true });
  expect(await validatorComplaints(file)).toEqual([]);
  expect(jsonOfGlb(file).meshes.map(({ name }: { name: string }) => name.startsWith('collision'))).toEqual([
    false,
    true,
  ]);
  const glb = await loadGlb(file);
  const top = (time: number) => shapeOf(glb.triangles('rise', time)).max[2];
  expect(top(1) - top(0)).toBeCloseTo(4);
});

test('an OBJ names it as an object and a material', async () => {
  const { file } = await exportOne(session, 'lift.mdl', { format: 'obj', collision: true });
  expect(fs.readFileSync(file, 'utf8')).toMatch(/^o collision.*^usemtl collision$/ms);
});

test('an STL gets a second file, which lines up with the first', async () => {
  const { file } = await exportOne(session, 'lift.mdl', { format: 'stl', collision: true });
  const heights = [file, file.replace('.stl', '_collision.stl')].map((each) => {
    const corners = new STLLoader().parse(new Uint8Array(fs.readFileSync(each)).buffer).getAttribute('position');
    return [corners.count, Math.min(corners.getZ(0), corners.getZ(1), corners.getZ(2))];
  });
  expect(rounded(heights.flat())).toEqual([3, 0, 3, 1000]);
});

test('asking for collision that it lacks is a warning', async () => {
  const { warnings } = await exportOne(session, 'ghost.mdl', { collision: true });
  expect(formatDiagnostics(warnings)).toContain('It has no collision to export');
});
