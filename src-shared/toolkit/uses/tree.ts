/** A name that goes under the first of its parents to be in the tree. */
export interface Branch {
  readonly name: string;
  readonly askedBy: readonly string[];
}

export interface Placed<Item> {
  readonly item: Item;
  /** 0 for what the root asked for. */
  readonly depth: number;
  /** How many of the following lines lie below it. */
  readonly below: number;
}

/** The lines of a tree, each item once. What no other item leads to goes at the top level. */
export function toLines<Item extends Branch>(root: string, items: readonly Item[]): Placed<Item>[] {
  const children = new Map<string, Item[]>();
  for (const item of items) {
    const [parent = root] = item.askedBy;
    if (!children.has(parent)) children.set(parent, []);
    children.get(parent)!.push(item);
  }
  const lines: { item: Item; depth: number; below: number }[] = [];
  const placed = new Set<Item>();
  const place = (item: Item, depth: number): void => {
    if (placed.has(item)) return;
    placed.add(item);
    const line = { item, depth, below: 0 };
    const count = lines.push(line);
    for (const child of children.get(item.name) ?? []) place(child, depth + 1);
    line.below = lines.length - count;
  };
  for (const item of [...(children.get(root) ?? []), ...items]) place(item, 0);
  return lines;
}
