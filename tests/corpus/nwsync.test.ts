import { expect, test } from 'vitest';
import { corpusPath, hasCorpus } from '../support/corpus.js';
import { open } from '../support/workspace.js';

// The values were read with Python's sqlite3 module.
test.runIf(hasCorpus)(
  "a real player's index gives its server and files, and says that their content is absent",
  async () => {
    const { mount, catalog, warnings } = await open({ source: corpusPath('nwn/containers/nwsync') });
    expect(mount.servers).toMatchObject([
      { id: '9a84e512dd3971eb215d6f9b0816a2e3ae2fee54', name: 'AHTD - Character Generator 1.0', date: '2022-04-03' },
    ]);
    expect(catalog.size).toBe(444);
    expect([0, 1, 2].map((id) => catalog.nameOf(id))).toEqual(['plc_web08.mdl', 'plc_bowl.mdl', 'po_nedlbinh.tga']);
    expect(warnings).toMatchObject([{ code: 'missing-download' }]);
  },
);
