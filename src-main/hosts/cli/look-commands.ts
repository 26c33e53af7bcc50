import { FormatError } from '../../../src-shared/bytes/format-error.js';
import type { Options } from '../../../src-shared/games/controls.js';
import type { Fit } from '../../../src-shared/games/looks.js';
import { LOOK_FORMAT } from '../../../src-shared/look-file.js';
import type { Subject } from '../../../src-shared/requests.js';
import { assemble } from '../../workbench/assemble.js';
import { failureOf, runBatch, type PlannedItem } from '../../workbench/batch.js';
import { createLookPlan, draftLook } from '../../workbench/looks.js';
import type { Session } from '../../workbench/session.js';
import { describeUnknownOptions } from '../../workbench/subject-diagnostics.js';
import { SUBJECTS_HELP, withOutputFlags, withSetFlag, type DeclareCommand } from './flags.js';
import { runAndPrint, toConflictPolicy } from './run-jobs.js';
import { checkSingleSubject, subjectsOf } from './subjects.js';
import { EXIT, printJson, printLines, printTable, report } from './terminal.js';

interface LookFlags {
  readonly json?: boolean;
  readonly set?: Options;
  readonly out: string;
  readonly force?: boolean;
  readonly format: string;
  readonly name?: string;
}

export function addLookCommands(command: DeclareCommand): void {
  withSetFlag(withOutputFlags(command('look', 'Save subjects as they are dressed', saveLooks)))
    .argument('<subject...>', SUBJECTS_HELP)
    .option(
      '--format <format>',
      "json, or one of the game's own, such as utc or erf",
      (text) => text.toLowerCase(),
      LOOK_FORMAT,
    )
    .option('--name <name>', 'what to call it, without extension (default: after the subject)');

  command('fits', 'Show which bodies have a model for something worn', fits).argument(
    '<subject...>',
    'the model of a part, head, robe, cloak or helmet, or a pattern',
  );
}

async function saveLooks(session: Session, patterns: string[], flags: LookFlags): Promise<number> {
  const items = subjectsOf(session, patterns, flags.set);
  if (flags.name !== undefined) checkSingleSubject(items.length);
  using plan = createLookPlan(session, flags.out, flags.format, toConflictPolicy(flags.force));
  const planItem = (subject: Subject): PlannedItem => {
    const assembly = assemble(session, subject);
    const { files, warnings } = draftLook(session, assembly, plan, flags.format, flags.name);
    return { group: plan.add(files), warnings: [...describeUnknownOptions(assembly, subject), ...warnings] };
  };
  return await runAndPrint((control) => runBatch({ verb: 'Saving', items, plan, planItem }, control), flags, {
    toJson: ({ subject, file, files = [file] }, warnings) => ({ subject, file, files, warnings }),
  });
}

type PrintedFit = Omit<Fit, 'picture' | 'isShown'>;

function fits(session: Session, patterns: string[], flags: { json?: boolean }): number {
  const results = subjectsOf(session, patterns).map((subject) => {
    try {
      return { subject: subject.name, fits: fitsOf(session, subject) };
    } catch (error) {
      return failureOf(subject.name, error);
    }
  });
  for (const result of results) {
    if ('error' in result) report('error', result.error);
    else if (!flags.json) printFits(result.subject, result.fits);
  }
  if (flags.json) printJson(results);
  return results.some((result) => 'error' in result) ? EXIT.subjectFailed : EXIT.done;
}

function fitsOf(session: Session, subject: Subject): PrintedFit[] {
  const all = assemble(session, subject).fits?.();
  if (!all?.length) throw new FormatError(subject.name, 'it is not a model that any body of this source wears');
  return all.map(({ body, build, status, model, problem, options }) => ({
    body,
    build,
    status,
    model,
    problem,
    options,
  }));
}

function printFits(subject: string, all: readonly PrintedFit[]): void {
  const bodies = [...new Set(all.map(({ body }) => body))];
  const builds = [...new Set(all.map(({ build }) => build))];
  const cell = (body: string, build: string): string => {
    const fit = all.find((each) => each.body === body && each.build === build);
    return fit ? fit.status + (fit.problem ? '*' : '') : '';
  };
  printTable([
    [subject, ...builds],
    ...bodies.map((body) => [`  ${body}`, ...builds.map((build) => cell(body, build))]),
  ]);
  if (all.some(({ problem }) => problem)) printLines(['  * This body cannot be shown. --json says why.']);
}
