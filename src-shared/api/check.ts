import { z } from 'zod';
import { index, path } from '../request-parts.js';
import type { Finding } from '../toolkit/check/findings.js';
import { REPORT_FORMATS } from '../toolkit/check/report-formats.js';
import { conflictPolicy, type NeedsConfirmation, type WrittenOutput } from './write-plan.js';

export const CHECK_INPUTS = {
  check: z.undefined(),
  getLastCheck: z.undefined(),
  /** Without an input, the first findings of the last report. */
  takeFindings: z.object({ reportId: index, offset: index }).optional(),
  saveCheckReport: z.object({
    reportId: index,
    directory: path,
    /** The file's name without its extension. */
    stem: z.string().min(1).max(200),
    format: z.enum(REPORT_FORMATS),
    onConflict: conflictPolicy,
  }),
} as const;

export interface CheckReport {
  readonly findings: readonly Finding[];
  /** Each rule's title, by its id. */
  readonly titles: Readonly<Record<string, string>>;
  /** How many subjects and files were looked at. */
  readonly checked: number;
  /** The findings are then only those made until that moment. */
  readonly isCancelled: boolean;
  /** What limits the worth of the findings. */
  readonly caveats: readonly string[];
}

/** A finding without what the window has no use for, or can tell from the rest. */
export interface BriefFinding extends Omit<Finding, 'subject' | 'advice' | 'cases' | 'culprits'> {
  /** Absent where they are the subjects. */
  readonly culprits?: readonly string[];
}

export interface CheckSummary extends Omit<CheckReport, 'findings'> {
  readonly reportId: number;
  /** Whether files have changed since the check started. */
  readonly isOutdated: boolean;
  readonly findingCount: number;
  /** By rule. */
  readonly advice: Readonly<Record<string, string>>;
}

export interface CheckOutputs {
  /** If the check is cancelled and the source has an earlier report, that one is kept and given. */
  check: CheckSummary;
  /** Of the open source. */
  getLastCheck: { readonly summary?: CheckSummary; readonly isRunning: boolean };
  /** One page of findings. All at once, they would be copied at every hop. */
  takeFindings: readonly BriefFinding[];
  saveCheckReport: WrittenOutput | NeedsConfirmation;
}
