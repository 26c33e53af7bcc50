import type { Layer } from '../../src-shared/games/layer.js';
import type { Copy } from '../../src-shared/games/resources.js';
import { NameTable } from './name-table.js';
import { Search } from './search.js';

/** Every entry of every layer, found by name. An entry's id is its place in the layers taken in turn. */
export class Catalog {
  readonly search: Search;
  readonly size: number;
  readonly winnerCount: number;
  /** Whether each id is hidden by a higher copy. */
  readonly shadowed: Uint8Array;
  /** The first id of each layer, and at the end the size. */
  readonly firstIds: readonly number[];
  /** Per layer, the ids that an entry of the same layer hides. */
  readonly duplicates: ReadonlyMap<Layer, readonly number[]>;
  private readonly table: NameTable;
  /** The positions of the layers that answer to more names than they list. */
  private readonly partlyListed: readonly number[];

  /** `layers` has the highest first. If `previous` has the same names, as after a save, the two share their index. */
  constructor(
    readonly layers: readonly Layer[],
    previous?: Catalog,
    makeTable = (): NameTable => new NameTable(layers),
  ) {
    const twin = previous?.table.isOf(layers) ? previous : undefined;
    const table = (this.table = twin?.table ?? makeTable());
    this.search = twin?.search ?? new Search(table);
    this.size = table.size;
    this.winnerCount = table.winnerCount;
    this.shadowed = table.shadowed;
    this.firstIds = table.firstIds;
    this.duplicates = new Map(Array.from(table.duplicates, ([position, ids]) => [layers[position]!, ids]));
    this.partlyListed = layers.flatMap((layer, position) => (layer.findUnlisted ? position : []));
  }

  nameOf(id: number): string {
    return this.table.nameOf(id);
  }

  /** The winner first. */
  idsOf(name: string): number[] {
    if (name.includes('\n')) return [];
    const ids = this.table.idsOf(name);
    return this.partlyListed.length === 0 ? ids : [...ids, ...this.unlistedIds(name, ids)].toSorted((a, b) => a - b);
  }

  /** The next copy of the same name. */
  copyBelow(id: number): number | undefined {
    return this.table.copyBelow(id);
  }

  /** The winning copy of the same name. */
  winnerOver(id: number): number {
    return this.table.winnerOver(id);
  }

  copyOf(id: number, name = this.nameOf(id)): Copy {
    const { layer, entry } = this.entryOf(id);
    const { file, size, unavailable, unavailableCode } = layer.locate(entry);
    const copy = { name, layer: layer.label, kind: layer.kind, storage: layer.storage, file, size };
    return unavailable === undefined ? copy : { ...copy, unavailable, unavailableCode };
  }

  entryOf(id: number): { layer: Layer; entry: number } {
    const position = this.layerOf(id);
    return { layer: this.layers[position]!, entry: id - this.firstIds[position]! };
  }

  /** The position of the layer that holds an id. */
  layerOf(id: number): number {
    return this.table.listOf(id);
  }

  private unlistedIds(name: string, listed: readonly number[]): number[] {
    return this.partlyListed.flatMap((position) => {
      if (listed.some((id) => this.layerOf(id) === position)) return [];
      const entry = this.layers[position]!.findUnlisted!(name.toLowerCase());
      return entry === undefined ? [] : this.firstIds[position]! + entry;
    });
  }
}
