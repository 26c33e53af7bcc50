import type { XmlElement } from '@rgrove/parse-xml';
import { FormatError } from '../../../bytes/format-error.js';
import type { Origin, Diagnostic } from '../../../diagnostics/diagnostic.js';
import { isBuiltIn } from './basics.js';
import { parseVersion, type Expression } from './expression.js';
import { childrenOf, descriptionOf, SchemaDocument, wordsOf } from './schema-document.js';
import {
  TEMPLATE,
  type BitMember,
  type DefaultRule,
  type FieldRule,
  type NifSchema,
  type RecordType,
  type SchemaType,
  type VersionRule,
} from './schema.js';

const RECORD_TAGS = ['struct', 'compound', 'niobject'];
const TYPE_TAGS = ['basic', 'enum', 'bitflags', 'bitfield', ...RECORD_TAGS];
const WIDEST_INTEGER = 64n;
/** The older attributes that tie a field to one value of the header. */
const HEADER_VALUES = { userver: 'User Version', userver2: 'User Version 2' };

/**
 * Reads a nif.xml in today's spelling or the older one. A faulty field spoils only the blocks that have it, and is
 * listed in `faults`. Any other fault is thrown.
 */
export function readSchema(bytes: Uint8Array, source: Origin): NifSchema {
  return new SchemaReader(new SchemaDocument(bytes, source)).read();
}

class SchemaReader {
  private readonly elements = new Map<string, XmlElement>();
  private readonly faults: Diagnostic[] = [];

  constructor(private readonly xml: SchemaDocument) {}

  read(): NifSchema {
    const { xml, elements, faults } = this;
    for (const element of childrenOf(xml.root, ...TYPE_TAGS)) {
      const name = xml.required(element, 'name');
      if (elements.has(name))
        faults.push(xml.error(element, `${name} is defined again, and the first stands`).diagnostic);
      else elements.set(name, element);
    }
    for (const name of ['Header', 'Footer']) {
      if (!this.isOneOf(name, RECORD_TAGS)) throw new FormatError(xml.source, `it describes no ${name}`);
    }
    const modules = this.modules();
    const types = new Map(Array.from(elements, ([name, element]) => [name, this.type(name, element)]));
    return { source: xml.source, types, versions: this.versions(), modules, faults };
  }

  private isOneOf(name: string, tags: readonly string[]): boolean {
    return tags.includes(this.elements.get(name)?.name ?? '');
  }

  private modules(): Map<string, string[]> {
    const { xml } = this;
    const declared = childrenOf(xml.root, 'module');
    const modules = new Map(
      declared.map((each) => [xml.required(each, 'name'), wordsOf(each.attributes['depends']) ?? []]),
    );
    for (const element of [...declared, ...this.elements.values()]) {
      const wanted = wordsOf(element.attributes['module'] ?? element.attributes['depends']) ?? [];
      for (const name of wanted.filter((each) => modules.size > 0 && !modules.has(each))) {
        this.faults.push(xml.error(element, `there is no module ${name}`).diagnostic);
      }
    }
    return modules;
  }

  private versions(): VersionRule[] {
    const { xml } = this;
    const attributes = childrenOf(xml.root, 'verattr')
      .toSorted((a, b) => Number(xml.whole(a, 'index') ?? 0) - Number(xml.whole(b, 'index') ?? 0))
      .map((each) => ({ name: xml.required(each, 'name'), access: xml.expression(each, 'access') }));
    return childrenOf(xml.root, 'version').flatMap((element) => {
      const id = element.attributes['id'];
      const tests = attributes.flatMap(({ name, access }) => {
        const values = wordsOf(element.attributes[name])?.map((word) =>
          word.includes('.') ? this.version(element, name, word)! : Number(xml.whole(element, name, word)),
        );
        return access && values ? { access, values } : [];
      });
      return id && tests.length > 0 ? { id, tests } : [];
    });
  }

  private version(element: XmlElement, name: string, text = this.xml.attribute(element, name)): number | undefined {
    if (text === undefined) return undefined;
    const version = parseVersion(text);
    if (version === undefined) throw this.xml.error(element, `${name} "${text}" is not a version`);
    return version;
  }

  private type(name: string, element: XmlElement): SchemaType {
    const { xml } = this;
    const named = { name, description: descriptionOf(element) };
    if (RECORD_TAGS.includes(element.name)) return this.record(named, element);
    if (element.name === 'basic') return { ...named, kind: 'basic', size: Number(xml.whole(element, 'size') ?? 0) };

    const storage = xml.required(element, 'storage');
    if (!this.isOneOf(storage, ['basic']) && !isBuiltIn(storage)) {
      throw xml.error(element, `${name} is stored as ${storage}, which is no basic type`);
    }
    if (element.name === 'bitfield') return { ...named, kind: 'bitfield', storage, members: this.members(element) };
    const options = childrenOf(element, 'option').map((option): [number, string] => {
      // The older spelling calls a flag's bit its value.
      const key = xml.whole(option, 'bit') ?? xml.whole(option, 'value', xml.required(option, 'value'));
      return [Number(key), xml.required(option, 'name')];
    });
    return { ...named, kind: element.name as 'enum' | 'bitflags', storage, options: new Map(options.toReversed()) };
  }

  private members(bitfield: XmlElement): BitMember[] {
    const { xml } = this;
    let next = 0n;
    return childrenOf(bitfield, 'member').map((member) => {
      const [position, width] = [xml.whole(member, 'pos') ?? next, xml.whole(member, 'width') ?? 1n];
      if ([position, width].some((bits) => bits < 0n || bits > WIDEST_INTEGER)) {
        throw xml.error(member, `pos and width must be from 0 to ${WIDEST_INTEGER}`);
      }
      next = position + width;
      // Where the two disagree, real files follow the mask.
      const mask = xml.whole(member, 'mask') ?? ((1n << width) - 1n) << position;
      const type = member.attributes['type'] ?? 'uint';
      return { name: xml.required(member, 'name'), description: descriptionOf(member), type, position, mask };
    });
  }

  private record(named: { name: string; description: string }, element: XmlElement): RecordType {
    const { xml } = this;
    const seen = new Set([named.name]);
    for (let heir = element, parent; (parent = xml.attribute(heir, 'inherit')); heir = this.elements.get(parent)!) {
      if (!this.isOneOf(parent, RECORD_TAGS)) throw xml.error(heir, `it inherits from ${parent}, which is not defined`);
      if (seen.has(parent)) throw xml.error(heir, `${parent} inherits from itself`);
      seen.add(parent);
    }
    return {
      ...named,
      kind: element.name === 'niobject' ? 'block' : 'struct',
      inherit: xml.attribute(element, 'inherit'),
      isAbstract: isSet(element, 'abstract'),
      module: xml.attribute(element, 'module'),
      versions: wordsOf(xml.attribute(element, 'versions')),
      since: xml.attribute(element, 'since'),
      until: xml.attribute(element, 'until'),
      stop: xml.expression(element, 'stopcond'),
      fields: childrenOf(element, 'field', 'add')
        .filter((field) => !isSet(field, 'abstract'))
        .map((field) => this.field(field)),
    };
  }

  private field(element: XmlElement): FieldRule {
    const { xml } = this;
    let fault: Diagnostic | undefined;
    const noting = <Result>(read: () => Result): Result | undefined => {
      try {
        return read();
      } catch (error) {
        if (!(error instanceof FormatError)) throw error;
        this.faults.push((fault = error.diagnostic));
        return undefined;
      }
    };
    const expression = (name: string, text?: string): Expression | undefined =>
      noting(() => xml.expression(element, name, text));
    const args = ['arg', 'arg1', 'arg2'].flatMap((name) => {
      const value = expression(name);
      return value ? [[`#${name.toUpperCase()}#`, value] as const] : [];
    });
    const headerValues = Object.entries(HEADER_VALUES).map(([name, field]) =>
      element.attributes[name] ? expression(name, `${field} == ${element.attributes[name]}`) : undefined,
    );
    const rule = {
      name: noting(() => xml.required(element, 'name')) ?? '',
      description: descriptionOf(element),
      type: noting(() => this.typeName(element)) ?? '',
      template: withTemplate(element.attributes['template']),
      since: noting(() => this.version(element, 'since')) ?? 0,
      until: noting(() => this.version(element, 'until')) ?? Infinity,
      versionConditions: [expression('vercond'), ...headerValues].filter((each) => each !== undefined),
      condition: expression('cond'),
      length: expression('length'),
      width: expression('width'),
      args: new Map(args),
      onlyFor: xml.attribute(element, 'onlyT'),
      notFor: xml.attribute(element, 'excludeT'),
      isBinary: isSet(element, 'binary'),
      defaults: this.defaults(element),
    };
    return { ...rule, fault };
  }

  private typeName(field: XmlElement): string {
    const name = withTemplate(this.xml.required(field, 'type'))!;
    if (name === TEMPLATE || this.elements.has(name) || isBuiltIn(name)) return name;
    throw this.xml.error(field, `the type ${name} is not defined`);
  }

  private defaults(field: XmlElement): DefaultRule[] {
    const { xml } = this;
    const general = xml.attribute(field, 'default');
    const special = childrenOf(field, 'default').map((each) => ({
      value: xml.attribute(each, 'value') ?? '',
      onlyFor: xml.attribute(each, 'onlyT'),
      notFor: xml.attribute(each, 'excludeT'),
      versions: wordsOf(xml.attribute(each, 'versions')),
    }));
    return general === undefined ? special : [{ value: general }, ...special];
  }
}

function isSet(element: XmlElement, name: string): boolean {
  return /^(1|true)$/i.test(element.attributes[name] ?? '');
}

function withTemplate(name: string | undefined): string | undefined {
  return name === 'TEMPLATE' ? TEMPLATE : name;
}
