import { ByteWriter, encodeWindows1252 } from '../../../bytes/byte-writer.js';
import { GFF_FIELD_TYPES, type Gff, type GffField, type GffStruct, type LocalisedString } from '../formats/gff.js';

const HEADER_SIZE = 56;
const LABEL_SIZE = 16;
const NO_REFERENCE = 0xffffffff;

/** A struct's id, data and field count, or a field's type, label and value. */
type GffRecord = readonly [number, number, number];

/** Text that was read from a file keeps its bytes, whatever its code page. New text is stored as Windows-1252. */
export function writeGff(gff: Gff): Uint8Array {
  const sections = new GffSections();
  sections.addStruct(gff.root);
  return sections.toBytes(gff.kind);
}

class GffSections {
  private readonly structs: GffRecord[] = [];
  private readonly fields: GffRecord[] = [];
  private readonly labels = new Map<string, number>();
  private readonly data = new ByteWriter();
  private readonly fieldIndices = new ByteWriter();
  private readonly listIndices = new ByteWriter();

  addStruct({ id, fields }: GffStruct): number {
    // The place is claimed before any child's, because the root must be struct 0.
    const index = this.structs.push([id, 0, 0]) - 1;
    const members = [...fields].map(([label, field]) => this.addField(label, field));
    const data = members.length === 1 ? members[0]! : appendWords(this.fieldIndices, members);
    this.structs[index] = [id, data, members.length];
    return index;
  }

  toBytes(kind: string): Uint8Array {
    const header = new ByteWriter().chars(kind.padEnd(4), 4).chars('V3.2');
    const body = new ByteWriter();
    header.u32(HEADER_SIZE + appendWords(body, this.structs.flat())).u32(this.structs.length);
    header.u32(HEADER_SIZE + appendWords(body, this.fields.flat())).u32(this.fields.length);
    header.u32(HEADER_SIZE + body.length).u32(this.labels.size);
    for (const label of this.labels.keys()) body.chars(label, LABEL_SIZE);
    for (const section of [this.data, this.fieldIndices, this.listIndices]) {
      header.u32(HEADER_SIZE + body.length).u32(section.length);
      body.bytes(section.toBytes());
    }
    return header.bytes(body.toBytes()).toBytes();
  }

  private addField(label: string, field: GffField): number {
    const labelIndex = this.labels.get(label) ?? this.labels.size;
    this.labels.set(label, labelIndex);
    const value = this.valueWord(field);
    return this.fields.push([GFF_FIELD_TYPES.indexOf(field.type), labelIndex, value]) - 1;
  }

  /** The four value bytes of a field: the value if it fits, else where it was put. */
  private valueWord(field: GffField): number {
    const { data } = this;
    const offset = data.length;
    switch (field.type) {
      case 'byte':
      case 'char':
        return field.value & 0xff;
      case 'word':
      case 'short':
        return field.value & 0xffff;
      case 'dword':
      case 'int':
        return field.value;
      case 'float':
        return new Uint32Array(Float32Array.of(field.value).buffer)[0]!;
      case 'struct':
        return this.addStruct(field.value);
      case 'list':
        return appendWords(this.listIndices, [field.value.length, ...field.value.map((item) => this.addStruct(item))]);
      case 'dword64':
      case 'int64':
        data.u64(field.value);
        break;
      case 'double':
        data.f64(field.value);
        break;
      case 'string':
        appendSized(data, field.stored ?? encodeWindows1252(field.value));
        break;
      case 'resref':
        if (field.value.length > 0xff) throw new RangeError(`"${field.value}" is too long for a resref`);
        data.u8(field.value.length).chars(field.value);
        break;
      case 'locstring':
        appendSized(data, field.stored ?? localisedBytes(field.value));
        break;
      case 'void':
        appendSized(data, field.value);
        break;
    }
    return offset;
  }
}

/** Returns the offset of the first word. */
function appendWords(out: ByteWriter, words: readonly number[]): number {
  const offset = out.length;
  for (const word of words) out.u32(word);
  return offset;
}

function appendSized(out: ByteWriter, bytes: Uint8Array): void {
  out.u32(bytes.length).bytes(bytes);
}

function localisedBytes({ reference = NO_REFERENCE, texts }: LocalisedString): Uint8Array {
  const out = new ByteWriter().u32(reference).u32(texts.size);
  for (const [id, text] of texts) appendSized(out.u32(id), encodeWindows1252(text));
  return out.toBytes();
}
