import path from 'node:path';
import type { NeedsConfirmation, WrittenOutput } from '../../src-shared/api/write-plan.js';
import { createNote, type Diagnostic } from '../../src-shared/diagnostics/diagnostic.js';
import { counted, someOf } from '../../src-shared/names.js';
import { resolveTyped } from '../places.js';
import type { WritePlanOptions } from './options.js';
import { findAvailableName } from './output-names.js';
import { getOutputPath, type OutputFile, type PlannedFile } from './planned-file.js';
import { WritePlan } from './write-plan.js';

const MAX_NAMED_FILES = 50;

// Write plans for operations that have one output, or one set of files.

/** Stages `outputs` as one group of `plan`, and commits unless the user must be asked. */
export function commitOutputs(plan: WritePlan, outputs: readonly OutputFile[]): WrittenOutput | NeedsConfirmation {
  return commitPlan(plan, plan.add(outputs));
}

/**
 * Writes one file. A function that gives its content is not called, and a stream not read, if the user must be asked.
 * @throws A `DiagnosticError`: `output-exists` under the policy `refuse`, `output-is-input`, or `system-error`.
 */
export async function writeOutputFile(
  file: string,
  content: OutputFile['bytes'] | AsyncIterable<Uint8Array>,
  options: WritePlanOptions,
): Promise<WrittenOutput | NeedsConfirmation> {
  const absolutePath = resolveTyped(file);
  using plan = new WritePlan(path.dirname(absolutePath), options);
  const name = findAvailableName(plan, path.basename(absolutePath));
  if (!(Symbol.asyncIterator in content)) return commitOutputs(plan, [{ name, bytes: content }]);
  const planned = plan.reserve([{ name }])[0]!;
  await plan.stageStream(planned, content);
  return commitPlan(plan, [planned]);
}

/** For the program's own files, such as its settings, about which nobody is asked. Returns the path of the first. */
export function replaceOwnFiles(directory: string, outputs: readonly OutputFile[]): string {
  using plan = new WritePlan(directory, { onConflict: 'replace' });
  const [first] = plan.add(outputs);
  plan.commit();
  return getOutputPath(first!);
}

/** For `--force` on an operation with many files: names those of `files` that were replaced or deleted. */
export function describeReplacements(plan: WritePlan, files: readonly PlannedFile[]): Diagnostic[] {
  return Object.entries({ replace: 'Replaced', delete: 'Deleted' }).flatMap(([action, verb]) => {
    const names = files.filter((file) => file.action === action).map((file) => plan.getRelativeName(file));
    const message = `${verb} ${counted(names.length, 'file')}: ${someOf(names, MAX_NAMED_FILES)}`;
    return names.length > 0 ? createNote('replaced-files', message, { data: { names } }) : [];
  });
}

function commitPlan(plan: WritePlan, group: readonly PlannedFile[]): WrittenOutput | NeedsConfirmation {
  const confirmation = plan.getConfirmation();
  if (confirmation) return { confirmation };
  plan.commit();
  const files = group.filter(({ action }) => action === 'create' || action === 'replace').map(getOutputPath);
  return { file: getOutputPath(group[0]!), files, warnings: plan.getWarnings() };
}
