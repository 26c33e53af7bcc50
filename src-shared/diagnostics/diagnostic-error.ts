import type { DiagnosticCode } from './codes.js';
import { createDiagnostic, formatDiagnostic, type Diagnostic, type DiagnosticDetails } from './diagnostic.js';

/** An error whose cause is available as fields. */
export class DiagnosticError extends Error {
  constructor(
    readonly diagnostic: Diagnostic,
    options?: ErrorOptions,
  ) {
    super(formatDiagnostic(diagnostic), options);
  }
}

export function createError(code: DiagnosticCode, message: string, details?: DiagnosticDetails): DiagnosticError {
  return new DiagnosticError(createDiagnostic('error', code, message, details));
}

/** The diagnostic of anything that was thrown. */
export function toDiagnostic(error: unknown): Diagnostic {
  if (error instanceof DiagnosticError) return error.diagnostic;
  return createDiagnostic('error', 'unexpected-error', error instanceof Error ? error.message : String(error));
}
