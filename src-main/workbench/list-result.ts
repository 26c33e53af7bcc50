import type { Page, Row } from '../../src-shared/api/lists.js';
import type { Target } from '../../src-shared/requests.js';

/** The rows that match a query. Each row is made on demand. */
export interface ListResult {
  readonly total: number;
  /** How many of the first rows have exactly the name that was searched for. */
  readonly exactCount: number;
  readonly types: Page['types'];
  getTarget(index: number): Target;
  getRow(index: number): Row;
  /** -1 if `target` is not listed. */
  findIndex(target: Target): number;
}

export function createRowResult(rows: readonly Row[], isExact: (row: Row) => boolean): ListResult {
  const exactRows = rows.filter(isExact);
  const sortedRows = [...exactRows, ...rows.filter((row) => !isExact(row))];
  return {
    total: rows.length,
    exactCount: exactRows.length,
    types: [],
    getTarget: (index) => ({ name: sortedRows[index]!.name }),
    getRow: (index) => sortedRows[index]!,
    findIndex: ({ name }) => sortedRows.findIndex((row) => row.name === name),
  };
}

/** The exact matches of all `results`, and then their other rows. */
export function concatenateResults(results: readonly ListResult[]): ListResult {
  let total = 0;
  const ranges = [
    ...results.map((result) => ({ result, start: 0, end: result.exactCount })),
    ...results.map((result) => ({ result, start: result.exactCount, end: result.total })),
  ].map((range) => {
    const offset = total - range.start;
    total += range.end - range.start;
    return { ...range, offset };
  });
  const locateRow = (index: number): [ListResult, number] => {
    const { result, offset } = ranges.find((range) => index < range.offset + range.end)!;
    return [result, index - offset];
  };
  return {
    total,
    exactCount: results.reduce((sum, { exactCount }) => sum + exactCount, 0),
    types: results.flatMap(({ types }) => types),
    getTarget(index) {
      const [result, localIndex] = locateRow(index);
      return result.getTarget(localIndex);
    },
    getRow(index) {
      const [result, localIndex] = locateRow(index);
      return result.getRow(localIndex);
    },
    findIndex(target) {
      for (const result of results) {
        const index = result.findIndex(target);
        const range = ranges.find((each) => each.result === result && index >= each.start && index < each.end);
        if (range) return range.offset + index;
      }
      return -1;
    },
  };
}
