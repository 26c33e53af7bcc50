import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { runCheck } from '../../src-main/toolkit/check/run-check.js';
import { corpusPath, hasCorpus, sample } from '../support/corpus.js';
import { open } from '../support/workspace.js';

describe.skipIf(!hasCorpus)('check', () => {
  test(
    "a real server's HAK: the faults that its text shows, and no model that exists",
    { timeout: 60_000 },
    async () => {
      const subjects = ['appearance.2da', 'parts_*.2da', 'tailmodel.2da', 'c_fox.mdl', 'appearance:205?'];
      const { findings } = await runCheck(await open({ ...sample, module: 'cow' }), { subjects, layer: 'cow.hak' });
      const of = (rule: string) => findings.filter((finding) => finding.rule === rule);
      // Row 2046 is on the line of row 2045, and the two others lost their start.
      expect(of('broken-row').map(({ resource, cases }) => [resource, ...cases])).toEqual([
        ['appearance.2da', '2045'],
        ['parts_pelvis.2da', '226'],
        ['parts_robe.2da', '200'],
      ]);
      expect(of('too-many-weights')).toMatchObject([{ resource: 'c_fox.mdl' }]);
      expect(of('damaged-file')).toEqual([]);

      const files = ['content', 'hak-cow', 'override'].flatMap((folder) => fs.readdirSync(corpusPath('nwn', folder)));
      const present = new Set(files.map((name) => name.toLowerCase()));
      const missing = of('missing-model').map(({ resource }) => resource);
      expect(missing).toContain('c_pig.mdl');
      expect(missing.filter((name) => present.has(name))).toEqual([]);
    },
  );

  test('a real server install has no errors, and one warning for its absent BIFs', { timeout: 60_000 }, async () => {
    const { findings } = await runCheck(await open({ source: corpusPath('nwn/containers/server-install') }), {});
    expect(findings.filter(({ base }) => !base)).toMatchObject([
      { severity: 'warning', message: expect.stringContaining('missing 14 BIFs') },
    ]);
  });
});
