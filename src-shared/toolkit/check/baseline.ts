import { z } from 'zod';
import { decodeTextFile } from '../../bytes/code-pages.js';
import { FormatError, messageOf } from '../../bytes/format-error.js';
import { compareNames, type Finding } from './findings.js';

const VERSION = 1;
const REWRITE_ADVICE = 'Restore it, or write it again with --write-baseline';

const entry = z.object({ rule: z.string(), resource: z.string(), cases: z.array(z.string()).default([]) });
const header = z.object({ version: z.number().int().min(1) });
const content = z.object({ findings: z.array(entry) });

type Entry = Pick<Finding, 'rule' | 'resource' | 'cases'>;

const keyOf = ({ rule, resource }: Entry): string => `${rule} ${resource}`;

/** The first release stored two kinds of finding under parts of a name that has a comma or a space. */
function getSplitKeys({ rule, resource }: Entry): string[] {
  if (rule === 'missing-hak') return resource.split(', ').map((part) => `${rule} ${part}`);
  const word = rule === 'source-warning' ? /[^\s,:]+\.\w+/.exec(resource)?.[0] : undefined;
  return [`${rule} ${word ?? resource}`];
}

/** Findings that are known and accepted. It holds no message, layer or path, since those differ between machines. */
export class Baseline {
  private readonly entries = new Map<string, Entry>();

  constructor(findings: readonly Entry[]) {
    for (const { rule, resource, cases } of findings) {
      const key = keyOf({ rule, resource, cases });
      const all = new Set([...(this.entries.get(key)?.cases ?? []), ...cases]);
      this.entries.set(key, { rule, resource, cases: [...all].toSorted(compareNames) });
    }
  }

  static read(bytes: Uint8Array, source: string): Baseline {
    let json: unknown;
    try {
      json = JSON.parse(decodeTextFile(bytes, 'utf-8'));
    } catch (error) {
      throw new FormatError(
        source,
        `it is not a baseline: it is not valid JSON: ${messageOf(error)}. ${REWRITE_ADVICE}`,
      );
    }
    const version = header.safeParse(json).data?.version;
    if (version === undefined)
      throw new FormatError(source, `it is not a baseline: it has no version. ${REWRITE_ADVICE}`);
    if (version > VERSION) {
      throw new FormatError(
        source,
        `it is a baseline of version ${version}, from a newer Menagerie. This one reads version ${VERSION}`,
      );
    }
    const { data, error } = content.safeParse(json);
    if (data) return new Baseline(data.findings);
    const { path, message } = error.issues[0]!;
    throw new FormatError(source, `the baseline is damaged: ${message}. ${REWRITE_ADVICE}`, {
      location: { path: path.join('.') },
    });
  }

  /** A known fault that has spread to another file, row or node is new. */
  knows(finding: Entry): boolean {
    const known = this.entries.get(keyOf(finding));
    if (!known) return getSplitKeys(finding).every((key) => this.entries.has(key));
    const cases = new Set(known.cases);
    return finding.cases.every((each) => cases.has(each));
  }

  /** How many of its entries are no longer among the findings. */
  countMended(findings: readonly Entry[]): number {
    const found = new Set(findings.flatMap((finding) => [keyOf(finding), ...getSplitKeys(finding)]));
    return [...this.entries.keys()].filter((key) => !found.has(key)).length;
  }

  /** One sorted line for each entry, so that changes to it read well in a review. */
  toText(): string {
    const lines = [...this.entries]
      .toSorted(([a], [b]) => compareNames(a, b))
      .map(([, { cases, ...rest }]) => `\n    ${JSON.stringify(cases.length > 0 ? { ...rest, cases } : rest)}`);
    return `{\n  "version": ${VERSION},\n  "findings": [${lines.join(',')}\n  ]\n}\n`;
  }
}
