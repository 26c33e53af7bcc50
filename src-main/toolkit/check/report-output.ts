import os from 'node:os';
import path from 'node:path';
import type { CheckReport } from '../../../src-shared/api/check.js';
import type { ConflictPolicy, NeedsConfirmation, WrittenOutput } from '../../../src-shared/api/write-plan.js';
import { extensionOf, withoutExtension } from '../../../src-shared/names.js';
import type { ReportFormat } from '../../../src-shared/toolkit/check/report-formats.js';
import { encodeReport } from '../../../src-shared/toolkit/check/report.js';
import type { Session } from '../../workbench/session.js';
import { writeOutputFile } from '../../write-plan/write-output.js';

export interface ReportOutput {
  readonly file: string;
  readonly format: ReportFormat;
  readonly checkedAt: Date;
  readonly onConflict: ConflictPolicy;
  /** Absolute paths that the check read besides its source, such as a baseline. */
  readonly inputs?: readonly string[];
}

/** Every path that the source was opened from. */
function listSourcePaths({ root, request, mount, catalog }: Session): string[] {
  return [
    root,
    ...[request.user, request.module, mount.userFolder, mount.module?.path].flatMap((file) => file ?? []),
    ...(request.added ?? []),
    ...[...catalog.layers, ...mount.sideFiles].map((entry) => entry.path),
  ].filter((file) => path.isAbsolute(file));
}

export function writeReport(
  session: Session,
  report: CheckReport,
  { file, format, checkedAt, onConflict, inputs = [] }: ReportOutput,
): Promise<WrittenOutput | NeedsConfirmation> {
  const { title, module } = session.mount;
  const paths = [...listSourcePaths(session), ...inputs];
  const context = { title: module && module.name !== title ? `${title}, ${module.name}` : title, checkedAt };
  const encode = (): Uint8Array => encodeReport(format, report, context, { homeDirectory: os.homedir(), paths });
  return writeOutputFile(file, encode, { onConflict, inputs: [...listCheckInputs(session, file), ...inputs] });
}

/** The inputs of a check that `outputFile` could be. An earlier report or baseline in a checked directory is none. */
export function listCheckInputs(session: Session, outputFile: string): string[] {
  const name = path.basename(outputFile).toLowerCase();
  // A game may mount `wolf.utc.json` as `wolf.utc`.
  const names = [withoutExtension(name), ...(['json', 'csv', 'html'].includes(extensionOf(name)) ? [] : [name])];
  const copies = names.flatMap((each) => session.resources().copies(each));
  return [...listSourcePaths(session), ...copies.map(({ file }) => file)];
}
