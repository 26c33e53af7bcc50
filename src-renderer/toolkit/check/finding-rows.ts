import type { CheckReport } from '../../../src-shared/api/check.js';
import type { Severity } from '../../../src-shared/diagnostics/diagnostic.js';
import { concernsLayer, type Finding } from '../../../src-shared/toolkit/check/findings.js';

export type Section = Severity | 'base';

interface RowBase {
  readonly key: string;
  readonly level: 1 | 2 | 3;
  readonly parent?: string;
  /** For a group, its first. */
  readonly finding: Finding;
}

interface GroupRow extends RowBase {
  readonly kind: 'section' | 'rule';
  readonly label: string;
  readonly count: number;
  readonly isOpen: boolean;
}

export type FindingRow = GroupRow | (RowBase & { readonly kind: 'finding' });

const SECTION_TITLES: Record<Section, string> = {
  error: 'Errors',
  warning: 'Warnings',
  note: 'Notes',
  base: "The game's own",
};
/** A larger group starts closed, so that every rule's heading is in sight. */
const MOST_SHOWN_AT_FIRST = 8;

export const sectionOf = ({ base, severity }: Finding): Section => (base ? 'base' : severity);

export function filterFindings({ findings, titles }: CheckReport, text: string, layer: string | undefined): Finding[] {
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  return findings.filter((finding) => {
    if (layer !== undefined && !concernsLayer(finding, layer)) return false;
    if (words.length === 0) return true;
    const { rule, resource, message, subjects } = finding;
    const all = [rule, titles[rule], resource, message, ...subjects].join(' ').toLowerCase();
    return words.every((word) => all.includes(word));
  });
}

/** The tree of severities, rules and findings, as far as it is open. A search opens it all. */
export function rowsOf(
  findings: readonly Finding[],
  titles: CheckReport['titles'],
  folds: Readonly<Record<string, boolean>>,
  isSearching: boolean,
): FindingRow[] {
  return [...Map.groupBy(findings, sectionOf)].flatMap(([section, inSection]): FindingRow[] => {
    const isOpen = folds[section] ?? (isSearching || section !== 'base');
    const label = SECTION_TITLES[section];
    const heading: GroupRow = {
      kind: 'section',
      key: section,
      level: 1,
      label,
      count: inSection.length,
      isOpen,
      finding: inSection[0]!,
    };
    return isOpen
      ? [heading, ...[...Map.groupBy(inSection, ({ rule }) => rule)].flatMap(([, group]) => ruleRows(section, group))]
      : [heading];
  });

  function ruleRows(section: Section, group: readonly Finding[]): FindingRow[] {
    const first = group[0]!;
    const key = `${section} ${first.rule}`;
    const isOpen = folds[key] ?? (isSearching || group.length <= MOST_SHOWN_AT_FIRST);
    const label = titles[first.rule] ?? first.rule;
    return [
      { kind: 'rule', key, parent: section, level: 2, label, count: group.length, isOpen, finding: first },
      ...(isOpen ? group : []).map((finding): FindingRow => {
        const own = [key, finding.resource, finding.layer, ...finding.rivals].join(' ');
        return { kind: 'finding', key: own, parent: key, level: 3, finding };
      }),
    ];
  }
}
