import { encodeWindows1252 } from '../../../src-shared/bytes/byte-writer.js';
import type { NamedBytes } from '../../../src-shared/games/nwn/writers/erf-writer.js';

export function textFile(name: string, ...lines: string[]): NamedBytes {
  return { name, bytes: encodeWindows1252(`${lines.join('\r\n')}\r\n`) };
}
