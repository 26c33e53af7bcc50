import { formatDiagnostic, type Diagnostic } from '../../../src-shared/diagnostics/diagnostic.js';
import type { Options } from '../../../src-shared/games/controls.js';
import { isPattern } from '../../../src-shared/names.js';
import type { Subject } from '../../../src-shared/requests.js';
import type { Session } from '../../workbench/session.js';
import { expandPattern, isSubject } from '../../workbench/targets.js';
import { CallError, report } from './terminal.js';

export interface SubjectFlags {
  readonly json?: boolean;
  readonly set?: Options;
}

/** A pattern that matches nothing stays as it is, and so fails in its turn like any unknown name. */
export function expand(session: Session, patterns: readonly string[], keeps: (name: string) => boolean): string[] {
  const names = patterns.flatMap((pattern) => {
    const matches = isPattern(pattern) ? expandPattern(session, pattern).filter(keeps) : [];
    return matches.length > 0 ? matches : [pattern];
  });
  return [...new Set(names)];
}

export function subjectsOf(session: Session, patterns: readonly string[], options?: Options): Subject[] {
  return expand(session, patterns, (name) => isSubject(session, name)).map((name) => ({ name, options }));
}

/** For `--name`. */
export function checkSingleSubject(subjectCount: number): void {
  if (subjectCount > 1) throw new CallError(`--name is for one subject, and there are ${subjectCount}`);
}

export function warnAbout(subject: string, diagnostic: Diagnostic): void {
  const text = formatDiagnostic(diagnostic);
  report('warning', diagnostic.resource === subject ? text : `${subject}: ${text}`);
}
