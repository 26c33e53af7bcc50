import { decodeTextFile } from '../../../bytes/code-pages.js';
import { createWarning } from '../../../diagnostics/diagnostic.js';
import type { StoredImage } from '../../../image/image.js';
import { extensionOf } from '../../../names.js';
import type { Content, ImageContent } from '../../content.js';
import type { Options } from '../../controls.js';
import { Findings } from '../../findings.js';
import { Textures } from '../assembly/textures.js';
import { dyeOptions } from '../creature/outfit.js';
import { dyeControl } from '../dye-controls.js';
import { isCompiled, readMdl } from '../formats/mdl/mdl.js';
import { layersOf, paintPlt, readPlt, type Plt } from '../formats/plt.js';
import { GFF_EXTENSIONS } from '../formats/resource-types.js';
import { readSound } from '../formats/sound.js';
import { readEditorTga, readGameDds } from '../formats/texture.js';
import { readTlk } from '../formats/tlk.js';
import type { Library } from '../library.js';
import { rampsOf } from '../palettes.js';
import { gffJson, gffTree } from './gff-views.js';
import { modelJson, modelTree } from './model-views.js';
import { viewTlk, viewTwoDa } from './tables.js';

const TEXT_EXTENSIONS: ReadonlySet<string> = new Set(
  'txt ini nss txi mtr set shd lod tml lua sql jui css ids ndb wok pwk dwk json md csv'.split(' '),
);

export function view(library: Library, name: string, options: Options): Content | undefined {
  const { resources, locale } = library;
  const extension = extensionOf(name);
  return resources.read(name, (bytes, source): Content | undefined => {
    const text = (): Content => ({ kind: 'text', text: decodeTextFile(bytes, locale.codePage) });
    if (GFF_EXTENSIONS.has(extension))
      return { kind: 'tree', nodes: gffTree(library, locale.readGff(bytes, source).root) };
    if (TEXT_EXTENSIONS.has(extension)) return isCompiled(bytes) ? undefined : text();
    switch (extension) {
      case '2da':
        return viewTwoDa(library, locale.readTwoDa(bytes, source));
      case 'tlk':
        return viewTlk(library, readTlk(bytes, source, locale.codePage));
      case 'tga':
        return viewImage(readEditorTga(bytes, source));
      case 'dds':
        return viewImage(readGameDds(bytes, source));
      case 'plt':
        return viewPlt(library, readPlt(bytes, source), options);
      case 'mdl':
        return isCompiled(bytes) ? { kind: 'tree', nodes: modelTree(resources, readMdl(bytes, source)) } : text();
      case 'wav':
      case 'bmu':
        return readSound(bytes, source);
      default:
        return undefined;
    }
  });
}

export function toJson({ resources, locale }: Library, name: string): unknown {
  const extension = extensionOf(name);
  if (GFF_EXTENSIONS.has(extension))
    return resources.read(name, (bytes, source) => gffJson(locale.readGff(bytes, source)));
  return extension === 'mdl' ? resources.read(name, (bytes, source) => modelJson(readMdl(bytes, source))) : undefined;
}

function viewImage(image: StoredImage): ImageContent {
  const levels = Array.from({ length: image.levelCount }, (_, level) => image.level(level));
  return { kind: 'image', format: image.format, levels, controls: [] };
}

function viewPlt({ resources }: Library, plt: Plt, options: Options): ImageContent {
  const findings = new Findings();
  const { palettes } = new Textures(resources, findings);
  const dyes = dyeOptions(options);
  const layers = layersOf(plt);
  const levels = [paintPlt(plt, rampsOf(dyes, layers, palettes))];
  const { missing } = findings.summary();
  return {
    kind: 'image',
    format: missing.length > 0 ? `PLT, grey without ${missing.join(', ')}` : 'PLT',
    levels,
    controls: layers.map((layer) => dyeControl(layer, dyes, palettes)),
    warnings: missing.map((name) =>
      createWarning(
        'missing-resource',
        `missing palette ${name}, so its layers are grey. Open it together with the game`,
        { data: { name, role: 'palette' } },
      ),
    ),
  };
}
