import { extensionOf, parentOf } from '../../../names.js';
import { isFolder, type Disk } from '../../disk.js';
import type { SourceKind } from '../../game.js';
import { MAX_SEARCHED_DIRECTORY_COUNT, walkFolders } from '../../tree.js';
import { rootAbove } from './folders.js';
import { installAround, installAt } from './identify.js';
import { managedAt } from './mod-organizer.js';
import { configAt } from './openmw.js';
import { isArchiveName, isPluginName } from './stack.js';

/** What a mod that only replaces textures comes with. Any other file may be another game's. */
const PLAIN_TYPES = /^(dds|tga|bmp|png|jpe?g|txt|md|ini|xml|pdf|rtf|html?|url|)$/;

export function owns(_disk: Disk, file: string): boolean {
  return /^(nif|kf|btr|bto|bsa|ba2|bgsm|bgem|es[mpl])$/.test(extensionOf(file));
}

export function recognise(disk: Disk, path: string): SourceKind | undefined {
  const around = disk.unwatched();
  if (managedAt(around, path) || configAt(around, path) || installAt(around, path)) return 'installation';
  if (isFolder(disk, path)) return holdsOwn(around, path) || isInData(around, path) ? 'folder' : undefined;
  if (isArchiveName(path)) return 'archive';
  return owns(disk, path) || (PLAIN_TYPES.test(extensionOf(path)) && isInData(around, parentOf(path)))
    ? 'file'
    : undefined;
}

/** Whether a folder is part of the art of an installation, or of a mod that is plainly for these games. */
function isInData(disk: Disk, folder: string): boolean {
  const root = rootAbove(folder);
  if (root === undefined) return false;
  const isSign = (name: string): boolean => /^meshes$/i.test(name) || isPluginName(name) || isArchiveName(name);
  const entries = disk.list(root).filter(({ name }) => isSign(name));
  const isSure = ({ name }: { name: string }): boolean => owns(disk, name) || holdsOwn(disk, disk.resolve(root, name));
  return installAround(disk, folder) !== undefined || entries.some(isSure);
}

function holdsOwn(disk: Disk, root: string): boolean {
  let folders = 0;
  let hasTextures = false;
  let isPlain = true;
  for (const { folder, files } of walkFolders(disk, root)) {
    if (files.some((file) => owns(disk, file))) return true;
    hasTextures ||= /^(data( files)?\/)?textures\//i.test(folder) && files.some((file) => extensionOf(file) === 'dds');
    isPlain &&= files.every((file) => PLAIN_TYPES.test(extensionOf(file)));
    if (++folders === MAX_SEARCHED_DIRECTORY_COUNT) break;
  }
  return hasTextures && isPlain;
}
