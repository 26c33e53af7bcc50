import { splitLines } from '../../../bytes/code-pages.js';

// `JSON.parse` gives no position for a value, and none as a field for a syntax error. These run only after a failure.

/** A run of characters that need no escape in a string. */
const UNESCAPED = String.raw`[^"\\\0-\x1f]*`;
const STRING = String.raw`"${UNESCAPED}(?:\\(?:["\\/bfnrt]|u[\da-fA-F]{4})${UNESCAPED})*"`;
const NUMBER = String.raw`-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?`;
const TOKEN = new RegExp(String.raw`${STRING}|${NUMBER}|true|false|null|[{}[\]:,]`, 'y');
const WHITE_SPACE = /[ \t\r\n]*/y;

type Expectation = 'value' | 'key' | 'colon' | 'separator';

/** The offset of the value at `targetPath`, or else of the first syntax error, or else of the end of `text`. */
function findOffset(text: string, targetPath?: readonly string[]): number {
  /** A number for an index in an array, and a string for a key in an object. */
  const path: (string | number)[] = [];
  let expected: Expectation = 'value';
  let canClose = false;
  for (let offset = 0; ;) {
    WHITE_SPACE.lastIndex = offset;
    offset += WHITE_SPACE.exec(text)![0].length;
    TOKEN.lastIndex = offset;
    const token = TOKEN.exec(text)?.[0];
    if (token === undefined) return offset;
    const last = path.at(-1);
    if (canClose && last !== undefined && token === (typeof last === 'number' ? ']' : '}')) {
      path.pop();
      expected = 'separator';
    } else if (expected === 'separator' && token === ',' && last !== undefined) {
      if (typeof last === 'number') path[path.length - 1] = last + 1;
      expected = typeof last === 'number' ? 'value' : 'key';
    } else if (expected === 'key' && token.startsWith('"')) {
      path[path.length - 1] = JSON.parse(token) as string;
      expected = 'colon';
    } else if (expected === 'colon' && token === ':') expected = 'value';
    else if (expected === 'value' && !'}]:,'.includes(token)) {
      if (path.length === targetPath?.length && path.every((key, depth) => String(key) === targetPath[depth]))
        return offset;
      if (token === '{' || token === '[') path.push(token === '{' ? '' : 0);
      expected = token === '{' ? 'key' : token === '[' ? 'value' : 'separator';
    } else return offset;
    canClose = expected === 'separator' || token === '{' || token === '[';
    offset += token.length;
  }
}

function getLineNumber(text: string, offset: number): number {
  return splitLines(text.slice(0, offset)).length;
}

/** For text that `JSON.parse` refused. */
export function findSyntaxError(text: string): { line: number; isTruncated: boolean; excerpt: string } {
  const offset = findOffset(text);
  const rest = text.slice(offset).trimEnd();
  const isTruncated = rest === '' || /^("[^"\r\n]*|[a-z.-]{1,4})$/.test(rest);
  return { line: getLineNumber(text, offset), isTruncated, excerpt: splitLines(rest.slice(0, 20))[0]! };
}

/** The line on which the value at `path` starts. Undefined if there is no such value. */
export function findValueLine(text: string, path: readonly string[]): number | undefined {
  const offset = findOffset(text, path);
  return offset < text.length ? getLineNumber(text, offset) : undefined;
}
