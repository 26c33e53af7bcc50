import type { Diagnostic } from '../../../../../diagnostics/diagnostic.js';
import { counted } from '../../../../../names.js';
import { addWarning, NO_FLOATS } from '../defaults.js';
import { type Extent, hasTangents, INTERPOLATIONS, type Track, type Vec3 } from '../model.js';
import { swapColors, type ValueType, WIDTHS } from '../track-tags.js';
import { type Choice, type Field, INTERPOLATION_WORDS, type Layout } from './fields.js';
import { EXTENT } from './layouts.js';
import { type Block, emptyBlock, type Statement } from './syntax.js';

/** Whole numbers are written signed or unsigned, so 4294967295 is -1. */
export function toInteger(number: number): number {
  return Math.round(number) | 0;
}

/** A statement's numbers, in braces or not. */
export function numbersOf(statement: Statement | undefined): readonly number[] {
  return statement?.block?.numbers ?? statement?.numbers ?? [];
}

export function vectorAt(numbers: readonly number[], start = 0): Vec3 {
  const part = (index: number): number => Math.fround(numbers[start + index] ?? 0);
  return [part(0), part(1), part(2)];
}

export function isTrack({ block, numbers }: Statement): boolean {
  return block !== undefined && (numbers.length > 0 || block.times.length > 0 || block.statements.length > 0);
}

/** The statements of one block. They are taken by keyword, and `finish` warns of those that nobody took. */
export class Scope {
  readonly block: Block;
  readonly name: string;
  private readonly waiting = new Map<string, Statement[]>();

  constructor(
    private readonly owner: Statement,
    private readonly warnings: Diagnostic[],
  ) {
    this.block = owner.block ?? emptyBlock();
    this.name = owner.text ?? '';
    for (const statement of this.block.statements) {
      const key = statement.keyword.toLowerCase();
      const same = this.waiting.get(key);
      if (same) same.push(statement);
      else this.waiting.set(key, [statement]);
    }
  }

  warn(problem: string, { line } = this.owner): void {
    addWarning(this.warnings, problem, { line });
  }

  all(keyword: string): Statement[] {
    const key = keyword.toLowerCase();
    const statements = this.waiting.get(key) ?? [];
    this.waiting.delete(key);
    return statements;
  }

  /** Of several, the last counts. */
  one(keyword: string): Statement | undefined {
    return this.all(keyword).at(-1);
  }

  has(keyword: string): boolean {
    return this.one(keyword) !== undefined;
  }

  within<Result>(statement: Statement, read: (scope: Scope) => Result): Result {
    const scope = new Scope(statement, this.warnings);
    const result = read(scope);
    scope.finish();
    return result;
  }

  /** Reads every inner block with this keyword. */
  each<Result>(keyword: string, read: (scope: Scope) => Result): Result[] {
    return this.all(keyword).map((statement) => this.within(statement, read));
  }

  /** Reads an inner block, as an empty one if it is absent. */
  inner<Result>(keyword: string, read: (scope: Scope) => Result): Result {
    return this.within(this.one(keyword) ?? { keyword, line: this.owner.line, numbers: [] }, read);
  }

  finish(): void {
    for (const [statement] of this.waiting.values()) {
      this.warn(`"${statement!.keyword}" is not known in ${this.owner.keyword}, and was left out`, statement);
    }
  }

  /** The rows of a list, flat. A last row that is cut short is dropped. */
  rows(statement: Statement | undefined, width: number): readonly number[] {
    if (!statement?.block) return [];
    const { numbers, rows } = statement.block;
    const [stray] = statement.block.statements;
    if (stray) this.warn(`"${stray.keyword}" is not a number`, stray);
    if (width === 1 || (numbers.length % width === 0 && rows.every((row) => row === width))) return numbers;
    this.warn(`${statement.keyword} needs ${width} numbers in every row`, statement);
    if (rows.length <= 1) return numbers.slice(0, numbers.length - (numbers.length % width));
    let start = 0;
    return rows.flatMap((row) => {
      const from = (start += row) - row;
      return Array.from({ length: width }, (_, index) => (index < row ? (numbers[from + index] ?? 0) : 0));
    });
  }

  flags({ flags = {} }: Layout): number {
    return Object.entries(flags).reduce((bits, [keyword, bit]) => (this.has(keyword) ? bits | bit : bits), 0);
  }

  extent(): Extent {
    return this.fields(EXTENT);
  }

  /** The properties that a layout describes, but for its flags. */
  fields<Result>({ fields = [], choices = [] }: Layout<Result>): Result {
    const result: Record<string, unknown> = {};
    for (const choice of choices) result[choice.property] = this.choice(choice);
    for (const field of fields) {
      const statements = this.all(field.keyword);
      const keyed = statements.findLast(isTrack);
      const value = this.value(
        field,
        statements.findLast((each) => !isTrack(each)),
      );
      if (keyed && !field.isAnimated) this.warn(`${field.keyword} cannot have keys here`, keyed);
      const track = keyed && field.isAnimated ? this.track(keyed, field.type as ValueType) : undefined;
      if (!field.isAnimated) result[field.property] = value;
      else if (field.fallback !== undefined) result[field.property] = { value, track };
      else if (track) result[field.property] = track;
      else if (statements[0]) this.warn(`${field.keyword} needs keys, and was left out`, statements[0]);
    }
    return result as Result;
  }

  track(statement: Statement, type: ValueType): Track {
    return this.within(statement, (scope) => {
      const { times, starts, numbers } = scope.block;
      const width = WIDTHS[type];
      const interpolation = INTERPOLATIONS.find((each) => scope.has(INTERPOLATION_WORDS[each])) ?? 'step';
      let isShort = false;
      const gather = (numbersOfKey: (key: number) => readonly number[]): Float32Array => {
        const values = new Float32Array(times.length * width);
        for (let key = 0; key < times.length; key++) {
          const found = numbersOfKey(key);
          isShort ||= found.length !== width;
          values.set(found.slice(0, width), key * width);
        }
        return type === 'bgr' ? swapColors(values) : values;
      };
      const tangents = (keyword: string): Float32Array => {
        const found = scope.all(keyword);
        return hasTangents(interpolation) ? gather((key) => numbersOf(found[key])) : NO_FLOATS;
      };
      const track = {
        interpolation,
        globalSequence: toInteger(scope.one('GlobalSeqId')?.numbers[0] ?? -1),
        times: Int32Array.from(times),
        values: gather((key) => numbers.slice(starts[key], starts[key + 1])),
        inTangents: tangents('InTan'),
        outTangents: tangents('OutTan'),
        place: statement.line,
      };
      if (isShort) scope.warn(`a key or tangent of ${statement.keyword} does not have ${counted(width, 'number')}`);
      return track;
    });
  }

  private choice({ keyword, words, junk = 0 }: Choice): number {
    if (!keyword) return Math.max(0, words.map((word) => this.has(word)).lastIndexOf(true));
    const statement = this.one(keyword);
    if (!statement) return 0;
    const index =
      statement.numbers[0] ?? words.findIndex((word) => word.toLowerCase() === statement.text?.toLowerCase());
    if (index < 0) this.warn(`"${statement.text ?? ''}" is no ${keyword}, and was read as ${words[junk]}`, statement);
    return index < 0 ? junk : toInteger(index);
  }

  private value({ keyword, type, fallback }: Field, statement: Statement | undefined): Field['fallback'] {
    if (!statement || fallback === undefined) return fallback;
    if (type === 'string') return statement.text ?? fallback;
    const numbers = numbersOf(statement);
    if (/^(Multiple|None)$/i.test(statement.text ?? '')) return -1;
    if (numbers.length < (typeof fallback === 'number' ? 1 : 3)) {
      this.warn(`${keyword} lacks its value`, statement);
      return fallback;
    }
    if (type === 'float') return Math.fround(numbers[0]!);
    if (type === 'integer') return toInteger(numbers[0]!);
    if (type === 'integers') return [toInteger(numbers[0]!), toInteger(numbers[1]!), toInteger(numbers[2]!)];
    const [first, second, third] = vectorAt(numbers);
    return type === 'bgr' ? [third, second, first] : [first, second, third];
  }
}
