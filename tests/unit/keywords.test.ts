import { expect, test } from 'vitest';
import { formatDiagnostics } from '../../src-shared/diagnostics/diagnostic.js';
import { readKeywords } from '../../src-shared/games/nwn/formats/keywords.js';
import { bytesOf } from '../support/installs.js';

const read = (text: string) => readKeywords(bytesOf(text), 'a.txi');

test('case, comments and quotes are dropped, and the last of a repeated keyword stands', () => {
  const keywords = read('# clamp 1\r\n// decal 1\r\nTexture0 old\r\n\tTEXTURE0 "New" // why\r\nmipmap 0# off');
  expect(Object.fromEntries(keywords)).toEqual({ texture0: 'new', mipmap: '0' });
});

test('a list that is too short is reported, and the keyword after it is still read', () => {
  const keywords = read('channeltranslate 2\n.5\n-1\nchannelscale 8\n1\n1\n1\n1\nclamp 2\n');
  expect(keywords.get('clamp')).toBe('2');
  expect(formatDiagnostics(keywords.warnings)).toEqual([
    'a.txi, line 4: channelscale states 8 lines and has 4. Correct the count, or add the lines',
  ]);
});
