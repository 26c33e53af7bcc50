import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { assemble } from '../../src-main/workbench/assemble.js';
import type { Session } from '../../src-main/workbench/session.js';
import { BLUE, flatTga, triangleModel } from '../support/art.js';
import { hasCorpus, sample } from '../support/corpus.js';
import { hak } from '../support/installs.js';
import { liftInto, looksOf, tableOf } from '../support/lifts.js';
import { makeFolder, open } from '../support/workspace.js';

/** Text and compiled models, with skins, emitters, a reference node and supermodels, and a dressed body. */
const FROM_CEP = [...[299, 1094, 1098, 1431, 1502, 1529, 1885].map((row) => `appearance:${row}`), 'knight.utc'];

/** A fox whose model the sample has under the same name, and a wisp whose model it lacks. */
const FROM_DEMO = ['appearance:2', 'appearance:6'];

describe.skipIf(!hasCorpus)('lifting between the sample modules', () => {
  test('cep’s creatures look the same in cow, and cow’s own rows and creatures are as they were', async () => {
    const [source, before] = [await open({ ...sample, module: 'cep' }), await open({ ...sample, module: 'cow' })];
    const report = await liftInto(source, FROM_CEP, 'cow');
    const after = await open({ ...sample, module: 'cow', added: [report.file!] });
    expect([report.subjects.length, report.failed]).toEqual([FROM_CEP.length, []]);
    for (const { subject, to } of report.subjects) expect(looksOf(after, to)).toEqual(looksOf(source, subject));
    for (const name of ['appearance:10', 'knight.utc']) expect(looksOf(after, name)).toEqual(looksOf(before, name));
    for (const name of report.files.filter((each) => each.endsWith('.2da'))) {
      const { columns, rows } = tableOf(before, name);
      const now = tableOf(after, name);
      expect(JSON.stringify([now.columns, now.rows.slice(0, rows.length)])).toBe(JSON.stringify([columns, rows]));
    }
  }, 120_000);

  test.each(['modules/cow.mod', 'hak/cow.hak'])(
    'the demo lifts into %s on the sample’s installation',
    async (file) => {
      const [demo, before] = [await open({ source: 'demo' }), await open({ ...sample, module: 'cow' })];
      const report = await liftInto(demo, FROM_DEMO, path.join(sample.user, file));
      const after = await open({ ...sample, module: 'cow', added: [report.file!] });
      const { rows } = tableOf(before, 'appearance.2da');
      expect(JSON.stringify(tableOf(after, 'appearance.2da').rows.slice(0, rows.length))).toBe(JSON.stringify(rows));
      const getLabel = (session: Session, name: string) => assemble(session, { name }).title;
      expect(report.subjects.map(({ to }) => getLabel(after, to))).toEqual(
        FROM_DEMO.map((name) => getLabel(demo, name)),
      );
      for (const { subject, to } of report.subjects) expect(looksOf(after, to)).toEqual(looksOf(demo, subject));
    },
    120_000,
  );

  test('real text and compiled models survive a clash of every name', async () => {
    const source = await open({ ...sample, module: 'cep' });
    // A compiled model with a supermodel and emitters, one from the game's compiler, and a text one.
    const subjects = ['appearance:1502', 'appearance:460', 'appearance:1431'];
    const names = (await liftInto(source, subjects, 'plain')).files.filter((name) => !name.endsWith('.2da'));
    const rivals = Object.fromEntries(
      names.map((name) => [name, name.endsWith('.mdl') ? triangleModel() : flatTga(BLUE)]),
    );
    const into = `${makeFolder({ 'rivals.hak': hak(rivals) })}/rivals.hak`;
    const report = await liftInto(source, subjects, into);
    expect(report.renamed.map(({ from }) => from)).toEqual(names);
    const after = await open({ ...sample, added: [into, report.file!] });
    for (const { subject, to } of report.subjects) expect(looksOf(after, to)).toEqual(looksOf(source, subject));
  }, 120_000);
});
