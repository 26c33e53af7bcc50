import { transcodeMarkedFile, type CodePage } from '../../bytes/code-pages.js';
import type { Origin } from '../../diagnostics/diagnostic.js';
import { extensionOf, withoutExtension } from '../../names.js';
import type { References } from '../references.js';
import type { Resources } from '../resources.js';
import { isBase } from './checks/holdings.js';
import { SELF_LOADED, SUSPECTS, leadersOf } from './checks/imports.js';
import { pathOf, isTexture, mapOf } from './checks/map-paths.js';
import { DATA_KINDS, pathsInData, rejectUnmarkedText } from './formats/data-paths.js';
import { decodeRawName, rawText } from './formats/mpq/raw-names.js';
import { pathsInModel } from './formats/sniff.js';
import { isModel, resourceName, rootsOf, UNNAMED_FOLDER, MODEL_EXTENSIONS } from './paths.js';
import { findTexture } from './textures.js';

/** The list of imports names every one, used or not. */
const REFERRING_KINDS = DATA_KINDS.filter((kind) => kind !== 'imp');

/** The game derives these paths from the file names of icons. */
const DISABLED_ICON = /^replaceabletextures\/commandbuttonsdisabled\//;
const MAP_DATA_FILES = [
  'war3map.w3i',
  'war3map.w3u',
  'war3map.j',
  'scripts/war3map.j',
  'war3map.lua',
  'war3campaign.w3f',
];

const isImported = (resources: Resources, name: string): boolean => !isBase(resources.copies(name)[0]!);

function readPaths(bytes: Uint8Array, origin: Origin, name: string, codePage?: CodePage): string[] {
  rejectUnmarkedText(bytes, origin);
  const transcoded = transcodeMarkedFile(bytes);
  const content = transcoded ?? bytes;
  const read = (offset: number, length: number): Uint8Array => content.subarray(offset, offset + length);
  const paths = isModel(name)
    ? pathsInModel({ name: origin, size: content.length, read })
    : pathsInData(extensionOf(name), rawText(content));
  return paths.map((path) => decodeRawName(path, transcoded ? 'utf-8' : codePage));
}

/** What a map's data and scripts name, and what a model names without drawing it. Only what exists is recorded. */
export const REFERENCES: References = {
  referrers: (resources) =>
    REFERRING_KINDS.flatMap((kind) => resources.list('', kind)).filter((name) => isImported(resources, name)),

  follow({ referred }, name) {
    const kind = extensionOf(name);
    if (!isModel(name) && !REFERRING_KINDS.includes(kind)) return;
    const paths = referred.read(name, (bytes, origin, codePage) => readPaths(bytes, origin, name, codePage));
    const asking = referred.askedBy(name);
    for (const path of paths ?? []) {
      const found = findArt(asking, resourceName(path), name);
      if (found) asking.wantedAs(roleOf(found)).use(found);
    }
  },

  tellsAll: () => false,
  isLookedInto: (role) => role === 'model',
  passesOn: () => true,
  tableOf: () => undefined,

  suspects(resources, hasUsers) {
    const hasModels = MODEL_EXTENSIONS.some((extension) => resources.list('', extension).length > 0);
    return (name) => {
      const path = pathOf(name);
      if (!SUSPECTS.test(path) || SELF_LOADED.test(path) || path.startsWith(UNNAMED_FOLDER) || DISABLED_ICON.test(path))
        return false;
      // A plain directory has no scripts or object data, which are all that names a model or a sound.
      const isInMap = MAP_DATA_FILES.some((file) => resources.has(mapOf(name) + file));
      if (!isInMap && !(hasModels && isTexture(path))) return false;
      return ![path, ...leadersOf(name)].some(hasUsers) && !resources.copies(name).some(isBase);
    };
  },
  unsuspected:
    "The game's own files are passed over, as are those that take their place, portraits and variations of models in use, disabled icons, and all but models, textures and sounds. Outside a map, only the textures of models are judged.",
};

/** The game's data says `.mdl`, or nothing, where it means `.mdx`. */
function findArt(resources: Resources, path: string, asker: string): string | undefined {
  if (!path) return undefined;
  const extension = extensionOf(path);
  const mayBeModel = isModel(path) || extension === '';
  const names = mayBeModel ? ['mdx', 'mdl'].map((each) => `${withoutExtension(path)}.${each}`) : [path];
  const found = rootsOf(asker)
    .flatMap((root) => names.map((each) => root + each))
    .find((each) => resources.has(each));
  return found ?? (/^(blp|tga|dds|tif|)$/.test(extension) ? findTexture(resources, path, asker) : undefined);
}

function roleOf(name: string): string {
  if (isModel(name)) return 'model';
  if (/\.(blp|tga|dds)$/.test(name)) return 'texture';
  return /\.(wav|mp3|flac|ogg)$/.test(name) ? 'sound' : 'file';
}
