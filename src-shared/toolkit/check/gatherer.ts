import { SEVERITIES } from '../../diagnostics/diagnostic.js';
import type { CheckRule } from '../../games/checks.js';
import { counted } from '../../names.js';
import { casesOf, compareNames, type Finding, type Sighting } from './findings.js';

const NONE: readonly string[] = [];

/** The sightings of one fault. Only the one that speaks for it is kept whole: a large check has a hundred thousand. */
class Group {
  /** These three have an entry for each sighting. */
  private readonly ranks: number[] = [];
  private readonly subjects: string[] = [];
  private readonly culprits: string[] = [];
  private readonly cases: string[] = [];

  constructor(private first: Sighting) {
    this.add(first);
  }

  add(sighting: Sighting): void {
    const { first } = this;
    const { subject, culprit = sighting.resource } = sighting;
    // One subject's sightings arrive together and in a fixed order, so a tie keeps the earlier.
    const order = rankOf(sighting) - rankOf(first) || compareNames(subject, first.subject);
    if (order < 0) this.first = sighting;
    this.ranks.push(rankOf(sighting));
    this.subjects.push(subject);
    this.culprits.push(culprit);
    for (const each of casesOf(sighting)) this.cases.push(each);
  }

  toFinding(rules: Readonly<Record<string, CheckRule>>): Finding {
    const { ranks, subjects } = this;
    const { rule, subject, resource, message, location, layer = null, rival, isBase: base = false } = this.first;
    const ranked = [...ranks.keys()].toSorted(
      (a, b) =>
        ranks[a]! - ranks[b]! ||
        compareNames(subjects[a]!, subjects[b]!) ||
        compareNames(this.culprits[a]!, this.culprits[b]!),
    );
    const isInFile = layer !== null && resource !== layer.toLowerCase();
    const culprits = isInFile
      ? unique([this.first.culprit ?? resource, ...ranked.map((at) => this.culprits[at]!)])
      : NONE;
    const others = culprits.length - 1;
    return {
      severity: base ? 'note' : rules[rule]!.severity,
      rule,
      subject,
      resource,
      message: others > 0 ? `${message}, like ${counted(others, 'other file')}` : message,
      advice: rules[rule]!.advice,
      layer,
      rivals: rival ? [rival] : NONE,
      culprits,
      ...(location && { location }),
      subjects: unique(ranked.map((at) => subjects[at]!)),
      cases: unique(this.cases.toSorted(compareNames)),
      base,
    };
  }
}

/** The lowest speaks for its group. */
function rankOf({ isBase, isDirect }: Sighting): number {
  return (isBase ? 2 : 0) + (isDirect ? 0 : 1);
}

/** With no room to grow. */
function unique(names: readonly string[]): readonly string[] {
  return names.length === 0 ? NONE : [...new Set(names)].slice();
}

/** Makes one finding of all sightings of a fault in a layer. The order does not depend on theirs. */
export class Gatherer {
  /** By rule and layers, and then by resource. Most faults are seen once, and need no group. */
  private readonly shelves = new Map<string, Map<string, Sighting | Group>>();

  add(sighting: Sighting): void {
    const { rule, resource, layer, rival } = sighting;
    const key = [rule, layer, rival].join('\n');
    if (!this.shelves.has(key)) this.shelves.set(key, new Map());
    const shelf = this.shelves.get(key)!;
    const earlier = shelf.get(resource);
    const group = earlier && groupOf(earlier);
    group?.add(sighting);
    shelf.set(resource, group ?? sighting);
  }

  /** It is empty afterwards. */
  takeFindings(rules: Readonly<Record<string, CheckRule>>): Finding[] {
    const findings: Finding[] = [];
    for (const [key, shelf] of this.shelves) {
      for (const seen of shelf.values()) findings.push(groupOf(seen).toFinding(rules));
      this.shelves.delete(key);
    }
    return findings.toSorted(
      (a, b) =>
        SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
        Number(a.base) - Number(b.base) ||
        compareNames(a.rule, b.rule) ||
        compareNames(a.resource, b.resource) ||
        compareNames(`${a.layer} ${a.rivals.join()}`, `${b.layer} ${b.rivals.join()}`),
    );
  }
}

function groupOf(seen: Sighting | Group): Group {
  return seen instanceof Group ? seen : new Group(seen);
}
