import { decodeUtf8 } from '../../../bytes/code-pages.js';
import { selectEntries } from '../../derived-layers.js';
import { namesIn, type Layer } from '../../layer.js';
import { withLayer } from '../../source-diagnostics.js';
import { resourceName } from '../paths.js';
import { textureCandidates } from '../textures.js';

const GAME = 'war3.w3mod/';
const ALIASES = `${GAME}filealiases.json`;

/** Folders of art that take the place of the classic, by the id of their variant. The lowest first. */
export const ART_FOLDERS: Readonly<Record<string, readonly string[]>> = {
  sd: [],
  hd: ['_hd.w3mod/'],
  de: ['_hd.w3mod/', '_de.w3mod/'],
};

export interface CascChoice {
  readonly variant: string;
  readonly tileset?: string;
  /** The build's tags, which name its language. */
  readonly tags: string;
}

/**
 * Splits a storage into the layers that the game looks through, the lowest first. What is in none of them, such as
 * other languages, stays listed in its folder: `_hd.w3mod/units/…`.
 */
export function cascLayers(storage: Layer, { variant, tileset, tags }: CascChoice): Layer[] {
  const names = namesIn(storage);
  const locale = localeOf(names, tags);
  const within = [`_locales/${locale}.w3mod/`, ...(tileset ? [`_tilesets/${tileset}.w3mod/`] : [])];
  const folders = [
    '',
    'deprecated.mpq/',
    'war3.mpq/',
    `${locale}-war3local.mpq/`,
    ...(tileset ? [`war3.mpq/${tileset}.mpq/`] : []),
    `${GAME}_deprecated.w3mod/`,
    ...['', ...ART_FOLDERS[variant]!].flatMap((art) => ['', ...within].map((inner) => GAME + art + inner)),
  ];
  const groups = folders.map((folder) => ({ folder, entries: [] as number[], names: [] as string[] }));
  const deepestFirst = groups.toSorted((a, b) => b.folder.length - a.folder.length);
  for (const [entry, name] of names.entries()) {
    const group = deepestFirst.find(({ folder }) => name.startsWith(folder))!;
    group.entries.push(entry);
    group.names.push(name.slice(group.folder.length));
  }

  let aliases: ReadonlyMap<string, string> | undefined;
  const aliasEntry = names.indexOf(ALIASES);
  const present = groups.filter(({ entries }) => entries.length > 0);
  // It then carries the warnings that say why it is empty.
  if (present.length === 0) return [storage];
  return present.map((group, index) => {
    const findAlias = (name: string): number | undefined => {
      const target = (aliases ??= readAliases(storage, aliasEntry)).get(name);
      if (target === undefined) return undefined;
      return textureCandidates(target)
        .map((candidate) => group.names.indexOf(candidate))
        .find((entry) => entry >= 0);
    };
    const label = group.folder.slice(0, -1).replaceAll('/', ':') || storage.label;
    return {
      ...selectEntries(storage, group.entries, group.names),
      label,
      kind: kindOf(group.folder),
      warnings: index === 0 ? withLayer(storage.warnings, label) : [],
      findUnlisted: aliasEntry >= 0 && group.folder.startsWith(GAME) ? findAlias : undefined,
    };
  });
}

function kindOf(folder: string): string {
  if (/_tilesets|\/[a-z]\.mpq/.test(folder)) return 'tileset';
  if (/_locales|war3local/.test(folder)) return 'language';
  return /_(hd|de)\.w3mod/.test(folder) ? 'remade art' : 'game';
}

/** The build's own language if that is installed, or else English, or else any. */
function localeOf(names: readonly string[], tags: string): string {
  const pattern = /^(?:war3\.w3mod\/_locales\/(\w{4})\.w3mod|(\w{4})-war3local\.mpq)\//;
  const installed = new Set(names.flatMap((name) => pattern.exec(name)?.slice(1).find(Boolean) ?? []));
  const tagged = tags.toLowerCase().split(/\W+/);
  return [...tagged, 'enus', ...installed].find((locale) => installed.has(locale)) ?? 'enus';
}

/** Paths that the game redirects. */
function readAliases(storage: Layer, entry: number): Map<string, string> {
  try {
    const list = JSON.parse(decodeUtf8(storage.read(entry, ALIASES))) as { src: string; dest: string }[];
    return new Map(list.map(({ src, dest }) => [resourceName(src), dest]));
  } catch {
    // What they would have led to is then reported as missing.
    return new Map();
  }
}
