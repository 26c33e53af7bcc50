import type { Method } from './api.js';

/** Their answers hold a Scene. Each hop to the page would copy its megabytes twice, so they are moved where they can be. */
export const SCENE_METHODS: readonly unknown[] = ['preview', 'prepareThumbnail', 'nextSitting'] satisfies Method[];

const LEAST_BYTES = 16 * 1024;
/** The key of what stands in for an array. No name from a file has a NUL. */
const STAND_IN = '\0array';

type Numbers = ArrayBufferView<ArrayBuffer>;

/** Plain data with its large arrays taken out, so that they can travel in another way than the rest. */
export interface Parcel {
  readonly rest: unknown;
  readonly arrays: readonly Numbers[];
}

/** Copies plain data, but for the parts that `replace` has something for. */
function rebuilt(value: unknown, replace: (part: object) => unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((each) => rebuilt(each, replace));
  const replacement = replace(value);
  if (replacement !== undefined || Object.getPrototypeOf(value) !== Object.prototype) return replacement ?? value;
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, rebuilt(each, replace)]));
}

export function takeApart(whole: unknown): Parcel {
  const indices = new Map<Numbers, number>();
  const rest = rebuilt(whole, (part) => {
    if (!ArrayBuffer.isView(part) || part.byteLength < LEAST_BYTES) return undefined;
    if (!indices.has(part as Numbers)) indices.set(part as Numbers, indices.size);
    return { [STAND_IN]: indices.get(part as Numbers) };
  });
  return { rest, arrays: [...indices.keys()] };
}

export function putTogether({ rest, arrays }: Parcel): unknown {
  return rebuilt(rest, (part) => (STAND_IN in part ? arrays[part[STAND_IN] as number] : undefined));
}

/**
 * A copy of what may be shared with caches, and the buffers for `postMessage` to move. Each large array gets a buffer of
 * its own. Node's buffers have a `slice` that does not copy.
 */
export function copiedOnce<Value>(whole: Value): { value: Value; transfer: ArrayBuffer[] } {
  const { rest, arrays: shared } = takeApart(whole);
  const arrays = shared.map((array): Numbers => Uint8Array.prototype.slice.call(array));
  return { value: putTogether({ rest, arrays }) as Value, transfer: arrays.map(({ buffer }) => buffer) };
}
