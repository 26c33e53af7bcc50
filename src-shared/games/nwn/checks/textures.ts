import { hasTag } from '../../../bytes/byte-reader.js';
import { splitLines } from '../../../bytes/code-pages.js';
import { readTextFile } from '../../../bytes/text-file.js';
import { formatDiagnostic, type Origin } from '../../../diagnostics/diagnostic.js';
import { readTga } from '../../../image/tga.js';
import { someOf } from '../../../names.js';
import { readKeywords } from '../formats/keywords.js';
import { MAX_RESREF_LENGTH } from '../formats/resource-types.js';
import { readGameDds } from '../formats/texture.js';
import type { GameFault } from './rules.js';

export function checkTga(resource: string, bytes: Uint8Array, source: Origin): GameFault[] {
  const image = readTga(bytes, source);
  const message = `${resource} is stored top row first. The game ignores that, and shows it the other way up from an editor`;
  return image.topRowFirst ? [{ rule: 'top-down-texture', resource, message }] : [];
}

export function checkDds(resource: string, bytes: Uint8Array, source: Origin, isOriginal: boolean): GameFault[] {
  readGameDds(bytes, source);
  const message = `${resource} is a standard DDS, which only the Enhanced Edition reads`;
  return isOriginal && hasTag(bytes, 'DDS ') ? [{ rule: 'needs-enhanced-edition', resource, message }] : [];
}

export function checkTxi(resource: string, bytes: Uint8Array, source: Origin): GameFault[] {
  const { warnings } = readKeywords(bytes, source);
  if (warnings.length === 0) return [];
  const message = warnings.map((warning) => formatDiagnostic({ ...warning, layer: undefined })).join('. ');
  return [{ rule: 'short-list', resource, location: warnings[0]!.location, message }];
}

export function checkMtr(resource: string, bytes: Uint8Array, source: Origin): GameFault[] {
  const settings = new Map<string, { line: number; value: string }[]>();
  for (const [index, text] of splitLines(readTextFile(bytes, source, 1252), source).entries()) {
    const [, keyword, value] = /^\s*(?:parameter\s+\w+\s+)?([a-z]\w*)\s+"?([^\s"/]+)/i.exec(text) ?? [];
    const key = keyword?.toLowerCase();
    if (key && value) settings.set(key, [...(settings.get(key) ?? []), { line: index + 1, value }]);
  }

  const faults: GameFault[] = [];
  const repeated = [...settings].filter(([, lines]) => lines.length > 1);
  if (repeated.length > 0) {
    const told = repeated.map(
      ([keyword, lines]) => `${keyword} on ${lines.map(({ line, value }) => `line ${line} (${value})`).join(' and ')}`,
    );
    const cases = repeated.map(([keyword]) => keyword);
    faults.push({
      rule: 'repeated-setting',
      resource,
      cases,
      location: { line: repeated[0]![1][1]!.line },
      message: `${resource} sets ${told.join(', and ')}`,
    });
  }
  const long = [...settings]
    .flatMap(([keyword, lines]) => (/^texture\d+$/.test(keyword) ? lines : []))
    .filter(({ value }) => value.length > MAX_RESREF_LENGTH);
  if (long.length > 0) {
    const cases = long.map(({ value }) => value);
    const { line } = long[0]!;
    const message = `${resource}, line ${line}: the game cuts these names to ${MAX_RESREF_LENGTH} characters before it looks for them: ${someOf(cases)}`;
    faults.push({ rule: 'long-reference', resource, cases, location: { line }, message });
  }
  return faults;
}
