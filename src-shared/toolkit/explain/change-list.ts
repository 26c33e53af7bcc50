import { nameAt, NameJoiner, type JoinedNames } from '../../joined-names.js';
import { CHANGE_KINDS, type ResourceChange } from './difference.js';

type Kind = ResourceChange['change'];

/** Changes by column. Two load orders may differ in 150,000 files, which as objects take 30 MB in each thread. */
export interface PackedChanges extends JoinedNames {
  /** Places in `CHANGE_KINDS`. */
  readonly kinds: Uint8Array;
  /** Places in `labels`. */
  readonly layers: Uint16Array;
  readonly labels: readonly string[];
  readonly sizes: Float64Array;
}

/** The layer and size are of the later side, if it has the file. */
export interface BriefChange {
  readonly name: string;
  readonly change: Kind;
  readonly layer: string;
  readonly size: number;
}

export class ChangePacker {
  private readonly names = new NameJoiner();
  private readonly kinds: number[] = [];
  private readonly layers: number[] = [];
  private readonly labels = new Map<string, number>();
  private readonly sizes: number[] = [];

  add({ name, change, from, to }: ResourceChange): void {
    const { layer, size } = to ?? from!;
    if (!this.labels.has(layer)) this.labels.set(layer, this.labels.size);
    this.names.add(name);
    this.kinds.push(CHANGE_KINDS.indexOf(change));
    this.layers.push(this.labels.get(layer)!);
    this.sizes.push(size);
  }

  pack(): PackedChanges {
    return {
      ...this.names.finish(),
      kinds: new Uint8Array(this.kinds),
      layers: new Uint16Array(this.layers),
      labels: [...this.labels.keys()],
      sizes: new Float64Array(this.sizes),
    };
  }
}

export function changeAt(changes: PackedChanges, at: number): BriefChange {
  const { kinds, layers, labels, sizes } = changes;
  return {
    name: nameAt(changes, at),
    change: CHANGE_KINDS[kinds[at]!]!,
    layer: labels[layers[at]!]!,
    size: sizes[at]!,
  };
}

/** The places of the changes whose names hold `text`. */
export function findChanges(changes: PackedChanges, text: string, kind?: Kind): Uint32Array {
  const found = new Uint32Array(changes.kinds.length);
  let count = 0;
  for (let at = 0; at < found.length; at++) {
    if (kind !== undefined && CHANGE_KINDS[changes.kinds[at]!] !== kind) continue;
    if (text === '' || nameAt(changes, at).includes(text)) found[count++] = at;
  }
  return found.subarray(0, count);
}

export function countChanges({ kinds }: PackedChanges, kind: Kind): number {
  const wanted = CHANGE_KINDS.indexOf(kind);
  return kinds.reduce((count, each) => count + Number(each === wanted), 0);
}
