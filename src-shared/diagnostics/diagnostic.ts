import type { DiagnosticCode } from './codes.js';

/**
 * `error`: content could not be read or written. `warning`: it was read, but has a fault. `note`: a guess or a limit of
 * this program, where nothing is wrong with the files.
 */
export const SEVERITIES = ['error', 'warning', 'note'] as const;
export type Severity = (typeof SEVERITIES)[number];

export interface DiagnosticLocation {
  /** In a text file, from 1. */
  readonly line?: number;
  /** In a table, from 0. */
  readonly row?: number;
  /** In a binary file, in bytes. */
  readonly offset?: number;
  /** In a structured file, such as `Equip_ItemList[0]` or `block 3`. */
  readonly path?: string;
}

export type DiagnosticData = Readonly<Record<string, string | number | boolean | readonly string[] | undefined>>;

/** Plain data, so that it can be cached and sent between threads. Code reads the fields, and never `message`. */
export interface Diagnostic {
  readonly code: DiagnosticCode;
  readonly severity: Severity;
  /** The resource, row or file that it is about. */
  readonly resource?: string;
  /** The label of the layer that holds `resource`, or that it is about. */
  readonly layer?: string;
  readonly location?: DiagnosticLocation;
  readonly data?: DiagnosticData;
  /** What is wrong and what to do. It does not repeat the fields that `formatDiagnostic` puts before it. */
  readonly message: string;
}

/** One copy of a resource, as a decoder is told of it. */
export class ResourceOrigin {
  constructor(
    readonly resource: string,
    readonly layer: string,
  ) {}

  toString(): string {
    return `${this.resource} in ${this.layer}`;
  }
}

/** Where bytes come from. A string is the name or path of a file that lies in no layer, such as an archive. */
export type Origin = string | ResourceOrigin;

export interface DiagnosticDetails extends Omit<Diagnostic, 'code' | 'severity' | 'message'> {
  /** Sets `resource` and `layer`. */
  readonly origin?: Origin;
}

export function createDiagnostic(
  severity: Severity,
  code: DiagnosticCode,
  message: string,
  { origin, ...details }: DiagnosticDetails = {},
): Diagnostic {
  const originFields =
    typeof origin === 'string' ? { resource: origin } : origin && { resource: origin.resource, layer: origin.layer };
  return { code, severity, ...originFields, ...details, message };
}

export function createWarning(code: DiagnosticCode, message: string, details?: DiagnosticDetails): Diagnostic {
  return createDiagnostic('warning', code, message, details);
}

export function createNote(code: DiagnosticCode, message: string, details?: DiagnosticDetails): Diagnostic {
  return createDiagnostic('note', code, message, details);
}

/** Sets `resource` on a diagnostic that names neither a resource nor a layer. */
export function withDefaultResource(diagnostic: Diagnostic, resource: string): Diagnostic {
  return (diagnostic.resource ?? diagnostic.layer) === undefined ? { ...diagnostic, resource } : diagnostic;
}

/** Such as `a.mdl in cep.hak, line 12: the message`. */
export function formatDiagnostic({ resource, layer, location = {}, message }: Diagnostic): string {
  const { path, row, line, offset } = location;
  const prefix = [
    resource !== undefined && layer !== undefined && resource !== layer
      ? `${resource} in ${layer}`
      : (resource ?? layer),
    path,
    row !== undefined && `row ${row}`,
    line !== undefined && `line ${line}`,
    offset !== undefined && `byte ${offset}`,
  ].filter(Boolean);
  return prefix.length > 0 ? `${prefix.join(', ')}: ${message}` : message;
}

export function formatDiagnostics(diagnostics: readonly Diagnostic[]): string[] {
  return diagnostics.map(formatDiagnostic);
}

/** Equal for two diagnostics that report the same thing. */
export function getDiagnosticKey({ code, resource, layer, location, data, message }: Diagnostic): string {
  return JSON.stringify([code, resource, layer, location, data, message]);
}

/** Each of `diagnostics` once, without those that are also in `excluded`. */
export function deduplicateDiagnostics(
  diagnostics: readonly Diagnostic[],
  excluded: readonly Diagnostic[] = [],
): Diagnostic[] {
  const byKey = new Map(diagnostics.map((diagnostic) => [getDiagnosticKey(diagnostic), diagnostic]));
  for (const diagnostic of excluded) byKey.delete(getDiagnosticKey(diagnostic));
  return [...byKey.values()];
}
