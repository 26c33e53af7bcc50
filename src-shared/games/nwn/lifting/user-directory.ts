import { baseName, parentOf } from '../../../names.js';
import { findPath, type Disk, type Machine } from '../../disk.js';
import type { UserDirectory } from '../../lifting.js';
import { guessUserFolder } from '../install/find.js';

const CONTENT_DIRECTORY = /^(modules|hak|patch)$/i;
const SETTINGS_FILES = ['nwn.ini', 'settings.tml'];

/** The directory above the `modules`, `hak` or `patch` directory that holds `targetPath`. */
export function findUserDirectory(disk: Disk, machine: Machine, targetPath: string): UserDirectory | undefined {
  const contentDirectory = parentOf(targetPath);
  if (!CONTENT_DIRECTORY.test(baseName(contentDirectory))) return undefined;
  const path = disk.resolve(contentDirectory, '..');
  const hasEntry = (name: string): boolean => findPath(disk, path, name) !== undefined;
  const defaultDirectory = guessUserFolder(disk, machine);
  const isDefault = defaultDirectory !== undefined && disk.resolve(defaultDirectory, '.') === path;
  return {
    path,
    isCertain: isDefault || SETTINGS_FILES.some(hasEntry) || (hasEntry('modules') && hasEntry('hak')),
    isDefault,
  };
}
