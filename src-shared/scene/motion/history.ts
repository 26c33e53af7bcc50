import { matrixAt, Poser, type Matrices } from '../pose.js';
import type { Clip, Scene } from '../scene.js';
import { clipTime, TICK } from './clock.js';

const MOST_KEPT_POSES = 2048;

/** Where a few nodes are at any time on the clock. Only they and their ancestors are posed, once for each tick. */
export class History {
  private readonly poser: Poser<Pick<Scene, 'nodes'>>;
  private readonly clip?: Clip;
  /** Whether each lap of the clip is like the last, so that they can share their poses. */
  private readonly repeats: boolean;
  private readonly numbers = new Map<number, number>();
  private readonly poses = new Map<number, Matrices>();

  constructor(scene: Pick<Scene, 'nodes'>, clip: Clip | undefined, nodes: readonly number[]) {
    const needed = new Set<number>();
    for (const start of nodes) {
      for (let node = start; node >= 0 && !needed.has(node); node = scene.nodes[node]!.parent) needed.add(node);
    }
    const kept = [...needed].toSorted((a, b) => a - b);
    for (const [number, node] of kept.entries()) this.numbers.set(node, number);
    const renumber = (node: number): number => this.numbers.get(node) ?? -1;
    this.poser = new Poser({
      nodes: kept.map((node) => ({ ...scene.nodes[node]!, parent: renumber(scene.nodes[node]!.parent) })),
    });
    const tracks = clip?.tracks.flatMap((track) =>
      needed.has(track.node) ? [{ ...track, node: renumber(track.node) }] : [],
    );
    this.clip = clip && tracks && { ...clip, tracks };
    this.repeats = !tracks?.some(({ period }) => period);
  }

  /** A node's place in the world, between the two nearest ticks. */
  at(node: number, clock: number): Float32Array {
    const place = (this.repeats ? clipTime(this.clip, clock) : clock) / TICK;
    const tick = Math.floor(place);
    const number = this.numbers.get(node)!;
    const after = matrixAt(this.pose(tick + 1), number);
    return matrixAt(this.pose(tick), number).map((cell, at) => cell + (after[at]! - cell) * (place - tick));
  }

  private poseAt(clock: number): Matrices {
    return this.poser.world(this.clip, this.repeats ? clock : clipTime(this.clip, clock), { clock });
  }

  private pose(tick: number): Matrices {
    if (this.poses.size > MOST_KEPT_POSES) this.poses.clear();
    if (!this.poses.has(tick)) this.poses.set(tick, this.poseAt(tick * TICK));
    return this.poses.get(tick)!;
  }
}
