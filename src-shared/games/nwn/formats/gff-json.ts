import { encodeWindows1252 } from '../../../bytes/byte-writer.js';
import { decodeText, findUnencodableCharacter, tryEncodeText, type CodePage } from '../../../bytes/code-pages.js';
import { FormatError } from '../../../bytes/format-error.js';
import { readTextFile } from '../../../bytes/text-file.js';
import type { Origin } from '../../../diagnostics/diagnostic.js';
import { LIMITS } from '../../../limits.js';
import type { Gff, GffField, GffStruct } from './gff.js';
import { findSyntaxError, findValueLine } from './json-location.js';
import { getLanguageCodePage } from './languages.js';

type Json = Readonly<Record<string, unknown>>;

const ROOT_ID = 0xffffffff;
const LABEL_SIZE = 16;
/** What a decoder gives for invalid bytes. */
const REPLACEMENT_CHARACTER = '\uFFFD';
/** Either sign is taken, since tools differ in which they write. */
const INTEGER_BITS = { byte: 8, char: 8, word: 16, short: 16, dword: 32, int: 32 } as const;

/** A JavaScript number would lose the last digits of these, so they are read as text. */
const LONG_NUMBER = /("value"\s*:\s*)(-?\d{16,})(?=\s*[,}])/g;

const isObject = (value: unknown): value is Json =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/**
 * Reads the JSON form of GFF that neverwinter.nim and nwn-lib write, in which repositories keep a module.
 * Its text is ready for `writeGff`: each character stands for the byte that the game would have.
 * @param codePage The game's stated code page. Without one, a localised text takes its language's, and any other 1252.
 */
export function readGffJson(bytes: Uint8Array, source: Origin, defaultKind: string, codePage?: CodePage): Gff {
  const text = readTextFile(bytes, source, 'utf-8');
  let json: unknown;
  try {
    json = JSON.parse(text.replace(LONG_NUMBER, '$1"$2"'));
  } catch {
    throw createSyntaxError(text, source);
  }
  const root = new JsonParser(source, text, codePage).struct(json, [], ROOT_ID);
  const kind = (json as Json)['__data_type'];
  return { kind: typeof kind === 'string' ? kind.trim().slice(0, 4) : defaultKind, root };
}

function createSyntaxError(text: string, source: Origin): FormatError {
  const { line, isTruncated, excerpt } = findSyntaxError(text);
  const problem = isTruncated
    ? 'the file is truncated. Restore it, or convert it again'
    : `unexpected ${JSON.stringify(excerpt)}. Correct the syntax`;
  const code = isTruncated ? 'truncated-file' : 'malformed-file';
  return new FormatError(source, `it is not valid JSON: ${problem}`, { code, location: { line } });
}

class JsonParser {
  constructor(
    private readonly source: Origin,
    private readonly fileText: string,
    private readonly codePage: CodePage | undefined,
  ) {}

  struct(json: unknown, place: readonly string[], defaultId: unknown): GffStruct {
    if (!isObject(json)) throw this.error(place, 'expected an object of fields');
    if (place.length > LIMITS.nesting) throw this.error([], `structs are nested more than ${LIMITS.nesting} deep`);
    const labels = Object.keys(json).filter((label) => !label.startsWith('__'));
    return {
      id: this.integer(json['__struct_id'] ?? defaultId, [...place, '__struct_id'], 32) >>> 0,
      fields: new Map(labels.map((label) => [label, this.field(json[label], [...place, label])])),
    };
  }

  private field(json: unknown, place: readonly string[]): GffField {
    if (!isObject(json)) throw this.error(place, 'expected an object with "type" and "value"');
    if (this.text(place.at(-1), place, 1252).length > LABEL_SIZE)
      throw this.error(place, `a label has at most ${LABEL_SIZE} characters`);
    const { type, value } = json;
    switch (type) {
      case 'byte':
      case 'char':
      case 'word':
      case 'short':
      case 'dword':
      case 'int':
        return { type, value: this.integer(value, place, INTEGER_BITS[type]) };
      case 'dword64':
      case 'int64':
        if (!Number.isInteger(value) && !/^-?\d+$/.test(this.text(value, place)))
          throw this.error(place, 'expected a whole number');
        return { type, value: BigInt(value as number | string) };
      case 'float':
      case 'double':
        if (typeof value !== 'number' && !(typeof value === 'string' && /^-?\d{16,}$/.test(value)))
          throw this.error(place, 'expected a number');
        return { type, value: Number(value) };
      case 'cexostr':
      case 'cexostring':
        return { type: 'string', value: this.text(value, place) };
      case 'resref':
        if (this.text(value, place, 1252).length > 0xff) throw this.error(place, 'it is too long for a resref');
        return { type, value: value as string };
      case 'cexolocstr':
      case 'cexolocstring':
        return this.localised(json, place);
      case 'void':
        return { type, value: this.rawBytes(json, place) };
      case 'struct':
        return { type, value: this.struct(value, place, json['__struct_id'] ?? 0) };
      case 'list':
        if (!Array.isArray(value)) throw this.error(place, 'expected an array');
        return { type, value: value.map((entry, index) => this.struct(entry, [...place, String(index)], 0)) };
      case undefined:
        throw this.error(place, 'it has no "type"');
      default:
        throw this.error(place, `the type ${JSON.stringify(type)} is unknown`);
    }
  }

  /** The talk table's row lies among the texts, or in older files beside them. */
  private localised(json: Json, place: readonly string[]): GffField {
    const { value } = json;
    if (!isObject(value)) throw this.error(place, 'expected an object of texts');
    const { id = json['id'] ?? json['str_ref'] ?? -1, ...byLanguage } = value;
    const texts = Object.entries(byLanguage).map(
      ([language, text]) =>
        [
          this.integer(Number(language), [...place, language], 32),
          this.text(text, place, getLanguageCodePage(Number(language) >> 1, this.codePage)),
        ] as const,
    );
    return { type: 'locstring', value: { reference: this.integer(id, place, 32) >>> 0, texts: new Map(texts) } };
  }

  private rawBytes({ value, value64 }: Json, place: readonly string[]): Uint8Array {
    if (value64 === undefined) return encodeWindows1252(this.text(value, place, 1252));
    const encoded = this.text(value64, place);
    try {
      return Uint8Array.from(atob(encoded), (character) => character.charCodeAt(0));
    } catch {
      throw this.error(place, 'expected Base64');
    }
  }

  private integer(value: unknown, place: readonly string[], bits: number): number {
    if (typeof value === 'number' && Number.isInteger(value) && value >= -(2 ** (bits - 1)) && value < 2 ** bits)
      return value;
    throw this.error(place, `expected a whole number of ${bits} bits`);
  }

  private text(value: unknown, place: readonly string[], codePage = this.codePage ?? 1252): string {
    if (typeof value !== 'string') throw this.error(place, 'expected a string');
    if (!/[^\p{ASCII}]/u.test(value)) return value;
    const bytes = tryEncodeText(value, codePage);
    if (bytes) return decodeText(bytes);
    const character = findUnencodableCharacter(value, codePage);
    const problem =
      character === REPLACEMENT_CHARACTER
        ? 'its text is not valid UTF-8. Save the file as UTF-8'
        : `code page ${codePage} has no "${character}". State the game's code page with --code-page, or change the text`;
    throw this.error(place, problem);
  }

  /** @param fieldPath Labels and list indices. In the JSON, the content of each field lies under its `value`. */
  private error(fieldPath: readonly string[], problem: string): FormatError {
    const jsonPath = fieldPath.flatMap((key, depth) =>
      depth === 0 || /^\d+$/.test(fieldPath[depth - 1]!) ? key : ['value', key],
    );
    const location = { path: `field ${fieldPath.join('/')}`, line: findValueLine(this.fileText, jsonPath) };
    return new FormatError(this.source, problem, fieldPath.length > 0 ? { location } : {});
  }
}
