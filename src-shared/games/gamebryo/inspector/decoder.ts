import { decodeText, type CodePage } from '../../../bytes/code-pages.js';
import { FormatError, createTruncationError } from '../../../bytes/format-error.js';
import { formatDiagnostic, type Origin } from '../../../diagnostics/diagnostic.js';
import { basicOf, isLine } from './basics.js';
import type { Dialect } from './dialect.js';
import type { Expression, Lookup } from './expression.js';
import { isAllowed, TEMPLATE, type FieldRule, type RecordType } from './schema.js';
import { follow, isNumbers, memberOf, numberOf, type Member, type RecordValue, type Value } from './values.js';

const DEEPEST = 48;
const LONGEST_LINE = 1024;
/** Values may take no bytes, so a false count could otherwise ask for billions from a small block. */
const MOST_VALUES_PER_BYTE = 8;
const MOST_EMPTY_VALUES = 1 << 18;

export interface Stream {
  readonly bytes: Uint8Array;
  readonly source: Origin;
  readonly codePage?: CodePage;
  readonly dialect: Dialect;
  readonly isLittle: boolean;
  readonly strings: readonly string[];
}

export interface Decoded {
  /** With a fault, as far as it could be read. */
  readonly record: RecordValue;
  readonly fault?: FormatError;
}

/** What a field gives to its type. */
interface Use {
  readonly rule: FieldRule;
  readonly type: string;
  readonly template?: string;
  readonly args: ReadonlyMap<string, Value | undefined>;
  readonly depth: number;
}

const NO_ARGS: Use['args'] = new Map();

/** Reads one block, or the header or footer. `members` fills as it goes, for conditions that look at the header. */
export function decode(stream: Stream, type: RecordType, start: number, end: number, members: Member[] = []): Decoded {
  const decoder = new Decoder(stream, type, start, end);
  let fault: FormatError | undefined;
  try {
    decoder.readFields(members, type, { args: NO_ARGS, depth: 0 });
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    fault = error;
  }
  return { record: { kind: 'record', type: type.name, offset: start, size: decoder.at - start, members }, fault };
}

class Decoder {
  private readonly view: DataView;
  private readonly lineage: ReadonlySet<string>;
  private readonly mostValues: number;
  private valueCount = 0;

  constructor(
    private readonly stream: Stream,
    block: RecordType,
    public at: number,
    private readonly end: number,
  ) {
    this.view = new DataView(stream.bytes.buffer, stream.bytes.byteOffset, stream.bytes.length);
    this.lineage = stream.dialect.namesOf(block);
    this.mostValues = (end - at) * MOST_VALUES_PER_BYTE + MOST_EMPTY_VALUES;
  }

  readFields(members: Member[], type: RecordType, { template, args, depth }: Omit<Use, 'rule' | 'type'>): void {
    const { dialect } = this.stream;
    const find = (path: readonly string[]): Value | undefined => {
      const first = args.get(path[0]!) ?? memberOf(members, path[0]!);
      return path.length === 1 ? first : follow(first, path.slice(1));
    };
    const lookup: Lookup = (path) => {
      const value = find(path);
      if (value) return numberOf(value);
      // The older spelling tests a block's type by naming it.
      if (this.lineage.has(path[0]!)) return 1;
      return /^(Version|User Version( 2)?|BS Header)$/.test(path[0]!) ? dialect.header(path) : 0;
    };
    /** A lone name may stand for a list. */
    const valueOf = (expression: Expression): Value => {
      const named = expression.names.length === 1 ? find(expression.names[0]!) : undefined;
      if (named && named.kind !== 'number') return named;
      return { kind: 'number', type: '', offset: 0, size: 0, meaning: 'integer', number: expression.evaluate(lookup) };
    };
    const resolve = <Name>(name: Name): Name | string => (name === TEMPLATE ? (template ?? TEMPLATE) : name);

    // The header's own fields decide which of its later ones exist, so its layout cannot be known beforehand.
    const isHeader = type.name === 'Header';
    for (const { stop, fields } of isHeader ? [type] : dialect.layoutOf(type)) {
      for (const rule of fields) {
        if (stop?.evaluate(lookup)) return;
        if ((isHeader && !dialect.has(rule)) || !isAllowed(rule, this.lineage)) continue;
        if (rule.condition && !rule.condition.evaluate(lookup)) continue;
        if (rule.fault) throw this.error(rule, `the schema is faulty here (${formatDiagnostic(rule.fault)})`);
        const use = {
          rule,
          type: resolve(rule.type),
          template: resolve(rule.template),
          args: rule.args.size > 0 ? new Map(Array.from(rule.args, ([name, each]) => [name, valueOf(each)])) : NO_ARGS,
          depth: depth + 1,
        };
        const length = rule.length && Number(rule.length.evaluate(lookup));
        const value =
          length === undefined
            ? this.one(use)
            : rule.width
              ? this.grid(use, length, valueOf(rule.width))
              : this.row(use, length);
        members.push({ rule, value });
      }
    }
  }

  private error(rule: FieldRule, problem: string): FormatError {
    return new FormatError(this.stream.source, `${rule.name}: ${problem}`, { location: { offset: this.at } });
  }

  private claim(size: number, rule: FieldRule): number {
    if (size > this.end - this.at) {
      const extent = { offset: this.at, expectedBytes: size, actualBytes: Math.max(0, this.end - this.at) };
      if (this.end === this.stream.bytes.length) throw createTruncationError(this.stream.source, rule.name, extent);
      throw this.error(
        rule,
        `the block ends after ${extent.actualBytes} of the field's ${size} bytes. Check that the schema describes this version`,
      );
    }
    this.at += size;
    return this.at - size;
  }

  private count(values: number, rule: FieldRule): void {
    this.valueCount += values;
    if (this.valueCount > this.mostValues) throw this.error(rule, 'it has more items than the file could hold');
  }

  private one(use: Use): Value {
    const { rule, type } = use;
    const { dialect, isLittle, strings, bytes } = this.stream;
    const offset = this.at;
    const definition = dialect.schema.types.get(type);
    this.count(1, rule);
    if (definition && 'fields' in definition) {
      if (use.depth > DEEPEST) throw this.error(rule, `${type} is nested more than ${DEEPEST} deep`);
      const members: Member[] = [];
      this.readFields(members, definition, use);
      const [text, size] = [wrappedText(members), this.at - offset];
      return text === undefined
        ? { kind: 'record', type, offset, size, members }
        : { kind: 'text', type, offset, size, text };
    }
    if (isLine(type)) {
      const length = bytes.subarray(offset, Math.min(this.end, offset + LONGEST_LINE)).indexOf(10);
      if (length < 0) throw this.error(rule, 'the line has no end');
      this.claim(length + 1, rule);
      return {
        kind: 'text',
        type,
        offset,
        size: length + 1,
        text: decodeText(bytes.subarray(offset, offset + length), this.stream.codePage),
      };
    }
    const stored = definition && 'storage' in definition ? definition.storage : type;
    const declared = stored === type ? definition : dialect.schema.types.get(stored);
    const basic = basicOf(stored, dialect.version, declared?.kind === 'basic' ? declared.size : undefined);
    if (!basic || (stored !== type && basic.meaning === 'float')) {
      throw this.error(rule, `${String(dialect.schema.source)} does not say how ${type} is stored`);
    }
    const { size, meaning } = basic;
    const number = basic.read(this.view, this.claim(size, rule), isLittle);
    const text = meaning !== 'string index' ? undefined : number === -1 ? '' : strings[Number(number)];
    if (text !== undefined) return { kind: 'text', type, offset, size, text };
    return {
      kind: 'number',
      type,
      offset,
      size,
      number,
      meaning,
      definition: stored === type ? undefined : definition,
    };
  }

  private row(use: Use, length: number): Value {
    const { rule, type, template } = use;
    if (type !== 'char' || rule.isBinary) {
      return this.list(use, length, this.stream.dialect.isEven(type, template), () => this.one(use));
    }
    const offset = this.claim(this.checked(length, rule), rule);
    let end = this.at;
    while (end > offset && this.stream.bytes[end - 1] === 0) end--;
    return {
      kind: 'text',
      type,
      offset,
      size: length,
      text: decodeText(this.stream.bytes.subarray(offset, end), this.stream.codePage),
    };
  }

  /** Where the width is a list, each row has its own. */
  private grid(use: Use, length: number, width: Value): Value {
    const isEven = width.kind !== 'list' && this.stream.dialect.isEven(use.type, use.template);
    const widthOf = (row: number): Value | undefined =>
      width.kind !== 'list' ? width : row < width.length ? width.at(row) : undefined;
    return this.list(use, length, isEven, (row) => this.row(use, Number(numberOf(widthOf(row)))));
  }

  private checked(length: number, rule: FieldRule): number {
    if (!Number.isInteger(length) || length < 0) throw this.error(rule, `its length is ${length}`);
    return length;
  }

  /** Of items that have one size, only the first is read now, and any other when it is asked for. */
  private list({ rule, type }: Use, length: number, isEven: boolean, read: (index: number) => Value): Value {
    const [offset, before] = [this.at, this.valueCount];
    this.checked(length, rule);
    if (!isEven || length === 0) {
      const items: Value[] = [];
      for (let index = 0; index < length; index++) {
        this.count(1, rule);
        items.push(read(index));
      }
      const size = this.at - offset;
      return {
        kind: 'list',
        type,
        offset,
        size,
        length,
        isNumbers: items.every(isNumbers),
        at: (index) => items[index]!,
      };
    }
    const first = read(0);
    const each = this.valueCount - before + 1;
    this.at = offset;
    this.claim(first.size * length, rule);
    this.count(each * (length - 1), rule);
    const at = (index: number): Value => {
      const resume = [this.at, this.valueCount] as const;
      [this.at, this.valueCount] = [offset + index * first.size, 0];
      const item = read(index);
      [this.at, this.valueCount] = resume;
      return item;
    };
    return { kind: 'list', type, offset, size: this.at - offset, length, isNumbers: isNumbers(first), at };
  }
}

/** The schema builds strings as records: a length and characters, or a choice between that and an index. */
function wrappedText(members: readonly Member[]): string | undefined {
  const last = members.at(-1);
  if (last?.value.kind !== 'text') return undefined;
  const first = members[0]!.rule.name;
  const isWrapper =
    members.length === 1 ? first === 'String' || first === 'Index' : members.length === 2 && first === 'Length';
  return isWrapper ? last.value.text : undefined;
}
