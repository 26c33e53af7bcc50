/**
 * Compares nodes by their depth-first order in a forest that grows by appending. Nodes are numbered from 0 as they are
 * added. Skew-binary jump pointers keep a comparison logarithmic in the depth, which a file can make as large as it likes.
 */
export class DepthFirstOrder {
  // These are indexed by node + 1. Slot 0 is the common parent of the roots.
  private readonly parents = [0];
  private readonly jumps = [0];
  private readonly depths = [0];

  /** Adds the last child of `parent`, or with −1 the last root. */
  addNode(parent: number): void {
    const { parents, jumps, depths } = this;
    const slot = parent + 1;
    const jump = jumps[slot]!;
    const span = depths[slot]! - depths[jump]!;
    const nextSpan = depths[jump]! - depths[jumps[jump]!]!;
    parents.push(slot);
    jumps.push(span === nextSpan ? jumps[jump]! : slot);
    depths.push(depths[slot]! + 1);
  }

  isBefore(node: number, other: number): boolean {
    const { parents, jumps, depths } = this;
    const [depth, otherDepth] = [depths[node + 1]!, depths[other + 1]!];
    let left = this.findAncestor(node + 1, otherDepth);
    let right = this.findAncestor(other + 1, depth);
    if (left === right) return depth < otherDepth;
    while (parents[left] !== parents[right]) {
      const links = jumps[left] === jumps[right] ? parents : jumps;
      [left, right] = [links[left]!, links[right]!];
    }
    return left < right;
  }

  /** The slot of the deepest node on the path to `slot` whose depth is at most `maxDepth`. */
  private findAncestor(slot: number, maxDepth: number): number {
    const { parents, jumps, depths } = this;
    let ancestor = slot;
    while (depths[ancestor]! > maxDepth) {
      ancestor = depths[jumps[ancestor]!]! >= maxDepth ? jumps[ancestor]! : parents[ancestor]!;
    }
    return ancestor;
  }
}
