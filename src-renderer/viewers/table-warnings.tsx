import { CircleX, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatDiagnostic, type Diagnostic } from '../../src-shared/diagnostics/diagnostic.js';
import type { Target } from '../../src-shared/requests.js';
import { revealTableRow } from './table-state.js';

/** Lies above the table, since its rows may not be what the file's author meant. */
export function TableWarnings({ target, warnings }: { target: Target; warnings: readonly Diagnostic[] }): ReactNode {
  if (warnings.length === 0) return undefined;
  return (
    <div className="table-warnings" role="alert">
      <ul className="warnings" aria-label="Faults in this table">
        {Array.from(warnings.entries(), ([index, warning]) => {
          const row = warning.location?.row;
          return (
            <li key={index} data-severity={warning.severity}>
              {warning.severity === 'error' ? <CircleX aria-hidden /> : <TriangleAlert aria-hidden />}
              <span className="selectable">
                {formatDiagnostic(warning)}{' '}
                {row !== undefined && (
                  <button type="button" className="link" onClick={() => revealTableRow(target, row)}>
                    Show row {row}
                  </button>
                )}
              </span>
            </li>
          );
        })}
      </ul>
    </div>
  );
}
