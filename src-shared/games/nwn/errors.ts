import { FormatError } from '../../bytes/format-error.js';
import { toResref } from './formats/resource-types.js';

// The errors of a subject that cannot be assembled.

/** @param name The reference as `Resources.miss` recorded it. */
export function createMissingResourceError(subject: string, role: string, name: string, problem: string): FormatError {
  return new FormatError(subject, problem, { code: 'missing-resource', data: { name: name.toLowerCase(), role } });
}

/** @param reference The model's name as the file or row spells it, without extension. */
export function createMissingModelError(subject: string, role: string, reference: string): FormatError {
  const problem = `its ${role} ${toResref(reference)}.mdl is missing. Add it to the load order, or correct the name`;
  return createMissingResourceError(subject, role, reference, problem);
}

export function createEmptyRowError(subject: string, tableName: string, row: number): FormatError {
  const problem = `row ${row} of ${tableName}.2da names no model. Fill in the row, or choose another`;
  return new FormatError(subject, problem, { code: 'empty-row', data: { table: tableName, row } });
}

export function createMissingRowError(subject: string, tableName: string, row: number, rowCount: number): FormatError {
  const problem = `row ${row} of ${tableName}.2da is past the table's ${rowCount} rows. Mount the HAK that adds the row, or choose another`;
  return new FormatError(subject, problem, { code: 'missing-row', data: { table: tableName, row, rowCount } });
}
