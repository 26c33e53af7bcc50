import type { JobReport, JobResult } from '../../../src-shared/api/jobs.js';
import type { ExportFormat } from '../../../src-shared/export/exported.js';
import { someOf } from '../../../src-shared/names.js';
import type { Job } from '../../../src-shared/requests.js';
import { runJob } from '../../workbench/jobs.js';
import type { Session } from '../../workbench/session.js';
import { checkOutputStem } from '../../write-plan/output-names.js';
import { asCall, runAndPrint, toConflictPolicy } from './run-jobs.js';
import { checkSingleSubject, expand, subjectsOf, type SubjectFlags } from './subjects.js';
import { CallError, report } from './terminal.js';

interface OutputFlags extends SubjectFlags {
  readonly out: string;
  readonly force?: boolean;
}

export interface ExportFlags extends OutputFlags {
  readonly name?: string;
  readonly format: ExportFormat;
  readonly animations?: 'all' | string[];
  readonly animation?: string;
  readonly time?: number;
  readonly height?: number;
  readonly collision?: boolean;
}

interface ExtractFlags extends OutputFlags {
  readonly all?: boolean;
  readonly convert?: string[];
  readonly withDependencies?: boolean;
}

export async function exportSubjects(session: Session, patterns: string[], flags: ExportFlags): Promise<number> {
  const { out: folder, force, name, format, animations = 'all', animation, time, height, collision } = flags;
  const subjects = subjectsOf(session, patterns, flags.set);
  if (name !== undefined) {
    checkSingleSubject(subjects.length);
    await asCall(() => checkOutputStem(name));
  }
  const job: Job = {
    kind: 'export',
    folder,
    onConflict: toConflictPolicy(force),
    name,
    subjects,
    format,
    animations,
    animation,
    time,
    height,
    collision,
  };
  return runAndPrint((control) => runJob(session, job, control), flags, { toLines: ({ file }) => [file] });
}

export async function extract(session: Session, patterns: string[], flags: ExtractFlags): Promise<number> {
  const { convert, withDependencies, set: options } = flags;
  if (convert) {
    const { chooseConverters } = await import('../../../src-shared/toolkit/convert/converters.js');
    await asCall(() => chooseConverters(session.mount.rules, convert));
  } else if (options && !withDependencies)
    throw new CallError('--set colours what is converted, so it needs --convert');
  const targets = expand(session, patterns, () => true).flatMap((name) => {
    const length = flags.all ? Math.max(1, session.catalog.idsOf(name).length) : 1;
    return Array.from({ length }, (_, copy) => ({ name, copy, options }));
  });
  const job: Job = {
    kind: 'extract',
    folder: flags.out,
    onConflict: toConflictPolicy(flags.force),
    targets,
    convert,
    withDependencies,
  };
  return runAndPrint(async (control) => noteUnconverted(await runJob(session, job, control)), flags, {
    toJson: ({ subject, file }) => ({ name: subject, file }),
    failureToJson: (failure) => ({ name: failure.subject, ...failure }),
  });
}

/** One note for them all, since a pattern may match thousands. */
function noteUnconverted(jobReport: JobReport): JobReport {
  const names: string[] = [];
  const results = jobReport.results.map((result): JobResult => {
    if ('error' in result) return result;
    const warnings = result.warnings.filter(({ code }) => code !== 'not-converted');
    if (warnings.length < result.warnings.length) names.push(result.subject);
    return { ...result, warnings };
  });
  if (names.length > 0) report('note', `Written as stored, since no chosen conversion applies: ${someOf(names)}`);
  return { ...jobReport, results };
}
