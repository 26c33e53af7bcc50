import { storedMaterial } from './hd-materials.js';
import type { Model } from './model.js';

export type Path = readonly (string | number)[];

export interface Difference {
  readonly path: Path;
  /** What the first model has there. */
  readonly value: unknown;
}

/** These tell how a model was stored, not what it is. */
const NOT_CONTENT = new Set(['isBinary', 'chunkOrder', 'encoding', 'storedNames', 'warnings', 'faults', 'place']);

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}

export function contentKeys(record: object): string[] {
  return Object.keys(record).filter((key) => !NOT_CONTENT.has(key));
}

export function asStored(model: Model): Model {
  return { ...model, materials: model.materials.map((material) => storedMaterial(material, model.version)) };
}

function isSameNumber(a: unknown, b: unknown): boolean {
  // The same 32 bits, read once with a sign and once without.
  return (
    Object.is(a, b) || (typeof a === 'number' && typeof b === 'number' && a !== 0 && a === b >>> 0 && b === (a | 0))
  );
}

/** Every place where `other` is not as `model`. A list of another length is one difference. */
export function differences(model: Model, other: Model): Difference[] {
  const found: Difference[] = [];
  const compare = (a: unknown, b: unknown, path: Path): void => {
    if (isList(a) && isList(b) && a.length === b.length) {
      for (let index = 0; index < a.length; index++) {
        if (!isSameNumber(a[index], b[index])) compare(a[index], b[index], [...path, index]);
      }
    } else if (a && b && typeof a === 'object' && typeof b === 'object' && !isList(a)) {
      for (const key of new Set([...contentKeys(a), ...contentKeys(b)])) {
        compare(Reflect.get(a, key), Reflect.get(b, key), [...path, key]);
      }
    } else if (!isSameNumber(a, b)) found.push({ path, value: a });
  };
  compare(model, other, []);
  return found;
}
