import type { JobControl } from '../../workbench/batch.js';
import type { Session } from '../../workbench/session.js';
import { needsOf } from './needs.js';
import { surveyUses, type Survey } from './survey.js';

export const USES_TASKS = {
  needs: needsOf,
  surveyUses: (session: Session, _input: undefined, control: JobControl): Promise<Survey | undefined> =>
    surveyUses(session, control),
};
