import { SEVERITIES, type DiagnosticLocation, type Severity } from '../../diagnostics/diagnostic.js';
import type { Fault } from '../../games/checks.js';
import { counted } from '../../names.js';

/** A fault as one subject came upon it. */
export interface Sighting extends Fault {
  readonly subject: string;
  /** The label of the layer that holds the file to mend. */
  readonly layer?: string;
  /** Whether the game has it with nothing added. */
  readonly isBase?: boolean;
  /** Whether the subject is the very file or row that is at fault. */
  readonly isDirect?: boolean;
}

/** One problem, however many subjects it touches. */
export interface Finding {
  readonly severity: Severity;
  readonly rule: string;
  /** The first of `subjects`. */
  readonly subject: string;
  readonly resource: string;
  readonly message: string;
  readonly advice: string;
  readonly layer: string | null;
  /** Other layers that it concerns. */
  readonly rivals: readonly string[];
  /** The files to mend. */
  readonly culprits: readonly string[];
  /** The position in the first of `culprits`: `row` in a table, `line` in a text file. */
  readonly location?: DiagnosticLocation;
  readonly subjects: readonly string[];
  /** What a baseline remembers of it, beside the rule and the resource. */
  readonly cases: readonly string[];
  /** It is the game's own, and for that reason only a note. */
  readonly base: boolean;
}

/** The same on every machine, which a locale's collation is not. Numbers go by value. */
export function compareNames(a: string, b: string): number {
  if (a === b) return 0;
  let at = 0;
  while (a.charCodeAt(at) === b.charCodeAt(at)) at++;
  // From the start of the number in which they part.
  while (isDigit(a, at - 1)) at--;
  for (let other = at; at < a.length || other < b.length;) {
    if (isDigit(a, at) && isDigit(b, other)) {
      const [end, otherEnd] = [endOfNumber(a, at), endOfNumber(b, other)];
      const order = Number(a.slice(at, end)) - Number(b.slice(other, otherEnd));
      if (order) return Math.sign(order);
      [at, other] = [end, otherEnd];
    } else {
      const order = (a.charCodeAt(at++) || 0) - (b.charCodeAt(other++) || 0);
      if (order) return Math.sign(order);
    }
  }
  return a < b ? -1 : 1;
}

function isDigit(text: string, at: number): boolean {
  const code = text.charCodeAt(at);
  return code >= 0x30 && code <= 0x39;
}

function endOfNumber(text: string, start: number): number {
  let end = start;
  while (isDigit(text, end)) end++;
  return end;
}

export function casesOf({ culprit, cases }: Fault): string[] {
  if (!cases) return culprit ? [culprit] : [];
  return cases.map((each) => (culprit ? `${culprit} ${each}` : each));
}

export function concernsLayer({ layer, rivals }: Finding, label: string): boolean {
  return layer === label || rivals.includes(label);
}

/** Such as "2 errors, 1 warning, 0 notes". The game's own faults are not counted. */
export function summaryOf(findings: readonly Finding[]): string {
  const countOf = (severity: Severity): number =>
    findings.filter((each) => each.severity === severity && !each.base).length;
  return SEVERITIES.map((severity) => counted(countOf(severity), severity)).join(', ');
}
