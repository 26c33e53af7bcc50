import type { CheckReport } from '../../api/check.js';
import { encodeUtf8 } from '../../bytes/code-pages.js';
import { encodeCsv } from '../convert/csv.js';
import type { Finding } from './findings.js';
import type { ReportFormat } from './report-formats.js';
import { createReportHtml, type ReportContext } from './report-html.js';
import { createPathRedactor, redactReport, type PrivatePaths } from './report-paths.js';

const CSV_COLUMNS: Readonly<
  Record<string, (finding: Finding, report: CheckReport) => string | number | null | undefined>
> = {
  severity: ({ severity }) => severity,
  rule: ({ rule }) => rule,
  title: ({ rule }, { titles }) => titles[rule],
  resource: ({ resource }) => resource,
  layer: ({ layer }) => layer,
  message: ({ message }) => message,
  advice: ({ advice }) => advice,
  culprits: ({ culprits }) => joinNames(culprits),
  row: ({ location }) => location?.row,
  line: ({ location }) => location?.line,
  subjects: ({ subjects }) => joinNames(subjects),
  rivals: ({ rivals }) => joinNames(rivals),
  base: ({ base }) => String(base),
};

/** Excel splits a cell of more than 32,767 characters into further rows, whose start no formula guard has seen. */
const MAX_CELL_LENGTH = 30_000;

function joinNames(names: readonly string[]): string {
  let length = 0;
  const overflowIndex = names.findIndex((name) => (length += name.length + 2) > MAX_CELL_LENGTH - 100);
  if (overflowIndex < 0) return names.join(', ');
  return `${names.slice(0, overflowIndex).join(', ')} and ${names.length - overflowIndex} more`;
}

function toCell(value: string | number | null | undefined): string {
  const text = String(value ?? '');
  return text.length > MAX_CELL_LENGTH ? `${text.slice(0, MAX_CELL_LENGTH).toWellFormed()}…` : text;
}

/** A finding as `check --json` prints it. Every command gives a subject that fails an `error`. */
export function toFindingJson(finding: Finding): object {
  return finding.rule === 'subject-failed' ? { ...finding, error: finding.message } : finding;
}

/** The content of a report file. It is meant to be shared, so no directory of `privatePaths` is named in it. */
export function encodeReport(
  format: ReportFormat,
  privateReport: CheckReport,
  context: ReportContext,
  privatePaths: PrivatePaths,
): Uint8Array {
  const redact = createPathRedactor(privatePaths);
  const report = redactReport(privateReport, redact);
  if (format === 'html') return encodeUtf8(createReportHtml(report, { ...context, title: redact(context.title) }));
  if (format === 'json') {
    const lines = report.findings.map((finding) => JSON.stringify(toFindingJson(finding)));
    return encodeUtf8(lines.length > 0 ? `[\n${lines.join(',\n')}\n]\n` : '[]\n');
  }
  const getters = Object.values(CSV_COLUMNS);
  const rows = report.findings.map((finding) => getters.map((getValue) => toCell(getValue(finding, report))));
  return encodeCsv([Object.keys(CSV_COLUMNS), ...rows]);
}
