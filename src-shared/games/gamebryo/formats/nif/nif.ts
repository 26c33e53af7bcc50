import type { Origin, Diagnostic } from '../../../../diagnostics/diagnostic.js';
import type { AvObject, ExtraData, ObjectNet } from './blocks/base.js';
import type { Link } from './cursor.js';
import type { Header } from './header.js';
import type { Body } from './registry.js';

/** What every block has, whatever its reader gives. */
interface Placement {
  readonly index: number;
  /** As the file names it, such as `BSFadeNode`. */
  readonly type: string;
  /** Where its fields start in the file, after any prefix. */
  readonly offset: number;
  readonly size: number;
}

/** A block that was skipped by its size. */
export interface Unread {
  readonly kind: 'unread';
  /** What is wrong with it. Without one, its type is unknown to us. */
  readonly problem?: Diagnostic;
}

export type Block = Placement & (Body | Unread);
export type Kind = Block['kind'];
export type BlockOf<Wanted extends Kind> = Extract<Block, { readonly kind: Wanted }>;
/** A node, shape, light or anything else with a place in the scene. */
export type AvBlock = Extract<Block, AvObject>;
export type ExtraBlock = Extract<Block, ExtraData>;

export interface Nif {
  readonly source: Origin;
  readonly header: Header;
  /** Fewer than the header says, where reading had to stop. */
  readonly blocks: readonly Block[];
  readonly roots: readonly Link[];
  /** What could not be read, each naming the file. */
  readonly damage: readonly Diagnostic[];
}

/** The block that a link leads to, if there is one and it is of one of these kinds. */
export function follow<Wanted extends Kind>(nif: Nif, link: Link, ...kinds: Wanted[]): BlockOf<Wanted> | undefined {
  const block = nif.blocks[link];
  return block && (kinds as Kind[]).includes(block.kind) ? (block as BlockOf<Wanted>) : undefined;
}

export function followAll<Wanted extends Kind>(
  nif: Nif,
  links: readonly Link[],
  ...kinds: Wanted[]
): BlockOf<Wanted>[] {
  return links.flatMap((link) => follow(nif, link, ...kinds) ?? []);
}

export function blocksOf<Wanted extends Kind>(nif: Nif, ...kinds: Wanted[]): BlockOf<Wanted>[] {
  return nif.blocks.filter((block): block is BlockOf<Wanted> => (kinds as Kind[]).includes(block.kind));
}

export function followObject(nif: Nif, link: Link): AvBlock | undefined {
  const block = nif.blocks[link];
  return block && 'transform' in block && 'properties' in block ? block : undefined;
}

/** An object's extra data in order, whether the file lists or chains it. */
export function extraDataOf(nif: Nif, owner: Pick<ObjectNet, 'extraData'>): ExtraBlock[] {
  const found = new Set<ExtraBlock>();
  for (const first of owner.extraData) {
    let block = nif.blocks[first];
    while (block && isExtraData(block) && !found.has(block)) {
      found.add(block);
      block = nif.blocks[block.next];
    }
  }
  return [...found];
}

function isExtraData(block: Block): block is ExtraBlock {
  return 'next' in block && 'name' in block;
}
