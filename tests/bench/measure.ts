import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { PACKAGE_ROOT } from '../../src-main/places.js';
import type { Settings } from './line.js';

/** A thread's processor time moves in ticks, which are too coarse for anything shorter than this. */
const PROCESSOR_TICKS_MILLISECONDS = 10;

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2;
}

/** Runs the sides in turn, each round starting with the next, and drops the rounds that only warm up. */
export async function interleave<Side extends string, Sample>(
  { rounds, warmUps }: { rounds: number; warmUps: number },
  sides: Record<Side, () => Sample | Promise<Sample>>,
): Promise<Record<Side, Sample[]>> {
  const names = Object.keys(sides) as Side[];
  const samples = Object.fromEntries(names.map((name) => [name, [] as Sample[]])) as Record<Side, Sample[]>;
  for (let round = 0; round < warmUps + rounds; round++) {
    for (let turn = 0; turn < names.length; turn++) {
      const name = names[(round + turn) % names.length]!;
      const sample = await sides[name]();
      if (round >= warmUps) samples[name].push(sample);
    }
  }
  return samples;
}

export function now(clock: Settings['clock']): number {
  if (clock === 'wall') return performance.now();
  const { user, system } = process.threadCpuUsage?.() ?? process.cpuUsage();
  return (user + system) / 1000;
}

/** In milliseconds. Garbage is collected first, so that no side pays for another's. */
export async function time({ clock }: Settings, work: () => unknown): Promise<number> {
  globalThis.gc?.();
  const [start, wallStart] = [now(clock), now('wall')];
  await work();
  const [taken, wall] = [now(clock) - start, now('wall') - wallStart];
  return wall < PROCESSOR_TICKS_MILLISECONDS ? wall : taken;
}

export interface Run {
  readonly milliseconds: number;
  /** Processor time over wall time. */
  readonly cores: number;
  /** The most that was resident. */
  readonly megabytes: number;
  readonly output: string;
}

/** A whole Node process. Exit status 1 is a subject that failed or a finding, which is part of the work. */
export function runNode({ node, clock }: Settings, command: readonly string[], variables = {}): Run {
  const start = performance.now();
  const { output, status, error } = spawnSync(
    node,
    ['--require', path.join(PACKAGE_ROOT, 'tests/bench/usage.cjs'), ...command],
    {
      env: { ...process.env, ...variables },
      stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
      encoding: 'utf8',
      maxBuffer: 2 ** 29,
    },
  );
  const wall = performance.now() - start;
  if (error || !output[1] || (status !== 0 && status !== 1)) {
    throw new Error(`${command.join(' ')} failed: ${error?.message ?? output[2]?.slice(-2000)}`);
  }
  const { processor, megabytes } = JSON.parse(output[3]!) as { processor: number; megabytes: number };
  return { milliseconds: clock === 'wall' ? wall : processor, cores: processor / wall, megabytes, output: output[1] };
}

export function runMenagerie(settings: Settings, home: string, words: readonly string[], variables = {}): Run {
  const command = [path.join(PACKAGE_ROOT, 'bin/menagerie.mjs'), ...words];
  return runNode(settings, command, { MENAGERIE_HOME: home, ...variables });
}

export function medianOf<Key extends string>(runs: readonly Record<Key, number>[], key: Key): number {
  return median(runs.map((run) => run[key]));
}
