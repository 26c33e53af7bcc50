import { ByteReader } from '../../../bytes/byte-reader.js';
import { decodeText, type CodePage } from '../../../bytes/code-pages.js';
import type { Origin } from '../../../diagnostics/diagnostic.js';
import { LIMITS } from '../../../limits.js';
import { decodeLanguage } from './languages.js';

/** In the order of their ids in the file. */
export const GFF_FIELD_TYPES = [
  'byte',
  'char',
  'word',
  'short',
  'dword',
  'int',
  'dword64',
  'int64',
  'float',
  'double',
  'string',
  'resref',
  'locstring',
  'void',
  'struct',
  'list',
] as const;

export interface LocalisedString {
  /** A row of the talk table. */
  readonly reference?: number;
  /** By language × 2 + gender. */
  readonly texts: ReadonlyMap<number, string>;
}

interface StoredText {
  /** The bytes of text that is not plain ASCII. A code page can lose some in decoding, so these are written back. */
  readonly stored?: Uint8Array;
}

export type GffField =
  | { readonly type: 'byte' | 'char' | 'word' | 'short' | 'dword' | 'int' | 'float' | 'double'; readonly value: number }
  | { readonly type: 'dword64' | 'int64'; readonly value: bigint }
  | ({ readonly type: 'string' | 'resref'; readonly value: string } & StoredText)
  | ({ readonly type: 'locstring'; readonly value: LocalisedString } & StoredText)
  | { readonly type: 'void'; readonly value: Uint8Array }
  | { readonly type: 'struct'; readonly value: GffStruct }
  | { readonly type: 'list'; readonly value: readonly GffStruct[] };

export interface GffStruct {
  readonly id: number;
  readonly fields: ReadonlyMap<string, GffField>;
}

export interface Gff {
  /** Such as `UTC`. */
  readonly kind: string;
  readonly root: GffStruct;
}

const NO_REFERENCE = 0xffffffff;
const RECORD_SIZE = 12;
const LABEL_SIZE = 16;
const REBUILD_ADVICE = 'The file is corrupt: restore it, or save it again in the toolset';

export function readGff(bytes: Uint8Array, source: Origin, codePage?: CodePage): Gff {
  const header = new ByteReader(bytes, source);
  const kind = header.chars(4, 'kind').trim();
  header.expectTag('V3.2');
  return { kind, root: new GffParser(header, codePage).struct(0) };
}

class GffParser {
  private readonly structs: ByteReader;
  private readonly fields: ByteReader;
  private readonly labels: ByteReader;
  private readonly data: ByteReader;
  private readonly fieldIndices: ByteReader;
  private readonly listIndices: ByteReader;
  private readonly labelTexts: string[] = [];
  private readonly open = new Set<number>();
  private budget: number;

  constructor(
    header: ByteReader,
    private readonly codePage: CodePage | undefined,
  ) {
    const section = (name: string, recordSize: number): ByteReader => {
      const offset = header.u32(`offset of ${name}`);
      const count = header.u32(`size of ${name}`);
      return new ByteReader(header.bytes, header.source).seek(offset).block(count * recordSize, name);
    };
    this.structs = section('structs', RECORD_SIZE);
    this.fields = section('fields', RECORD_SIZE);
    this.labels = section('labels', LABEL_SIZE);
    this.data = section('field data', 1);
    this.fieldIndices = section('field indices', 1);
    this.listIndices = section('list indices', 1);
    this.budget = header.bytes.length * LIMITS.reuse;
  }

  struct(index: number): GffStruct {
    const record = this.structs.seek(index * RECORD_SIZE);
    if (this.open.has(index)) throw record.error(`struct ${index} contains itself. ${REBUILD_ADVICE}`);
    if (this.open.size > LIMITS.nesting) throw record.error(`structs are nested more than ${LIMITS.nesting} deep`);
    this.spend(RECORD_SIZE);
    const id = record.u32(`struct ${index}`);
    const data = record.u32(`struct ${index}`);
    const count = record.u32(`struct ${index}`);
    const members = count === 1 ? [data] : this.fieldIndices.seek(data).u32s(count, `fields of struct ${index}`);

    this.open.add(index);
    const fields = new Map<string, GffField>();
    for (const member of members) {
      this.spend(RECORD_SIZE);
      const type = this.fields.seek(member * RECORD_SIZE).u32('field type');
      const label = this.label(this.fields.u32('field label'));
      fields.set(label, this.field(type, label));
    }
    this.open.delete(index);
    return { id, fields };
  }

  private label(index: number): string {
    return (this.labelTexts[index] ??= this.labels.seek(index * LABEL_SIZE).chars(LABEL_SIZE, `label ${index}`));
  }

  /** Reads the field whose four value bytes are next in `fields`. */
  private field(typeId: number, label: string): GffField {
    const { fields } = this;
    const type = GFF_FIELD_TYPES[typeId];
    const stored = (): ByteReader => this.data.seek(fields.u32(label));
    switch (type) {
      case 'byte':
        return { type, value: fields.u8(label) };
      case 'char':
        return { type, value: fields.i8(label) };
      case 'word':
        return { type, value: fields.u16(label) };
      case 'short':
        return { type, value: fields.i16(label) };
      case 'dword':
        return { type, value: fields.u32(label) };
      case 'int':
        return { type, value: fields.i32(label) };
      case 'float':
        return { type, value: fields.f32(label) };
      case 'dword64':
        return { type, value: stored().u64(label) };
      case 'int64':
        return { type, value: BigInt.asIntN(64, stored().u64(label)) };
      case 'double':
        return { type, value: stored().f64(label) };
      case 'string': {
        const bytes = this.take(stored().u32(label), label);
        return { type, value: decodeText(bytes, this.codePage), ...(!isPlain(bytes) && { stored: bytes }) };
      }
      case 'resref':
        return { type, value: decodeText(this.take(stored().u8(label), label)) };
      case 'locstring':
        stored().skip(4);
        return this.localisedString(label);
      case 'void':
        return { type, value: this.take(stored().u32(label), label) };
      case 'struct':
        return { type, value: this.struct(fields.u32(label)) };
      case 'list': {
        const list = this.listIndices.seek(fields.u32(label));
        return { type, value: Array.from(list.u32s(list.u32(label), label), (index) => this.struct(index)) };
      }
      default:
        throw fields.error(`field ${label} has the unknown type ${typeId}. ${REBUILD_ADVICE}`);
    }
  }

  private localisedString(label: string): GffField {
    const start = this.data.offset;
    let isAllPlain = true;
    const reference = this.data.u32(label);
    const texts = new Map<number, string>();
    for (let left = this.data.u32(label); left > 0; left--) {
      const id = this.data.u32(label);
      this.spend(8);
      const bytes = this.take(this.data.u32(label), label);
      isAllPlain &&= isPlain(bytes);
      texts.set(id, decodeLanguage(bytes, id >> 1, this.codePage));
    }
    const value = reference === NO_REFERENCE ? { texts } : { reference, texts };
    if (isAllPlain) return { type: 'locstring', value };
    const size = this.data.offset - start;
    return { type: 'locstring', value, stored: this.data.seek(start).take(size, label) };
  }

  private take(size: number, label: string): Uint8Array {
    const bytes = this.data.take(size, label);
    this.spend(size);
    return bytes;
  }

  private spend(size: number): void {
    this.budget -= size;
    if (this.budget < 0)
      throw this.structs.error(`its records are reused more than ${LIMITS.reuse} times over. ${REBUILD_ADVICE}`);
  }
}

/** Printable ASCII, which every code page reads alike. */
function isPlain(bytes: Uint8Array): boolean {
  return bytes.every((byte) => byte >= 0x20 && byte < 0x7f);
}

export function numberField(struct: GffStruct, label: string): number | undefined {
  const value = struct.fields.get(label)?.value;
  return typeof value === 'number' ? value : undefined;
}

export function textField(struct: GffStruct, label: string): string | undefined {
  const value = struct.fields.get(label)?.value;
  return typeof value === 'string' ? value : undefined;
}

export function listField(struct: GffStruct, label: string): readonly GffStruct[] | undefined {
  const field = struct.fields.get(label);
  return field?.type === 'list' ? field.value : undefined;
}

export function localisedField(struct: GffStruct, label: string): LocalisedString | undefined {
  const field = struct.fields.get(label);
  return field?.type === 'locstring' ? field.value : undefined;
}
