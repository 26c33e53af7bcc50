import { decodeTextFile, type TextEncoding } from '../../../bytes/code-pages.js';
import { extensionOf, withoutExtension } from '../../../names.js';
import { isUndecodable, DEFAULT_ENCODING } from '../formats/name-encoding.js';
import { MODEL_EXTENSIONS } from '../paths.js';
import { TEXTURE_EXTENSIONS } from '../textures.js';

/** Extensions that stand for each other in a path. */
const FAMILIES = [MODEL_EXTENSIONS, [...TEXTURE_EXTENSIONS, 'tif'], ['wav', 'mp3', 'flac', 'ogg'], ['pkb', 'pkfx']];
const IN_A_PATH = /[\w/]/;
const ENDS_A_VALUE = /^[ \t]*($|[\0\r\n"',;=])/;
/** A quoted start of a path that a script goes on to join to something, or to fill in. */
const OPEN_START = /["']([^"'\0\r\n%]{3,259})(?:["']\s*(?:\+|\.\.)|%[\d.]*[dsi])/g;
const OPEN_END = /(?:\+|\.\.)\s*["']([^"'\0\r\n]{1,259}\.\w{3})["']/g;

const normal = (text: string): string => text.toLowerCase().replace(/[/\\]+/g, '/');

/** The paths that a map's scripts and data speak of. It searches their bytes, since there are too many formats to parse. */
export class Mentions {
  private readonly text: string;
  private readonly starts: readonly string[];
  private readonly ends: readonly string[];

  constructor(files: readonly Uint8Array[], encoding: TextEncoding = DEFAULT_ENCODING) {
    this.text = files.map((bytes) => normal(decodeTextFile(bytes, encoding))).join('\0');
    const all = (pattern: RegExp): string[] => [
      ...new Set(Array.from(this.text.matchAll(pattern), (match) => match[1]!)),
    ];
    this.starts = all(OPEN_START);
    this.ends = all(OPEN_END)
      .map(withoutExtension)
      .filter((end) => end.length >= 3);
  }

  /** In whatever folder. */
  hasFile(file: string): boolean {
    return this.text.includes(withoutExtension(file));
  }

  /** `path` is a resource's name, counted from the map. */
  has(path: string): boolean {
    // The text has lost the bytes of such a path, so it may be there.
    if (isUndecodable(path) || isIn(this.text, path)) return true;
    if (this.starts.some((start) => path.startsWith(start))) return true;
    return this.ends.some((end) => withoutExtension(path).endsWith(end));
  }
}

/** With an extension of its family, or as a whole value without one. */
function isIn(text: string, path: string): boolean {
  const stem = withoutExtension(path);
  const own = extensionOf(path);
  const extensions = FAMILIES.find((family) => family.includes(own)) ?? [own];
  for (let at = stem ? text.indexOf(stem) : -1; at >= 0; at = text.indexOf(stem, at + 1)) {
    const before = text.charAt(at - 1);
    const end = at + stem.length;
    if (!IN_A_PATH.test(before) && extensions.some((extension) => text.startsWith(`.${extension}`, end))) return true;
    if (!IN_A_PATH.test(before) && before !== ' ' && ENDS_A_VALUE.test(text.slice(end, end + 64))) return true;
  }
  return false;
}
