import type { DiagnosticCode } from '../diagnostics/codes.js';
import { toDiagnostic } from '../diagnostics/diagnostic-error.js';
import {
  createNote,
  createWarning,
  getDiagnosticKey,
  type Diagnostic,
  type DiagnosticDetails,
} from '../diagnostics/diagnostic.js';
import type { Scene } from '../scene/scene.js';
import type { Resources } from './resources.js';

/** Words it for a count. Define each once, as they are counted by the function itself. */
export type Omission = (count: number) => string;

/** What went wrong, or was left out, while one subject was put together. */
export class Findings {
  private readonly missing = new Set<string>();
  private readonly diagnosticsByKey = new Map<string, Diagnostic>();
  private readonly omitted = new Map<Omission, number>();

  /** `wanted` is the view that it was looked for through, which knows what asked for it and as what. */
  miss(name: string, wanted?: Resources): void {
    wanted?.miss(name);
    this.missing.add(name.toLowerCase());
  }

  report(...diagnostics: readonly Diagnostic[]): void {
    for (const diagnostic of diagnostics) this.diagnosticsByKey.set(getDiagnosticKey(diagnostic), diagnostic);
  }

  /** Reports a fault in a file that was nevertheless read completely. */
  warn(code: DiagnosticCode, message: string, details?: DiagnosticDetails): void {
    this.report(createWarning(code, message, details));
  }

  /** Reports a guess or a limit of this program, where nothing is wrong with the files. */
  note(code: DiagnosticCode, message: string, details?: DiagnosticDetails): void {
    this.report(createNote(code, message, details));
  }

  /** Counts one more of something that files hold and a Scene does not. */
  omit(what: Omission): void {
    this.omitted.set(what, (this.omitted.get(what) ?? 0) + 1);
  }

  /** Reports what `load` throws, so that the rest of the subject is still shown. */
  attempt<Result>(load: () => Result | undefined): Result | undefined {
    try {
      return load();
    } catch (error) {
      this.report(toDiagnostic(error));
      return undefined;
    }
  }

  /** The same, and notes `name` as missing if there is no such piece. */
  need<Result>(name: string, load: () => Result | undefined, wanted?: Resources): Result | undefined {
    return this.attempt(() => {
      const result = load();
      if (result === undefined) this.miss(name, wanted);
      return result;
    });
  }

  summary(): Pick<Scene, 'missing' | 'warnings' | 'omitted'> {
    return {
      missing: [...this.missing],
      warnings: [...this.diagnosticsByKey.values()],
      omitted: Array.from(this.omitted, ([what, count]) => what(count)),
    };
  }
}
