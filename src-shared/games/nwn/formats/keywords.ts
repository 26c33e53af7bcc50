import { splitLines } from '../../../bytes/code-pages.js';
import { readTextFile } from '../../../bytes/text-file.js';
import { createWarning, type Diagnostic, type Origin } from '../../../diagnostics/diagnostic.js';
import { counted } from '../../../names.js';

/** The first value after each keyword, in lower case. */
export interface Keywords extends ReadonlyMap<string, string> {
  readonly warnings: readonly Diagnostic[];
}

/** Their value is the number of lines that follow. */
const LIST_KEYWORDS: ReadonlySet<string> = new Set([
  'channelscale',
  'channeltranslate',
  'upperleftcoords',
  'lowerrightcoords',
]);

/**
 * Reads a TXI or an MTR. Lines of numbers, which follow some keywords, are passed over without trusting their count.
 * Of a repeated keyword the last stands. An MTR's `parameter float` goes by the name that follows.
 */
export function readKeywords(bytes: Uint8Array, source: Origin): Keywords {
  const keywords = new Map<string, string>();
  const lists: { keyword: string; line: number; stated: number; found: number }[] = [];
  let list: (typeof lists)[number] | undefined;
  for (const [index, line] of splitLines(readTextFile(bytes, source, 1252).toLowerCase(), source).entries()) {
    if (list && /^\s*[-+.\d]/.test(line)) list.found++;
    const [, keyword, value] = /^\s*(?:parameter\s+float\s+)?([a-z]\w*)\s+"?([^\s"#/\0]+)/.exec(line) ?? [];
    if (!keyword || !value) continue;
    keywords.set(keyword, value);
    list = LIST_KEYWORDS.has(keyword) ? { keyword, line: index + 1, stated: Number(value), found: 0 } : undefined;
    if (list) lists.push(list);
  }
  const warnings = lists
    .filter(({ stated, found }) => found < stated)
    .map(({ keyword, line, stated, found }) => {
      const message = `${keyword} states ${counted(stated, 'line')} and has ${found}. Correct the count, or add the lines`;
      return createWarning('short-list', message, { origin: source, location: { line }, data: { keyword } });
    });
  return Object.assign(keywords, { warnings });
}
