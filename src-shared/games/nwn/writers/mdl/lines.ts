import { shortestFloat } from '../../../../bytes/floats.js';
import type { Property } from '../../formats/mdl/model.js';

/** A name as one word, which is all that the game reads of it. */
export function toWord(name: string): string {
  return name.trim().replace(/[\s\p{Cc}]+/gu, '_');
}

export function numbersText(values: Iterable<number>): string {
  let text = '';
  for (const value of values) text += ` ${Number.isFinite(value) ? shortestFloat(value) : 0}`;
  return text.slice(1);
}

/** One line, or none for a property with no value. */
export function propertyLine(name: string, value: Property | undefined): string[] {
  if (value === undefined || value === '') return [];
  // A line break in a name would start a property of its own.
  const text = typeof value === 'string' ? value.replace(/\p{Cc}/gu, ' ') : numbersText([value].flat().map(Number));
  return [`  ${name} ${text}`];
}

export function listLines(name: string, rows: readonly string[]): string[] {
  return rows.length === 0 ? [] : [`  ${name} ${rows.length}`, `    ${rows.join('\n    ')}`];
}

export function rowsOf(values: Float32Array, width: number): string[] {
  return Array.from({ length: Math.floor(values.length / width) }, (_, row) =>
    numbersText(values.subarray(row * width, (row + 1) * width)),
  );
}

/** Texture coordinates have a third number, which older tools insist on. */
export function uvRowsOf(values: Float32Array): string[] {
  return rowsOf(values, 2).map((row) => `${row} 0`);
}
