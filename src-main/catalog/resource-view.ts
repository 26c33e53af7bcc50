import type { Copy, Decoder, Link, Resources } from '../../src-shared/games/resources.js';
import type { RecordedResources } from './recorded-resources.js';

export type Purpose = Pick<Link, 'askedBy' | 'wantedAs'>;

/** Resources as one asker sees them: the same answers and the same record, with each link marked. */
export class ResourceView implements Resources {
  private readonly absent: string[] = [];

  constructor(
    private readonly record: RecordedResources,
    private readonly purpose: Purpose,
  ) {}

  get isForRecord(): boolean {
    return this.record.isForRecord;
  }

  get isForNames(): boolean {
    return this.record.isForNames;
  }

  has(name: string): boolean {
    return this.note(name, this.record.has(name));
  }

  copies(name: string): Copy[] {
    const copies = this.record.copies(name);
    this.note(name, copies.length > 0);
    return copies;
  }

  load<Result extends object>(name: string, decode: Decoder<Result>): Result | undefined {
    const result = this.record.load(name, decode, this.purpose);
    this.note(name, result !== undefined);
    return result;
  }

  read<Result>(name: string, decode: Decoder<Result>): Result | undefined {
    return this.has(name) ? this.record.read(name, decode, this.purpose) : undefined;
  }

  list(prefix: string, extension: string): string[] {
    return this.record.list(prefix, extension);
  }

  askedBy(asker: string): Resources {
    return new ResourceView(this.record, { askedBy: asker });
  }

  wantedAs(role: string): Resources {
    return new ResourceView(this.record, { ...this.purpose, wantedAs: role });
  }

  useRow(table: string, row: number): Resources {
    const name = `${table}:${row}`;
    this.record.link({ name, kind: 'row', wantedAs: 'row', ...this.purpose });
    return this.askedBy(name);
  }

  use(name: string): boolean {
    return this.note(name, this.record.use(name, this.purpose));
  }

  miss(reference: string): void {
    const tried = [...new Set(this.absent)];
    this.record.link({ name: reference.toLowerCase(), kind: 'missing', ...this.purpose, tried });
  }

  private note(name: string, isFound: boolean): boolean {
    if (!isFound) this.absent.push(name.toLowerCase());
    return isFound;
  }
}
