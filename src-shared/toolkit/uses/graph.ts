import type { Link } from '../../games/resources.js';
import { extensionOf, withoutExtension } from '../../names.js';

/** One resource or row using another. */
export interface Use extends Pick<Link, 'name' | 'kind' | 'tried'> {
  readonly user: string;
  readonly role: string;
  /** Whether the user takes the thing whole, with all that it would show with. An assembly takes only what it lists. */
  readonly isFollowed: boolean;
  /** Whether it is a choice made in assembling the user as a subject, such as the bare parts of a race's row. */
  readonly isOwn: boolean;
}

/** Something that uses a name. */
export interface User {
  readonly name: string;
  /** What it uses: the name asked about, or a user that is one step nearer to it. */
  readonly uses: string;
  readonly wantedAs: string;
  /** 1 for a direct user. */
  readonly depth: number;
}

/** All who use one name in one way. There can be millions of uses, and each takes only a place in such a list. */
interface Way extends Pick<Use, 'role' | 'isFollowed' | 'isOwn'> {
  readonly users: string[];
}

/** Each assembly repeats what its models and textures use. A repeat from further back does no harm but take a place. */
const MOST_LOOKED_BACK = 64;

/** Answers who uses a name. */
export class Graph {
  private readonly ways = new Map<string, Way[]>();
  private lastUser = '';

  constructor(private readonly passesOn: (outer: string, inner: string) => boolean) {}

  add({ user, name, kind, tried = [], role, isFollowed, isOwn }: Use): void {
    // Uses that come from a thread or the cache each have a copy of their user's name.
    if (user !== this.lastUser) this.lastUser = user;
    // A missing name can be asked about as any of the files that would have served.
    const files = kind === 'missing' ? tried.filter((file) => name.startsWith(withoutExtension(file))) : [];
    const isSpelled = files.some((file) => withoutExtension(file) === name);
    for (const each of isSpelled ? files : [name, ...files, ...getUncutNames(name, files)]) {
      const ways = this.ways.get(each) ?? [];
      const way = ways.find((known) => known.role === role && known.isFollowed === isFollowed && known.isOwn === isOwn);
      if (!way) this.ways.set(each, ways.concat({ role, isFollowed, isOwn, users: [this.lastUser] }));
      else if (isOwn || !way.users.includes(user, -MOST_LOOKED_BACK)) way.users.push(this.lastUser);
    }
  }

  hasUsers(name: string): boolean {
    return this.ways.has(name);
  }

  /** The used names that are this one, or this one with an extension. */
  namesFor(asked: string): string[] {
    const isMatch = (name: string): boolean =>
      name === asked || (name.startsWith(asked) && withoutExtension(name) === asked);
    return [...this.ways.keys()].filter(isMatch).toSorted();
  }

  /** Each user once, the nearest first. With `all`, their users too, as far as they really need one of the names. */
  usersOf(names: readonly string[], all: boolean): User[] {
    const users = new Map<string, User>();
    const expanded = new Set<string>();
    let level = names.flatMap((name) => this.usesOf(name));
    for (let depth = 1; level.length > 0; depth++) {
      const next: Step[][] = [];
      for (const { user, name, role, isOwn } of level.toSorted(inOrder)) {
        if (!users.has(user)) users.set(user, { name: user, uses: name, wantedAs: role, depth });
        const way = `${user}\n${role}\n${isOwn}`;
        if (!all || expanded.has(way)) continue;
        expanded.add(way);
        next.push(this.usesOf(user).filter((outer) => (!isOwn || outer.isFollowed) && this.passesOn(outer.role, role)));
      }
      level = next.flat();
    }
    return [...users.values()].filter(({ name, depth }) => depth === 1 || !names.includes(name));
  }

  private usesOf(name: string): Step[] {
    return (this.ways.get(name) ?? []).flatMap(({ users, ...way }) => users.map((user) => ({ user, name, ...way })));
  }
}

/** A game may cut a long name before it looks for `files`, and the user may ask about it in full. */
function getUncutNames(name: string, files: readonly string[]): string[] {
  return files.includes(name) ? [] : files.map((file) => `${name}.${extensionOf(file)}`);
}

type Step = Omit<Use, 'kind' | 'tried'>;

const collator = new Intl.Collator('en', { numeric: true });

/** Uses arrive from threads in no fixed order. Of one user's, an assembly's comes first, as its role says more. */
function inOrder(a: Step, b: Step): number {
  return (
    collator.compare(a.user, b.user) ||
    Number(a.isFollowed) - Number(b.isFollowed) ||
    collator.compare(a.name, b.name) ||
    collator.compare(a.role, b.role)
  );
}
