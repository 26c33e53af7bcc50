import type { CodePage } from '../../../bytes/code-pages.js';
import { FormatError } from '../../../bytes/format-error.js';
import type { Origin } from '../../../diagnostics/diagnostic.js';
import { extensionOf, withForwardSlashes } from '../../../names.js';
import type { Resources } from '../../resources.js';
import type { Schema, Structure, Structures } from '../../structure.js';
import { assetName, findTexture, isMaterialFile } from '../paths.js';
import { dissect } from './dissect.js';
import { FieldWriter } from './fields.js';
import { plainStructure } from './plain-structure.js';
import { readSchema } from './read-schema.js';
import type { NifSchema } from './schema.js';
import { formatName, type FindFile } from './wording.js';

const EXTENSIONS = ['nif', 'kf', 'kfa', 'bto', 'btr', 'rdt', 'nifcache', 'texcache'];
const MOST_FAULTS_SHOWN = 5;

type Read = (bytes: Uint8Array, source: Origin, findFile: FindFile, codePage?: CodePage) => Structure;

export const NIF_STRUCTURES: Structures = {
  has: (name) => EXTENSIONS.includes(extensionOf(name)),
  read: (resources, name) => readResource(resources, name, plainStructure),
  schema: {
    name: 'nif.xml',
    advice:
      'The NifTools project describes every field in nif.xml, which its licence keeps out of Menagerie. ' +
      'NifSkope has a copy in its folder.',
    parse(bytes, source): Schema {
      const schema = readSchema(bytes, source);
      const read: Read = (...file) => fullStructure(schema, ...file);
      return { read: (resources, name) => readResource(resources, name, read) };
    },
  },
};

function readResource(resources: Resources, name: string, read: Read): Structure {
  const structure = resources.read(name, (bytes, source, codePage) =>
    read(bytes, source, fileFinder(resources, name), codePage),
  );
  if (!structure) throw new FormatError(name, 'there is no such resource');
  return structure;
}

export function fullStructure(
  schema: NifSchema,
  bytes: Uint8Array,
  source: Origin,
  findFile: FindFile,
  codePage?: CodePage,
): Structure {
  const file = dissect(bytes, source, schema, codePage);
  const { blocks, roots, isWhole, versions } = file;
  const writer = new FieldWriter(file, findFile);
  const warnings = [...file.warnings, ...schema.faults.slice(0, MOST_FAULTS_SHOWN)];
  return { format: formatName(versions), blocks, roots, isWhole, warnings, fieldsOf: (id) => writer.fieldsOf(id) };
}

function fileFinder(resources: Resources, model: string): FindFile {
  return (text) => {
    if (!/\.[a-z]\w{1,3}\s*$/i.test(text)) return undefined;
    const path = withForwardSlashes(text.trim()).toLowerCase();
    const names = isMaterialFile(text) ? [assetName(text, 'materials')] : [path, `meshes/${path}`];
    const isImage = /\.(dds|tga|bmp|png|jpg)$/.test(path);
    return isImage
      ? findTexture(resources, text, { bareName: true, beside: model })
      : names.find((name) => resources.has(name));
  };
}
