import type { Quat, Track, TrackPath, Vec3 } from '../../../scene/scene.js';
import type { Transform } from '../formats/blocks.js';
import type { Joint } from '../formats/joints.js';
import type { Build, Loaded } from './build.js';
import { channelsOf, trackOf, type Channel, type Span } from './keys.js';
import { addPlaced } from './placed.js';

const SLOT = 'skeleton';
/** Scales closer than this, as a part of the largest, are the same along every axis. */
const EVEN = 1e-3;

/** The joints of a figure, as nodes that rest in frame 0, which is the pose that skins are bound in. */
export class Skeleton {
  /** The node of each of the file's joints. Empty when the file is missing. */
  readonly nodes: number[] = [];
  /** What a piece hangs on when its own joint is not there. */
  readonly root: number;
  /** The node that the whole figure is placed by, or −1. */
  readonly base: number;
  private readonly moving: { joint: number; node: number; channel: Channel }[] = [];

  constructor(
    private readonly build: Build,
    joints: Loaded<readonly Joint[]> | undefined,
    placed?: Loaded<Transform>,
  ) {
    const isPlaced = placed !== undefined && !isIdentity(placed.content);
    this.base = isPlaced ? addPlaced(build, placed, { name: 'placement', slot: SLOT, joint: true }) : -1;
    for (const joint of joints?.content ?? []) this.addJoint(joint, joints!.file);
    this.root =
      this.nodes[0] ??
      build.addNode({ name: 'root', kind: 'joint', slot: SLOT, joint: true, parent: this.base, resource: '' });
  }

  get head(): number | undefined {
    return this.nodes.find((node) => /head/i.test(this.build.nodes[node]!.name));
  }

  tracksIn(span: Span, moves: (joint: number) => boolean): Track[] {
    return this.moving.flatMap(({ joint, node, channel }) =>
      moves(joint) ? (trackOf(node, channel, span, this.build.nodes[node]![channel.path]) ?? []) : [],
    );
  }

  private addJoint(joint: Joint, resource: string): void {
    const channels = channelsOf(joint, this.build.size);
    const add = (name: string, parent: number, paths: readonly TrackPath[]): number => {
      const rest: { translation?: Vec3; rotation?: Quat; scale?: Vec3 } = Object.fromEntries(
        paths.map((path) => [path, channels[path].at(0)]),
      );
      const node = this.build.addNode({ name, kind: 'joint', slot: SLOT, joint: true, parent, resource, ...rest });
      for (const path of paths) this.moving.push({ joint: this.nodes.length, node, channel: channels[path] });
      return node;
    };
    const name = joint.name || `joint${this.nodes.length}`;
    const parent = this.nodes[joint.parent] ?? this.base;
    // The game scales after it turns, and a node before. That differs only for an uneven scale, which takes two nodes.
    this.nodes.push(
      isEven(joint.scaleKeys?.values ?? joint.scale)
        ? add(name, parent, ['translation', 'rotation', 'scale'])
        : add(name, add(`${name}_scale`, parent, ['translation', 'scale']), ['rotation']),
    );
  }
}

function isEven(scales: ArrayLike<number>): boolean {
  for (let at = 0; at < scales.length; at += 3) {
    const [x, y, z] = [scales[at]!, scales[at + 1]!, scales[at + 2]!];
    if (Math.max(x, y, z) - Math.min(x, y, z) > EVEN * Math.max(Math.abs(x), Math.abs(y), Math.abs(z))) return false;
  }
  return true;
}

function isIdentity({ position, rotation, scale }: Transform): boolean {
  return [...position, ...rotation.slice(0, 3)].every((value) => value === 0) && scale.every((value) => value === 1);
}
