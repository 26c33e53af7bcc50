import { encodeUtf8 } from '../../../bytes/code-pages.js';
import { extensionOf } from '../../../names.js';
import type { Conversions, Converter } from '../../conversions.js';
import { GFF_EXTENSIONS } from '../formats/resource-types.js';
import { Library, type Locale } from '../library.js';
import { writeGffJson } from '../writers/gff-json-writer.js';
import { galleryOf } from './gallery.js';
import { toTextModel } from './text-model.js';
import { workingCopy } from './working-copy.js';

export function createConversions(locale: Locale): Conversions {
  const models: Converter = {
    names: ['mdl', 'text', 'ascii'],
    from: 'Models',
    label: 'Text MDL',
    convert: (resources, name) => (extensionOf(name) === 'mdl' ? toTextModel(resources, name) : undefined),
  };
  const structures: Converter = {
    names: ['json'],
    from: 'Blueprints and areas',
    label: 'JSON',
    convert(resources, name) {
      const gff = GFF_EXTENSIONS.has(extensionOf(name)) ? resources.read(name, locale.readGff) : undefined;
      return gff && { name: `${name}.json`, bytes: encodeUtf8(writeGffJson(gff)), warnings: [] };
    },
  };
  return {
    converters: [models, structures],
    workingCopy,
    gallery: (resources) => galleryOf(new Library(resources, locale)),
  };
}
