import { expect, test } from 'vitest';
import { runJson } from '../support/command-line.js';
import { loadGlb, shapeOf } from '../support/glb.js';
import { clientFiles } from '../support/knight-online-client.js';
import { makeFolder } from '../support/workspace.js';

const source = makeFolder(clientFiles());

test('--lod and --scale go together with --set', async () => {
  const out = makeFolder();
  const flags = ['--lod', '3', '--set', 'right=Short Sword', '--scale', '2', '--animations', 'walk'];
  const { status, json } = await runJson('export', source, 'UPC_DefaultLooks:12', '--out', out, ...flags);
  const triangles = (await loadGlb(json[0].file)).triangles();
  expect([status, triangles.length, shapeOf(triangles).max[2]]).toEqual([0, 5, expect.closeTo(5)]);
});

test("check counts a client's dangling references as errors", async () => {
  const { status, json } = await runJson('check', source);
  expect(status).toBe(1);
  expect(json.filter(({ severity }: { severity: string }) => severity === 'error')).toMatchObject([
    { rule: 'missing-model', subject: 'npc_looks:300', resource: 'item/gone.n3cpart' },
  ]);
});
