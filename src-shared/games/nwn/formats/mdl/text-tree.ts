import { DepthFirstOrder } from './depth-first-order.js';
import type { MdlNode } from './model.js';
import type { LooseNode } from './text-node.js';

const NONE = -1;

/**
 * Puts nodes in depth-first order under one root, the first that has no parent. A node whose parent cannot be found,
 * a second root and a cycle are hung on that root, and reported to `onStray`.
 */
export function buildTree(loose: readonly LooseNode[], onStray: (node: LooseNode) => void): MdlNode[] {
  if (loose.length === 0) return [];
  const parentless = loose.findIndex((each) => each.parentKey === undefined);
  const root = Math.max(0, parentless);
  const parents = parentsOf(loose, root, onStray);
  const lastChild = loose.map(() => NONE);
  const previousSibling = loose.map(() => NONE);
  for (let index = 0; index < loose.length; index++) {
    if (index === root) continue;
    previousSibling[index] = lastChild[parents[index]!]!;
    lastChild[parents[index]!] = index;
  }

  const nodes: MdlNode[] = [];
  const places = loose.map(() => NONE);
  const place = (top: number, under: number): void => {
    const waiting = [top];
    for (let index; (index = waiting.pop()) !== undefined;) {
      if (places[index] !== NONE) continue;
      const { node } = loose[index]!;
      node.parent = index === top ? under : places[parents[index]!]!;
      places[index] = nodes.push(node) - 1;
      for (let child = lastChild[index]!; child !== NONE; child = previousSibling[child]!) waiting.push(child);
    }
  };
  place(root, NONE);
  for (let index = 0; nodes.length < loose.length; index++) {
    if (places[index] !== NONE) continue;
    onStray(loose[index]!);
    place(index, 0);
  }
  return nodes;
}

/**
 * The engine resolves `parent` to the first match in a depth-first walk of the nodes read so far (MDL-NODE-002). Where
 * there is none, the first later node of that name is taken.
 */
function parentsOf(loose: readonly LooseNode[], root: number, onStray: (node: LooseNode) => void): number[] {
  const order = new DepthFirstOrder();
  const firstMatches = new Map<string, number>();
  let firstInFile: Map<string, number> | undefined;
  const findLater = (key: string): number | undefined =>
    (firstInFile ??= new Map(loose.map((each, index) => [each.key, index] as const).toReversed())).get(key);
  return loose.map((looseNode, index) => {
    const { key, parentKey } = looseNode;
    const found = parentKey === undefined ? undefined : (firstMatches.get(parentKey) ?? findLater(parentKey));
    if (index !== root && found === undefined) onStray(looseNode);
    const parent = index === root ? NONE : (found ?? root);
    order.addNode(parent < index ? parent : NONE);
    const match = firstMatches.get(key);
    if (match === undefined || order.isBefore(index, match)) firstMatches.set(key, index);
    return parent;
  });
}
