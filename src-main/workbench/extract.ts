import path from 'node:path';
import { setImmediate as yieldToEvents } from 'node:timers/promises';
import type { JobReport } from '../../src-shared/api/jobs.js';
import { messageOf } from '../../src-shared/bytes/format-error.js';
import { createNote, createWarning, type Diagnostic } from '../../src-shared/diagnostics/diagnostic.js';
import { safeFileName, safePath, withForwardSlashes } from '../../src-shared/names.js';
import type { ExtractJob, Subject } from '../../src-shared/requests.js';
import { sequenceOf, type Sequence } from '../../src-shared/subjects.js';
import { findAvailableName } from '../write-plan/output-names.js';
import { WritePlan } from '../write-plan/write-plan.js';
import { runBatch, type JobControl, type PlannedItem } from './batch.js';
import { readBytes } from './inspect.js';
import type { Session } from './session.js';
import { createMissingResourceWarning } from './subject-diagnostics.js';
import { resolveTarget, rowListOf } from './targets.js';

interface Item extends Subject {
  /** For a file that is only needed: what needs it, in whose surroundings it is looked up. */
  readonly neededBy?: Subject;
  readonly warnings?: readonly Diagnostic[];
}

const NOT_CONVERTED = createNote(
  'not-converted',
  'No chosen conversion applies to it, so it is written as it is stored',
);

const NOTHING_CONVERTED = createWarning(
  'nothing-converted',
  'No file was converted, as the chosen formats apply to none of them',
);

/** Each file goes to its own path below the output directory. */
export async function extractAll(session: Session, job: ExtractJob, control: JobControl): Promise<JobReport> {
  const conversion = job.convert?.length ? await import('../../src-shared/toolkit/convert/converters.js') : undefined;
  const converters = conversion?.chooseConverters(session.mount.rules, job.convert ?? []) ?? [];
  // In a game whose names have no directories, a slash is only an odd character.
  const makeSafe = session.mount.layerAround ? safePath : safeFileName;
  const targets = sequenceOf(job.targets);
  const items: Sequence<Item> = job.withDependencies ? await withDependencies(session, targets, control) : targets;
  // A file that is stored under a name keeps it, and one that is converted to that name gets a number.
  const storedNames =
    conversion &&
    new Set(Array.from({ length: items.length }, (_, index) => makeSafe(items.at(index)!.name.toLowerCase())));
  using plan = new WritePlan(job.folder, { onConflict: job.onConflict, layers: session.catalog.layers });

  let convertedCount = 0;
  const planItem = ({ neededBy, warnings = [], ...target }: Item): PlannedItem => {
    const resolved = neededBy ? { ...resolveTarget(session, neededBy), isRow: false } : resolveTarget(session, target);
    const { isRow, resources } = resolved;
    const name = neededBy ? target.name : resolved.name;
    const converted = isRow ? undefined : conversion?.convert(converters, resources, name, target.options ?? {});
    const [copy] = resources.copies(name);
    plan.addInputs([...(copy ? [copy] : []), ...resources.filesRead].map(({ file }) => file));
    if (converted) convertedCount++;
    const outputName = converted?.name ?? name;
    // Extracted into its own directory, a file has the spelling that it has there, and is found to be unchanged.
    const storedPath = copy?.storage === 'folder' ? withForwardSlashes(path.relative(plan.directory, copy.file)) : '';
    const safeName = storedPath.toLowerCase() === outputName ? storedPath : makeSafe(outputName);
    const group = plan.add([
      {
        name: findAvailableName(plan, safeName, outputName === name ? undefined : storedNames),
        bytes: converted?.bytes ?? (() => (isRow ? readBytes(session, target) : resources.bytes(name)!)),
        // Models share textures, so an earlier run may have written this one.
        isShared: neededBy !== undefined,
      },
    ]);
    return { group, warnings: [...warnings, ...(converted?.warnings ?? (conversion ? [NOT_CONVERTED] : []))] };
  };
  const report = await runBatch({ verb: 'Extracting', items, plan, planItem }, control);
  const isUnconverted =
    conversion !== undefined && convertedCount === 0 && report.results.some((result) => 'file' in result);
  const warnings = [...report.warnings, ...(isUnconverted ? [NOTHING_CONVERTED] : [])];
  return {
    ...report,
    warnings,
    isCancelled: report.isCancelled || (items.length === 0 && control.signal?.aborted === true),
  };
}

/** The targets, and then every file that they need, each once. A table's row is no file, and gives only what it needs. */
async function withDependencies(session: Session, targets: Sequence<Subject>, control: JobControl): Promise<Item[]> {
  const { needsOf } = await import('../toolkit/uses/needs.js');
  const asked: Item[] = [];
  const askedNames: string[] = [];
  const needed = new Map<string, Item>();
  for (let done = 0; done < targets.length; done++) {
    const target = targets.at(done)!;
    control.onProgress?.({ label: `Following ${target.name}`, done, total: targets.length });
    // A target that cannot be found fails in its turn, when it is to be written.
    const found = await needsOf(session, target, { signal: control.signal }).catch((error: unknown) =>
      messageOf(error),
    );
    await yieldToEvents();
    if (control.signal?.aborted) return [];
    if (typeof found === 'string') {
      asked.push({
        ...target,
        warnings: [createWarning('unknown-dependencies', `What it needs is not known: ${found}`)],
      });
      continue;
    }
    const { name, needs, error, problems } = found;
    const missing = needs.filter(({ kind }) => kind === 'missing');
    const warnings = [
      ...(error ? [createWarning('unknown-dependencies', `Not all that it needs is known: ${error}`)] : []),
      ...problems.map((problem) => createWarning('unknown-dependencies', problem)),
      ...missing.map((need) => createMissingResourceWarning(need.name, need.wantedAs, need.askedBy[0])),
    ];
    const files = needs.filter((need) => need.kind === 'file' && !needed.has(need.name));
    const isRow = rowListOf(session, name) !== undefined && needs.some(({ kind }) => kind === 'file');
    for (const [index, file] of files.entries()) {
      const own = isRow && index === 0 ? warnings : [];
      needed.set(file.name, { name: file.name, options: target.options, neededBy: target, warnings: own });
    }
    askedNames.push(name);
    if (!isRow) asked.push({ ...target, warnings });
  }
  for (const name of askedNames) needed.delete(name);
  return [...asked, ...needed.values()];
}
