import readline from 'node:readline';
import { readStats, type Access } from '../../catalog/path-grants.js';
import type { Ask } from '../access/gate.js';

/** Asks one question at a time. Undefined if no terminal is attached. */
export function createTerminalPrompt(): Ask | undefined {
  if (!process.stdin.isTTY || !process.stderr.isTTY) return undefined;
  let lastAnswer = Promise.resolve(false);
  return (file, access) => (lastAnswer = lastAnswer.then(() => askQuestion(formatQuestion(file, access))));
}

function formatQuestion(file: string, access: Access): string {
  // The page chooses the path, which must not be able to rewrite or reorder the question.
  const quoted = `"${file.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}"]/gu, '?')}"`;
  if (access === 'write') return `Allow the page to read and write in ${quoted}? [y/N] `;
  return `Allow the page to read ${quoted}${readStats(file)?.isFile() ? ' and the files beside it' : ''}? [y/N] `;
}

/** The end of input means no. */
function askQuestion(question: string): Promise<boolean> {
  if (process.stdin.readableEnded) return Promise.resolve(false);
  const lines = readline.createInterface({ input: process.stdin, terminal: false });
  process.stderr.write(question);
  return new Promise<boolean>((resolve) => {
    lines.once('line', (line) => resolve(/^y(es)?$/i.test(line.trim())));
    lines.once('close', () => resolve(false));
  }).finally(() => lines.close());
}
