import fs from 'node:fs';
import path from 'node:path';
import { isWithinDirectory, walkContent, type DirectoryReader } from '../../../src-shared/games/content-walk.js';
import type { LooseFile, Refusal } from '../../../src-shared/games/packing.js';
import { withForwardSlashes } from '../../../src-shared/names.js';
import { fileError } from '../../catalog/system-errors.js';

export interface FoundFiles {
  readonly files: LooseFile[];
  readonly skipped: string[];
  readonly refused: Refusal[];
}

/** Unlike a `Disk`, it lists broken links and special files, and throws for a directory that cannot be read. */
const strictReader: DirectoryReader = {
  list(directory) {
    try {
      return fs
        .readdirSync(directory, { withFileTypes: true })
        .map((entry) => ({
          name: entry.name,
          isFolder: entry.isSymbolicLink() ? isDirectory(path.join(directory, entry.name)) : entry.isDirectory(),
        }))
        .toSorted((a, b) => (a.name < b.name ? -1 : 1));
    } catch (error) {
      throw fileError(directory, error);
    }
  },
  resolve: (directory, relativePath) => path.resolve(directory, relativePath),
  resolveDirectory: (directory) => fs.realpathSync.native(directory),
};

/** Every file below `root`, except `output`. A link whose target is outside `root` is refused. */
export function findLooseFiles(root: string, output: string): FoundFiles {
  const realRoot = fs.realpathSync.native(root);
  const realOutput = findRealPath(output);
  const { files, ignoredFiles, skippedDirectories } = walkContent(strictReader, root);
  const found: FoundFiles = { files: [], skipped: [...ignoredFiles], refused: [] };
  const packedPaths = new Set(files);
  const refuseLink = (link: string): void => {
    const problem = `it is a link to ${findRealPath(path.join(root, link))}, outside the folder. Replace it with a copy, or remove it`;
    found.refused.push({ path: link, problem });
  };

  for (const { path: directory, reason } of skippedDirectories) {
    if (reason === 'external-link') refuseLink(directory);
    else found.skipped.push(reason === 'hidden' ? directory : `${directory}/`);
  }
  for (const relativePath of files.toSorted()) {
    const file = path.join(root, relativePath);
    const realPath = findRealPath(file);
    if (file === output || (realPath !== undefined && realPath === realOutput)) continue;
    if (realPath === undefined) found.refused.push({ path: relativePath, problem: 'it is a link to nothing' });
    else if (isWithinDirectory(realPath, realRoot)) {
      const stats = fs.statSync(realPath);
      const target = withForwardSlashes(path.relative(realRoot, realPath));
      if (!packedPaths.has(target)) {
        found.refused.push({
          path: relativePath,
          problem: `it is a link to ${target}, which is hidden or not for packing. Replace it with a copy, or remove it`,
        });
      } else if (stats.isFile()) found.files.push({ path: relativePath, size: stats.size });
      else found.refused.push({ path: relativePath, problem: 'it is not a plain file' });
    } else refuseLink(relativePath);
  }
  return { ...found, skipped: found.skipped.toSorted() };
}

/** Undefined for a missing file, a broken link or a cycle of links. */
function findRealPath(file: string): string | undefined {
  return fs.existsSync(file) ? fs.realpathSync.native(file) : undefined;
}

function isDirectory(file: string): boolean {
  return fs.existsSync(file) && fs.statSync(file).isDirectory();
}
