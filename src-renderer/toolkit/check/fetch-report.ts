import type { CheckReport, CheckSummary } from '../../../src-shared/api/check.js';
import type { Finding } from '../../../src-shared/toolkit/check/findings.js';
import { call } from '../../workbench.js';

const NONE: readonly string[] = [];

/** A large install has tens of thousands of findings, so what they have in common is kept once. */
export async function fetchReport({ reportId, findingCount, advice, ...summary }: CheckSummary): Promise<CheckReport> {
  const texts = new Map<string, string>();
  const once = <Text extends string>(text: Text): Text => (texts.get(text) ?? texts.set(text, text).get(text)) as Text;
  const findings: Finding[] = [];
  while (findings.length < findingCount) {
    const page = await call('takeFindings', { reportId, offset: findings.length });
    if (page.length === 0)
      throw new Error(`The report ended after ${findings.length} of ${findingCount} findings. Check again`);
    for (const { severity, rule, resource, message, layer, location, rivals, culprits, subjects, base } of page) {
      const isOwnSubject = subjects.length === 1 && subjects[0] === resource;
      const shared = isOwnSubject ? [resource] : subjects;
      findings.push({
        severity: once(severity),
        rule: once(rule),
        subject: shared[0]!,
        resource,
        message,
        advice: advice[rule]!,
        layer: layer && once(layer),
        location,
        rivals: rivals.length > 0 ? rivals : NONE,
        culprits: culprits ?? shared,
        subjects: shared,
        // Only a baseline needs them.
        cases: NONE,
        base,
      });
    }
  }
  return { ...summary, findings };
}
