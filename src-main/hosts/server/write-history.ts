import fs from 'node:fs';
import path from 'node:path';
import { createDirectory } from '../../catalog/create-directory.js';
import { getRealPath, PathGrants } from '../../catalog/path-grants.js';

const FILE_NAME = 'served-writes.log';

/**
 * The directories that a served page has written to, in this run or an earlier one. A game's settings file in one of
 * them may be the page's own work, so the paths that it names are not granted unasked.
 */
export class WriteHistory {
  private readonly directories = new PathGrants();
  private readonly file: string;

  constructor(
    private readonly settingsDirectory: string,
    droppedDirectory: string,
  ) {
    this.file = path.join(settingsDirectory, FILE_NAME);
    this.directories.add(droppedDirectory, 'write');
    // The paths are NUL-terminated, as a name may hold a line feed.
    const realPaths = fs.existsSync(this.file) ? fs.readFileSync(this.file, 'utf8').split('\0').slice(0, -1) : [];
    for (const realPath of realPaths) this.directories.addGrant({ realPath, scope: 'write' });
  }

  add(directory: string): void {
    if (this.contains(directory)) return;
    this.directories.add(directory, 'write');
    try {
      createDirectory(this.settingsDirectory);
      // Appended, as several servers may share the file.
      fs.appendFileSync(this.file, `${getRealPath(directory)}\0`);
    } catch {
      // Recent sources cannot be saved there either, and the workbench reports that.
    }
  }

  contains(file: string): boolean {
    return this.directories.covers(file, 'write');
  }
}
