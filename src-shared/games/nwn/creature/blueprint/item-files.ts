import { OUTSIDE } from '../../../resources.js';
import { listField, textField, type GffField, type GffStruct } from '../../formats/gff.js';
import { MAX_RESREF_LENGTH, toResref } from '../../formats/resource-types.js';
import type { Library } from '../../library.js';
import type { NamedBytes } from '../../writers/erf-writer.js';
import { resref, struct } from '../../writers/gff-builder.js';
import { writeGff } from '../../writers/gff-writer.js';
import { readItem } from '../look.js';
import { Draft } from './draft.js';
import { itemTemplate } from './templates.js';

/** Of an item within a creature: the fields that a blueprint keeps beside the item's name, and not in the item. */
const ENTRY_FIELDS = ['Repos_PosX', 'Repos_Posy', 'Dropable', 'Pickpocketable'];
/** The fields that only an item in a running game has. */
export const PLACE_FIELDS = 'ObjectId XPosition YPosition ZPosition XOrientation YOrientation ZOrientation'.split(' ');
const NOT_IN_BLUEPRINT = new Set([...ENTRY_FIELDS, ...PLACE_FIELDS, 'ItemList']);
const HASH_LENGTH = 3;

/** An entry of a list of items holds the item whole, as in a player's character, or else names its blueprint. */
export function isEmbedded(entry: GffStruct): boolean {
  return entry.fields.has('BaseItem');
}

/** The item blueprints that go with one creature's. */
export class ItemFiles {
  private readonly written = new Map<string, Uint8Array>();
  /** The names given, by content, so that equal items share a file. */
  private readonly names = new Map<string, string>();

  constructor(
    private readonly library: Library,
    private readonly owner: string,
  ) {}

  get files(): NamedBytes[] {
    return Array.from(this.written, ([name, bytes]) => ({ name: `${name}.uti`, bytes }));
  }

  /** Undefined when it is missing or damaged. */
  load(name: string): GffStruct | undefined {
    try {
      return this.library.gff(`${toResref(name)}.uti`)?.root;
    } catch {
      return undefined;
    }
  }

  /** A blueprint that is only named needs no file, unless it lies outside the game. */
  keep(name: string): void {
    const { resources } = this.library;
    const file = `${toResref(name)}.uti`;
    if (resources.copies(file)[0]?.kind !== OUTSIDE) return;
    this.written.set(
      toResref(name),
      resources.read(file, (bytes) => bytes)!,
    );
  }

  /** Gives the name of a blueprint of this item. `role` is a few letters that end a new name. */
  add(item: GffStruct, role: string): string {
    const own = struct(Object.fromEntries([...item.fields].filter(([label]) => !NOT_IN_BLUEPRINT.has(label))));
    const originalName = textField(own, 'TemplateResRef');
    const original = originalName && this.load(originalName);
    if (original && isSameItem(own, original)) {
      this.keep(originalName);
      return originalName;
    }
    const content = writeGff({ kind: 'UTI', root: own }).join();
    if (!this.names.has(content)) this.names.set(content, this.write(own, this.newName(role)));
    return this.names.get(content)!;
  }

  private write(item: GffStruct, name: string): string {
    const root = new Draft(item);
    root.set('TemplateResRef', resref(name));
    root.complete(itemTemplate(name));
    this.written.set(name, writeGff({ kind: 'UTI', root }));
    return name;
  }

  private newName(role: string): string {
    for (let number = 1; ; number++) {
      const end = `_${role}${number > 1 ? number : ''}`;
      const name = shortened(this.owner, MAX_RESREF_LENGTH - end.length) + end;
      if (!this.written.has(name) && !this.library.resources.has(`${name}.uti`)) return name;
    }
  }
}

/** An entry that names a blueprint, in the place of one that held or named another item. */
export function entryFor(label: string, name: string, id: number, before?: GffStruct): GffStruct {
  const kept = [...(before?.fields ?? [])].filter(([each]) => !isEmbedded(before!) || ENTRY_FIELDS.includes(each));
  const entry = new Draft(struct({ [label]: resref(name), ...Object.fromEntries(kept) }, id));
  entry.set(label, resref(name));
  return entry;
}

/** A blueprint cannot hold items, so what a bag holds follows it. */
export function withContents(entry: GffStruct): GffStruct[] {
  return [entry, ...(listField(entry, 'ItemList') ?? []).flatMap(withContents)];
}

/** Ends in a hash where it is cut, so that two long names that start alike do not share their items' names. */
function shortened(name: string, length: number): string {
  if (name.length <= length) return name;
  const hash = Array.from(name).reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 36 ** HASH_LENGTH, 0);
  return name.slice(0, length - HASH_LENGTH) + hash.toString(36).padStart(HASH_LENGTH, '0');
}

/** The game adds fields to an item that it makes from a blueprint, drops others, and works out its cost. */
function isSameItem(item: GffStruct, blueprint: GffStruct): boolean {
  const agree = (a: GffStruct, b: GffStruct): boolean =>
    [...a.fields].every(([label, field]) => label === 'Cost' || isSameField(field, b.fields.get(label)));
  const isSameField = (a: GffField, b: GffField | undefined): boolean => {
    if (a.type !== 'list') return b === undefined || bytesOf(a) === bytesOf(b);
    const others = b?.type === 'list' ? b.value : [];
    return a.value.length === others.length && a.value.every((entry, index) => agree(entry, others[index]!));
  };
  const looksOf = (each: GffStruct): string =>
    JSON.stringify([readItem(each), Boolean(each.fields.get('Hidden')?.value)]);
  return looksOf(item) === looksOf(blueprint) && agree(item, blueprint);
}

function bytesOf(field: GffField): string {
  return writeGff({ kind: 'GFF', root: struct({ field }) }).join();
}
