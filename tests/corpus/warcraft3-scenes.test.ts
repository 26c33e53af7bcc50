import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { assemble } from '../../src-main/workbench/assemble.js';
import { formatDiagnostics } from '../../src-shared/diagnostics/diagnostic.js';
import { countTriangles } from '../../src-shared/scene/scene.js';
import { corpusPath, hasCorpus } from '../support/corpus.js';
import { jsonOfGlb, validatorComplaints } from '../support/glb.js';
import { exportOne, open } from '../support/workspace.js';

const figures: Record<string, { triangles: number; sequences: string[] }> = hasCorpus
  ? JSON.parse(fs.readFileSync(corpusPath('warcraft3/expected.json'), 'utf8'))
  : {};

/** Each set of models is the root of one map. */
async function openSet(file: string) {
  const [, root, name] = /^(models\/[^/]+|[^/]+)\/(.*)$/.exec(file)!;
  return { session: await open({ source: corpusPath('warcraft3', root!) }), name: name!.toLowerCase() };
}

describe.skipIf(!hasCorpus)("Warcraft III's models", () => {
  test('are all here', () => expect(Object.keys(figures)).toHaveLength(83));

  test.each(Object.entries(figures))('%s has its triangles and sequences, and a valid GLB', async (file, expected) => {
    const { session, name } = await openSet(file);
    const { scene, animations } = assemble(session, { name });
    expect(countTriangles(scene) + scene.hiddenTriangles).toBe(expected.triangles);
    expect(animations.map((each) => each.name.replace(/ \(\d+\)$/, ''))).toEqual(
      expected.sequences.map((each) => each || 'Unnamed'),
    );

    const exported = await exportOne(session, name);
    expect(await validatorComplaints(exported.file)).toEqual([]);
    expect(jsonOfGlb(exported.file).animations ?? []).toHaveLength(expected.sequences.length);
  });

  test.each(['Glow.mdx', 'LibertyMiddleless.mdx'])('%s, which is irregular, opens with a warning', async (file) => {
    const { session, name } = await openSet(`irregular/${file}`);
    expect(formatDiagnostics(assemble(session, { name }).scene.warnings)).toContainEqual(
      expect.stringMatching(/CLID|LITE/),
    );
    expect(await validatorComplaints((await exportOne(session, name)).file)).toEqual([]);
  });
});
