import { extensionOf } from '../../../names.js';
import type { Decoder } from '../../resources.js';
import { isCompiledModel, readCompiledModel } from './compiled/read.js';
import type { Model } from './model.js';
import { readTextModel } from './text/read.js';

/** `mdl` is what consoles call a Model00p. */
export const COMPILED_EXTENSIONS = ['model00p', 'mdl'];
export const TEXT_EXTENSIONS = ['model00a', 'lta'];

export function isModel(name: string): boolean {
  return [...COMPILED_EXTENSIONS, ...TEXT_EXTENSIONS].includes(extensionOf(name));
}

const readText: Decoder<Model> = (bytes, source, codePage) =>
  isCompiledModel(bytes) ? readCompiledModel(bytes, source, codePage) : readTextModel(bytes, source, codePage);

export function modelReaderFor(name: string): Decoder<Model> {
  return TEXT_EXTENSIONS.includes(extensionOf(name)) ? readText : readCompiledModel;
}
