import { hasTag } from '../../bytes/byte-reader.js';
import { FormatError } from '../../bytes/format-error.js';
import { getCodePageAdvice, readTextFile } from '../../bytes/text-file.js';
import { createWarning, type Origin, type Diagnostic } from '../../diagnostics/diagnostic.js';
import { extensionOf } from '../../names.js';
import { playableWav } from '../../sound/wav.js';
import type { Content, SoundContent, TableContent } from '../content.js';
import type { Resources } from '../resources.js';
import { viewImage } from '../view-image.js';
import { readImportList, type Import } from './formats/imports.js';
import { readModel } from './formats/mdx/mdx.js';
import { modelTree } from './formats/mdx/views.js';
import { DEFAULT_ENCODING } from './formats/name-encoding.js';
import { kindOf } from './formats/sniff.js';
import { resourceName, rootsOf } from './paths.js';
import { findTexture, readTexture, TEXTURE_EXTENSIONS } from './textures.js';

const TEXT_EXTENSIONS: ReadonlySet<string> = new Set('txt j lua ai wts slk fdf toc json ini mdl md csv xml'.split(' '));
const MEDIA_TYPES: Record<string, string> = { mp3: 'audio/mpeg', flac: 'audio/flac', ogg: 'audio/ogg' };

export function view(resources: Resources, name: string): Content | undefined {
  const extension = extensionOf(name);
  return resources.read(name, (bytes, source, codePage): Content | undefined => {
    if (TEXTURE_EXTENSIONS.includes(extension)) return viewImage(readTexture(bytes, source));
    if (extension === 'mdx' || hasTag(bytes, 'MDLX')) {
      const find = (path: string): string | undefined => findTexture(resources, path, name);
      return { kind: 'tree', nodes: modelTree(resources, readModel(bytes, source, codePage), find) };
    }
    if (TEXT_EXTENSIONS.has(extension) || name.endsWith('(listfile)')) {
      return { kind: 'text', text: readTextFile(bytes, source, codePage ?? DEFAULT_ENCODING) };
    }
    if (extension === 'wav' || Object.hasOwn(MEDIA_TYPES, extension)) return viewSound(bytes, source, extension);
    return extension === 'imp' ? viewImports(resources, name, readImportList(bytes, source, codePage)) : undefined;
  });
}

/** Importers rename sounds freely, so the bytes decide. */
function viewSound(bytes: Uint8Array, source: Origin, extension: string): SoundContent {
  if (hasTag(bytes, 'RIFF')) return { kind: 'sound', mediaType: 'audio/wav', ...playableWav(bytes, source) };
  const format = [kindOf(bytes.subarray(0, 4)), extension].find((each) => Object.hasOwn(MEDIA_TYPES, each));
  if (!format) throw new FormatError(source, 'it is not WAV, MP3, FLAC or Ogg sound');
  return { kind: 'sound', format: format.toUpperCase(), mediaType: MEDIA_TYPES[format]!, bytes };
}

function viewImports(resources: Resources, list: string, imports: readonly Import[]): TableContent {
  const [root] = rootsOf(list);
  const links: Record<string, string> = {};
  const warnings: Diagnostic[] = [];
  const rows = imports.map(({ candidates }) => {
    const found = candidates.find((path) => resources.has(root + resourceName(path)));
    const copy = found === undefined ? undefined : resources.copies(root + resourceName(found))[0];
    const path = found ?? candidates[0]!;
    if (copy) links[path.toLowerCase()] = copy.name;
    else {
      const message = `${path} is listed, but there is no such file. Import it, or remove it from the list${getCodePageAdvice(path)}`;
      warnings.push(
        createWarning('missing-resource', message, { resource: list, data: { name: path, role: 'import' } }),
      );
    }
    return [path, copy ? String(copy.size) : null];
  });
  return { kind: 'table', columns: ['Path', 'Bytes'], rows, meanings: {}, links, warnings };
}
