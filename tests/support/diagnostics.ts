import { formatDiagnostics, type Diagnostic } from '../../src-shared/diagnostics/diagnostic.js';

/** What could not be read, as the user sees it. */
export function formatErrors({ warnings }: { readonly warnings: readonly Diagnostic[] }) {
  return formatDiagnostics(warnings.filter(({ severity }) => severity === 'error'));
}
