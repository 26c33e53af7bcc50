import fs from 'node:fs';
import path from 'node:path';
import { setImmediate as yieldToEvents } from 'node:timers/promises';
import type { EditedCopy, EditRequest, SubjectFailure } from '../../../src-shared/api/convert.js';
import type { NeedsConfirmation } from '../../../src-shared/api/write-plan.js';
import { encodeUtf8 } from '../../../src-shared/bytes/code-pages.js';
import { createError } from '../../../src-shared/diagnostics/diagnostic-error.js';
import { createWarning, withDefaultResource, type Diagnostic } from '../../../src-shared/diagnostics/diagnostic.js';
import { NO_PACK_MARKER } from '../../../src-shared/games/content-walk.js';
import type { Conversions, WorkingFile } from '../../../src-shared/games/conversions.js';
import { safeFileName, someOf } from '../../../src-shared/names.js';
import type { Subject } from '../../../src-shared/requests.js';
import { assemble } from '../../workbench/assemble.js';
import { failureOf, isFatalWriteError, type JobControl } from '../../workbench/batch.js';
import { openSession, type Session } from '../../workbench/session.js';
import { describeUnknownOptions } from '../../workbench/subject-diagnostics.js';
import { resolveTarget } from '../../workbench/targets.js';
import { findAvailableName } from '../../write-plan/output-names.js';
import type { PlannedFile } from '../../write-plan/planned-file.js';
import { describeReplacements } from '../../write-plan/write-output.js';
import { WritePlan } from '../../write-plan/write-plan.js';

/** A subdirectory, which is not mounted with the directory that holds it. */
const AIDS_PREFIX = 'baked/';
const MARKER = {
  name: AIDS_PREFIX + NO_PACK_MARKER,
  bytes: encodeUtf8('These files are for a modelling program to show. This one keeps them out of packed archives.\n'),
  isShared: true,
};

interface PlannedCopy {
  readonly subject: string;
  /** With those that an earlier subject shares with it. */
  readonly files: readonly PlannedFile[];
  readonly warnings: readonly Diagnostic[];
}

export function workingCopyOf({ mount, game }: Session): NonNullable<Conversions['workingCopy']> {
  const workingCopy = mount.rules.conversions?.workingCopy;
  if (!workingCopy) throw new Error(`The models of ${game.name} have no form for editing. Export them instead`);
  return workingCopy;
}

/** Under the policy `keep`, a file that differs from its original is the user's work, and stays. */
export async function editCopy(
  session: Session,
  { subjects, folder, onConflict }: EditRequest,
  { signal, onProgress }: JobControl = {},
): Promise<(EditedCopy | SubjectFailure)[] | NeedsConfirmation> {
  // An added directory is mounted in order to be edited. Any other layer is one that the game loads.
  const layers = session.catalog.layers.filter((layer) => !session.request.added?.includes(layer.path));
  // The files must keep their names to override the originals.
  using plan = new WritePlan(folder, { onConflict, layers, canKeepBoth: false, sharesFiles: true });
  const source = onConflict === 'keep' ? session : await withoutLayer(session, plan.directory);
  const copies: (PlannedCopy | SubjectFailure)[] = [];
  for (const [done, subject] of subjects.entries()) {
    onProgress?.({ label: `Copying ${subject.name}`, done, total: subjects.length });
    await yieldToEvents();
    if (signal?.aborted) break;
    try {
      copies.push(planCopy(source, subject, plan));
    } catch (error) {
      copies.push(failureOf(subject.name, error));
      if (isFatalWriteError(error)) break;
    }
  }
  const confirmation = plan.getConfirmation();
  if (confirmation) return { confirmation };

  const errorsByFile = new Map<PlannedFile, unknown>();
  for (const group of plan.getGroups()) {
    try {
      plan.commitGroup(group);
    } catch (error) {
      for (const file of group) errorsByFile.set(file, error);
    }
  }
  return copies.map((copy) => {
    if ('error' in copy) return copy;
    const { subject, files, warnings } = copy;
    const failed = files.find((file) => errorsByFile.has(file));
    if (failed) return failureOf(subject, errorsByFile.get(failed));
    const selectNames = (isKept: boolean): string[] =>
      files.filter(({ action }) => (action === 'keep') === isKept).map((file) => plan.getRelativeName(file));
    const kept = selectNames(true);
    const allWarnings = [
      ...warnings,
      ...(kept.length > 0 ? [createKeptWarning(kept)] : []),
      ...describeReplacements(plan, files),
      ...plan.getWarnings(),
    ];
    return { subject, folder: plan.directory, files: selectNames(false), kept, warnings: allWarnings };
  });
}

/** To start again from the originals, the edits must not hide them. */
function withoutLayer(session: Session, directory: string): Session | Promise<Session> {
  const { request, settings } = session;
  if (!request.added?.includes(directory)) return session;
  const added = request.added.filter((each) => each !== directory);
  return openSession({ ...request, added }, { ...settings, toleratesLoss: true });
}

function planCopy(session: Session, subject: Subject, plan: WritePlan): PlannedCopy {
  const assembly = assemble(session, subject);
  const workingFiles = workingCopyOf(session)(
    resolveTarget(session, assembly.base).resources,
    assembly.files,
    assembly.scene,
  );
  if (workingFiles.length === 0) throw new Error('it has no model to edit');
  plan.addInputs(assembly.files.map(({ file }) => file));

  const existingNames = new Map(['', AIDS_PREFIX].flatMap((prefix) => listNames(plan.directory, prefix)));
  const outputs = workingFiles
    .toSorted((a, b) => Number(a.isAid === true) - Number(b.isAid === true))
    .map((file) => ({ ...file, name: (file.isAid ? AIDS_PREFIX : '') + safeFileName(file.name) }));
  const clash = outputs.find((file) => !file.isAid && plan.find(file.name) && !plan.hasPlanned(file));
  if (clash) throw createClashError(clash);

  const warnings = workingFiles.flatMap(({ name, warnings: own }) =>
    own.map((each) => withDefaultResource(each, name)),
  );
  const sharedFiles = outputs.filter((file) => plan.hasPlanned(file));
  const ownFiles = outputs
    .filter((file) => !sharedFiles.includes(file))
    .map((file) => {
      // One PLT may be baked in two subjects' colours.
      const name = file.isAid ? findAvailableName(plan, file.name) : file.name;
      if (name !== file.name) {
        warnings.push(
          createWarning('renamed-output', `an earlier subject has another image of this name, so this one is ${name}`, {
            resource: file.name,
          }),
        );
      }
      // The user's program may have saved it in another letter case.
      return { name: existingNames.get(name.toLowerCase()) ?? name, bytes: file.bytes, isShared: true };
    });
  const needsMarker = outputs.some(({ isAid }) => isAid) && !existingNames.has(MARKER.name) && !plan.find(MARKER.name);
  const group = plan.add(needsMarker ? [...ownFiles, MARKER] : ownFiles);
  const files = [...group.slice(0, ownFiles.length), ...sharedFiles.map(({ name }) => plan.find(name)!)];
  return {
    subject: subject.name,
    files,
    warnings: [...warnings, ...assembly.missingResources(), ...describeUnknownOptions(assembly, subject)],
  };
}

function createKeptWarning(names: readonly string[]): Diagnostic {
  const message = `Kept, and not copied: ${someOf(names, 20)}. The directory has a different file of that name, which is your edit or another subject's. Use --force, or Start again from the originals, to replace it`;
  return createWarning('kept-files', message, { data: { names } });
}

function createClashError({ name }: WorkingFile): Error {
  const message = `an earlier subject has a different ${name}, and a directory holds only one. Copy this subject to another directory`;
  return createError('duplicate-output', message, { data: { name } });
}

/** The files in a subdirectory, as pairs of the lower-case name and the name on disk. */
function listNames(directory: string, prefix: string): [string, string][] {
  const subdirectory = path.join(directory, prefix);
  const names = fs.statSync(subdirectory, { throwIfNoEntry: false })?.isDirectory() ? fs.readdirSync(subdirectory) : [];
  return names.map((name) => [(prefix + name).toLowerCase(), prefix + name]);
}
