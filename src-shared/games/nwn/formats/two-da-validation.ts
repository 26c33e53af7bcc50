import { toDiagnostic } from '../../../diagnostics/diagnostic-error.js';
import { LIMITS } from '../../../limits.js';
import { extensionOf } from '../../../names.js';
import type { LooseFile } from '../../packing.js';
import { readTwoDa } from './two-da.js';

/**
 * Why `file` must not be packed, if it is a 2DA that was saved as CSV: the game would load it as a table of no values.
 * @param readBytes Called only for a 2DA.
 */
export function findContentProblem(file: LooseFile, readBytes: () => Uint8Array): string | undefined {
  if (extensionOf(file.path) !== '2da' || file.size > LIMITS.tableBytes) return undefined;
  const bytes = readBytes();
  try {
    readTwoDa(bytes, file.path);
    return undefined;
  } catch (error) {
    const { code, message } = toDiagnostic(error);
    return code === 'wrong-separator' ? message : undefined;
  }
}
