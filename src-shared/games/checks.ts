import type { Diagnostic, DiagnosticLocation, Severity } from '../diagnostics/diagnostic.js';
import type { Layer } from './layer.js';
import type { Copy, Decoder, Resources } from './resources.js';

export interface CheckRule {
  readonly severity: Severity;
  readonly title: string;
  /** What to do about it. */
  readonly advice: string;
}

/** One thing that is wrong, as a rule sees it. */
export interface Fault {
  /** An id, which never changes: baselines hold it. */
  readonly rule: string;
  /** What is broken or missing. */
  readonly resource: string;
  readonly message: string;
  /** The position in `culprit`, or without one in `resource`: `row` in a table, `line` in a text file. */
  readonly location?: DiagnosticLocation;
  /** The file to mend, where that is not the resource itself. */
  readonly culprit?: string;
  /** The nodes, rows or bodies that it is about, so that a baseline can tell when there is one more. */
  readonly cases?: readonly string[];
  /** The label of a second layer that it concerns. */
  readonly rival?: string;
  /** It is about added content, even if the game alone breaks the same rule under the same name. */
  readonly isOfAddedFiles?: boolean;
}

/** The load order that is being checked. It lives as long as the check, so rules may remember things by it. */
export interface CheckedOrder {
  /** The highest first. */
  readonly layers: readonly Layer[];
  /** Reads a hidden copy. They are numbered as `Resources.copies` lists them. */
  readCopy<Result>(name: string, copy: number, decode: Decoder<Result>): Result | undefined;
}

export interface CheckContext {
  readonly resources: Resources;
  readonly order: CheckedOrder;
}

/** A name that a subject needs and the load order lacks. */
export interface Lack {
  /** With its extension, unless several types would do. */
  readonly name: string;
  /** What it was wanted as, such as `texture`. */
  readonly role: string;
  /** The file or row that names it. */
  readonly asker: string;
}

/** What a game adds to the general rules of `check`. */
export interface Checks {
  readonly rules: Readonly<Record<string, CheckRule>>;
  /** Whether a layer came with the game. */
  isBase(layer: Pick<Layer, 'kind' | 'label'>): boolean;
  /** Whether the game itself is mounted, where `isBase` does not tell. */
  readonly hasGame?: boolean;
  /** Whether a file serves many subjects, so that its other faults are none of one subject's business. */
  isShared?(name: string): boolean;
  /** Whether a copy has no content by design, or for a reason that is reported once for its whole layer. */
  isExcused?(copy: Copy): boolean;
  /** Works out in small steps what a rule would otherwise stop for, such as a pass over every model. It is optional to run. */
  groundwork?(context: CheckContext): Iterable<unknown>;
  /** The faults that show in a file's name, size and place. */
  ofEntry?(context: CheckContext, copy: Copy): Fault[];
  /** The faults in a file's content. Throws if it is damaged. */
  ofContent(context: CheckContext, copy: Copy): Fault[];
  ofLayer?(layer: Layer, size: () => number): Fault[];
  /** What a warning from opening the source amounts to. Undefined leaves it a general warning. */
  ofWarning?(warning: Diagnostic): Fault[] | undefined;
  /** The rules for lacks, by role, beyond the general `model` and `texture`. */
  readonly lackRules?: Readonly<Record<string, string>>;
  /** Whether the game would ever miss it. Without this, it would. */
  matters?(context: CheckContext, subject: string, lack: Lack): boolean;
  /** The line of `lack.asker` that names it, if that is a text file. */
  findReferenceLine?(context: CheckContext, lack: Lack): number | undefined;
  /** Whether a warning or error from assembling a subject tells of a fault in the files. Without this, all do. */
  isFault?(context: CheckContext, subject: string, diagnostic: Diagnostic): boolean;
}
