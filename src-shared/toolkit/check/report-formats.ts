import { extensionOf } from '../../names.js';

/** Each is also its file's extension. */
export const REPORT_FORMATS = ['html', 'csv', 'json'] as const;
export type ReportFormat = (typeof REPORT_FORMATS)[number];

export function findReportFormat(fileName: string): ReportFormat | undefined {
  return REPORT_FORMATS.find((format) => format === extensionOf(fileName));
}
