import fs from 'node:fs';
import path from 'node:path';
import { Command } from 'commander';
import * as fc from 'fast-check';
import { hasCorpus } from '../support/corpus.js';
import type { Files } from '../support/workspace.js';
import { Cage } from './cage.js';
import { READERS } from './readers.js';
import { attacksOn, filesOf, planOf, type Attack, type Reader, type Sample } from './sample.js';
import type { Breach, Plan } from './trial.js';

const ATTACKS_A_SAMPLE = 25;

const options = new Command('npm run fuzz --')
  .description('Damages files and uses them, until the time is up. See docs/limits.md.')
  .option('--seed <number>', 'decides the inputs of each reader, and their order', Number, Date.now() % 1e6)
  .option('--seconds <number>', 'how long to go on', Number, 300)
  .option('--only <pattern>', 'the readers whose names match', '')
  .option('--out <folder>', 'where finds are saved', 'fuzz-finds')
  .option('--replay <folder...>', 'tries saved finds again')
  .option('--list', 'names the readers')
  .parse()
  .opts<{ seed: number; seconds: number; only: string; out: string; replay?: string[]; list?: boolean }>();

const describe = ({ kind, message, where }: Breach) => `${kind}: ${message.slice(0, 300)}${where ? `\n${where}` : ''}`;

/** The same for finds that have one cause. */
function signatureOf({ kind, message, where = '' }: Breach, reader: Reader) {
  const frame = /src-\w+[^\s)]*/.exec(where)?.[0];
  return kind !== 'hang' && frame ? `${kind} ${frame}` : `${reader.name} ${message.replace(/\d+/g, '').slice(-40)}`;
}

async function* attacksFor(reader: Reader): AsyncGenerator<[Sample, Attack], never> {
  const pools = [reader.made(), hasCorpus ? (reader.real?.() ?? []) : []].filter((pool) => pool.length > 0);
  for (let round = 0; ; round++) {
    const seed = options.seed * 100_003 + round;
    const pool = pools[round % pools.length]!;
    const [index] = await fc.sample(fc.noBias(fc.nat(pool.length - 1)), { seed, numRuns: 1 });
    const sample = pool[index!]!;
    for (const attack of await fc.sample(attacksOn(sample), { seed, numRuns: ATTACKS_A_SAMPLE }))
      yield [sample, attack];
  }
}

/** Leaves out each edit that the breach does not need. */
async function reduce(cage: Cage, sample: Sample, { edits, turn }: Attack, { kind, message }: Breach) {
  let needed = edits;
  for (const edit of kind === 'hang' || kind === 'crash' ? [] : edits) {
    const fewer = needed.filter((other) => other !== edit);
    const { breaches } = await cage.run(filesOf(sample, fewer), planOf(sample), turn);
    if (breaches.some((breach) => breach.message === message)) needed = fewer;
  }
  return { edits: needed, turn };
}

function save(folder: string, sample: Sample, attack: Attack, breach: Breach) {
  const record = { breach, target: sample.target, ...attack, plan: planOf(sample) };
  for (const [name, content] of Object.entries(filesOf(sample, attack.edits))) {
    fs.mkdirSync(path.dirname(path.join(folder, 'files', name)), { recursive: true });
    fs.writeFileSync(path.join(folder, 'files', name), content);
  }
  fs.writeFileSync(path.join(folder, 'find.json'), JSON.stringify(record, undefined, 2));
}

async function fuzz(cage: Cage, readers: readonly Reader[]) {
  console.log(`Seed ${options.seed}, ${readers.length} readers, ${hasCorpus ? 'with' : 'without'} the corpus`);
  const runs = readers.map((reader) => ({ reader, attacks: attacksFor(reader), inputs: 0 }));
  const known = new Set<string>();
  const end = Date.now() + options.seconds * 1000;
  for (let turn = 0; Date.now() < end; turn++) {
    const run = runs[turn % runs.length]!;
    for (let left = ATTACKS_A_SAMPLE; left > 0 && Date.now() < end; left--, run.inputs++) {
      const [sample, attack] = (await run.attacks.next()).value;
      const { breaches } = await cage.run(filesOf(sample, attack.edits), planOf(sample), attack.turn);
      const [breach] = breaches;
      if (!breach || known.has(signatureOf(breach, run.reader))) continue;
      known.add(signatureOf(breach, run.reader));
      const folder = path.join(options.out, `${run.reader.name.replace(/\W+/g, '-')}-${options.seed}-${run.inputs}`);
      save(folder, sample, await reduce(cage, sample, attack, breach), breach);
      console.log(`\n${folder} (${sample.target})\n${describe(breach)}`);
    }
  }
  console.log(`\n${runs.map(({ reader, inputs }) => `${reader.name} ${inputs}`).join(', ')}`);
  console.log(`${runs.reduce((sum, { inputs }) => sum + inputs, 0)} inputs, ${known.size} finds`);
  return known.size;
}

async function replay(cage: Cage, folders: readonly string[]) {
  let failures = 0;
  for (const folder of folders) {
    const { plan, turn } = JSON.parse(fs.readFileSync(path.join(folder, 'find.json'), 'utf8')) as {
      plan: Plan;
      turn: number;
    };
    const files: Files = {};
    for (const name of fs.readdirSync(path.join(folder, 'files'), { recursive: true, encoding: 'utf8' })) {
      const file = path.join(folder, 'files', name);
      if (fs.statSync(file).isFile()) files[name] = fs.readFileSync(file);
    }
    const { breaches } = await cage.run(files, plan, turn);
    console.log(`${folder}: ${breaches.map(describe).join('\n') || 'passes'}`);
    if (breaches.length > 0) failures++;
  }
  return failures;
}

const readers = READERS.filter(({ name }) => new RegExp(options.only, 'i').test(name));
if (options.list) console.log(readers.map(({ name }) => name).join('\n'));
else if (readers.length === 0) {
  console.error(`No reader matches "${options.only}". --list names them.`);
  process.exitCode = 2;
} else {
  const cage = await Cage.build();
  const failures = await (options.replay ? replay(cage, options.replay) : fuzz(cage, readers)).finally(() =>
    cage.close(),
  );
  process.exitCode = failures > 0 ? 1 : 0;
}
