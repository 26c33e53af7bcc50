/** Codes that any game or feature may emit. Each comment lists the fields of `data` that consumers rely on. */
export type GeneralCode =
  /** The file ends before its content does. `data`: `expectedBytes`, `actualBytes`, where known. */
  | 'truncated-file'
  /** The default code of a `FormatError`. */
  | 'malformed-file'
  | 'limit-exceeded'
  /** A system call failed. `data`: `systemCode`, such as `ENOSPC`. */
  | 'system-error'
  /** An error that carries no diagnostic of its own. */
  | 'unexpected-error'
  /** `resource` is the referrer. `data`: `name`, and `role`, such as `texture` or `supermodel`. */
  | 'missing-resource'
  /** `data`: `option`, the id of the control. */
  | 'invalid-option'
  | 'unknown-option'
  /** The files hold something that a Scene or an output format does not. */
  | 'omitted-content'
  /** `layer` failed to open, and is not in the catalog. */
  | 'unreadable-layer'
  /** `layer` opened, but some entries lie beyond the end of its file. `data`: `lostEntryCount`. */
  | 'truncated-layer'
  /** `layer` has a name more than once. */
  | 'duplicate-entry'
  /** `layer` is a directory with subdirectories that were not read. `data`: `subdirectories`. */
  | 'skipped-subdirectories'
  /** A remembered user directory, module, server or added path no longer exists. */
  | 'missing-path';

/** A game or a feature declares its further codes where it emits them. */
export type DiagnosticCode = GeneralCode | (string & {});
