import type { LineScanner } from './line-scanner.js';

/** Each vertex's bones, by name, with their weights. */
export interface WeightRows {
  /** Where each row starts, and at the end where the last one ends. */
  readonly starts: readonly number[];
  readonly bones: readonly string[];
  readonly weights: readonly number[];
}

/** Holds all but the longest lists, so that reading one allocates nothing. */
const listBuffer = new Float64Array(1 << 15);

/** Words that end a list of names early. In a list of numbers, any word does. */
const LIST_ENDERS: ReadonlySet<string> = new Set([
  ...'endlist endnode node endmodelgeom verts tverts faces normals tangents colors constraints'.split(' '),
  ...'parent position orientation bitmap texture0 materialname render diffuse ambient'.split(' '),
]);

/**
 * Calls `readRow` on each line of the list whose keyword was just read. A list ends at its count, if it has one, or at
 * the first line that `readRow` declines, since real counts are often wrong.
 */
function readList(scanner: LineScanner, readRow: () => boolean): void {
  const count = statedCount(scanner);
  for (let row = 0; row < count && scanner.nextLine(); row++) {
    if (!readRow()) return scanner.holdLine();
  }
}

function statedCount(scanner: LineScanner): number {
  return scanner.atNumber() ? scanner.number() : Infinity;
}

/** The numbers of one list. They last only until the next list is read. */
export interface Numbers {
  readonly values: Float64Array;
  readonly length: number;
}

/** As `readList`, with `width` numbers per row. Further ones are ignored, and absent ones are 0. */
export function readNumberRows(scanner: LineScanner, width: number): Numbers {
  const count = statedCount(scanner);
  let values = listBuffer;
  let length = 0;
  for (let row = 0; row < count && scanner.nextNumberLine(); row++, length += width) {
    if (length + width > values.length) {
      const larger = new Float64Array(values.length * 2);
      larger.set(values);
      values = larger;
    }
    scanner.numbers(values, length, length + width);
  }
  return { values, length };
}

/** The rest of this line as one row, whose time is 0. */
export function readKeyRow(scanner: LineScanner, width: number, fallback: number): Numbers {
  listBuffer[0] = 0;
  for (let column = 1; column <= width; column++) listBuffer[column] = scanner.number(fallback);
  return { values: listBuffer, length: 1 + width };
}

export function readNameRows(scanner: LineScanner): string[] {
  const names: string[] = [];
  readList(scanner, () => {
    const name = scanner.word();
    return !LIST_ENDERS.has(name.toLowerCase()) && !scanner.hasWord() && names.push(name) > 0;
  });
  return names;
}

export function readWeightRows(scanner: LineScanner): WeightRows {
  const starts = [0];
  const bones: string[] = [];
  const weights: number[] = [];
  readList(scanner, () => {
    let bone = scanner.keyword();
    if (LIST_ENDERS.has(bone)) return false;
    for (; bone; bone = scanner.keyword()) {
      // The game knows a node whose name has spaces by its first word.
      while (scanner.hasWord() && !scanner.atNumber()) scanner.word();
      bones.push(bone);
      weights.push(scanner.number());
    }
    return starts.push(bones.length) > 0;
  });
  return { starts, bones, weights };
}
