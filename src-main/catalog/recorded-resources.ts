import type { CodePage } from '../../src-shared/bytes/code-pages.js';
import { FormatError } from '../../src-shared/bytes/format-error.js';
import { ResourceOrigin, type Origin } from '../../src-shared/diagnostics/diagnostic.js';
import type { Layer } from '../../src-shared/games/layer.js';
import type { Copy, Decoder, Link, Resources } from '../../src-shared/games/resources.js';
import { checkFileSize } from '../../src-shared/limits.js';
import type { Catalog } from './catalog.js';
import type { DecodedCache, Stored } from './decoded-cache.js';
import { ResourceView, type Purpose } from './resource-view.js';

export interface Request {
  /** The copy that was read. A name that was only asked about, or not found, has none. */
  readonly read?: Copy;
  readonly isFound: boolean;
}

export type Listing = readonly [prefix: string, extension: string];

interface Located {
  readonly catalog: Catalog;
  readonly id: number;
}

interface Opened {
  readonly copy: Copy;
  readonly stored: Stored;
  readonly source: Origin;
  bytes(): Uint8Array;
  decode<Result>(decoder: Decoder<Result>): Result;
  /** Its key in the cache under the last decoder. Every texture asks for its palettes again. */
  known?: { readonly decoder: object; readonly key: string };
}

const MOST_NAMES_IN_PASSING = 500;

/** Under the name that was asked for, since its layer may list it under none. */
function copyAs(name: string, catalog: Catalog, id: number): Copy {
  return catalog.copyOf(id, name.toLowerCase());
}

/** What a game sees for one operation, and the record of all that it asked for. */
export class RecordedResources implements Resources {
  readonly requests = new Map<string, Request>();
  /** The lists that were asked for. */
  readonly listings = new Map<string, Listing>();
  /** Whether the system refused a read, as it does for a locked file. Another try may then give another result. */
  wasRefused = false;
  isForRecord = false;
  isForNames = false;
  /** Whether the record is dropped every so many names, as it takes a kilobyte for each. */
  isInPassing = false;
  private readonly located = new Map<string, readonly Located[]>();
  private readonly opened = new Map<Located, Opened>();
  private readonly linksByKey = new Map<string, Link>();

  /** `catalogs` has the highest first. `pinned` puts one hidden copy of a name in the winner's place. */
  constructor(
    private readonly catalogs: readonly Catalog[],
    private readonly cache: DecodedCache,
    private readonly pinned?: { readonly name: string; readonly copy: number },
  ) {}

  /** The code page that the user stated. Decoded results depend on it. */
  get codePage(): CodePage | undefined {
    return this.cache.codePage;
  }

  get filesRead(): Copy[] {
    return [...this.requests.values()].flatMap(({ read }) => read ?? []);
  }

  /** What asked for what, in the order of asking. */
  get links(): Link[] {
    return [...this.linksByKey.values()];
  }

  link(link: Link): void {
    const key = `${link.askedBy ?? ''}\n${link.kind}\n${link.name}`;
    if (this.linksByKey.get(key)?.wantedAs === undefined) this.linksByKey.set(key, link);
  }

  askedBy(asker: string): Resources {
    return new ResourceView(this, { askedBy: asker });
  }

  wantedAs(role: string): Resources {
    return new ResourceView(this, { wantedAs: role });
  }

  useRow(table: string, row: number): Resources {
    return new ResourceView(this, {}).useRow(table, row);
  }

  use(name: string, purpose?: Purpose): boolean {
    return this.open(name, purpose) !== undefined;
  }

  miss(reference: string): void {
    this.link({ name: reference.toLowerCase(), kind: 'missing' });
  }

  has(name: string): boolean {
    return this.locate(name).length > 0;
  }

  copies(name: string): Copy[] {
    return this.locate(name).map(({ catalog, id }) => copyAs(name, catalog, id));
  }

  load<Result extends object>(name: string, decode: Decoder<Result>, purpose?: Purpose): Result | undefined {
    const opened = this.open(name, purpose);
    if (!opened) return undefined;
    const { stored, source } = opened;
    if (opened.known?.decoder !== decode)
      opened.known = { decoder: decode, key: this.cache.keyOf(stored, source, decode) };
    return this.cache.get(opened.known.key, stored.size, () => opened.decode(decode));
  }

  read<Result>(name: string, decode: Decoder<Result>, purpose?: Purpose): Result | undefined {
    return this.open(name, purpose)?.decode(decode);
  }

  /** The bytes as stored, even where there are none. */
  bytes(name: string): Uint8Array | undefined {
    return this.open(name)?.bytes();
  }

  /** Where the winning copy lies. */
  placeOf(name: string): { layer: Layer; entry: number } | undefined {
    const [winner] = this.locate(name);
    return winner?.catalog.entryOf(winner.id);
  }

  list(prefix: string, extension: string): string[] {
    this.listings.set(`${prefix}*.${extension}`, [prefix, extension]);
    const lists = this.catalogs.map(({ search }) => search.list(prefix, extension));
    return lists.length === 1 ? lists[0]! : [...new Set(lists.flat())].toSorted();
  }

  private open(name: string, purpose?: Purpose): Opened | undefined {
    const [winner] = this.locate(name);
    if (!winner) return undefined;
    if (!this.opened.has(winner)) this.opened.set(winner, this.openCopy(name, winner));
    const opened = this.opened.get(winner)!;
    this.link({ name: opened.copy.name, kind: 'file', ...purpose });
    return opened;
  }

  private openCopy(name: string, { catalog, id }: Located): Opened {
    const { layer, entry } = catalog.entryOf(id);
    const copy = copyAs(name, catalog, id);
    const source = new ResourceOrigin(copy.name, copy.layer);
    const { codePage } = this;
    const bytes = (): Uint8Array => {
      try {
        return layer.read(entry, source);
      } catch (error) {
        this.wasRefused ||= !(error instanceof FormatError);
        throw error;
      }
    };
    this.requests.set(copy.name, { read: copy, isFound: true });
    return {
      copy,
      stored: { layer, entry, file: copy.file, size: copy.size },
      source,
      bytes,
      decode(decoder) {
        if (copy.unavailable) throw new FormatError(source, copy.unavailable);
        checkFileSize(copy.size, source);
        return decoder(bytes(), source, codePage);
      },
    };
  }

  /** A subject asks for most names several times. */
  private locate(name: string): readonly Located[] {
    const key = name.toLowerCase();
    const known = this.located.get(key);
    if (known) return known;
    if (this.isInPassing && this.located.size >= MOST_NAMES_IN_PASSING) {
      for (const kept of [this.located, this.opened, this.requests, this.linksByKey]) kept.clear();
    }
    const found: Located[] = [];
    for (const catalog of this.catalogs) for (const id of catalog.idsOf(key)) found.push({ catalog, id });
    if (key === this.pinned?.name) found.splice(0, this.pinned.copy);
    if (!this.requests.has(key)) this.requests.set(key, { isFound: found.length > 0 });
    this.located.set(key, found);
    return found;
  }
}
