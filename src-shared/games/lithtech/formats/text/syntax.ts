import { splitLines } from '../../../../bytes/code-pages.js';
import { FormatError } from '../../../../bytes/format-error.js';
import type { DiagnosticCode } from '../../../../diagnostics/codes.js';
import type { Origin } from '../../../../diagnostics/diagnostic.js';
import { LIMITS } from '../../../../limits.js';

/** Quoted and bare words are both strings. A list whose first item is a word goes by that word. */
export type Item = string | number | List;
export type List = readonly Item[];

const [OPEN, CLOSE, QUOTE, SPACE, LF, CR] = [40, 41, 34, 32, 10, 13];
/** Each node of a skeleton lies three lists below its parent. */
const DEEPEST = 3 * LIMITS.nodeDepth + LIMITS.nesting;

export function isList(item: Item | undefined): item is List {
  return typeof item === 'object';
}

/**
 * A surplus `)` is passed over, as most real files have one, and the outermost list may be left open.
 * @param lines Receives the line number of each list that starts with a keyword.
 */
export function parseLists(text: string, source: Origin, lines?: Map<List, number>): List {
  const top: Item[] = [];
  const outer: Item[][] = [];
  let line = 1;
  const fault = (problem: string, code?: DiagnosticCode): FormatError =>
    new FormatError(source, problem, { code, location: { line } });
  let list = top;
  for (let at = 0; at < text.length;) {
    const code = text.charCodeAt(at++);
    if (code <= SPACE) {
      if (code === LF || (code === CR && text.charCodeAt(at) !== LF)) line++;
      continue;
    }
    if (code === OPEN) {
      if (outer.length === DEEPEST) throw fault(`its lists are nested more than ${DEEPEST} deep`, 'limit-exceeded');
      outer.push(list);
      list.push((list = []));
    } else if (code === CLOSE) list = outer.pop() ?? top;
    else if (code === QUOTE) {
      // There are no escapes: a backslash is itself.
      const end = text.indexOf('"', at);
      if (end < 0) throw fault('a quotation mark is never closed. Add the closing one');
      const quoted = text.slice(at, end);
      list.push(quoted);
      line += splitLines(quoted).length - 1;
      at = end + 1;
    } else {
      const start = at - 1;
      while (isInWord(text.charCodeAt(at))) at++;
      const word = text.slice(start, at);
      const number = Number(word);
      if (list.length === 0 && Number.isNaN(number)) lines?.set(list, line);
      list.push(Number.isNaN(number) ? word.toLowerCase() : number);
    }
  }
  if (outer.length > 1) {
    const problem = `the file is truncated: it ends with ${outer.length} lists still open. Close them, or export it again`;
    throw fault(problem, 'truncated-file');
  }
  return top;
}

function isInWord(code: number): boolean {
  return code > SPACE && code !== OPEN && code !== CLOSE && code !== QUOTE;
}

/** The lists in `list` that go by a word. Files differ on whether a nameless list lies around them. */
export function entries(list: List | undefined, word: string | RegExp): List[] {
  const isWanted = ([head]: List): boolean =>
    typeof word === 'string' ? head === word : typeof head === 'string' && word.test(head);
  return (list ?? []).filter(isList).flatMap((inner) => {
    if (isList(inner[0])) return inner.filter(isList).filter(isWanted);
    return isWanted(inner) ? [inner] : [];
  });
}

/** The first entry at the end of a path of words. */
export function entry(list: List | undefined, ...path: (string | RegExp)[]): List | undefined {
  return path.reduce((outer: List | undefined, word) => entries(outer, word)[0], list);
}

/** What follows an entry's word, whether or not it is in a list of its own. */
export function valuesOf(list: List | undefined): List {
  return list?.length === 2 && isList(list[1]) ? list[1] : (list?.slice(1) ?? []);
}

export function textOf(list: List | undefined): string | undefined {
  const value = list?.[1];
  return value === undefined || isList(value) ? undefined : String(value);
}

/** Anything else, such as the `1.#QNAN0` that old exporters print, is NaN. */
export function numbersIn(item: Item | undefined): number[] {
  return isList(item) ? item.map((each) => (typeof each === 'number' ? each : Number.NaN)) : [];
}
