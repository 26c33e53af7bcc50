import type { GffField, GffStruct } from '../formats/gff.js';

const ROOT_ID = 0xffffffff;
const ENGLISH = 0;

/** Without an id, it gets the one that a file's root has. */
export function struct(fields: Record<string, GffField>, id: number = ROOT_ID): GffStruct {
  return { id, fields: new Map(Object.entries(fields)) };
}

export const byte = (value: number): GffField => ({ type: 'byte', value });
export const word = (value: number): GffField => ({ type: 'word', value });
export const short = (value: number): GffField => ({ type: 'short', value });
export const dword = (value: number): GffField => ({ type: 'dword', value });
export const int = (value: number): GffField => ({ type: 'int', value });
export const float = (value: number): GffField => ({ type: 'float', value });
export const string = (value: string): GffField => ({ type: 'string', value });
export const resref = (value: string): GffField => ({ type: 'resref', value });
export const list = (structs: readonly GffStruct[]): GffField => ({ type: 'list', value: structs });

/** An English text, or with a number, a reference to the talk table. */
export function locstring(text: string | number): GffField {
  return {
    type: 'locstring',
    value: typeof text === 'number' ? { reference: text, texts: new Map() } : { texts: new Map([[ENGLISH, text]]) },
  };
}
