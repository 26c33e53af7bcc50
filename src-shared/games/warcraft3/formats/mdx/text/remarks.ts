import { decodeUtf8, splitLines } from '../../../../../bytes/code-pages.js';
import { addWarning, MAX_WARNING_COUNT, type Draft } from '../defaults.js';
import { contentKeys, differences, isList, type Path } from '../differences.js';
import type { Model } from '../model.js';
import { defaultChunkOrder } from '../binary/write.js';

/*
 * MDL has no words for some things that MDX files hold: unknown chunks, junk flags, the fixed value under a track.
 * They go into comments near the end, which other programs pass over. Each is a JSON list:
 *
 *   // MDX ["chunk", "MDVI", "0a00"]
 *   // MDX ["set", "5be1c2a0", "materials.3.layers.0.filterMode", 77]
 *
 * The digest is of the entry (here material 3) as its block reads, so a remark lapses once that block is edited.
 */

const MARK = '// MDX ';
const HEADING =
  '// What MDL has no words for. Menagerie puts it back into an MDX, except where its block has been edited.';
/** Other code relies on these having one of a few values. */
const NOT_SETTABLE = new Set(['kind', 'shape', 'interpolation', 'length']);

function digestOf(entry: unknown): string {
  let hash = 0x811c9dc5;
  const add = (value: unknown): void => {
    if (isList(value)) for (let index = 0; index < value.length; index++) add(value[index]);
    else if (value && typeof value === 'object')
      for (const key of contentKeys(value).toSorted()) add(Reflect.get(value, key));
    else if (value !== undefined) {
      for (const character of `${JSON.stringify(value)},`)
        hash = Math.imul(hash ^ character.codePointAt(0)!, 0x1000193);
    }
  };
  add(entry);
  return (hash >>> 0).toString(16).padStart(8, '0');
}

/** Digests the entry that a path leads into, once. */
function digester(model: Model): (path: Path) => string {
  const digests = new Map<unknown, string>();
  return ([list, index]) => {
    const held = childOf(model, list!);
    const entry = Array.isArray(held) ? childOf(held, index ?? '') : held;
    if (!digests.has(entry)) digests.set(entry, digestOf(entry));
    return digests.get(entry)!;
  };
}

function childOf(parent: unknown, key: string | number): unknown {
  return parent && typeof parent === 'object' && Object.hasOwn(parent, key) ? Reflect.get(parent, key) : undefined;
}

/** JSON has no form for these numbers, so they go as strings. */
function toJson(value: unknown): unknown {
  if (ArrayBuffer.isView(value)) return Array.from(value as Uint32Array);
  if (Object.is(value, -0)) return '-0';
  return typeof value === 'number' && !Number.isFinite(value) ? String(value) : value;
}

/** The remarks that turn `plain`, which is what the blocks alone read as, into `model`. */
export function writeRemarks(model: Model, plain: Model): string[] {
  const digestAt = digester(plain);
  const remarks: unknown[][] = [];
  if (model.chunkOrder.length > 0 && model.chunkOrder.join() !== defaultChunkOrder(model).join()) {
    remarks.push(['order', ...model.chunkOrder]);
  }
  for (const { tag, bytes } of model.unknownChunks) {
    remarks.push(['chunk', tag, Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('')]);
  }
  for (const { path, volume, pitch, flags } of model.sounds) remarks.push(['sound', path, volume, pitch, flags]);
  for (const { path, value } of differences({ ...model, unknownChunks: [], sounds: [] }, plain)) {
    remarks.push(['set', digestAt(path), path.join('.'), toJson(value)]);
  }
  const lines = remarks.map(
    (remark) =>
      MARK +
      JSON.stringify(remark).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
  );
  return lines.length > 0 ? [HEADING, ...lines] : [];
}

/** `parent` with one number, string or list of numbers replaced by one of its own type. Defaults are shared, so it copies. */
function withValue(parent: unknown, [key = '', ...rest]: readonly string[], value: unknown): unknown {
  const old = childOf(parent, key);
  if (old === undefined || (rest.length === 0 && NOT_SETTABLE.has(key))) throw new TypeError('no such field');
  let fresh: unknown;
  if (rest.length > 0) fresh = withValue(old, rest, value);
  else if (typeof old === 'number') fresh = Number(value);
  else if (typeof old === 'string' && typeof value === 'string') fresh = value;
  else if (old instanceof Uint32Array && Array.isArray(value)) fresh = Uint32Array.from(value, Number);
  else throw new TypeError('another type');
  if (fresh === old && typeof old === 'object') return parent;
  if (ArrayBuffer.isView(parent)) return Object.assign(parent, { [key]: fresh });
  return Object.assign(Array.isArray(parent) ? [...parent] : { ...(parent as object) }, { [key]: fresh });
}

export function applyRemarks(model: Draft, bytes: Uint8Array): void {
  const digestAt = digester(model);
  const changes: (() => void)[] = [];
  const attempt = ({ 0: remark, index, input }: RegExpExecArray, act: () => void): void => {
    try {
      act();
    } catch {
      // Counting lines takes a pass over the file, so it stops with the warnings.
      const line = model.warnings.length < MAX_WARNING_COUNT ? splitLines(input.slice(0, index)).length : undefined;
      addWarning(model.warnings, `a remark could not be read, and was left out: ${remark.slice(0, 80)}`, { line });
    }
  };
  for (const match of decodeUtf8(bytes).matchAll(/(?<=^\/\/ MDX )\[.*/gm)) {
    attempt(match, () => {
      const [kind, ...parts] = JSON.parse(match[0]) as unknown[];
      const [first = '', second = ''] = parts.map(String);
      if (kind === 'order') model.chunkOrder = parts.map(String);
      else if (kind === 'chunk') {
        model.unknownChunks.push({
          tag: first,
          bytes: Uint8Array.from(second.match(/../g) ?? [], (pair) => parseInt(pair, 16)),
        });
      } else if (kind === 'sound') {
        const [, volume = 0, pitch = 0, flags = 0] = parts.map(Number);
        model.sounds.push({ path: first, volume, pitch, flags });
      } else if (kind === 'set' && digestAt(second.split('.')) === first) {
        changes.push(() => attempt(match, () => Object.assign(model, withValue(model, second.split('.'), parts[2]))));
      }
    });
  }
  // Only now, since a change would alter the digest that the next remark on the same entry needs.
  for (const change of changes) change();
}
