import type { JobReport } from '../../src-shared/api/jobs.js';
import { DiagnosticError } from '../../src-shared/diagnostics/diagnostic-error.js';
import { GAME_FORMATS } from '../../src-shared/games/games.js';
import { extensionOf } from '../../src-shared/names.js';
import type { ExportJob, Job, Subject } from '../../src-shared/requests.js';
import { sequenceOf } from '../../src-shared/subjects.js';
import { checkOutputStem, numberStem } from '../write-plan/output-names.js';
import { WritePlan } from '../write-plan/write-plan.js';
import { runBatch, type JobControl, type PlannedItem } from './batch.js';
import { draftExport } from './export-draft.js';
import { extractAll } from './extract.js';
import type { Session } from './session.js';

export function runJob(session: Session, job: Job, control: JobControl = {}): Promise<JobReport> {
  return job.kind === 'export' ? exportAll(session, job, control) : extractAll(session, job, control);
}

/** Files are named and planned here, in order, so the result is the same with any number of threads. */
async function exportAll(session: Session, job: ExportJob, control: JobControl): Promise<JobReport> {
  const items = sequenceOf(job.subjects);
  if (job.name !== undefined) checkOutputStem(job.name);
  const { ExportPool } = await import('../workers/export-pool.js');
  // No game loads the general formats.
  const layers = GAME_FORMATS.some(({ id }) => id === job.format) ? session.catalog.layers : [];
  using plan = new WritePlan(job.folder, { onConflict: job.onConflict, layers });
  const pool = new ExportPool(session, job);

  async function planItem(subject: Subject): Promise<PlannedItem> {
    let draft = await pool.next();
    if ('error' in draft) throw new DiagnosticError(draft.error);
    const { stem } = draft;
    const extension = extensionOf(draft.files[0]!.name);
    // Files refer to each other by name, so a subject that needs another name is drafted again.
    for (let number = 2; !draft.files.every(({ name }) => plan.isAvailable(name)); number++) {
      if (!plan.isAvailable(`${numberStem(stem, number)}.${extension}`)) continue;
      draft = await draftExport(session, job, subject, numberStem(stem, number));
      if ('error' in draft) throw new DiagnosticError(draft.error);
    }
    plan.addInputs(draft.inputs);
    return { group: plan.add(draft.files), warnings: draft.warnings };
  }
  return await runBatch({ verb: 'Exporting', items, plan, planItem }, control).finally(() => pool.close());
}
