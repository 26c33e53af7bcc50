import { describe, test } from 'vitest';
import { hasCorpus, sample } from '../support/corpus.js';
import { expected, expectExportToAgree } from '../support/figures.js';
import { open } from '../support/workspace.js';

describe.skipIf(!hasCorpus)('the sample installation', () => {
  test.each(['human_m.utc', 'human_f.utc', 'knight.utc', 'mage.utc'])('%s agrees with the figures', async (name) => {
    await expectExportToAgree(await open({ ...sample, module: 'cow' }), name, expected[name]!);
  });
});
