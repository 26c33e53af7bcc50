import { toDiagnostic } from '../diagnostics/diagnostic-error.js';
import { createWarning, type Diagnostic } from '../diagnostics/diagnostic.js';
import { baseName, counted, someOf } from '../names.js';

/**
 * An error that opening a source recovered from, as a warning.
 * @param consequence A sentence that says what was done instead, without its full stop.
 */
export function toRecoveredWarning(error: unknown, consequence?: string): Diagnostic {
  const cause = toDiagnostic(error);
  const message = consequence === undefined ? cause.message : `${cause.message.replace(/\.$/, '')}. ${consequence}`;
  return { ...cause, severity: 'warning', message };
}

/** For a layer that threw `error` when it was opened. `data.cause` is the error's own code. */
export function createUnreadableLayerWarning(layer: string, error: unknown): Diagnostic {
  const { code, resource, data, ...warning } = toRecoveredWarning(error, 'It was left out');
  const isLayerFile = resource === undefined || baseName(resource).toLowerCase() === layer.toLowerCase();
  return {
    ...warning,
    code: 'unreadable-layer',
    layer,
    ...(isLayerFile ? {} : { resource }),
    data: { ...data, cause: code },
  };
}

/** Sets `layer` on the diagnostics of a cached table, which does not know the label that it is mounted under. */
export function withLayer(diagnostics: readonly Diagnostic[], layer: string): Diagnostic[] {
  return diagnostics.map((diagnostic) => ({ ...diagnostic, layer }));
}

/**
 * For display: merges the diagnostics of files that one list names and that are missing, of which a server can have
 * scores. They have one `code`, `data.listedBy` and `data.role`, and the file's name as `resource`.
 * @param maxNameCount How many names a merged message has. Its `data.names` has them all.
 */
export function summarizeDiagnostics(diagnostics: readonly Diagnostic[], maxNameCount = 6): Diagnostic[] {
  const groups = Map.groupBy(diagnostics, ({ code, data }, index) =>
    data?.['listedBy'] === undefined || data['role'] === undefined ? index : JSON.stringify([code, data['listedBy']]),
  );
  return Array.from(groups.values(), (group) =>
    group.length === 1 ? group[0]! : mergeMissingFiles(group, maxNameCount),
  );
}

function mergeMissingFiles(group: readonly Diagnostic[], maxNameCount: number): Diagnostic {
  const { code, data: { listedBy, role, directory } = {} } = group[0]!;
  const names = group.map(({ resource = '' }) => resource);
  const quotedNames = names.map((name) => (/[\s,]/.test(name) ? `"${name}"` : name));
  const list = someOf(quotedNames, maxNameCount) + (names.length > maxNameCount ? ', which a check lists' : '');
  const advice = directory === undefined ? 'Choose the user folder that has them' : `Copy them to ${String(directory)}`;
  return createWarning(code, `missing ${counted(names.length, String(role))}: ${list}. ${advice}`, {
    resource: String(listedBy),
    data: { names },
  });
}
