import { hasTag } from '../../../bytes/byte-reader.js';
import { FormatError } from '../../../bytes/format-error.js';
import type { Origin } from '../../../diagnostics/diagnostic.js';
import { playableWav } from '../../../sound/wav.js';
import type { SoundContent } from '../../content.js';

const MUSIC_TAG = 'BMU V1.0';
/** Some `.wav` files are MP3 behind a WAV header and the music tag, which then lies within this many bytes. */
const LONGEST_WRAPPER = 512;

/** Reads a `.wav` or a `.bmu`. Either extension may hold either kind of sound. */
export function readSound(bytes: Uint8Array, source: Origin): SoundContent {
  const mp3 = (start: number): SoundContent => ({
    kind: 'sound',
    format: 'MP3',
    mediaType: 'audio/mpeg',
    bytes: bytes.slice(start),
  });
  const tagAt = String.fromCharCode(...bytes.subarray(0, LONGEST_WRAPPER)).indexOf(MUSIC_TAG);
  if (tagAt >= 0) return mp3(tagAt + MUSIC_TAG.length);
  if (hasTag(bytes, 'RIFF')) return { kind: 'sound', mediaType: 'audio/wav', ...playableWav(bytes, source) };
  if (hasTag(bytes, 'ID3') || (bytes[0] === 0xff && (bytes[1]! & 0xe0) === 0xe0)) return mp3(0);
  throw new FormatError(source, 'it is neither WAV nor MP3 sound. Export it again in one of those formats');
}
