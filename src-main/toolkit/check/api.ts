import path from 'node:path';
import type { Api } from '../../../src-shared/api.js';
import type { BriefFinding, CHECK_INPUTS, CheckSummary } from '../../../src-shared/api/check.js';
import { createWarning } from '../../../src-shared/diagnostics/diagnostic.js';
import type { Finding } from '../../../src-shared/toolkit/check/findings.js';
import { resolveTyped } from '../../places.js';
import type { Bench } from '../../workbench/bench.js';
import { checkOutputStem } from '../../write-plan/output-names.js';
import { ReportStore, type StoredReport } from './report-store.js';

const FINDINGS_PER_PAGE = 500;
const OUTDATED_CAVEAT = 'Files have changed since this check, so its findings may be out of date.';

export function checkApi(bench: Bench): Pick<Api, keyof typeof CHECK_INPUTS> {
  const store = new ReportStore(bench);

  async function summarizeReport(stored: StoredReport): Promise<CheckSummary> {
    const { findings, ...rest } = stored.report;
    const advice: Record<string, string> = {};
    for (const finding of findings) advice[finding.rule] = finding.advice;
    const isOutdated = await store.isOutdated(stored);
    return { ...rest, reportId: stored.id, isOutdated, findingCount: findings.length, advice };
  }

  return {
    check: async () => summarizeReport(await store.runCheck()),
    async getLastCheck() {
      const [last, isRunning] = [store.findLast(), store.isRunning];
      return { summary: last && (await summarizeReport(last)), isRunning };
    },
    takeFindings(page) {
      const offset = page?.offset ?? 0;
      const { findings } = store.getLast(page?.reportId).report;
      return findings.slice(offset, offset + FINDINGS_PER_PAGE).map(toBriefFinding);
    },
    async saveCheckReport({ reportId, directory, stem, format, onConflict }) {
      checkOutputStem(stem);
      const stored = store.getLast(reportId);
      const { report, checkedAt } = stored;
      if (report.isCancelled) throw new Error('The check was cancelled, so its report is incomplete. Check again');
      const { session } = bench.source();
      const caveats = (await store.isOutdated(stored)) ? [OUTDATED_CAVEAT] : [];
      const { writeReport } = await import('./report-output.js');
      const output = { file: path.join(resolveTyped(directory), `${stem}.${format}`), format, checkedAt, onConflict };
      const result = await writeReport(session, { ...report, caveats: [...caveats, ...report.caveats] }, output);
      if ('confirmation' in result) return result;
      const warnings = caveats.map((caveat) => createWarning('outdated-report', caveat));
      return { ...result, warnings: [...warnings, ...result.warnings] };
    },
  };
}

function toBriefFinding(finding: Finding): BriefFinding {
  const { severity, rule, resource, message, layer, location, rivals, subjects, base } = finding;
  const areSubjectsCulprits =
    finding.culprits.length === subjects.length && finding.culprits.every((name, index) => name === subjects[index]);
  const culprits = areSubjectsCulprits ? undefined : finding.culprits;
  return { severity, rule, resource, message, layer, location, rivals, subjects, base, culprits };
}
