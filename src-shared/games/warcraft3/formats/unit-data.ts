import { ByteReader, untilNul } from '../../../bytes/byte-reader.js';
import type { TextEncoding } from '../../../bytes/code-pages.js';
import type { Origin } from '../../../diagnostics/diagnostic.js';
import { decodeName, DEFAULT_ENCODING } from './name-encoding.js';

const STRING = 3;
/** From this version on, an object's changes come in sets. */
const WITH_SETS = 3;

/** A field that a map changes in one of its units, such as `umdl`, the model. */
export interface UnitText {
  readonly unit: string;
  readonly field: string;
  readonly text: string;
}

/** The texts in `war3map.w3u`: a table of changed units, and then one of new units. */
export function readUnitTexts(
  bytes: Uint8Array,
  source: Origin,
  encoding: TextEncoding = DEFAULT_ENCODING,
): UnitText[] {
  const reader = new ByteReader(bytes, source);
  const version = reader.u32('version');
  const texts: UnitText[] = [];
  const readChanges = (unit: string): void => {
    for (let left = reader.u32('change count'); left > 0; left--) {
      const field = reader.chars(4, 'field');
      if (reader.u32('type') === STRING) {
        const text = untilNul(bytes.subarray(reader.offset));
        reader.skip(text.length + 1);
        texts.push({ unit, field, text: decodeName(text, encoding) });
      } else reader.take(4, 'number');
      reader.take(4, 'end of the change');
    }
  };
  for (const table of ['changed', 'new']) {
    for (let left = reader.u32(`count of ${table} units`); left > 0; left--) {
      const [base, own] = [reader.chars(4, 'base id'), reader.chars(4, 'id')];
      for (let sets = version >= WITH_SETS ? reader.u32('set count') : 1; sets > 0; sets--) {
        if (version >= WITH_SETS) reader.u32('set flags');
        readChanges(own || base);
      }
    }
  }
  return texts;
}
