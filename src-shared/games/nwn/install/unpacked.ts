import type { CodePage } from '../../../bytes/code-pages.js';
import { ResourceOrigin, type Origin } from '../../../diagnostics/diagnostic.js';
import { baseName, extensionOf, withoutExtension } from '../../../names.js';
import { encodeNames, folderLayer, type Layer, type LayerHost } from '../../layer.js';
import { createSkipDiagnostics } from '../../skipped-directories.js';
import { readGffJson } from '../formats/gff-json.js';
import { typeOfExtension } from '../formats/resource-types.js';
import { writeGff } from '../writers/gff-writer.js';
import { isGffJson, listContentFiles, type ContentFiles } from './content-layer.js';

/** A subdirectory that is named for a resource type, such as `2da`, may be a link to one that repositories share. */
const followsExternalLink = (path: string): boolean => typeOfExtension(path) !== undefined;

/** A HAK as a repository keeps it: its files lie at any depth, and a GFF may be kept as JSON. */
export function unpackedLayer(host: LayerHost, path: string, kind: string): Layer {
  return createUnpackedLayer(host, path, kind, listContentFiles(host, path, { followsExternalLink }));
}

/**
 * The same for a module, whose directory may also hold its HAKs.
 * @param info The resource name and the path of its module information, which hides any other file of that name.
 * @param haks The names of the HAKs that it lists, without extensions.
 */
export function createUnpackedModuleLayer(
  host: LayerHost,
  path: string,
  info: readonly [name: string, file: string] | undefined,
  haks: readonly string[],
): Layer {
  const hakNames = new Set(haks.map((name) => name.toLowerCase()));
  const isListedHak = (directory: string): boolean => hakNames.has(directory.toLowerCase().replace(/^haks?\//, ''));
  const { files, skippedDirectories } = listContentFiles(host, path, {
    followsExternalLink,
    getSkipReason: (directory) =>
      isListedHak(directory) || /^haks?\//i.test(directory) ? 'unlisted-archive' : undefined,
  });
  const content = {
    files: files.filter((file) => !/^(haks?|tlk)\/[^/]+\.(hak|tlk)$/i.test(file)),
    skippedDirectories: skippedDirectories.filter((directory) => !isListedHak(directory.path)),
  };
  return createUnpackedLayer(host, path, 'module', content, info);
}

/** Converts the content of `file` if it is a GFF that is kept as JSON. */
export function toResourceBytes(
  bytes: Uint8Array,
  file: string,
  layerLabel: string,
  codePage: CodePage | undefined,
): Uint8Array {
  if (!isGffJson(file)) return bytes;
  const defaultKind = extensionOf(withoutExtension(file)).toUpperCase();
  return writeGff(readGffJson(bytes, new ResourceOrigin(baseName(file), layerLabel), defaultKind, codePage));
}

function createUnpackedLayer(
  { disk, codePage }: LayerHost,
  path: string,
  kind: string,
  content: ContentFiles,
  pinnedEntry?: readonly [name: string, file: string],
): Layer {
  const candidates = content.files.map((file) => {
    const name = baseName(isGffJson(file) ? withoutExtension(file) : file).toLowerCase();
    return [name, disk.resolve(path, file)] as const;
  });
  const binaryNames = new Set(candidates.flatMap(([name, file]) => (isGffJson(file) ? [] : name)));
  const entries = [
    ...(pinnedEntry ? [pinnedEntry] : []),
    ...candidates.filter(
      ([name, file]) =>
        name !== pinnedEntry?.[0] && file !== pinnedEntry?.[1] && !(isGffJson(file) && binaryNames.has(name)),
    ),
  ];
  const files = entries.map(([, file]) => file);
  const stored = folderLayer(disk, path, kind, undefined, files);

  const read = (entry: number, source: Origin): Uint8Array =>
    toResourceBytes(stored.read(entry, source), files[entry]!, stored.label, codePage);

  const convertedSizes = new Map<number, number>();
  return {
    ...stored,
    names: encodeNames(entries.map(([name]) => name)),
    warnings: createSkipDiagnostics(stored.label, content.skippedDirectories),
    read,
    locate(entry) {
      const place = stored.locate(entry);
      if (place.unavailable || !isGffJson(place.file)) return place;
      try {
        if (!convertedSizes.has(entry)) convertedSizes.set(entry, read(entry, place.file).length);
      } catch {
        // Whoever reads it hears what is wrong.
        convertedSizes.set(entry, place.size);
      }
      return { ...place, size: convertedSizes.get(entry)! };
    },
  };
}
