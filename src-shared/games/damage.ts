import { createDiagnostic, type Diagnostic, type DiagnosticDetails } from '../diagnostics/diagnostic.js';

/** For a part of a model file that contradicts the rest, and that is left out or replaced while the rest is read. */
export function describeDamage(problem: string, details: DiagnosticDetails): Diagnostic {
  return createDiagnostic('error', 'malformed-file', `${problem}. Repair the model, or export it again`, details);
}
