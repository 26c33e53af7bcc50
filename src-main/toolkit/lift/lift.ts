import { setImmediate as yieldToEvents } from 'node:timers/promises';
import type { LiftReport, LiftRequest } from '../../../src-shared/api/lift.js';
import type { NeedsConfirmation } from '../../../src-shared/api/write-plan.js';
import { FormatError } from '../../../src-shared/bytes/format-error.js';
import {
  deduplicateDiagnostics,
  formatDiagnostics,
  ResourceOrigin,
} from '../../../src-shared/diagnostics/diagnostic.js';
import type { Layer } from '../../../src-shared/games/layer.js';
import type { Lifted, LiftSubject, Pace } from '../../../src-shared/games/lifting.js';
import { OUTSIDE, type Resources } from '../../../src-shared/games/resources.js';
import { isPattern } from '../../../src-shared/names.js';
import { Catalog } from '../../catalog/catalog.js';
import { RecordedResources } from '../../catalog/recorded-resources.js';
import { failureOf, type JobControl } from '../../workbench/batch.js';
import type { Session } from '../../workbench/session.js';
import { expandPattern, isSubject, resolveTarget } from '../../workbench/targets.js';
import { writeOutputFile } from '../../write-plan/write-output.js';
import { openTarget, type TargetRequest } from './open-target.js';
import { isSameFile, liftingOf, outputPath, Refusal, storedCopies } from './sides.js';

const NOTHING: Lifted = { subjects: [], rows: [], renamed: [], files: [], notCarried: [], notes: [], warnings: [] };

const STANDALONE_NOTE =
  "The target has no installation, so names were not compared with the game's own. Name one with --into-game DIR";

interface Chosen extends LiftSubject {
  readonly typed: string;
  /** The file on disk that holds it, unless it is a row. */
  readonly file?: string;
  /** For a file given by its path: its folder. */
  readonly layer?: Layer;
}

/** Null when it is cancelled, and then nothing was written. */
export async function lift(
  session: Session,
  request: LiftRequest & TargetRequest,
  control: JobControl,
): Promise<LiftReport | NeedsConfirmation | null> {
  try {
    return await liftOrThrow(session, request, control);
  } catch (error) {
    if (control.signal?.aborted) return null;
    throw error;
  }
}

async function liftOrThrow(
  session: Session,
  request: LiftRequest & TargetRequest,
  control: JobControl,
): Promise<LiftReport | NeedsConfirmation> {
  const pace: Pace = async (label, done, total) => {
    control.onProgress?.({ label, done, total });
    await yieldToEvents();
    control.signal?.throwIfAborted();
  };
  const lifting = liftingOf(session);
  const file = request.out === undefined ? null : outputPath(request.out, lifting.archiveExtension);
  const target = await openTarget(session, request, control);
  for (const [side, { catalog }] of Object.entries({ target, source: session })) {
    if (file && catalog.layers.some((layer) => isSameFile(layer.path, file))) {
      throw new Refusal(`${request.out}: it is part of the ${side}'s load order. Write to another file`);
    }
  }

  const { chosen, failed } = await chooseSubjects(session, request.subjects, pace);
  const into = {
    resources: target.resourcesInPassing(),
    lifting: liftingOf(target),
    storedCopies: (name: string) => storedCopies(target, name),
  };
  const lifted = chosen.length > 0 ? await lifting.lift(resourcesOf(session, chosen), chosen, into, pace) : NOTHING;
  const hasFiles = lifted.files.length > 0;
  const layers = [...target.catalog.layers, ...session.catalog.layers];
  const inputs = [...layers.map((layer) => layer.path), ...chosen.flatMap((subject) => subject.file ?? [])];
  const output =
    file !== null && !request.isDryRun && hasFiles
      ? await writeOutputFile(file, () => lifting.pack(lifted.files), {
          onConflict: request.onConflict,
          inputs,
          layers,
        })
      : undefined;
  if (output && 'confirmation' in output) return output;
  const isStandalone =
    target.kind !== 'installation' &&
    !target.request.added?.length &&
    (target.kind !== 'folder' || !target.request.module);
  return {
    outcome: output ? 'written' : 'unwritten',
    file: output?.file ?? (request.isDryRun ? file : null),
    target: { game: isStandalone ? undefined : target.request.source, user: target.mount.userFolder },
    subjects: chosen.map(({ typed }, at) => ({ subject: typed, to: lifted.subjects[at]! })),
    failed,
    rows: lifted.rows,
    renamed: lifted.renamed,
    files: lifted.files.map(({ name }) => name),
    size: lifted.files.reduce((sum, { bytes }) => sum + bytes.length, 0),
    notCarried: lifted.notCarried,
    notes: [
      ...formatDiagnostics(deduplicateDiagnostics(target.warnings, session.warnings)).map(
        (each) => `In the target: ${each}`,
      ),
      ...(isStandalone ? [STANDALONE_NOTE] : []),
      ...lifted.notes,
      ...(chosen.length > 0 && !hasFiles ? [describeEmptyLift(lifted)] : []),
    ],
    warnings: [...lifted.warnings, ...(output?.warnings ?? [])],
    advice: lifting.advice,
  };
}

function describeEmptyLift({ notCarried }: Lifted): string {
  const exception = notCarried.length > 0 ? ', except what cannot be carried' : '';
  return `The target has all of it already${exception}, so there is nothing to write`;
}

/** Assembles each, since one that does not show in the source is not worth carrying. */
async function chooseSubjects(
  session: Session,
  patterns: readonly string[],
  pace: Pace,
): Promise<{ chosen: Chosen[]; failed: LiftReport['failed'] }> {
  const names = patterns.flatMap((pattern) => {
    const matches = isPattern(pattern)
      ? expandPattern(session, pattern).filter((name) => isSubject(session, name))
      : [];
    return matches.length > 0 ? matches : [pattern];
  });
  const chosen: Chosen[] = [];
  const failed = [];
  for (const [done, typed] of [...new Set(names)].entries()) {
    await pace(`Reading ${typed}`, done, names.length);
    try {
      const { name, isRow, resources } = resolveTarget(session, { name: typed });
      const refusal = isPattern(name) ? 'nothing matches this pattern' : liftingOf(session).refusal(name);
      if (refusal) throw new FormatError(typed, refusal);
      resources.isForRecord = true;
      const { missing } = session.mount.rules.assemble(resources, name, {}).scene;
      const lostCopy = resources.filesRead.find(({ unavailableCode }) => unavailableCode === 'truncated-layer');
      if (lostCopy) {
        const problem = `it is needed, but is lost in the truncated archive. Download or build ${lostCopy.layer} again`;
        throw new FormatError(new ResourceOrigin(lostCopy.name, lostCopy.layer), problem, { code: 'unavailable-copy' });
      }
      const read = resources.filesRead.map((copy) => copy.name);
      const [own] = isRow ? [] : resources.copies(name);
      const layer = own?.kind === OUTSIDE ? resources.placeOf(name)?.layer : undefined;
      chosen.push({ typed, name, read, missing, file: own?.file, layer });
    } catch (error) {
      failed.push(failureOf(typed, error));
    }
  }
  return { chosen, failed };
}

/** The source, under the folders of any subjects that were given by path. */
function resourcesOf({ catalog, decoded }: Session, chosen: readonly Chosen[]): Resources {
  const outside = new Catalog(chosen.flatMap(({ layer }) => layer ?? []));
  const resources = new RecordedResources([outside, catalog], decoded);
  for (const { typed, name, file } of chosen) {
    const winner = file && resources.copies(name)[0]!.file;
    if (winner !== file)
      throw new Refusal(`${typed}: ${winner} has the same name, and would hide it. Lift them separately`);
  }
  return resources;
}
