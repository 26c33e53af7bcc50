import { hasTag } from '../../../bytes/byte-reader.js';
import { transcodeMarkedFile } from '../../../bytes/code-pages.js';
import type { RangedFile } from '../../../bytes/ranged-file.js';
import { MPQ_TAG } from './mpq/archive.js';
import { wordsOf, type RawName } from './mpq/cipher.js';
import { rawText } from './mpq/raw-names.js';

/** Enough to get past the comments at the top of a text model. */
export const SNIFF_SIZE = 4096;

const TAGS = Object.entries({
  MDLX: 'mdx',
  BLP1: 'blp',
  BLP2: 'blp',
  'DDS ': 'dds',
  RIFF: 'wav',
  ID3: 'mp3',
  '\xff\xfb': 'mp3',
  fLaC: 'flac',
  OggS: 'ogg',
  HM3W: 'w3x',
  [MPQ_TAG]: 'mpq',
  'W3E!': 'w3e',
  W3do: 'doo',
  MP3W: 'wpm',
  'WTG!': 'wtg',
  'ID;P': 'slk',
  '\x89PNG': 'png',
  '\xff\xd8\xff': 'jpg',
});

/** The extension that suits a file's first bytes. */
export function kindOf(start: Uint8Array): string {
  const tagged = TAGS.find(([tag]) => hasTag(start, tag));
  if (tagged) return tagged[1];
  if (isTextModel(start)) return 'mdl';
  if (isTga(start)) return 'tga';
  return start.length > 0 && start.every((byte) => byte >= 32 || (byte >= 9 && byte <= 13)) ? 'txt' : 'bin';
}

/** Other games' text models share the extension, but not the blocks in braces. */
export function isTextModel(start: Uint8Array): boolean {
  const text = rawText(transcodeMarkedFile(start) ?? start).replace(/\/\/.*|\/\*[^]*?\*\//g, '');
  return /^\s*(Version\s*\{|Model\s*"[^"]*"\s*\{)/i.test(text);
}

function isTga(start: Uint8Array): boolean {
  const hasSize = start[12]! + start[13]! > 0 && start[14]! + start[15]! > 0;
  return start[1] === 0 && [2, 10].includes(start[2]!) && [24, 32].includes(start[16]!) && hasSize;
}

const TEXTURE_SIZE = 268;
const CHUNKS_WITH_PATHS = ['PREM', 'ATCH', 'CORN', 'FAFX'];
const LARGEST_PATH_CHUNK = 1 << 20;
const MOST_CHUNKS = 256;

/** The paths in a model, found without reading its geometry or minding damage. Some may be junk. */
export function pathsInModel(file: RangedFile): RawName[] {
  if (!hasTag(file.read(0, 4), 'MDLX')) {
    const bytes = file.read(0, file.size);
    const text = rawText(transcodeMarkedFile(bytes) ?? bytes);
    return Array.from(text.matchAll(/\b(?:Image|Path)\s+"([^"]+)"/gi), ([, path]) => path!);
  }
  const paths: RawName[] = [];
  for (let at = 4, count = 0; at + 8 <= file.size && count < MOST_CHUNKS; count++) {
    const header = file.read(at, 8);
    const size = wordsOf(header)[1]!;
    const read = (): RawName => rawText(file.read(at + 8, Math.min(size, LARGEST_PATH_CHUNK)));
    if (hasTag(header, 'TEXS')) {
      const text = read();
      for (let from = 4; from < text.length; from += TEXTURE_SIZE)
        paths.push(text.slice(from, from + 260).split('\0')[0]!);
    } else if (CHUNKS_WITH_PATHS.some((tag) => hasTag(header, tag))) {
      for (const run of read().split('\0'))
        if (/\.[a-z]{3,5}$/i.test(run)) paths.push(run.replace(/^.*[^ -\xff]/s, ''));
    }
    at += 8 + size;
  }
  return paths.filter(Boolean);
}
