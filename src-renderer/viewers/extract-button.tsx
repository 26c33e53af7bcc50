import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Target } from '../../src-shared/requests.js';
import { packSubjects } from '../../src-shared/subjects.js';
import { askToExtract } from '../jobs/job-dialogs.js';
import { tooltipOf } from '../shell/commands.js';

export function ExtractButton({ target }: { target: Target }): ReactNode {
  return (
    <button
      id="save-selection"
      type="button"
      className="button"
      title={tooltipOf('export', 'Save a copy of this file')}
      onClick={() => askToExtract(packSubjects([target]))}
    >
      <Download aria-hidden /> Extract…
    </button>
  );
}
