import type { LiftReport, MergeReport } from '../../../src-shared/api/lift.js';
import { messageOf } from '../../../src-shared/bytes/format-error.js';
import { toDiagnostic } from '../../../src-shared/diagnostics/diagnostic-error.js';
import { formatDiagnostics } from '../../../src-shared/diagnostics/diagnostic.js';
import { counted, someOf } from '../../../src-shared/names.js';
import { findHome } from '../../places.js';
import { lift } from '../../toolkit/lift/lift.js';
import { merge } from '../../toolkit/lift/merge.js';
import { readRecentSources } from '../../toolkit/lift/recent-sources.js';
import { Refusal } from '../../toolkit/lift/sides.js';
import type { Session } from '../../workbench/session.js';
import { toConflictPolicy, withoutConfirmation } from './run-jobs.js';
import { CallError, EXIT, printJson, printLines, printTable, report, showProgress } from './terminal.js';

interface OutputFlags {
  readonly json?: boolean;
  readonly out?: string;
  readonly force?: boolean;
}

export interface LiftFlags extends OutputFlags {
  readonly into: string;
  readonly intoGame?: string;
  readonly intoUser?: string;
  readonly dryRun?: boolean;
}

export interface MergeFlags extends OutputFlags {
  readonly prefer?: string[];
  readonly take?: Record<string, string>;
}

const MOST_CELLS_SHOWN = 4;

/** A refusal is a usage error, and an output that exists is a failure. */
function throwForTerminal(error: unknown): never {
  if (toDiagnostic(error).code === 'output-exists')
    throw new Error(`${messageOf(error)}. Use --force to replace it`, { cause: error });
  throw error instanceof Refusal ? new CallError(error.message) : error;
}

export async function runLift(session: Session, subjects: string[], flags: LiftFlags): Promise<number> {
  const { into, intoGame, intoUser, out, dryRun: isDryRun = false } = flags;
  if (out === undefined && !isDryRun)
    throw new CallError('Name the archive to write with --out, or see the plan with --dry-run');
  const recent = readRecentSources(findHome());
  const request = {
    subjects,
    into,
    intoGame,
    intoUser,
    recent,
    out,
    isDryRun,
    onConflict: toConflictPolicy(flags.force),
  };
  const result = withoutConfirmation(
    (await lift(session, request, { onProgress: showProgress }).catch(throwForTerminal))!,
  );
  const { file, target, rows, renamed, files, notCarried, notes, failed } = result;
  const warnings = formatDiagnostics(result.warnings);
  if (target.game !== undefined && (target.game !== session.request.source || target.user !== session.mount.userFolder))
    report(
      'note',
      `The target was opened on ${target.game}${target.user ? `, with the user folder ${target.user}` : ''}`,
    );
  for (const note of notes) report('note', note);
  for (const warning of warnings) report('warning', warning);
  for (const { name, reason } of notCarried) report('warning', `${name}: ${reason}`);
  for (const { error } of failed) report('error', error);
  if (flags.json)
    printJson({
      file,
      target,
      rows,
      renamed,
      files,
      notCarried,
      notes,
      warnings,
      subjects: [...result.subjects, ...failed],
    });
  else if (result.subjects.length > 0) printLift(result);
  return failed.length > 0 ? EXIT.subjectFailed : EXIT.done;
}

function printLift({ outcome, file, subjects, rows, renamed, files, advice }: LiftReport): void {
  const sections = {
    Subjects: subjects.map(({ subject, to }) => [subject, `-> ${to}`]),
    Rows: rows.map(({ table, from, to }) => [table, `${from} -> ${to}`]),
    Renamed: renamed.map(({ from, to }) => [from, `-> ${to}`]),
    Files: files.map((name) => [name]),
  };
  for (const [title, lines] of Object.entries(sections)) {
    if (lines.length === 0) continue;
    printLines([title]);
    printTable(lines.map((line) => ['', ...line]));
  }
  const count = counted(files.length, 'file');
  const plan = files.length > 0 ? `It would hold ${count}` : 'There is nothing to copy';
  printLines([outcome === 'written' ? `Wrote ${count} to ${file}. ${advice}.` : `${plan}. Nothing was written.`]);
}

export async function runMerge(session: Session, table: string, flags: MergeFlags): Promise<number> {
  const { out, prefer = [], take = {} } = flags;
  const request = { table, out, prefer, take, onConflict: toConflictPolicy(flags.force) };
  const result = withoutConfirmation(await merge(session, request).catch(throwForTerminal));
  const warnings = formatDiagnostics(result.warnings);
  const { outcome, ...printed } = result;
  for (const note of result.notes) report('note', note);
  for (const warning of warnings) report('warning', warning);
  if (flags.json) printJson({ ...printed, warnings, file: outcome === 'written' ? result.file : null });
  else printMerge(result);
  const open = result.conflicts.filter(({ chosen }) => chosen === undefined);
  if (open.length === 0) return EXIT.done;
  const brokenRows = open
    .filter(({ versions }) => versions.some(({ isBroken }) => isBroken))
    .map(({ row }) => String(row));
  if (open.length > brokenRows.length) {
    const advice = 'so nothing was written. Choose with --prefer LAYER or --take ROW=LAYER';
    report(
      'error',
      `${result.table}: ${counted(open.length - brokenRows.length, 'row conflicts', 'rows conflict')}, ${advice}`,
    );
  }
  if (brokenRows.length > 0) {
    const problem = `${counted(brokenRows.length, 'row has', 'rows have')} lost or shifted cells (${someOf(brokenRows)}), so nothing was written`;
    const advice =
      'Correct the copy, or choose a version with --take ROW=LAYER. A broken one is then written as the game reads it';
    report('error', `${result.table}: ${problem}. ${advice}`);
  }
  return EXIT.subjectFailed;
}

function printMerge({ outcome, file, base, layers, columns, conflicts, rowCount }: MergeReport): void {
  printTable([
    ...layers.map(({ layer, rows }) => [layer, `gives ${counted(rows, 'row')}`]),
    ...(base ? [[base, 'gives the rest']] : []),
  ]);
  for (const { row, columns: differing, versions, chosen } of conflicts) {
    const more = differing.length > MOST_CELLS_SHOWN ? ` in ${differing.length} columns` : '';
    printLines([
      `Row ${row} ${versions.length > 1 ? `conflicts${more}` : 'is broken'}${chosen ? `; took ${chosen}` : ''}`,
    ]);
    const shown = differing.slice(0, MOST_CELLS_SHOWN);
    printTable(
      versions.map(({ layers: owners, cells, isBroken }) => [
        `  ${owners.join(', ')}${isBroken ? ' (broken-row)' : ''}`,
        ...shown.map((column) => `${column}=${cells[columns.indexOf(column)] ?? ''}`),
      ]),
    );
  }
  if (outcome === 'written') printLines([`Wrote ${counted(rowCount, 'row')} to ${file}`]);
}
