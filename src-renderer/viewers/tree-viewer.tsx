import { ChevronDown, ChevronRight, FoldVertical, UnfoldVertical } from 'lucide-react';
import { useDeferredValue, useId, useMemo, useState, type KeyboardEvent, type ReactNode } from 'react';
import type { TreeNode } from '../../src-shared/games/content.js';
import type { Target } from '../../src-shared/requests.js';
import { select } from '../state/navigation.js';
import { IconButton } from '../ui/icon-button.js';
import { moveByKey } from '../ui/keys.js';
import { Link } from '../ui/link.js';
import { placeRow, useVirtualRows } from '../ui/virtual-rows.js';
import { createViewState } from './view-state.js';

const ROW_HEIGHT = 26;

interface Line {
  readonly node: TreeNode;
  /** Its place in each list above it, which stays the same when the tree is read again. */
  readonly path: string;
  readonly depth: number;
  readonly isOpen?: boolean;
}

interface Folding {
  readonly isAllOpen: boolean;
  /** The paths that differ from the rest. */
  readonly exceptions: ReadonlySet<string>;
}

interface TreeState {
  readonly filter: string;
  readonly folding: Folding;
}

const fileTreeState = createViewState<TreeState>({ filter: '', folding: { isAllOpen: false, exceptions: new Set() } });
const compactTreeState = createViewState<TreeState>({
  filter: '',
  folding: { isAllOpen: true, exceptions: new Set() },
});

/** The lines on show. With a filter, those are the matches and what leads to them. */
function flatten(nodes: readonly TreeNode[], folding: Folding, filter: string, parent = '', depth = 0): Line[] {
  return nodes.flatMap((node, index) => {
    const path = `${parent}/${index}`;
    const children = node.children ?? [];
    const isMatch = `${node.label} ${node.value ?? ''}`.toLowerCase().includes(filter);
    const isOpen = !isMatch || folding.isAllOpen !== folding.exceptions.has(path);
    const below = isOpen ? flatten(children, folding, isMatch ? '' : filter, path, depth + 1) : [];
    return isMatch || below.length > 0
      ? [{ node, path, depth, isOpen: children.length > 0 ? isOpen : undefined }, ...below]
      : [];
  });
}

/** A compact tree is for a narrow panel, and starts unfolded. */
export function TreeViewer({
  target,
  nodes,
  isCompact = false,
}: {
  target: Target;
  nodes: readonly TreeNode[];
  isCompact?: boolean;
}): ReactNode {
  const treeState = isCompact ? compactTreeState : fileTreeState;
  const { filter, folding } = treeState.useValue(target);
  const setFolding = (changed: Folding): void => treeState.update(target, { folding: changed });
  const [cursor, setCursor] = useState(0);
  const settled = useDeferredValue(filter.trim().toLowerCase());
  const lines = useMemo(() => flatten(nodes, folding, settled), [nodes, folding, settled]);
  const { scroller, items, spacer, virtualizer } = useVirtualRows(lines.length, ROW_HEIGHT);
  const id = useId();

  function toggle({ path, isOpen }: Line): void {
    const exceptions = new Set(folding.exceptions);
    if (!exceptions.delete(path)) exceptions.add(path);
    if (isOpen !== undefined) setFolding({ ...folding, exceptions });
  }

  function onKeyDown(event: KeyboardEvent): void {
    const line = lines[cursor];
    const next = moveByKey(event, cursor, lines.length);
    if (next !== undefined) {
      setCursor(next);
      virtualizer.scrollToIndex(next);
    } else if (event.key === 'Enter' && line?.node.link) select({ name: line.node.link });
    else if (line && !event.altKey && ['Enter', line.isOpen ? 'ArrowLeft' : 'ArrowRight'].includes(event.key))
      toggle(line);
  }

  return (
    <>
      <div className="toolbar">
        <input
          type="search"
          aria-label="Filter"
          placeholder="Filter"
          value={filter}
          onChange={(event) => treeState.update(target, { filter: event.target.value })}
        />
        <IconButton
          icon={UnfoldVertical}
          label="Unfold all"
          onClick={() => setFolding({ isAllOpen: true, exceptions: new Set() })}
        />
        <IconButton
          icon={FoldVertical}
          label="Fold all"
          onClick={() => setFolding({ isAllOpen: false, exceptions: new Set() })}
        />
      </div>
      <div
        ref={scroller}
        className="scroll tree selectable"
        role="tree"
        aria-label="Structure"
        aria-activedescendant={items.some(({ index }) => index === cursor) ? id + cursor : undefined}
        data-compact={isCompact}
        tabIndex={0}
        onKeyDown={onKeyDown}
      >
        <div style={spacer}>
          {items.map((item) => {
            const line = lines[item.index]!;
            const { label, type, value, link } = line.node;
            const Arrow = line.isOpen ? ChevronDown : ChevronRight;
            return (
              <div
                key={line.path}
                id={id + item.index}
                role="treeitem"
                aria-level={line.depth + 1}
                aria-expanded={line.isOpen}
                data-cursor={item.index === cursor}
                style={placeRow(item)}
                onClick={() => {
                  setCursor(item.index);
                  toggle(line);
                }}
              >
                <span className="tree-label" style={{ paddingLeft: line.depth * (isCompact ? 9 : 16) }}>
                  <Arrow aria-hidden visibility={line.isOpen === undefined ? 'hidden' : undefined} />
                  <span className="clipped">{label}</span>
                </span>
                <span className="detail">{type}</span>
                <span className="tree-value clipped" title={value}>
                  {link ? <Link name={link}>{value}</Link> : value}
                </span>
              </div>
            );
          })}
        </div>
      </div>
    </>
  );
}
