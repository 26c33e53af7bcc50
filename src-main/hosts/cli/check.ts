import fs from 'node:fs';
import type { CheckReport } from '../../../src-shared/api/check.js';
import { encodeUtf8 } from '../../../src-shared/bytes/code-pages.js';
import { messageOf } from '../../../src-shared/bytes/format-error.js';
import { counted, someOf } from '../../../src-shared/names.js';
import { Baseline } from '../../../src-shared/toolkit/check/baseline.js';
import { summaryOf, type Finding } from '../../../src-shared/toolkit/check/findings.js';
import { toFindingJson } from '../../../src-shared/toolkit/check/report.js';
import { codeOf, fileError } from '../../catalog/system-errors.js';
import { resolveTyped } from '../../places.js';
import { listCheckInputs } from '../../toolkit/check/report-output.js';
import { describeEmptyCheck, findLayer, runCheck } from '../../toolkit/check/run-check.js';
import type { Session } from '../../workbench/session.js';
import { writeOutputFile } from '../../write-plan/write-output.js';
import { createReportWriter } from './report-flag.js';
import { asCall, toConflictPolicy } from './run-jobs.js';
import { CallError, EXIT, printJson, printLines, report, showProgress } from './terminal.js';

export interface CheckFlags {
  readonly json?: boolean;
  readonly layer?: string;
  readonly baseline?: string;
  readonly writeBaseline?: string;
  readonly report?: string;
  readonly force?: boolean;
  readonly base?: boolean;
  readonly all?: boolean;
}

/** How many findings of one rule are printed without --all. */
const MOST_PRINTED = { error: 50, warning: 20, note: 5 };

export async function check(session: Session, subjects: string[], flags: CheckFlags): Promise<number> {
  // All that can be refused is, before minutes are spent.
  const layer = flags.layer === undefined ? undefined : orRefuse(() => findLayer(session, flags.layer!));
  const target = flags.writeBaseline === undefined ? undefined : baselineTarget(flags.writeBaseline, flags);
  const baseline = flags.baseline === undefined ? undefined : readBaseline(flags.baseline);
  const writeReport = createReportWriter(session, subjects, flags);

  const controller = new AbortController();
  const cancel = (): void => controller.abort();
  process.once('SIGINT', cancel);
  const control = { signal: controller.signal, onProgress: showProgress };
  const result = await runCheck(session, { subjects, layer, countsBase: flags.base }, control);
  process.off('SIGINT', cancel);

  const findings = result.findings.filter((finding) => !baseline?.knows(finding));
  const hasErrors = findings.some(({ severity }) => severity === 'error');
  // An archive that does not open has nothing to check, and is reported as the error that it is.
  if (result.checked === 0 && !result.isCancelled && !hasErrors)
    throw new CallError(describeEmptyCheck(session, layer));
  if (flags.json) printJson(findings.map(toFindingJson));
  else printFindings({ ...result, findings }, flags.all === true);
  for (const caveat of result.caveats) report('note', caveat);
  if (result.isCancelled) {
    report('error', `Cancelled before the end${target ? ', so no baseline was written' : ''}`);
    return EXIT.subjectFailed;
  }
  if (writeReport && !(await writeReport({ ...result, findings }))) return EXIT.subjectFailed;

  if (baseline) {
    const isWhole = subjects.length === 0 && layer === undefined;
    const mended = isWhole ? baseline.countMended(result.findings) : 0;
    const rest =
      mended > 0 ? `. ${counted(mended, 'entry', 'entries')} in it no longer occur${mended === 1 ? 's' : ''}` : '';
    report(
      'note',
      `Left out ${counted(result.findings.length - findings.length, 'finding')} that the baseline holds${rest}`,
    );
  }
  if (target) {
    await writeBaseline(session, target, new Baseline(findings), flags);
    report('note', `Accepted ${counted(findings.length, 'finding')} in ${target}`);
    return EXIT.done;
  }
  return hasErrors ? EXIT.subjectFailed : EXIT.done;
}

function orRefuse<Result>(run: () => Result): Result {
  try {
    return run();
  } catch (error) {
    throw new CallError(messageOf(error));
  }
}

function baselineTarget(file: string, { baseline, force }: CheckFlags): string {
  if (baseline !== undefined) throw new CallError('Give either --baseline, to compare, or --write-baseline, to accept');
  const target = resolveTyped(file);
  if (!force && fs.existsSync(target)) throw new CallError(`${file} already exists. Use --force to replace it`);
  return target;
}

async function writeBaseline(session: Session, file: string, baseline: Baseline, { force }: CheckFlags): Promise<void> {
  const options = { onConflict: toConflictPolicy(force), inputs: listCheckInputs(session, file) };
  await asCall(() => writeOutputFile(file, encodeUtf8(baseline.toText()), options));
}

function readBaseline(file: string): Baseline {
  return orRefuse(() => {
    try {
      return Baseline.read(fs.readFileSync(resolveTyped(file)), file);
    } catch (error) {
      if (codeOf(error) !== 'ENOENT') throw codeOf(error) ? fileError(file, error) : error;
      throw new Error(`${file}: there is no such baseline. Make one with --write-baseline`, { cause: error });
    }
  });
}

function printFindings({ findings, titles, checked }: CheckReport, printsAll: boolean): void {
  const groups = new Map<string, Finding[]>();
  for (const finding of findings) {
    if (finding.base && !printsAll) continue;
    const heading = `${finding.base ? "note, the game's own" : finding.severity}: ${titles[finding.rule]} [${finding.rule}]`;
    if (!groups.has(heading)) groups.set(heading, []);
    groups.get(heading)!.push(finding);
  }
  for (const [heading, group] of groups) {
    const { severity, advice } = group[0]!;
    const shown = printsAll ? group : group.slice(0, MOST_PRINTED[severity]);
    const rest = group.length - shown.length;
    const more = rest > 0 ? [`  and ${rest.toLocaleString('en')} more, which --all prints`] : [];
    printLines([heading, ...shown.flatMap(linesOf), ...more, `  What to do: ${advice}`, '']);
  }
  const own = findings.filter(({ base }) => base).length;
  printLines([
    `${summaryOf(findings)} in ${counted(checked, 'subject or file', 'subjects and files')}`,
    ...(own > 0 ? [`Not counted: ${counted(own, 'fault')} that the game has by itself. --base counts them`] : []),
  ]);
}

/** These rules' messages start with the file and its layer. */
const RULES_THAT_NAME_LAYER: ReadonlySet<string> = new Set(['damaged-file', 'hidden-rows', 'truncated-layer']);

function linesOf({ rule, resource, message, layer, rivals, subjects, culprits, cases }: Finding): string[] {
  const named = new Set([resource, layer, culprits[0], ...rivals]);
  // A finding with one case about a row names that row.
  const isNamedRow = (subject: string): boolean => cases.length === 1 && cases[0] === `${culprits[0]} ${subject}`;
  const others = subjects.filter((subject) => !named.has(subject) && !isNamedRow(subject));
  const isLayerNamed = !layer || layer.toLowerCase() === resource || RULES_THAT_NAME_LAYER.has(rule);
  return [
    `  ${message}${isLayerNamed ? '' : ` (${layer})`}`,
    ...(others.length > 0 ? [`    affects ${someOf(others)}`] : []),
  ];
}
