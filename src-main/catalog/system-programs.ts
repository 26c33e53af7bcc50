import path from 'node:path';

/** The absolute path of one of Windows' own programs. For a bare name, Windows searches the current directory first. */
export function getSystemProgramPath(fileName: string, environment = process.env): string {
  return path.win32.join(environment['SystemRoot'] || environment['SYSTEMROOT'] || 'C:\\Windows', 'System32', fileName);
}
