import { describe, expect, test } from 'vitest';
import { assemble } from '../../src-main/workbench/assemble.js';
import { readBytes, view } from '../../src-main/workbench/inspect.js';
import type { Session } from '../../src-main/workbench/session.js';
import { readTlk } from '../../src-shared/games/nwn/formats/tlk.js';
import { corpusFiles, corpusPath, hasCorpus, readCorpusFile } from '../support/corpus.js';
import { makeFolder, open } from '../support/workspace.js';

// The figures were counted from the raw headers and tables with Python's struct module.

const openContainer = (name: string) => open({ source: corpusPath('nwn/containers', name), user: makeFolder() });
const namesIn = ({ catalog }: Session) => Array.from({ length: catalog.size }, (_, id) => catalog.nameOf(id));

const ARCHIVES = [
  ['DockerDemo.mod', 14, 28903],
  ['Final Fantasy Online.mod', 19, 55324],
  ['Grim2Blueprints.hak', 144, 732641],
  ['Grim3blueprints.hak', 110, 405509],
  ['Grim3tgas.hak', 503, 1822427],
  ['Xenomech.mod', 511, 2605191],
  ['acn.hak', 18, 1374777],
  ['anemoi_2da_0.2.hak', 64, 2656267],
  ['erf_test.erf', 4, 4033],
  ['hak_with_description.hak', 1, 70],
  ['nwangband.hak', 0, 0],
  ['peps.hak', 4, 481130],
  ['test_module.mod', 23, 151340],
] as const;

describe.skipIf(!hasCorpus)('real containers', () => {
  test('every archive is covered here', () => {
    const covered = [...ARCHIVES.map(([name]) => name), 'test.hak'].map((name) => `nwn/containers/erf/${name}`);
    expect(corpusFiles('nwn/containers/erf', /./)).toEqual(covered.toSorted());
  });

  test.each(ARCHIVES)('%s has %i entries of %i bytes, and each opens in its viewer', async (archive, count, size) => {
    const session = await openContainer(`erf/${archive}`);
    const names = namesIn(session);
    expect([names.length, names.reduce((sum, name) => sum + readBytes(session, { name }).length, 0)]).toEqual([
      count,
      size,
    ]);
    for (const name of names) expect(() => view(session, { name }), name).not.toThrow();
  });

  test('a HAK of the sequel is refused, with the reason', async () => {
    await expect(openContainer('erf/test.hak')).rejects.toThrow(/^test\.hak.*Neverwinter Nights 2/);
  });

  test("a module's 18 missing HAKs are reported", async () => {
    const { warnings } = await openContainer('erf/Xenomech.mod');
    expect(warnings.filter(({ code }) => code === 'missing-hak')).toHaveLength(18);
  });

  test("a server's install is called one, its 14 missing BIFs are named, and its tables open", async () => {
    const session = await openContainer('server-install');
    expect(session.catalog.size).toBe(99854);
    expect(session.warnings).toContainEqual(expect.objectContaining({ code: 'server-install' }));
    expect(session.warnings.find(({ code }) => code === 'missing-bif')?.data?.['names']).toHaveLength(14);
    const resources = session.resources();
    const present = (type: string) =>
      resources.list('', type).filter((name) => !/missing/.test(resources.copies(name)[0]!.unavailable ?? ''));
    expect(() => assemble(session, { name: present('mdl')[0]! })).toThrow('server install');
    expect(new Set(present('2da').map((name) => view(session, { name })?.kind))).toEqual(new Set(['table']));
  });

  test('an install with a language key mounts it above the base key, and names its missing BIF', async () => {
    const { catalog, warnings } = await openContainer('mini-install');
    expect(catalog.layers).toMatchObject([
      { label: 'nwn_base_loc.key', count: 2 },
      { label: 'nwn_base.key', count: 53 },
    ]);
    expect(warnings).toMatchObject([{ code: 'missing-bif', data: { names: ['data/shd.bif'] } }]);
  });

  test('a retail key lists its entries without its BIFs', async () => {
    const { catalog, warnings } = await openContainer('retail-key/nwn_base_loc.key');
    expect([catalog.size, warnings[0]?.message]).toEqual([10905, expect.stringContaining('missing 4 BIFs')]);
  });

  test.each([
    ['containers/mini-install/lang/en/data/dialog.tlk', 191, 190, 5857],
    ['tlk/cep2_v1.tlk', 44001, 8534, 230021],
    ['tlk/cow.tlk', 81, 81, 8844],
    ['tlk/morninglord.tlk', 29, 21, 6298],
  ])('%s has %i entries, %i of them with text, of %i characters', (name, ...figures) => {
    const table = readTlk(readCorpusFile(`nwn/${name}`), name);
    const texts = Array.from({ length: table.count }, (_, index) => table.entry(index).text ?? []).flat();
    expect([table.count, texts.length, texts.join('').length]).toEqual(figures);
  });
});
