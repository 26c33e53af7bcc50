import path from 'node:path';
import type { Refused } from '../../../src-shared/api/convert.js';
import { formatDiagnostic, formatDiagnostics } from '../../../src-shared/diagnostics/diagnostic.js';
import type { Options } from '../../../src-shared/games/controls.js';
import { counted, someOf } from '../../../src-shared/names.js';
import { editCopy, workingCopyOf } from '../../toolkit/convert/edit-copy.js';
import { pack, packingFor } from '../../toolkit/convert/pack.js';
import { makeSite } from '../../toolkit/convert/site.js';
import type { Session } from '../../workbench/session.js';
import { asCall, cancellable, toConflictPolicy, withoutConfirmation } from './run-jobs.js';
import { subjectsOf, warnAbout } from './subjects.js';
import { EXIT, exitOnSignals, printJson, printLines, report } from './terminal.js';

interface OutputFlags {
  readonly out: string;
  readonly force?: boolean;
  readonly json?: boolean;
}

export interface PackFlags extends OutputFlags {
  readonly game?: string;
}

export interface EditFlags extends OutputFlags {
  readonly set?: Options;
}

export interface SiteFlags extends OutputFlags {
  readonly layer?: string;
  readonly sections?: string[];
  readonly title?: string;
  readonly size?: number;
}

export async function packFolder(folder: string, flags: PackFlags): Promise<number> {
  const request = { folder, file: flags.out, onConflict: toConflictPolicy(flags.force) };
  await asCall(() => packingFor(request, flags.game));
  exitOnSignals();
  const result = withoutConfirmation(await cancellable((control) => pack(request, control, { gameId: flags.game })));
  if ('error' in result) return refuse(result, flags);
  if (result.skipped.length > 0) report('note', `Left out, as hidden or not for packing: ${someOf(result.skipped)}`);
  const warnings = formatDiagnostics(result.warnings);
  for (const warning of warnings) report('warning', warning);
  if (flags.json) printJson({ ...result, warnings });
  else printLines([result.file]);
  return EXIT.done;
}

export async function edit(session: Session, patterns: string[], flags: EditFlags): Promise<number> {
  await asCall(() => workingCopyOf(session));
  const subjects = subjectsOf(session, patterns, flags.set);
  const request = { subjects, folder: flags.out, onConflict: flags.force ? 'replace' : 'keep' } as const;
  exitOnSignals();
  const results = withoutConfirmation(await cancellable((control) => editCopy(session, request, control)));
  const copies = results.filter((result) => 'files' in result);
  for (const result of results) {
    if ('error' in result) report('error', result.error);
    else for (const warning of result.warnings) warnAbout(result.subject, warning);
  }
  if (results.length < subjects.length)
    report('error', `Stopped with ${counted(subjects.length - results.length, 'subject')} not copied`);
  if (copies[0]) report('note', `To see your changes as you save them, open the window with --add ${copies[0].folder}`);
  if (flags.json)
    printJson(
      results.map((result) =>
        'error' in result ? result : { ...result, warnings: formatDiagnostics(result.warnings) },
      ),
    );
  else printLines([...new Set(copies.flatMap(({ folder, files }) => files.map((name) => path.join(folder, name))))]);
  return copies.length === subjects.length ? EXIT.done : EXIT.subjectFailed;
}

export async function site(session: Session, patterns: string[], flags: SiteFlags): Promise<number> {
  const { out: folder, force, layer, sections, title, size } = flags;
  exitOnSignals();
  const request = { folder, onConflict: toConflictPolicy(force), patterns, layer, sections, title, size };
  const result = withoutConfirmation(await asCall(() => cancellable((control) => makeSite(session, request, control))));
  if ('error' in result) return refuse(result, flags);
  const { isCancelled, warnings, ...made } = result;
  for (const warning of warnings) report(warning.severity, formatDiagnostic(warning));
  for (const { error } of made.failures) report('error', error);
  report('note', `${counted(made.pictures, 'picture')} for ${counted(made.entries, 'entry', 'entries')}`);
  if (isCancelled) report('error', 'Cancelled before the end');
  if (flags.json) printJson(made);
  else printLines(made.file === undefined ? [] : [made.file]);
  return isCancelled || made.failures.length > 0 ? EXIT.subjectFailed : EXIT.done;
}

function refuse({ error: reason, exists, refused }: Refused, flags: OutputFlags): number {
  const error = exists ? `${reason}. Use --force to replace it` : reason;
  for (const refusal of refused ?? []) report('error', `${refusal.path}: ${refusal.problem}`);
  report('error', error);
  if (flags.json) printJson({ error, refused });
  return EXIT.subjectFailed;
}
