import { narrow, type Numeric } from './expression.js';

/** What a basic type's number stands for. */
export type Meaning = 'integer' | 'float' | 'bool' | 'version' | 'child' | 'pointer' | 'string index' | 'string offset';

export interface Basic {
  readonly size: number;
  readonly meaning: Meaning;
  readonly read: (view: DataView, at: number, isLittle: boolean) => Numeric;
}

const integer = (size: number, read: Basic['read']): Basic => ({ size, meaning: 'integer', read });

const U8 = integer(1, (view, at) => view.getUint8(at));
const U16 = integer(2, (view, at, isLittle) => view.getUint16(at, isLittle));
const U32 = integer(4, (view, at, isLittle) => view.getUint32(at, isLittle));
const U64 = integer(8, (view, at, isLittle) => narrow(view.getBigUint64(at, isLittle)));
const I32 = integer(4, (view, at, isLittle) => view.getInt32(at, isLittle));
const LITTLE_U32 = integer(4, (view, at) => view.getUint32(at, true));

/** A schema only names its basic types. How each is stored is for the reader to know. */
const BASICS = new Map<string, Basic>(
  Object.entries({
    byte: U8,
    char: U8,
    sbyte: integer(1, (view, at) => view.getInt8(at)),
    ushort: U16,
    Flags: U16,
    BlockTypeIndex: U16,
    short: integer(2, (view, at, isLittle) => view.getInt16(at, isLittle)),
    uint: U32,
    ulittle32: LITTLE_U32,
    int: I32,
    uint64: U64,
    int64: integer(8, (view, at, isLittle) => narrow(view.getBigInt64(at, isLittle))),
    bool: { ...U8, meaning: 'bool' },
    float: { size: 4, meaning: 'float', read: (view, at, isLittle) => view.getFloat32(at, isLittle) },
    hfloat: { size: 2, meaning: 'float', read: (view, at, isLittle) => view.getFloat16(at, isLittle) },
    normbyte: { size: 1, meaning: 'float', read: (view, at) => Math.fround(view.getUint8(at) / 127.5 - 1) },
    FileVersion: { ...LITTLE_U32, meaning: 'version' },
    Ref: { ...I32, meaning: 'child' },
    Ptr: { ...I32, meaning: 'pointer' },
    NiFixedString: { ...I32, meaning: 'string index' },
    StringIndex: { ...I32, meaning: 'string index' },
    StringOffset: { ...I32, meaning: 'string offset' },
  } satisfies Record<string, Basic>),
);

/** Old files hold leftover addresses in these. */
const WIDE_BOOL: Basic = { size: 4, meaning: 'bool', read: (view, at) => Number(view.getUint32(at) !== 0) };
const LAST_WITH_WIDE_BOOLS = 0x04000002;

export function isLine(name: string): boolean {
  return name === 'HeaderString' || name === 'LineString';
}

export function isBuiltIn(name: string): boolean {
  return BASICS.has(name) || isLine(name);
}

/** A type that is not known by its name is read as an unsigned number of the size that the schema gives. */
export function basicOf(name: string, version: number, size?: number): Basic | undefined {
  if (name === 'bool' && version <= LAST_WITH_WIDE_BOOLS) return WIDE_BOOL;
  return BASICS.get(name) ?? [U8, U16, U32, U64].find((basic) => basic.size === size);
}
