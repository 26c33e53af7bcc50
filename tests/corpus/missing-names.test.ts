import { describe, expect, test } from 'vitest';
import { findingsOf } from '../support/checking.js';
import { corpusPath, hasCorpus, sample } from '../support/corpus.js';
import { findUnlistedReferrers } from '../support/missing-names.js';
import { answersOf } from '../support/uses.js';
import { open } from '../support/workspace.js';

describe.skipIf(!hasCorpus)(
  'used-by lists the referrer of every missing name that check reports',
  { timeout: 120_000 },
  () => {
    test.each(['cow', 'cep'])('on the sample with module %s', async (module) => {
      const session = await open({ ...sample, module });
      const findings = await findingsOf(session);
      expect(findings.filter(({ rule }) => rule.startsWith('missing-')).length).toBeGreaterThan(1000);
      expect(await findUnlistedReferrers(session, findings)).toEqual([]);
    });

    test.each(['warcraft3', 'nif', 'knight-online/client', 'lithtech/district187'])('in %s', async (directory) => {
      const session = await open({ source: corpusPath(directory) });
      const findings = await findingsOf(session);
      expect(findings).not.toEqual([]);
      expect(await findUnlistedReferrers(session, findings)).toEqual([]);
    });

    test('cloak_017 leads to its row of cloakmodel.2da', async () => {
      const { users, note } = (await answersOf(await open({ ...sample, module: 'cow' }))).usersOf('cloak_017', false);
      expect(users).toMatchObject([{ name: 'cloakmodel:17', wantedAs: 'texture' }]);
      expect(note).toBe('cloak_017 is missing.');
    });
  },
);
