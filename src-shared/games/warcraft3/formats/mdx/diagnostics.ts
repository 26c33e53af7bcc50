import { createNote, createWarning, type Diagnostic } from '../../../../diagnostics/diagnostic.js';
import { someOf } from '../../../../names.js';
import { isUndecodable } from '../name-encoding.js';
import type { Model } from './model.js';
import { UNCONFIRMED_VERSION } from './versions.js';

const ADVICE = 'Repair the model, or export it again';

/** The codes of what a model's reader reports. */
export const MODEL_CODES: ReadonlySet<string> = new Set([
  'irregular-model',
  'truncated-file',
  UNCONFIRMED_VERSION,
  'bad-reference',
  'bad-value',
]);

/** What could not be read of the model `resource`. */
export function describeUnreadParts({ warnings }: Model, resource: string): Diagnostic[] {
  return warnings.map((warning) => ({
    ...warning,
    resource,
    message: warning.code === UNCONFIRMED_VERSION ? warning.message : `${warning.message}. ${ADVICE}`,
  }));
}

/** All that is wrong with the model `resource` itself. */
export function describeModel(model: Model, resource: string): Diagnostic[] {
  const faults = model.faults.map(({ kind, part, message }) =>
    createWarning(`bad-${kind}`, `${message}. ${ADVICE}`, { resource, data: { part } }),
  );
  return [...describeUnreadParts(model, resource), ...faults, ...describeUndecodableNames(model, resource)];
}

function describeUndecodableNames({ encoding, storedNames }: Model, resource: string): Diagnostic[] {
  const names = [...storedNames.keys()].filter(isUndecodable);
  if (names.length === 0) return [];
  const encodingName = encoding === 'utf-8' ? 'UTF-8' : `code page ${encoding}`;
  const message = `it has names that are not valid in ${encodingName}: ${someOf(names, 3)}. State their encoding with --code-page`;
  return [createNote('undecodable-name', message, { resource })];
}
