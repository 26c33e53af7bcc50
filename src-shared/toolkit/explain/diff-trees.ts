import { diffArrays } from 'diff';
import type { TreeContent, TreeNode } from '../../games/content.js';
import { UniqueNames } from '../../names.js';
import { tallyOf, type ContentDifference, type FieldChange } from './difference.js';

type Pair = readonly [from: TreeNode | undefined, to: TreeNode | undefined];

/** Beyond this, the entries of a list are matched by their numbers. */
const MOST_LIST_EDITS = 1000;

export function diffTrees(from: TreeContent, to: TreeContent): ContentDifference {
  const changes = diffChildren(from.nodes, to.nodes, '');
  const summary = changes.length > 0 ? `Fields: ${tallyOf(changes)}` : 'Every field that is shown is the same';
  return { kind: 'tree', changes, summary, facts: [] };
}

function diffChildren(from: readonly TreeNode[], to: readonly TreeNode[], path: string): FieldChange[] {
  const pairs = (isList(from) && isList(to) && pairByContent(from, to)) || pairByLabel(from, to);
  return pairs.flatMap((pair) => diffPair(pair, path + (pair[1] ?? pair[0]!).label));
}

function diffPair([from, to]: Pair, field: string): FieldChange[] {
  const below = diffChildren(from?.children ?? [], to?.children ?? [], `${field}/`);
  const showsType = from && to && from.type !== to.type;
  const [before = null, after = null] = [from, to].map(
    (node) => node && (showsType ? `${node.value ?? ''} (${node.type})` : (node.value ?? node.type)),
  );
  // A branch's value may only repeat one of its leaves.
  if (before === after || below.some((each) => each.from === before && each.to === after)) return below;
  return [{ change: !from ? 'added' : !to ? 'removed' : 'changed', field, from: before, to: after }, ...below];
}

function isList(nodes: readonly TreeNode[]): boolean {
  return nodes.every(({ label }, index) => label === String(index));
}

function pairByLabel(from: readonly TreeNode[], to: readonly TreeNode[]): Pair[] {
  const byLabel = (nodes: readonly TreeNode[]): Map<string, TreeNode> => {
    const labels = new UniqueNames();
    return new Map(nodes.map((node) => [labels.claim(node.label), node]));
  };
  const [before, after] = [byLabel(from), byLabel(to)];
  return Array.from(new Set([...before.keys(), ...after.keys()]), (label) => [before.get(label), after.get(label)]);
}

function contentOf({ children = [] }: TreeNode): string {
  return children
    .map((child) => `${child.label} ${child.type} ${child.value} (${contentOf(child)})`)
    .toSorted()
    .join();
}

/** So that one entry put into a list does not make all those after it differ. */
function pairByContent(from: readonly TreeNode[], to: readonly TreeNode[]): Pair[] | undefined {
  const runs = diffArrays(from.map(contentOf), to.map(contentOf), { maxEditLength: MOST_LIST_EDITS });
  if (!runs) return undefined;
  const [before, after] = [[...from], [...to]];
  const pairs: Pair[] = [];
  const take = (fromCount: number, toCount: number): void => {
    const [a, b] = [before.splice(0, fromCount), after.splice(0, toCount)];
    for (let step = 0; step < Math.max(fromCount, toCount); step++) pairs.push([a[step], b[step]]);
  };
  let [removed, added] = [0, 0];
  for (const run of runs) {
    if (run.removed) removed += run.count;
    else if (run.added) added += run.count;
    else {
      take(removed, added);
      take(run.count, run.count);
      removed = added = 0;
    }
  }
  take(removed, added);
  return pairs;
}
