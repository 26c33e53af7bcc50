import type { Copy, Link } from '../../games/resources.js';

/** Something that a subject needs, with all that asked for it. */
export interface Dependency extends Pick<Link, 'name' | 'kind' | 'tried'> {
  /** Such as `model`, `texture`, `supermodel`, `part` or `table`; `file` where the game does not say. */
  readonly wantedAs: string;
  /** Resources and rows, the first to ask first. The subject goes by its resolved name. */
  readonly askedBy: readonly string[];
  /** For a file: the copy that is used. */
  readonly copy?: Copy;
}

/** One entry for each name, in the order of asking. The subject itself has none. */
export function gatherLinks(
  subject: string,
  links: Iterable<Link>,
  copyOf: (name: string) => Copy | undefined,
): Dependency[] {
  const gathered = new Map<string, { link: Link; askers: Set<string> }>();
  for (const link of links) {
    const { name, kind, askedBy = subject, wantedAs } = link;
    if (kind !== 'missing' && (name === subject || name === askedBy)) continue;
    // A missing name has no extension, so a model and a texture may share one.
    const key = kind === 'missing' ? `${name}\n${wantedAs}` : name;
    if (!gathered.has(key)) gathered.set(key, { link, askers: new Set() });
    gathered.get(key)!.askers.add(askedBy);
  }
  return Array.from(gathered.values(), ({ link: { name, kind, wantedAs = 'file', tried }, askers }) => ({
    name,
    kind,
    wantedAs,
    askedBy: [...askers],
    tried,
    copy: kind === 'file' ? copyOf(name) : undefined,
  }));
}
