import { FormatError } from '../bytes/format-error.js';

/** For a value that the control `id` does not accept. */
export function createOptionError(id: string, problem: string): FormatError {
  return new FormatError(`option ${id}`, problem, { code: 'invalid-option', data: { option: id } });
}
