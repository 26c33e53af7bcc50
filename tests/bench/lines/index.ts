import fs from 'node:fs';
import path from 'node:path';
import { TableCache } from '../../../src-main/catalog/table-cache.js';
import { NodeDisk } from '../../../src-main/catalog/node-disk.js';
import { inspect } from '../../../src-main/workbench/inspect.js';
import { openSession } from '../../../src-main/workbench/session.js';
import { PACKAGE_ROOT } from '../../../src-main/places.js';
import { flagsOf, type Install } from '../inputs.js';
import type { Line, Settings } from '../line.js';
import { interleave, median, medianOf, runMenagerie, runNode, time } from '../measure.js';

/** From one that nearly every name holds to one that none does. */
export const SEARCH_WORDS = ['l', '.mdl', 'bulk04', '_0042', 'head', 'dragon', 'no_such_name'];

export interface Probed {
  readonly open: number;
  readonly search: number;
  readonly names: number;
  readonly megabytes: number;
}

export function probe(
  settings: Settings,
  { source, user, module }: Install,
  cache: string,
  words: string[] = [],
): Probed {
  const script = path.join(PACKAGE_ROOT, 'node_modules/.cache/bench/probe.mjs');
  const { output, megabytes } = runNode(settings, [script, settings.clock, cache, source, user, module, ...words]);
  return { ...(JSON.parse(output) as Probed), megabytes };
}

function baselineCommand({ inputs }: Settings): string[] {
  const { source, user } = inputs.large();
  return [inputs.tool('baselines.mjs'), 'index', source, user];
}

const open: Line = {
  name: 'open',
  about: 'open the large install to the first answer, with an empty cache and cached',
  async run(settings) {
    const { inputs, rounds = 7 } = settings;
    const command = baselineCommand(settings);
    const cache = inputs.emptyFolder();
    // The baseline reads the wall clock itself.
    const onWall: Settings = { ...settings, clock: 'wall' };
    const { baseline, empty, cached } = await interleave(
      { rounds, warmUps: 1 },
      {
        baseline: () => (JSON.parse(runNode(onWall, command).output) as { milliseconds: number }).milliseconds,
        empty: () => probe(onWall, inputs.large(), inputs.emptyFolder()).open,
        cached: () => probe(onWall, inputs.large(), cache).open,
      },
    );
    const reference = { name: 'index baseline', value: median(baseline) };
    return [
      { work: 'Open large, empty cache', unit: 'ms', ours: median(empty), reference, aim: { faster: 3 } },
      { work: 'Open large, cached', unit: 'ms', ours: median(cached), reference, aim: { faster: 6 } },
    ];
  },
};

const which: Line = {
  name: 'which',
  about: '`menagerie which` on the large install as a whole process, and its memory',
  async run(settings) {
    const { inputs, rounds = 7 } = settings;
    const command = baselineCommand(settings);
    const words = ['which', inputs.large().source, 'appearance.2da', ...flagsOf(inputs.large())];
    const home = inputs.emptyFolder();
    const { baseline, empty, cached } = await interleave(
      { rounds, warmUps: 1 },
      {
        baseline: () => runNode(settings, command),
        empty: () => runMenagerie(settings, inputs.emptyFolder(), words),
        cached: () => runMenagerie(settings, home, words),
      },
    );
    if (![...empty, ...cached].every(({ output }) => /^wins .*top\.hak/.test(output)))
      throw new Error('The answer is wrong');
    const reference = { name: 'index baseline', value: medianOf(baseline, 'milliseconds') };
    const peakOf = (runs: typeof empty): number => Math.max(...runs.map(({ megabytes }) => megabytes));
    return [
      { work: 'which, cached', unit: 'ms', ours: medianOf(cached, 'milliseconds'), reference, aim: { faster: 2 } },
      { work: 'which, empty cache', unit: 'ms', ours: medianOf(empty, 'milliseconds'), reference },
      { work: 'which, cached: peak memory', unit: 'MB', ours: peakOf(cached), aim: { under: 150 } },
      { work: 'which, empty cache: peak memory', unit: 'MB', ours: peakOf(empty), aim: { under: 150 } },
    ];
  },
};

const search: Line = {
  name: 'search',
  about: "search all the large install's names for a substring",
  async run(settings) {
    const { inputs, rounds = 15 } = settings;
    const tables = new TableCache(inputs.emptyFolder());
    const { catalog } = await openSession(inputs.large(), { tables });
    tables.flush();
    const firstSearch = await time(settings, () => catalog.search.find({ text: 'first' }));
    const names = Array.from(catalog.search.find({}), (id) => catalog.nameOf(id));

    const all: { text: string; ours: number; theirs: number }[] = [];
    for (const text of SEARCH_WORDS) {
      const filter = (): string[] => names.filter((name) => name.includes(text));
      const found = Array.from(catalog.search.find({ text }), (id) => catalog.nameOf(id));
      if (found.join() !== filter().join()) throw new Error(`The results for "${text}" differ`);
      const { ours, theirs } = await interleave(
        { rounds, warmUps: 3 },
        { ours: () => time(settings, () => catalog.search.find({ text })), theirs: () => time(settings, filter) },
      );
      all.push({ text, ours: median(ours), theirs: median(theirs) });
    }
    const meanOf = (side: 'ours' | 'theirs'): number => all.reduce((sum, each) => sum + each[side], 0) / all.length;
    const worst = all.reduce((a, b) => (a.theirs / a.ours < b.theirs / b.ours ? a : b));
    const name = 'filter and includes';
    return [
      {
        work: `Search, mean of ${all.length} words`,
        unit: 'ms',
        ours: meanOf('ours'),
        reference: { name, value: meanOf('theirs') },
        aim: { faster: 2 },
      },
      {
        work: `Search, the worst of them ("${worst.text}")`,
        unit: 'ms',
        ours: worst.ours,
        reference: { name, value: worst.theirs },
      },
      { work: 'The first search, which sorts the names', unit: 'ms', ours: firstSearch },
    ];
  },
};

/** How many reads of a KEY or a BIF the work makes. */
async function countGameReads(work: () => Promise<unknown>): Promise<number> {
  const original = Object.getOwnPropertyDescriptor(NodeDisk.prototype, 'read')!;
  let count = 0;
  NodeDisk.prototype.read = function (file, ...range) {
    if (/\.(key|bif)$/i.test(file)) count++;
    return (original.value as NodeDisk['read']).call(this, file, ...range);
  };
  await work().finally(() => Object.defineProperty(NodeDisk.prototype, 'read', original));
  return count;
}

const switching: Line = {
  name: 'switch',
  about: 'switch between two modules that share their HAKs',
  async run(settings) {
    const { inputs, rounds = 11 } = settings;
    const large = inputs.large();
    const answer = async (tables: TableCache, module: string): Promise<unknown> =>
      inspect(await openSession({ ...large, module }, { tables }), { name: 'appearance.2da' });
    // Each is a module that was never seen, with the same list of HAKs.
    const newModule = (): string => {
      const file = path.join(inputs.emptyFolder(), 'twin.mod');
      fs.copyFileSync(path.join(large.user, 'modules/large.mod'), file);
      return file;
    };
    const opened = new TableCache(inputs.emptyFolder());
    await answer(opened, large.module);
    const { ours, empty } = await interleave(
      { rounds, warmUps: 2 },
      {
        ours() {
          const module = newModule();
          return time(settings, () => answer(opened, module));
        },
        empty() {
          const tables = new TableCache(inputs.emptyFolder());
          return time(settings, () => answer(tables, large.module)).finally(() => tables.flush());
        },
      },
    );
    const reads = await countGameReads(() => answer(opened, newModule()));
    opened.flush();
    const reference = { name: 'open with an empty cache', value: median(empty) };
    return [
      { work: 'Switch modules', unit: 'ms', ours: median(ours), reference, aim: { faster: 3 } },
      { work: 'Switch modules: reads of a KEY or BIF', unit: '', ours: reads, aim: { under: 1 } },
    ];
  },
};

export const INDEX_LINES = [open, which, search, switching];
