import type { ReactNode } from 'react';
import type { Preview } from '../../src-shared/api.js';
import { formatDiagnostics } from '../../src-shared/diagnostics/diagnostic.js';
import { keyOf } from '../state/navigation.js';
import { Relations } from '../toolkit/uses/relations.js';
import { Warnings } from '../ui/notice.js';
import type { Shown } from './use-shown.js';

/** One text for each item of the list of warnings, which is what every count of them goes by. */
export function listWarnings({ scene }: Preview): string[] {
  return [...new Set(formatDiagnostics(scene.warnings))];
}

export function FilesUsed({ shown: { target, preview } }: { shown: Shown }): ReactNode {
  const { omitted } = preview.scene;
  const warnings = listWarnings(preview);
  return (
    <Relations key={keyOf(target)} target={target} previewMissing={preview.missingResources}>
      {warnings.length > 0 && (
        <h3>
          Warnings <span className="figure">{warnings.length}</span>
        </h3>
      )}
      <Warnings items={warnings} />
      {omitted.length > 0 && <h3>Not shown</h3>}
      {omitted.length > 0 && <p className="hint">{omitted.join(', ')}.</p>}
    </Relations>
  );
}
