import type { LiftOutputs, MergeReport, MergeRequest } from '../../../src-shared/api/lift.js';
import type { NeedsConfirmation } from '../../../src-shared/api/write-plan.js';
import { FormatError } from '../../../src-shared/bytes/format-error.js';
import {
  createWarning,
  formatDiagnostic,
  ResourceOrigin,
  type Diagnostic,
} from '../../../src-shared/diagnostics/diagnostic.js';
import { extensionOf, UniqueNames, withoutExtension } from '../../../src-shared/names.js';
import { didYouMean } from '../../../src-shared/suggest.js';
import { getCopyLabels } from '../../../src-shared/toolkit/explain/distinct-labels.js';
import type { Session } from '../../workbench/session.js';
import { similarNames } from '../../workbench/similar-names.js';
import { writeOutputFile } from '../../write-plan/write-output.js';
import { findIncompleteLayers, isSameFile, liftingOf, outputPath, Refusal, storedCopies } from './sides.js';

export function mergeableTables(session: Session): LiftOutputs['mergeableTables'] {
  return session
    .resources()
    .list('', liftingOf(session).tableExtension)
    .map((name) => ({ name, copies: session.catalog.idsOf(name).length }))
    .filter(({ copies }) => copies > 1);
}

function describeUnmergedLayer({ layer, resource }: Diagnostic): Diagnostic {
  const message = 'it is missing or unreadable, so any rows that it has are not merged. Restore it, and merge again';
  return createWarning('unmerged-layer', message, { layer: layer ?? resource });
}

/** Writes nothing while a conflict has no choice. */
export async function merge(session: Session, request: MergeRequest): Promise<MergeReport | NeedsConfirmation> {
  const lifting = liftingOf(session);
  const { tableExtension } = lifting;
  const table = (extensionOf(request.table) ? request.table : `${request.table}.${tableExtension}`).toLowerCase();
  if (extensionOf(table) !== tableExtension)
    throw new Refusal(`${request.table}: only a .${tableExtension} table can be merged`);
  const file = request.out === undefined ? null : outputPath(request.out, tableExtension);

  const lostCopy = session
    .resources()
    .copies(table)
    .find(({ unavailable }) => unavailable);
  if (lostCopy) {
    const problem = 'this copy cannot be read, so the merged table would lack its rows. Restore or unmount its layer';
    throw new FormatError(new ResourceOrigin(table, lostCopy.layer), problem, { code: 'unavailable-copy' });
  }

  const labels = new UniqueNames();
  const stored = storedCopies(session, table);
  const copyLabels = getCopyLabels(stored.map(({ copy }) => copy));
  const copies = stored.map(({ copy, bytes }, index) => ({
    copy: { ...copy, layer: labels.claim(copyLabels[index]!) },
    bytes,
  }));
  if (copies.length === 0)
    throw new FormatError(table, `there is no such table${didYouMean(similarNames(session, table))}`);
  if (file && copies.some(({ copy }) => isSameFile(copy.file, file))) {
    throw new Refusal(`${request.out}: it is one of the copies to be merged. Write to another file`);
  }

  const layers = copies.map(({ copy }) => copy.layer);
  const layerOf = (typed: string): string => {
    const wanted = typed.toLowerCase();
    const found =
      layers.find((layer) => layer.toLowerCase() === wanted) ??
      layers.find((layer) => withoutExtension(layer).toLowerCase() === wanted);
    if (found === undefined)
      throw new Refusal(`${typed}: no layer of that name has ${table}. These do: ${layers.join(', ')}`);
    return found;
  };
  const preferred = request.prefer.map(layerOf);
  const taken = new Map(Object.entries(request.take).map(([row, layer]) => [Number(row), layerOf(layer)]));
  const { bytes, ...merged } = lifting.merge(copies, (row, versions) => {
    const rivals = versions.flatMap((version) => version.layers);
    const own = taken.get(row);
    if (own === undefined) {
      // A broken row is written only if it is chosen by its number.
      const layer = preferred.find((each) => rivals.includes(each));
      return versions.some((version) => !version.isBroken && version.layers.includes(layer ?? '')) ? layer : undefined;
    }
    if (rivals.includes(own)) return own;
    throw new Refusal(`${own} has no version of row ${row}. These do: ${rivals.join(', ')}`);
  });
  const idle = [...taken.keys()].find((row) => !merged.conflicts.some((conflict) => conflict.row === row));
  if (idle !== undefined) throw new Refusal(`Row ${idle} of ${table} has no conflict, so there is nothing to choose`);
  const unmergedLayers = findIncompleteLayers(session)
    .filter(({ code }) => code !== 'truncated-layer')
    .map(describeUnmergedLayer);
  // The merged table goes on top, where it would hide that layer's rows.
  if (file && unmergedLayers[0]) throw new Refusal(`Nothing was written. ${formatDiagnostic(unmergedLayers[0])}`);
  const warnings = [...unmergedLayers, ...merged.warnings];
  if (!file || !bytes) return { outcome: 'unwritten', table, file, ...merged, warnings };

  const inputs = copies.map(({ copy }) => copy.file);
  const output = await writeOutputFile(file, bytes, {
    onConflict: request.onConflict,
    inputs,
    layers: session.catalog.layers,
  });
  if ('confirmation' in output) return output;
  return {
    outcome: 'written',
    table,
    file: output.file,
    ...merged,
    warnings: [...warnings, ...output.warnings],
  };
}
