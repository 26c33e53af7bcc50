import path from 'node:path';
import { describe, expect, test } from 'vitest';
import type { Session } from '../../src-main/workbench/session.js';
import { readMdl } from '../../src-shared/games/nwn/formats/mdl/mdl.js';
import { corpusPath, hasCorpus, readCorpusFile } from './corpus.js';
import { expected, expectExportToAgree } from './figures.js';
import { open } from './workspace.js';

/** Tests the corpus's models whose paths pass. They are split between test files so that they run side by side. */
export function testModels(which: string, passes: (model: string) => boolean) {
  describe.skipIf(!hasCorpus)(`${which}, exported and read back`, () => {
    const models = Object.keys(expected).filter((name) => /\.mdl$/i.test(name) && passes(name));
    const sessions = new Map<string, Promise<Session>>();

    test('there are some', () => expect(models.length).toBeGreaterThan(100));

    test.each(models)('%s exports a valid GLB that agrees with the figures', async (model) => {
      const folder = path.dirname(model);
      const added = [corpusPath('nwn', folder)];
      if (!sessions.has(folder)) sessions.set(folder, open({ source: corpusPath('nwn/content'), added }));
      const { animations } = readMdl(readCorpusFile(`nwn/${model}`), model);
      expect(new Set(animations.map(({ name }) => name.toLowerCase())).size).toBe(expected[model]!.ownAnimations);
      await expectExportToAgree(await sessions.get(folder)!, path.basename(model), expected[model]!);
    });
  });
}
