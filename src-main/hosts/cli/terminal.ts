import fs from 'node:fs';
import type { Progress } from '../../../src-shared/api.js';
import { codeOf, fileError } from '../../catalog/system-errors.js';

export const EXIT = { done: 0, subjectFailed: 1, wrongCall: 2 } as const;

/** A wrong call, or a source that cannot be opened. */
export class CallError extends Error {}

const CLEAR_LINE = '\r\x1b[K';
let isShowingProgress = false;

/** Names come from strangers, and a terminal would obey control characters in them. */
const printable = (text: string): string => text.replace(/(?![\n\t])\p{Cc}/gu, '?');

export function endProgress(): void {
  if (isShowingProgress) process.stderr.write(CLEAR_LINE);
  isShowingProgress = false;
}

export function showProgress({ label, done, total }: Progress): void {
  if (!process.stderr.isTTY) return;
  process.stderr.write(CLEAR_LINE + printable(`[${done + 1}/${total}] ${label}`).slice(0, process.stderr.columns - 1));
  isShowingProgress = true;
}

export function report(kind: 'note' | 'warning' | 'error', message: string): void {
  endProgress();
  process.stderr.write(`${kind}: ${printable(message)}\n`);
}

const STDOUT_DESCRIPTOR = 1;
/** `closed` means that the reader left early, as `head` does, which is not a failure. */
let stdoutState: 'open' | 'closed' | 'failed' = 'open';

/** All output goes through this. After an error it discards `data`, so that the command still reaches its own status. */
export function writeStdout(data: string | Uint8Array): void {
  if (stdoutState !== 'open') return;
  try {
    // For a file, `process.stdout` makes one system call and ignores a short count.
    if (fs.fstatSync(STDOUT_DESCRIPTOR).isFile()) fs.writeFileSync(STDOUT_DESCRIPTOR, data);
    else process.stdout.write(data);
  } catch (error) {
    handleStdoutError(error);
  }
}

export function handleStdoutError(error: unknown): void {
  if (stdoutState !== 'open') return;
  // Windows reports a closed pipe as EOF, and a socket pair reports it as ECONNRESET.
  stdoutState = ['EPIPE', 'EOF', 'ECONNRESET'].includes(codeOf(error) ?? '') ? 'closed' : 'failed';
  if (stdoutState === 'closed') return;
  report('error', `${fileError('standard output', error).message}, so the output is incomplete`);
  setExitStatus(Number(process.exitCode ?? EXIT.done));
}

export function hasStdoutFailed(): boolean {
  return stdoutState === 'failed';
}

/** Incomplete output turns a `status` of success into a failure. */
export function setExitStatus(status: number): void {
  process.exitCode = status === EXIT.done && hasStdoutFailed() ? EXIT.subjectFailed : status;
}

export function printLines(lines: readonly string[]): void {
  endProgress();
  if (lines.length > 0) writeStdout(`${printable(lines.join('\n'))}\n`);
}

/** An array gets a line per item, which stays readable at any length. */
export function printJson(value: unknown): void {
  endProgress();
  const isLong = Array.isArray(value) && value.length > 0;
  const text = isLong ? `[\n${value.map((item) => JSON.stringify(item)).join(',\n')}\n]` : JSON.stringify(value);
  writeStdout(`${text}\n`);
}

export function printTable(rows: readonly (readonly (string | number)[])[]): void {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, String(cell).length);
  }
  const pad = (cell: string | number, column: number): string =>
    typeof cell === 'number' ? String(cell).padStart(widths[column]!) : cell.padEnd(widths[column]!);
  printLines(rows.map((row) => row.map(pad).join('  ').trimEnd()));
}

/** Left to itself, a signal would end the process with no chance to remove a browser or a half-written file. */
export function exitOnSignals(): void {
  const stop = (): never => process.exit(EXIT.subjectFailed);
  process.once('SIGTERM', stop).once('SIGHUP', stop);
  // The first Ctrl+C only cancels the job.
  process.once('SIGINT', () => process.once('SIGINT', stop));
}
