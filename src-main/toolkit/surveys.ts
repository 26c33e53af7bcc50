import type { Diagnostic } from '../../src-shared/diagnostics/diagnostic.js';
import { toDiagnostic } from '../../src-shared/diagnostics/diagnostic-error.js';
import type { Session } from '../workbench/session.js';
import { CHECK_SURVEYS } from './check/surveys.js';
import { USES_SURVEYS } from './uses/surveys.js';

/** Questions that are asked of thousands of names, often in several threads. Answers are plain data. */
const SURVEYS = { ...USES_SURVEYS, ...CHECK_SURVEYS } satisfies Record<
  string,
  (session: Session, name: string) => unknown
>;

export type SurveyName = keyof typeof SURVEYS;
export type SurveyAnswer<Name extends SurveyName> = ReturnType<(typeof SURVEYS)[Name]>;
export type SurveyReply<Answer = unknown> = { readonly name: string } & (
  { readonly answer: Answer } | { readonly error: Diagnostic }
);

export function replyTo(session: Session, survey: SurveyName, name: string): SurveyReply {
  try {
    return { name, answer: SURVEYS[survey](session, name) };
  } catch (error) {
    return { name, error: toDiagnostic(error) };
  }
}
