import type { Diagnostic, Origin } from '../diagnostics/diagnostic.js';
import type { Resources } from './resources.js';

/** A block's index, or one of the parts that lie around the blocks. */
export type BlockId = number | 'header' | 'footer';

export interface Block {
  readonly index: number;
  readonly type: string;
  readonly name?: string;
  /** Unknown for a block that lies after one whose end could not be found. */
  readonly offset?: number;
  readonly size?: number;
  /** The blocks that it owns, each once. */
  readonly children: readonly number[];
  /** Those that it only points at, such as its parent. */
  readonly pointsAt: readonly number[];
  /** Why it was not read, or not to its end. */
  readonly problem?: string;
}

/** What a list or a record holds. Its parts are made when they are asked for, as there may be millions. */
export interface Parts {
  readonly count: number;
  readonly isList: boolean;
  /** Nothing but measurements and counts, which a search passes over. */
  readonly isNumbers?: boolean;
  at(index: number): Field;
}

export interface Field {
  readonly label: string;
  readonly type: string;
  /** For a reader. */
  readonly text: string;
  /** For a script, where there are no parts. */
  readonly value?: string | number | boolean | null | readonly (string | number)[];
  readonly offset?: number;
  readonly size?: number;
  /** The resource that it names. */
  readonly link?: string;
  /** The block that it links to. */
  readonly block?: number;
  /** Red, green and blue, from 0 to 1. */
  readonly colour?: readonly number[];
  readonly description?: string;
  /** What a new block would have here. */
  readonly byDefault?: string;
  readonly parts?: Parts;
}

export interface BlockFields {
  readonly fields: Parts;
  /** Where its type comes from, and what it is for. */
  readonly lineage?: string;
  readonly description?: string;
}

/** A file taken apart into blocks that link to each other. */
export interface Structure {
  readonly format: string;
  readonly blocks: readonly Block[];
  readonly roots: readonly number[];
  /** Whether every byte of the file belongs to a field that was read. */
  readonly isWhole: boolean;
  readonly warnings: readonly Diagnostic[];
  /** Every field with a schema, and without one only what the game's own readers can tell. */
  fieldsOf(block: BlockId): BlockFields;
}

/** A description of a format that the user supplies, made ready for use. */
export interface Schema {
  read(resources: Resources, name: string): Structure;
}

export interface SchemaKind {
  /** What such a file is called. The user's choice is remembered under this name. */
  readonly name: string;
  /** Where to get one. */
  readonly advice: string;
}

export interface Structures {
  /** Whether a resource of this name can be taken apart. */
  has(name: string): boolean;
  read(resources: Resources, name: string): Structure;
  readonly schema?: SchemaKind & { parse(bytes: Uint8Array, source: Origin): Schema };
}

export function partsOf(fields: readonly Field[], isList = false): Parts {
  return { count: fields.length, isList, at: (index) => fields[index]! };
}
