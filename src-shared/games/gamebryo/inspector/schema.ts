import type { Origin, Diagnostic } from '../../../diagnostics/diagnostic.js';
import type { Expression } from './expression.js';

// What a nif.xml says, whichever of its spellings it says it in.

interface Named {
  readonly name: string;
  readonly description: string;
}

/** One that the reader knows by its name, or else by its size. */
interface BasicType extends Named {
  readonly kind: 'basic';
  readonly size?: number;
}

export interface OptionsType extends Named {
  readonly kind: 'enum' | 'bitflags';
  readonly storage: string;
  /** By value, or for flags by bit. */
  readonly options: ReadonlyMap<number, string>;
}

export interface BitMember extends Named {
  readonly type: string;
  readonly position: bigint;
  readonly mask: bigint;
}

export interface BitfieldType extends Named {
  readonly kind: 'bitfield';
  readonly storage: string;
  readonly members: readonly BitMember[];
}

export interface RecordType extends Named {
  readonly kind: 'struct' | 'block';
  readonly inherit?: string;
  readonly isAbstract: boolean;
  readonly module?: string;
  /** The ids of the versions that are known to have it. They describe, and do not decide. */
  readonly versions?: readonly string[];
  readonly since?: string;
  readonly until?: string;
  /** When it holds before one of the type's own fields, the record ends there. */
  readonly stop?: Expression;
  readonly fields: readonly FieldRule[];
}

export type SchemaType = BasicType | OptionsType | BitfieldType | RecordType;

/** Limits to a block's type and its descendants, or to all but those. */
export interface TypeLimits {
  readonly onlyFor?: string;
  readonly notFor?: string;
}

export interface DefaultRule extends TypeLimits {
  readonly value: string;
  readonly versions?: readonly string[];
}

export interface FieldRule extends Named, TypeLimits {
  /** Both may be `TEMPLATE`. */
  readonly type: string;
  readonly template?: string;
  readonly since: number;
  readonly until: number;
  /** Over the header. */
  readonly versionConditions: readonly Expression[];
  /** Over earlier fields. */
  readonly condition?: Expression;
  readonly length?: Expression;
  readonly width?: Expression;
  /** By the name that the field's type knows each under, such as `#ARG#`. */
  readonly args: ReadonlyMap<string, Expression>;
  readonly isBinary: boolean;
  /** The last that applies is the one. */
  readonly defaults: readonly DefaultRule[];
  /** What is wrong with it in the schema. A block that comes to it cannot be read further. */
  readonly fault?: Diagnostic;
}

export interface VersionRule {
  readonly id: string;
  /** Each is a value of the header, and what it may be. */
  readonly tests: readonly { readonly access: Expression; readonly values: readonly number[] }[];
}

export interface NifSchema {
  readonly source: Origin;
  readonly types: ReadonlyMap<string, SchemaType>;
  readonly versions: readonly VersionRule[];
  /** The modules that each one depends on. */
  readonly modules: ReadonlyMap<string, readonly string[]>;
  readonly faults: readonly Diagnostic[];
}

export const TEMPLATE = '#T#';

/** A type and all that it inherits from, the most general first. */
export function lineageOf({ types }: Pick<NifSchema, 'types'>, type: RecordType): RecordType[] {
  const lineage = [type];
  for (let { inherit } = type; inherit !== undefined; { inherit } = lineage[0]!) {
    lineage.unshift(types.get(inherit) as RecordType);
  }
  return lineage;
}

export function isAllowed({ onlyFor, notFor }: TypeLimits, lineage: ReadonlySet<string>): boolean {
  return (onlyFor === undefined || lineage.has(onlyFor)) && (notFor === undefined || !lineage.has(notFor));
}
