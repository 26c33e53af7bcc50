import { formatDiagnostic, type Diagnostic } from '../../../src-shared/diagnostics/diagnostic.js';
import type { Fault } from '../../../src-shared/games/checks.js';
import type { Layer } from '../../../src-shared/games/layer.js';
import { baseName, someOf } from '../../../src-shared/names.js';
import type { Sighting } from '../../../src-shared/toolkit/check/findings.js';
import type { Session } from '../../workbench/session.js';

const MAX_MERGED_WARNINGS = 5;

/** What is wrong with the layers themselves, and with the source as a whole. */
export function layerFaults(session: Session): Sighting[] {
  const { catalog, mount } = session;
  const { checks } = mount.rules;
  const duplicates = [...catalog.duplicates].flatMap(([layer, ids]) =>
    ids.map((id) => {
      const resource = catalog.nameOf(id);
      const message = `${resource} occurs more than once, and the first entry wins`;
      return { ...inLayer(layer.label, { rule: 'duplicate-entry', resource, message }), isBase: checks?.isBase(layer) };
    }),
  );
  return [
    ...duplicates,
    ...mergeSourceWarnings(session.warnings.flatMap((warning) => toSightings(session, warning))),
    ...catalog.layers.flatMap(
      (layer) =>
        checks?.ofLayer?.(layer, () => sizeOf(session, layer)).map((fault) => inLayer(layer.label, fault)) ?? [],
    ),
  ];
}

/** The layers that the game lists and that failed to open. */
export function unopenedLayers(session: Session): { label: string; message: string }[] {
  return session.warnings.flatMap((warning) =>
    isUnreadableLayer(session, warning) ? { label: warning.layer!, message: formatDiagnostic(warning) } : [],
  );
}

/** The directories that were not read, each as `layer/path`. */
export function getSkippedSubdirectories({ warnings }: Session, label?: string): string[] {
  return warnings
    .filter(({ code, layer }) => code === 'skipped-subdirectories' && (label === undefined || layer === label))
    .flatMap((warning) => getSubdirectories(warning).map((subdirectory) => `${warning.layer}/${subdirectory}`));
}

function getSubdirectories({ data }: Diagnostic): readonly string[] {
  const subdirectories = data?.['subdirectories'];
  return typeof subdirectories === 'object' ? subdirectories : [];
}

function isUnreadableLayer({ mount }: Session, { code, layer }: Diagnostic): boolean {
  return code === 'unreadable-layer' && mount.layers.some(({ label }) => label === layer);
}

function inLayer(label: string, fault: Fault): Sighting {
  return { ...fault, subject: label, layer: label };
}

function toSightings(session: Session, warning: Diagnostic): Sighting[] {
  const { code, severity, layer: label = 'source' } = warning;
  const message = formatDiagnostic(warning);
  const resource = label.toLowerCase();
  if (isUnreadableLayer(session, warning)) return [inLayer(label, { rule: 'unreadable-layer', resource, message })];
  if (code === 'truncated-layer') {
    return [inLayer(label, { rule: code, resource: warning.resource?.toLowerCase() ?? resource, message })];
  }
  if (code === 'skipped-subdirectories' && severity !== 'note') {
    return [inLayer(label, { rule: code, resource, cases: getSubdirectories(warning), message })];
  }
  // The catalog's duplicates are reported one by one.
  if (code === 'duplicate-entry' || severity === 'note') return [];

  const layer = session.catalog.layers.find(
    (each) => each.warnings.includes(warning) || each.label === (warning.resource ?? warning.layer),
  );
  const name = baseName(layer?.label ?? warning.resource ?? label).toLowerCase();
  const faults = session.mount.rules.checks?.ofWarning?.(warning) ?? [
    { rule: 'source-warning', resource: name, message, rival: layer?.label },
  ];
  return faults.map((fault) => ({ ...fault, subject: fault.rival ?? fault.resource }));
}

/** A finding has one message, so the different warnings about one file share it. */
function mergeSourceWarnings(sightings: readonly Sighting[]): Sighting[] {
  const groups = Map.groupBy(sightings, ({ rule, resource, rival }, index) =>
    rule === 'source-warning' || rule === 'skipped-subdirectories' ? `${rule}\n${resource}\n${rival}` : index,
  );
  return Array.from(groups.values(), (group) => ({
    ...group[0]!,
    cases: group[0]!.cases && group.flatMap(({ cases = [] }) => cases),
    message: someOf(
      group.map(({ message }) => message),
      MAX_MERGED_WARNINGS,
    ),
  }));
}

/** For a folder, about what it would be when packed. */
function sizeOf({ disk }: Session, layer: Layer): number {
  const stat = disk.stat(layer.path);
  if (stat && !stat.isFolder) return stat.size;
  let size = 0;
  for (let entry = 0; entry < layer.count; entry++) size += layer.locate(entry).size;
  return size;
}
