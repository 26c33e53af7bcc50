import { messageOf } from '../../src-shared/bytes/format-error.js';
import { DiagnosticError } from '../../src-shared/diagnostics/diagnostic-error.js';
import { createDiagnostic } from '../../src-shared/diagnostics/diagnostic.js';

const IN_USE = 'another program, such as the game or its toolset, has it open. Close that program and try again';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EISDIR: 'it is a folder',
  ENOTDIR: 'a part of the path is not a folder',
  EEXIST: 'a file of that name is in the way',
  EBUSY: IN_USE,
  ENOSPC: 'the disk is full',
  EDQUOT: 'your share of the disk is full',
  EFBIG: 'it is larger than this disk allows',
  EIO: 'the disk failed, or was unplugged',
  EROFS: 'the disk is read-only',
  ENAMETOOLONG: 'the name is too long',
};

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** A failed system call, in words, under the name of its file. */
export function fileError(file: string, error: unknown, platform = process.platform): DiagnosticError {
  const systemCode = codeOf(error);
  // Windows reports a rename over an open file as denied access. A read-only file gives the same code.
  const isDeniedRename =
    platform === 'win32' &&
    (systemCode === 'EPERM' || systemCode === 'EACCES') &&
    (error as NodeJS.ErrnoException).syscall === 'rename';
  const message = isDeniedRename
    ? `${IN_USE}. If no program has it open, check that it is not read-only`
    : (CAUSES[systemCode ?? ''] ?? messageOf(error));
  const diagnostic = createDiagnostic('error', 'system-error', message, { resource: file, data: { systemCode } });
  return new DiagnosticError(diagnostic, { cause: error });
}
