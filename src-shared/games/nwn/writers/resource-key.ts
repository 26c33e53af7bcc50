import { typeOfExtension } from '../formats/resource-types.js';

/** Splits a file name into what a container stores. An extension that is a number stands for that type id. */
export function toResourceKey(name: string): { resref: string; type: number } {
  const dot = name.lastIndexOf('.');
  const extension = dot < 0 ? '' : name.slice(dot + 1);
  const type = typeOfExtension(extension) ?? (/^\d+$/.test(extension) ? Number(extension) : undefined);
  if (type === undefined || type > 0xffff) throw new RangeError(`${name}: the game has no such resource type`);
  return { resref: name.slice(0, dot), type };
}
