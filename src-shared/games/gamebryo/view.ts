import { shortestFloat } from '../../bytes/floats.js';
import { readTextFile } from '../../bytes/text-file.js';
import { extensionOf } from '../../names.js';
import { playableWav } from '../../sound/wav.js';
import type { Content, TreeContent, TreeNode } from '../content.js';
import type { Resources } from '../resources.js';
import { viewImage } from '../view-image.js';
import { readMaterialFile, type MaterialFile } from './formats/material-file.js';
import { readTexture } from './formats/texture.js';
import { isTextureName } from './named-files.js';
import { findTexture, isMaterialFile, namesAFile } from './paths.js';

const TEXT_EXTENSIONS: ReadonlySet<string> = new Set(
  'txt ini cfg toml json yaml xml html md csv log psc lua omwscripts lst ccc nam flg'.split(' '),
);
/** Formats whose own encoding is UTF-8. The games read the others in the system's code page. */
const UTF8_EXTENSIONS: ReadonlySet<string> = new Set('cfg toml json yaml xml html md lua omwscripts'.split(' '));
const MEDIA_TYPES: ReadonlyMap<string, string> = new Map([
  ['mp3', 'audio/mpeg'],
  ['ogg', 'audio/ogg'],
]);

export function view(resources: Resources, name: string): Content | undefined {
  const extension = extensionOf(name);
  const mediaType = MEDIA_TYPES.get(extension);
  if (isTextureName(name)) return resources.read(name, (bytes, source) => viewImage(readTexture(bytes, source)));
  if (isMaterialFile(name))
    return resources.read(name, (...file) => viewMaterial(resources, readMaterialFile(...file)));
  if (TEXT_EXTENSIONS.has(extension)) {
    return resources.read(name, (bytes, source, codePage = 1252): Content => ({
      kind: 'text',
      text: readTextFile(bytes, source, UTF8_EXTENSIONS.has(extension) ? 'utf-8' : codePage),
    }));
  }
  if (extension === 'wav') {
    return resources.read(name, (bytes, source): Content => ({
      kind: 'sound',
      mediaType: 'audio/wav',
      ...playableWav(bytes, source),
    }));
  }
  if (!mediaType) return undefined;
  return resources.read(name, (bytes): Content => ({
    kind: 'sound',
    format: extension.toUpperCase(),
    mediaType,
    bytes,
  }));
}

function viewMaterial(resources: Resources, { version, shading, alpha }: MaterialFile): TreeContent {
  const { textures, ...settings } = shading;
  const paths = Object.entries(textures)
    .filter(([, path]) => namesAFile(path))
    .map(([label, value]) => ({ label, type: 'texture', value, link: findTexture(resources, value) }));
  return {
    kind: 'tree',
    nodes: [
      { label: 'Version', type: 'number', value: String(version) },
      ...paths,
      { label: 'Shading', type: 'list', children: fieldsOf(settings) },
      { label: 'Alpha', type: 'list', children: fieldsOf(alpha) },
    ],
  };
}

function fieldsOf(record: object): TreeNode[] {
  return Object.entries(record).flatMap(([key, value]: [string, unknown]) => {
    if (value === undefined) return [];
    const parts = [value].flat().map((part) => JSON.stringify(typeof part === 'number' ? shortestFloat(part) : part));
    const label = key.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
    return { label, type: typeof value === 'boolean' ? 'flag' : 'number', value: parts.join(' ') };
  });
}
