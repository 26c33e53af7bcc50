import { shortestFloat } from '../../../bytes/floats.js';
import { counted } from '../../../names.js';
import type { TreeNode } from '../../content.js';
import type { Gff, GffField, GffStruct } from '../formats/gff.js';
import type { Library } from '../library.js';
import { linkOf } from './links.js';

const JSON_TYPE_NAMES: Partial<Record<GffField['type'], string>> = { string: 'cexostring', locstring: 'cexolocstring' };
const SHOWN_BYTES = 48;

export function gffTree(library: Library, { fields }: GffStruct): TreeNode[] {
  return Array.from(fields, ([label, field]) => ({ label, type: field.type, ...describeField(library, label, field) }));
}

function describeField(library: Library, label: string, field: GffField): Partial<TreeNode> {
  const struct = (each: GffStruct): Partial<TreeNode> => ({ value: `id ${each.id}`, children: gffTree(library, each) });
  switch (field.type) {
    case 'struct':
      return struct(field.value);
    case 'list':
      return {
        value: counted(field.value.length, 'entry', 'entries'),
        children: field.value.map((entry, index) => ({ label: String(index), type: 'struct', ...struct(entry) })),
      };
    case 'locstring': {
      const { reference, texts } = field.value;
      const children = Array.from(texts, ([id, value]) => {
        return { label: `Language ${id >> 1}${id & 1 ? ', feminine' : ''}`, type: 'string', value };
      });
      if (reference !== undefined)
        children.unshift({ label: 'Talk table row', type: 'dword', value: String(reference) });
      return { value: library.locale.talk.localise(field.value) ?? '', children };
    }
    case 'resref':
      return {
        value: field.value,
        link: linkOf(library.resources, field.value, /^(Equipped|Inventory)Res$/.test(label) ? 'uti' : undefined),
      };
    case 'void': {
      const hex = Array.from(field.value.subarray(0, SHOWN_BYTES), (byte) => byte.toString(16).padStart(2, '0'));
      return {
        value: `${counted(field.value.length, 'byte')}: ${hex.join(' ')}${field.value.length > SHOWN_BYTES ? ' …' : ''}`,
      };
    }
    case 'float':
      return { value: String(shortestFloat(field.value)) };
    default:
      return { value: String(field.value) };
  }
}

/** Laid out as the community's tools lay out GFF in JSON. */
export function gffJson({ kind, root }: Gff): Record<string, unknown> {
  return { __data_type: kind.padEnd(4), ...fieldsJson(root) };
}

function fieldsJson({ fields }: GffStruct): Record<string, unknown> {
  return Object.fromEntries(
    Array.from(fields, ([label, field]) => [
      label,
      { type: JSON_TYPE_NAMES[field.type] ?? field.type, ...valueJson(field) },
    ]),
  );
}

function valueJson(field: GffField): Record<string, unknown> {
  const struct = (each: GffStruct): unknown => ({ __struct_id: each.id | 0, ...fieldsJson(each) });
  switch (field.type) {
    case 'struct':
      return { __struct_id: field.value.id | 0, value: struct(field.value) };
    case 'list':
      return { value: field.value.map(struct) };
    case 'locstring':
      return { value: { ...Object.fromEntries(field.value.texts), id: field.value.reference } };
    case 'void':
      return { value64: btoa(Array.from(field.value, (byte) => String.fromCharCode(byte)).join('')) };
    case 'dword64':
    case 'int64':
      // JSON readers round larger numbers.
      return { value: Number.isSafeInteger(Number(field.value)) ? Number(field.value) : String(field.value) };
    case 'float':
      return { value: shortestFloat(field.value) };
    default:
      return { value: field.value };
  }
}
