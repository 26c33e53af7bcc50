import fs from 'node:fs';
import { flagsOf, type Install } from '../inputs.js';
import type { Figure, Line, Settings } from '../line.js';
import { interleave, medianOf, runMenagerie, type Run } from '../measure.js';
import { probe, SEARCH_WORDS } from './index.js';

const CREATURES = ['appearance:*', '*.utc'];

const workers: Line = {
  name: 'workers',
  about: "export and check the sample's creatures with two workers",
  async run(settings) {
    const { inputs, rounds = 3 } = settings;
    const sample = inputs.sample('cep');
    const figures: Figure[] = [];
    const loads: Figure[] = [];
    for (const command of ['export', 'check']) {
      const run = (count: number): Run => {
        const folder = inputs.emptyFolder();
        const words = [
          command,
          sample.source,
          ...CREATURES,
          ...flagsOf(sample),
          ...(command === 'export' ? ['--out', folder] : []),
        ];
        const done = runMenagerie({ ...settings, clock: 'wall' }, inputs.emptyFolder(), words, {
          MENAGERIE_WORKERS: String(count),
        });
        fs.rmSync(folder, { recursive: true });
        return { ...done, output: done.output.replaceAll(folder, '') };
      };
      const { one, two } = await interleave({ rounds, warmUps: 0 }, { one: () => run(1), two: () => run(2) });
      if (one[0]!.output !== two[0]!.output) throw new Error(`${command} prints something else with two workers`);
      const reference = { name: 'one worker', value: medianOf(one, 'milliseconds') };
      // V8 collects and compiles on the second core, which leaves that much less for a second worker.
      loads.push({ work: `${command} with one worker: cores busy`, unit: 'cores', ours: medianOf(one, 'cores') });
      figures.push({
        work: `${command} with two workers`,
        unit: 'ms',
        ours: medianOf(two, 'milliseconds'),
        reference,
        aim: { faster: 1.6 },
      });
    }
    const sumOf = (valueOf: (figure: Figure) => number): number =>
      figures.reduce((sum, each) => sum + valueOf(each), 0);
    const reference = { name: 'one worker', value: sumOf((each) => each.reference!.value) };
    const ours = sumOf((each) => each.ours);
    return [...figures, { work: 'Both with two workers', unit: 'ms', ours, reference, aim: { faster: 1.6 } }, ...loads];
  },
};

function grown<Key extends string>(
  work: string,
  key: Key,
  runs: Record<'large' | 'tenfold', Record<Key, number>[]>,
): Figure {
  return {
    work: `Ten times large: ${work}`,
    unit: key === 'megabytes' ? 'MB' : 'ms',
    ours: medianOf(runs.tenfold, key),
    reference: { name: 'large', value: medianOf(runs.large, key) },
    aim: { within: 12 },
  };
}

/** Twenty neighbours, which are every type in proportion, from each container of about 2,000; and every hundredth row. */
const HUNDREDTH = ['*_010?.*', '*_011?.*', 'appearance:*00'];

async function checkBothSizes(settings: Settings, work: string, subjects: readonly string[]): Promise<Figure[]> {
  const { inputs, rounds = 1 } = settings;
  const run = (install: Install): Run =>
    runMenagerie(settings, inputs.emptyFolder(), ['check', install.source, ...subjects, ...flagsOf(install)]);
  const runs = await interleave(
    { rounds, warmUps: 0 },
    { large: () => run(inputs.large()), tenfold: () => run(inputs.large('tenfold')) },
  );
  return [grown(work, 'milliseconds', runs), grown(`${work}, peak memory`, 'megabytes', runs)];
}

const tenfold: Line = {
  name: 'tenfold',
  about: 'index, search and check a hundredth of ten times the large install',
  async run(settings) {
    const { inputs, rounds = 3 } = settings;
    const run = (install: Install): ReturnType<typeof probe> =>
      probe(settings, install, inputs.emptyFolder(), SEARCH_WORDS);
    const runs = await interleave(
      { rounds, warmUps: 1 },
      { large: () => run(inputs.large()), tenfold: () => run(inputs.large('tenfold')) },
    );
    return [
      grown('index', 'open', runs),
      grown('sort and search', 'search', runs),
      grown('both, peak memory', 'megabytes', runs),
      ...(await checkBothSizes(settings, 'check a hundredth', HUNDREDTH)),
    ];
  },
};

const audit: Line = {
  name: 'audit',
  about: 'check all of ten times the large install; it takes a quarter of an hour, so it runs only when named',
  isOnlyByName: true,
  run: (settings) => checkBothSizes(settings, 'check', []),
};

export const SCALE_LINES = [workers, tenfold, audit];
