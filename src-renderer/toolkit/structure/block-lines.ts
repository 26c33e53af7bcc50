import type { Block, BlockId } from '../../../src-shared/games/structure.js';
import type { OutlineLine } from '../../../src-shared/toolkit/structure/outline.js';
import type { FieldHit, FieldPath } from '../../../src-shared/toolkit/structure/rows.js';

export interface BlockLine {
  readonly block: BlockId;
  readonly depth: number;
  readonly isOpen?: boolean;
  readonly isRepeat?: boolean;
  readonly isUnreached?: boolean;
  /** For a field that a search found. */
  readonly hit?: FieldHit;
}

/** The tree without what is folded away, between the header and the footer. */
export function treeLines(tree: readonly OutlineLine[], folded: ReadonlySet<number>): BlockLine[] {
  const lines: BlockLine[] = [{ block: 'header', depth: 0 }];
  let hiddenBelow = Infinity;
  for (const [place, { index, depth, isRepeat, isUnreached }] of tree.entries()) {
    if (depth > hiddenBelow) continue;
    const isOpen = (tree[place + 1]?.depth ?? 0) > depth ? !folded.has(index) : undefined;
    hiddenBelow = isOpen === false ? depth : Infinity;
    lines.push({ block: index, depth, isOpen, isRepeat, isUnreached: isUnreached && depth === 0 });
  }
  lines.push({ block: 'footer', depth: 0 });
  return lines;
}

/** The blocks above a block's own place in the tree. */
export function ancestorsOf(tree: readonly OutlineLine[], block: BlockId): number[] {
  const place = tree.findIndex(({ index, isRepeat }) => index === block && !isRepeat);
  const ancestors: number[] = [];
  for (let at = place, depth = tree[place]?.depth ?? 0; depth > 0; at--) {
    if (tree[at]!.depth >= depth) continue;
    ancestors.push(tree[at]!.index);
    depth--;
  }
  return ancestors;
}

/** The blocks that match by index, type or name, or have fields that do, each with those fields below it. */
export function foundLines(blocks: readonly Block[], words: readonly string[], hits: readonly FieldHit[]): BlockLine[] {
  const byBlock = Map.groupBy(hits, ({ block }) => block);
  const matches = ({ index, type, name = '' }: Block): boolean =>
    words.every((word) => word === String(index) || `${type} ${name}`.toLowerCase().includes(word));
  return ([...blocks.keys(), 'header', 'footer'] as const).flatMap((block) => {
    const own = typeof block === 'number' ? blocks[block] : undefined;
    const below = byBlock.get(block) ?? [];
    if (below.length === 0 && !(own && matches(own))) return [];
    // The block's own line has its name already.
    return [
      { block, depth: 0 },
      ...below.filter(({ text }) => text !== own?.name).map((hit) => ({ block, depth: 1, hit })),
    ];
  });
}

export function pathKey(path: FieldPath | undefined): string {
  return path?.join('/') ?? '';
}
