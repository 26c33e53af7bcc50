import fs from 'node:fs';
import type { CheckReport } from '../../../src-shared/api/check.js';
import { messageOf } from '../../../src-shared/bytes/format-error.js';
import { formatDiagnostics } from '../../../src-shared/diagnostics/diagnostic.js';
import { findReportFormat } from '../../../src-shared/toolkit/check/report-formats.js';
import { resolveTyped } from '../../places.js';
import { writeReport } from '../../toolkit/check/report-output.js';
import type { Session } from '../../workbench/session.js';
import { toConflictPolicy, withoutConfirmation } from './run-jobs.js';
import { CallError, report } from './terminal.js';

export interface ReportFlags {
  readonly report?: string;
  readonly force?: boolean;
  readonly layer?: string;
  readonly baseline?: string;
  readonly writeBaseline?: string;
}

/** Writes the findings that were printed. Resolves to false, after printing the error, if the write failed. */
export type ReportWriter = (result: CheckReport) => Promise<boolean>;

/** Validates `--report` before the check runs. Undefined without that flag. */
export function createReportWriter(
  session: Session,
  subjects: readonly string[],
  flags: ReportFlags,
): ReportWriter | undefined {
  if (flags.report === undefined) return undefined;
  const format = findReportFormat(flags.report);
  if (!format) throw new CallError(`--report ${flags.report}: the name must end in .html, .csv or .json`);
  const file = resolveTyped(flags.report);
  const baselines = [flags.baseline, flags.writeBaseline].flatMap((name) => (name ? resolveTyped(name) : []));
  if (baselines.includes(file)) throw new CallError(`--report ${flags.report}: it is the baseline. Give another name`);
  if (!flags.force && fs.existsSync(file))
    throw new CallError(`${flags.report} already exists. Use --force to replace it`);

  const inputs = [...baselines, ...subjects.map((subject) => resolveTyped(subject))];
  const output = { file, format, inputs, checkedAt: new Date(), onConflict: toConflictPolicy(flags.force) };
  const scopeCaveats = [
    ...(subjects.length > 0 ? [`Only these subjects were checked: ${subjects.join(', ')}.`] : []),
    ...(flags.layer === undefined ? [] : [`Only the findings of the layer ${flags.layer} are listed.`]),
    ...(flags.baseline === undefined ? [] : ['The findings that the baseline holds are left out.']),
  ];
  return async (result) => {
    try {
      const caveats = [...scopeCaveats, ...result.caveats];
      const written = withoutConfirmation(await writeReport(session, { ...result, caveats }, output));
      for (const warning of formatDiagnostics(written.warnings)) report('warning', warning);
      report('note', `Wrote the report to ${written.file}`);
      return true;
    } catch (error) {
      report('error', messageOf(error));
      return false;
    }
  };
}
