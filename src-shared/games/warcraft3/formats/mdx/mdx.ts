import { hasTag } from '../../../../bytes/byte-reader.js';
import { FormatError } from '../../../../bytes/format-error.js';
import type { Decoder } from '../../../resources.js';
import { readBinaryModel } from './binary/read.js';
import { findFaults } from './faults.js';
import type { Model } from './model.js';
import { readTextModel } from './text/read.js';

export { writeBinaryModel } from './binary/write.js';
export { writeTextModel } from './text/write.js';

/** MDX or MDL, told apart by the bytes, since mappers rename one to the other. */
export const readModel: Decoder<Model> = (bytes, source, codePage) => {
  if (bytes.length === 0)
    throw new FormatError(source, 'it is empty. Download or export it again', { code: 'truncated-file' });
  const model = hasTag(bytes, 'MDLX')
    ? readBinaryModel(bytes, source, codePage)
    : readTextModel(bytes, source, codePage);
  return { ...model, faults: findFaults(model) };
};
