import { parseXml, XmlElement, XmlError, XmlText } from '@rgrove/parse-xml';
import { splitLines } from '../../../bytes/code-pages.js';
import { FormatError } from '../../../bytes/format-error.js';
import { readTextFile } from '../../../bytes/text-file.js';
import type { Origin } from '../../../diagnostics/diagnostic.js';
import { LIMITS } from '../../../limits.js';
import { parseExpression, type Expression } from './expression.js';

/** Tokens can expand into each other, and a few dozen that double would fill the memory. */
const LONGEST_ATTRIBUTE = 20_000;
/** Or a comment, or other text in which tags do not count. */
const TAG =
  /<!--[^]*?(?:-->|$)|<!\[CDATA\[[^]*?(?:\]\]>|$)|<\?[^]*?(?:\?>|$)|<[^<>"']*(?:(?:"[^"<]*"|'[^'<]*')[^<>"']*){0,1000}>?/g;

const OLDER_SPELLINGS: Readonly<Record<string, string>> = {
  since: 'ver1',
  until: 'ver2',
  length: 'arr1',
  width: 'arr2',
};

/** Attributes that take the tokens of another, which is all that a group may name. */
const TOKENS_LIKE: Readonly<Record<string, string>> = { stopcond: 'cond', arg1: 'arg', arg2: 'arg', value: 'default' };

interface TokenGroup {
  readonly attributes: readonly string[];
  readonly tokens: readonly (readonly [token: string, text: string])[];
}

export function childrenOf(element: XmlElement, ...names: string[]): XmlElement[] {
  return element.children.filter(
    (child): child is XmlElement => child instanceof XmlElement && (names.length === 0 || names.includes(child.name)),
  );
}

export function wordsOf(text: string | undefined): string[] | undefined {
  return text?.split(/\s+/).filter(Boolean);
}

export function descriptionOf(element: XmlElement): string {
  const texts = element.children.map((child) => (child instanceof XmlText ? child.text : ''));
  return texts.join(' ').replace(/\s+/g, ' ').trim();
}

/** The XML of a schema: its attributes with their tokens expanded, and errors that name a line. */
export class SchemaDocument {
  readonly root: XmlElement;
  private readonly text: string;
  private readonly groups: readonly TokenGroup[];
  private lineStarts?: number[];

  constructor(
    bytes: Uint8Array,
    readonly source: Origin,
  ) {
    this.text = splitLines(readTextFile(bytes, source, 'utf-8'), source).join('\n');
    this.root = parseRoot(this.text, source);
    if (this.root.name !== 'niftoolsxml') {
      throw this.error(this.root, `it is not a nif.xml: it starts with <${this.root.name}>, not <niftoolsxml>`);
    }
    this.groups = childrenOf(this.root, 'token').map((group) => ({
      attributes: wordsOf(group.attributes['attrs']) ?? [],
      tokens: childrenOf(group).map((token) => [this.required(token, 'token'), token.attributes['string'] ?? '']),
    }));
  }

  error(element: XmlElement, problem: string): FormatError {
    this.lineStarts ??= Array.from(this.text.matchAll(/^/gm), ({ index }) => index);
    return new FormatError(this.source, problem, {
      location: { line: this.lineStarts.findLastIndex((at) => at <= element.start) + 1 },
    });
  }

  required(element: XmlElement, name: string): string {
    const value = element.attributes[name];
    if (!value) throw this.error(element, `<${element.name}> has no ${name}`);
    return value;
  }

  /** The groups apply in the file's order, since early ones expand into later ones. */
  attribute(element: XmlElement, name: string): string | undefined {
    let value = element.attributes[name] ?? element.attributes[OLDER_SPELLINGS[name] ?? name];
    if (!value?.includes('#')) return value?.trim() || undefined;
    const names = [name, OLDER_SPELLINGS[name], TOKENS_LIKE[name]];
    for (const { attributes, tokens } of this.groups) {
      if (!attributes.some((each) => names.includes(each))) continue;
      for (const [token, text] of tokens) {
        const pieces: string[] = value.split(token);
        if (pieces.length === 1) continue;
        if (value.length + (pieces.length - 1) * text.length > LONGEST_ATTRIBUTE) {
          throw this.error(element, `the tokens in ${name} expand without end`);
        }
        value = pieces.join(text);
      }
    }
    return value.trim();
  }

  expression(element: XmlElement, name: string, text = this.attribute(element, name)): Expression | undefined {
    if (text === undefined) return undefined;
    return parseExpression(text, (problem) => {
      throw this.error(element, `${name} "${text.slice(0, 200)}": ${problem}`);
    });
  }

  whole(element: XmlElement, name: string, text = this.attribute(element, name)): bigint | undefined {
    if (text === undefined) return undefined;
    const [, sign, digits] = /^(-?)(0x[\da-f]{1,16}|\d{1,20})$/i.exec(text) ?? [];
    if (!digits) throw this.error(element, `${name} "${text}" is not a whole number`);
    return sign ? -BigInt(digits) : BigInt(digits);
  }
}

/** The parser calls itself for each element within another. */
function checkNesting(text: string, source: Origin): void {
  let depth = 0;
  for (const [tag] of text.matchAll(TAG)) {
    if (tag[1] === '/') depth--;
    else if (!'!?'.includes(tag[1]!) && !tag.endsWith('/>') && ++depth > LIMITS.nesting) {
      throw new FormatError(source, `its elements are nested more than ${LIMITS.nesting} deep`);
    }
  }
}

function parseRoot(text: string, source: Origin): XmlElement {
  checkNesting(text, source);
  try {
    return parseXml(text, { includeOffsets: true }).root!;
  } catch (error) {
    if (!(error instanceof XmlError)) throw error;
    const problem = `it is not valid XML at column ${error.column}, in ${JSON.stringify(error.excerpt)}. Correct it, or choose another copy`;
    throw new FormatError(source, problem, { location: { line: error.line } });
  }
}
