import { readRange, type RangedFile } from '../../../bytes/ranged-file.js';
import type { EntryTable } from '../../layer.js';
import { EntryNames } from './entry-names.js';
import { INVALID_TYPE } from './resource-types.js';

const KINDS = ['HAK ', 'MOD ', 'ERF ', 'NWM ', 'SAV '];
const HEADER_SIZE = 160;
const KEY_TYPE_OFFSET = 20;
const LAYOUTS: Record<string, { keySize: number; fieldCount: number }> = {
  'V1.0': { keySize: 24, fieldCount: 2 },
  'E1.0': { keySize: 44, fieldCount: 4 },
};

/** Reads the tables of a HAK, module or ERF, and none of its content. */
export function readErfTable(file: RangedFile): EntryTable {
  const signature = readRange(file, 0, 8, 'signature');
  const kind = signature.chars(4, 'kind');
  const version = signature.chars(4, 'version');
  if (!KINDS.includes(kind))
    throw signature.error(`not a HAK, module or ERF: it starts with ${JSON.stringify(kind)}`, 0);
  const layout = LAYOUTS[version];
  if (!layout) {
    const why = version === 'V1.1' ? ': it is for Neverwinter Nights 2, or is an encrypted premium module' : '';
    throw signature.error(`version ${JSON.stringify(version)} is not supported${why}`, 4);
  }

  const { keySize, fieldCount } = layout;
  const header = readRange(file, 0, HEADER_SIZE, 'header');
  const count = header.seek(16).u32('entry count');
  const keys = readRange(file, header.seek(24).u32('key list'), count * keySize, `${count} keys`).bytes;
  const spanList = readRange(file, header.u32('resource list'), count * fieldCount * 4, `${count} resource records`);
  const spans = spanList.u32s(count * fieldCount, 'resource records');

  const names = new EntryNames(count);
  const fields = new Uint32Array(count * fieldCount);
  copyEntries(keys, keySize, spans, fieldCount, names, fields);
  return { ...names.finish(), fields: fields.subarray(0, names.count * fieldCount), files: [] };
}

/** Apart from the header's code, which V8 would otherwise compile along with it. */
function copyEntries(
  keys: Uint8Array,
  keySize: number,
  spans: Uint32Array,
  fieldCount: number,
  names: EntryNames,
  fields: Uint32Array,
): void {
  for (let index = 0, at = 0; at < keys.length; index++, at += keySize) {
    const type = keys[at + KEY_TYPE_OFFSET]! | (keys[at + KEY_TYPE_OFFSET + 1]! << 8);
    if (type === INVALID_TYPE) continue;
    for (let field = 0; field < fieldCount; field++) {
      fields[names.count * fieldCount + field] = spans[index * fieldCount + field]!;
    }
    names.add(keys, at, type, index);
  }
}
