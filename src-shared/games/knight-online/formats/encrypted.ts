import { FormatError } from '../../../bytes/format-error.js';
import type { Origin } from '../../../diagnostics/diagnostic.js';

/** For a file that may well be sound, and that is locked in a way that is not supported. */
export class EncryptedError extends FormatError {
  constructor(origin: Origin, problem: string) {
    super(origin, `${problem}. Add a copy that is not encrypted`, { code: 'encrypted-file' });
  }
}
