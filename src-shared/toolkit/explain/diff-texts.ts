import { structuredPatch } from 'diff';
import { splitLines } from '../../bytes/code-pages.js';
import type { TextContent } from '../../games/content.js';
import { counted } from '../../names.js';
import type { ContentDifference, Hunk } from './difference.js';

const CONTEXT_LINES = 3;
/** The search takes time with the square of this. */
const MOST_EDITS = 2000;

function linesOf({ text }: TextContent): string[] {
  const lines = splitLines(text);
  return lines.at(-1) === '' ? lines.slice(0, -1) : lines;
}

/** The kind of line ending is no difference. */
export function diffTexts(from: TextContent, to: TextContent): ContentDifference {
  const [before, after] = [linesOf(from), linesOf(to)];
  const [a = '', b = ''] = [before, after].map((lines) => lines.map((line) => `${line}\n`).join(''));
  const patch = structuredPatch('', '', a, b, '', '', { context: CONTEXT_LINES, maxEditLength: MOST_EDITS });
  const changes = patch?.hunks.map(({ oldStart, newStart, lines }) => ({
    fromLine: oldStart,
    toLine: newStart,
    lines,
  })) ?? [oneHunk(before, after)];
  const count = (mark: string): number =>
    changes.flatMap(({ lines }) => lines).filter((line) => line[0] === mark).length;
  const counts = `${counted(count('+'), 'line')} added, ${count('-').toLocaleString('en')} removed`;
  return {
    kind: 'text',
    changes,
    summary:
      changes.length === 0
        ? 'Only line endings or the encoding differ'
        : patch
          ? counts
          : `${counts}: too many to match one by one`,
    facts: [{ label: 'Lines', from: before.length, to: after.length }],
  };
}

/** All from the first line that differs to the last. */
function oneHunk(before: readonly string[], after: readonly string[]): Hunk {
  const shorter = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shorter && before[start] === after[start]) start++;
  while (start + end < shorter && before.at(-1 - end) === after.at(-1 - end)) end++;
  const marked = (mark: string, lines: readonly string[]): string[] =>
    lines.slice(start, lines.length - end).map((line) => mark + line);
  return { fromLine: start + 1, toLine: start + 1, lines: [...marked('-', before), ...marked('+', after)] };
}
