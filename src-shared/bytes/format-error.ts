import type { DiagnosticCode } from '../diagnostics/codes.js';
import { DiagnosticError } from '../diagnostics/diagnostic-error.js';
import { createDiagnostic, type Diagnostic, type Origin } from '../diagnostics/diagnostic.js';

export interface FormatErrorDetails extends Pick<Diagnostic, 'location' | 'data'> {
  /** The default is `malformed-file`. */
  readonly code?: DiagnosticCode;
}

/** A fault in a file's content, which another attempt would meet again. */
export class FormatError extends DiagnosticError {
  constructor(origin: Origin, problem: string, { code = 'malformed-file', ...details }: FormatErrorDetails = {}) {
    super(createDiagnostic('error', code, problem, { origin, ...details }));
    this.name = 'FormatError';
  }
}

/** @param offset Where `field` starts in its file. */
export function createTruncationError(
  origin: Origin,
  field: string,
  { offset, expectedBytes, actualBytes }: { offset: number; expectedBytes: number; actualBytes: number },
): FormatError {
  const extent = actualBytes === 0 ? 'before' : `after ${actualBytes} of the ${expectedBytes} bytes of`;
  const problem = `the file is truncated or corrupt: it ends ${extent} the field "${field}". Download or build it again`;
  return new FormatError(origin, problem, {
    code: 'truncated-file',
    location: { offset },
    data: { field, expectedBytes, actualBytes },
  });
}

/** For data that contradicts its own format, so that the only remedy is another copy of the file. */
export function createCorruptionError(origin: Origin, problem: string, details?: FormatErrorDetails): FormatError {
  return new FormatError(origin, `${problem}. Download or build the file again`, details);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
