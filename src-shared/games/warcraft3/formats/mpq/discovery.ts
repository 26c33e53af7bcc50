import { FormatError } from '../../../../bytes/format-error.js';
import { extensionOf } from '../../../../names.js';
import { DATA_KINDS, pathsInData } from '../data-paths.js';
import { kindOf, pathsInModel, SNIFF_SIZE } from '../sniff.js';
import type { Archive, Member } from './archive.js';
import type { RawName } from './cipher.js';
import { fixedNames, spellingsOf } from './known-names.js';
import { openMember, withRecoveredKey } from './member.js';
import { rawText } from './raw-names.js';

export interface Found {
  readonly block: number;
  readonly member: Member;
  readonly name?: RawName;
  /** An extension: its name's, or one that suits its first bytes. */
  readonly kind: string;
}

const LARGEST_SEARCHED = 32 << 20;

/** Every member, named as far as can be. The members are searched for names only while some have none. */
export function discoverMembers(archive: Archive): Found[] {
  const discovery = new Discovery(archive);
  for (const name of discovery.listed()) discovery.offer(name);
  if (!discovery.isComplete) for (const name of fixedNames()) discovery.offer(name);
  discovery.searchNamed();
  for (const found of discovery.nameless()) {
    discovery.search(found);
    discovery.searchNamed();
  }
  return [...discovery.named, ...discovery.nameless()];
}

class Discovery {
  readonly named: Found[] = [];
  private namedSearched = 0;
  private readonly namesTaken = new Set<string>();
  private readonly pathsTried = new Set<RawName>();
  /** By block, with what has been learnt of each. */
  private readonly unnamed: Map<number, Found | undefined>;

  constructor(private readonly archive: Archive) {
    this.unnamed = new Map(archive.blocksInUse.map((block) => [block, undefined]));
  }

  get isComplete(): boolean {
    return this.unnamed.size === 0;
  }

  listed(): RawName[] {
    const list = this.offer('(listfile)');
    const text = list ? this.textOf(list).replace(/^\xef\xbb\xbf/, '') : '';
    // A semicolon may separate names, or be part of one.
    return text.split(/[\r\n]+/).flatMap((line) => (line.includes(';') ? [line, ...line.split(';')] : line));
  }

  offer(name: RawName): Found | undefined {
    const block = name ? this.archive.blockOf(name) : undefined;
    if (block === undefined) return undefined;
    const key = `${block} ${name.toLowerCase().replaceAll('/', '\\')}`;
    if (this.namesTaken.has(key)) return undefined;
    this.namesTaken.add(key);
    this.unnamed.delete(block);
    const found = { block, name, member: this.archive.member(block, name), kind: extensionOf(name) };
    this.named.push(found);
    return found;
  }

  searchNamed(): void {
    while (this.namedSearched < this.named.length) this.search(this.named[this.namedSearched++]!);
  }

  search(found: Found): void {
    if (this.isComplete) return;
    for (const path of this.pathsIn(found)) {
      if (this.pathsTried.has(path)) continue;
      this.pathsTried.add(path);
      for (const name of spellingsOf(path)) this.offer(name);
    }
  }

  /** Without false entries, which point outside the file. */
  nameless(): Found[] {
    const { file } = this.archive;
    return [...this.unnamed].flatMap(([block, known]) => {
      if (known) return known;
      const stored = this.archive.member(block);
      if (stored.position >= file.size && !this.archive.isTruncated) return [];
      const member = withRecoveredKey(file, stored);
      const start = unlessDamaged(() => openMember(file, member, file.name).read(0, SNIFF_SIZE));
      const found = { block, member, kind: start ? kindOf(start) : 'bin' };
      this.unnamed.set(block, found);
      return found;
    });
  }

  private pathsIn(found: Found): RawName[] {
    const { file } = this.archive;
    const { kind, member } = found;
    if (member.size > LARGEST_SEARCHED) return [];
    if (kind === 'mdx' || kind === 'mdl')
      return unlessDamaged(() => pathsInModel(openMember(file, member, file.name))) ?? [];
    return DATA_KINDS.includes(kind) ? pathsInData(kind, this.textOf(found)) : [];
  }

  private textOf({ member }: Found): RawName {
    const { file } = this.archive;
    return unlessDamaged(() => rawText(openMember(file, member, file.name).read(0, LARGEST_SEARCHED))) ?? '';
  }
}

/** A member that cannot be read gives no names. It says what is wrong when it is itself asked for. */
function unlessDamaged<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof FormatError) return undefined;
    throw error;
  }
}
