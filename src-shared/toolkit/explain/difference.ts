import type { Diagnostic } from '../../diagnostics/diagnostic.js';

type ChangeKind = 'added' | 'removed' | 'changed';

/** A cell that differs, or a whole row that only one table fills. */
export type TableChange = { readonly row: number; readonly label: string | null } & (
  | { readonly change: 'changed'; readonly column: string; readonly from: string | null; readonly to: string | null }
  | { readonly change: 'added' | 'removed'; readonly cells: Readonly<Record<string, string>> }
);

export interface FieldChange {
  readonly change: ChangeKind;
  /** The labels from the root, parted by slashes. */
  readonly field: string;
  readonly from: string | null;
  readonly to: string | null;
}

/** A run of lines that differ, with a few around it. Lines count from 1, and each starts with `+`, `-` or a space. */
export interface Hunk {
  readonly fromLine: number;
  readonly toLine: number;
  readonly lines: readonly string[];
}

/** A measure of both sides, such as an image's size. */
export interface Fact {
  readonly label: string;
  readonly from: string | number;
  readonly to: string | number;
}

type Changes =
  | { readonly kind: 'table'; readonly changes: readonly TableChange[] }
  | { readonly kind: 'tree'; readonly changes: readonly FieldChange[] }
  | { readonly kind: 'text'; readonly changes: readonly Hunk[] }
  | { readonly kind: 'image' | 'bytes'; readonly changes: readonly never[] };

/** How two contents differ. */
export type ContentDifference = Changes & { readonly summary: string; readonly facts: readonly Fact[] };

export interface ComparedCopy {
  readonly name: string;
  readonly layer: string;
  readonly size: number;
}

/** How two files differ. */
export type Difference = ContentDifference & {
  readonly from: ComparedCopy;
  readonly to: ComparedCopy;
  /** For headings: each side's layer, or enough of its path to tell two layers of one name apart. */
  readonly layerLabels: { readonly from: string; readonly to: string };
  readonly identical: boolean;
  /** Where both are copies of one name in one load order, the side that the game loads. */
  readonly winner?: 'from' | 'to';
  /** Whether both can be assembled and drawn. */
  readonly areSubjects: boolean;
  readonly warnings: readonly Diagnostic[];
};

/** A name that two archives or modules do not have alike. Each side is null where it lacks the name. */
export interface ResourceChange {
  readonly name: string;
  readonly change: ChangeKind | 'unreadable';
  readonly from: Omit<ComparedCopy, 'name'> | null;
  readonly to: Omit<ComparedCopy, 'name'> | null;
}

export const CHANGE_KINDS = ['added', 'removed', 'changed', 'unreadable'] as const;

export function describeCells(cells: Readonly<Record<string, string>>): string {
  return Object.entries(cells)
    .map(([column, cell]) => `${column}=${cell}`)
    .join('  ');
}

/** Such as `2 added, 1 changed`. */
export function tallyOf(changes: readonly { readonly change: ResourceChange['change'] }[]): string {
  return tallyBy((kind) => changes.filter(({ change }) => change === kind).length);
}

export function tallyBy(countOf: (kind: ResourceChange['change']) => number): string {
  return CHANGE_KINDS.flatMap((kind) => {
    const count = countOf(kind);
    return count > 0 ? [`${count.toLocaleString('en')} ${kind}`] : [];
  }).join(', ');
}
