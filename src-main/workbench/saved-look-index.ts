import fs from 'node:fs';
import path from 'node:path';
import type { Row } from '../../src-shared/api/lists.js';
import { messageOf } from '../../src-shared/bytes/format-error.js';
import { LOOK_ENDING, MAX_LOOK_BYTES, readLookFile, SAVED_LOOKS_LIST } from '../../src-shared/look-file.js';
import type { ListQuery } from '../../src-shared/requests.js';
import { createRowResult, type ListResult } from './list-result.js';
import { matchesSearch, toExactName } from './resource-listing.js';
import { describeMissingBase, findBase } from './saved-looks.js';
import type { Session } from './session.js';

const RESCAN_INTERVAL_MS = 2000;

export interface LookLocations {
  readonly files: readonly string[];
  /** The looks that lie directly in these are listed too. */
  readonly directories: readonly string[];
}

/** The saved looks of the open game. Their directories are not watched, since exports are written there too. */
export class SavedLookIndex {
  private rows: Row[] = [];
  private fingerprint = '';
  private nextScanTime = 0;

  constructor(
    private readonly session: Session,
    private readonly getLocations: () => LookLocations,
  ) {}

  invalidate(): void {
    this.nextScanTime = 0;
  }

  /** @returns Whether the list changed. */
  rescanIfStale(): boolean {
    if (performance.now() < this.nextScanTime) return false;
    this.nextScanTime = performance.now() + RESCAN_INTERVAL_MS;
    const { files, directories } = this.getLocations();
    const looks = [...new Set([...files, ...directories.flatMap(listLookFiles)])].flatMap(statLookFile);
    const fingerprint = JSON.stringify(looks);
    if (fingerprint === this.fingerprint) return false;
    this.fingerprint = fingerprint;
    const uniqueLooks = new Map(looks.toReversed().map((look) => [look.realPath, look]));
    this.rows = [...uniqueLooks.values()]
      .flatMap(({ file }) => this.describeLook(file))
      .toSorted((a, b) => a.label.localeCompare(b.label));
    return true;
  }

  /** A look that does not open over this source is listed only by a search, or by its kind. */
  find({ text, type, layer }: ListQuery): ListResult {
    const matches = this.rows.filter(
      ({ name, label, detail }) => layer === undefined && matchesSearch(text, [label, path.basename(name), detail]),
    );
    const isListed = ({ problem }: Row): boolean =>
      type === undefined ? problem === undefined || text.trim() !== '' : type === SAVED_LOOKS_LIST;
    const isExact = ({ name, label }: Row): boolean =>
      [label, path.basename(name)].map(toExactName).includes(toExactName(text));
    const types = this.rows.length > 0 ? [{ type: SAVED_LOOKS_LIST, count: matches.length }] : [];
    return { ...createRowResult(matches.filter(isListed), isExact), types };
  }

  private describeLook(file: string): Row[] {
    const { session } = this;
    const row = { name: file, label: path.basename(file).slice(0, -LOOK_ENDING.length) };
    try {
      const look = readLookFile(session.disk.unwatched().read(file), path.basename(file));
      if (look.game !== session.game.id) return [];
      const hasBase = findBase(session, look.base, path.dirname(file), session.disk.unwatched()) !== undefined;
      const problem = hasBase ? undefined : describeMissingBase(look, path.dirname(file));
      return [{ ...row, detail: `look of ${look.base.name}`, problem }];
    } catch (error) {
      return [{ ...row, detail: 'look', problem: messageOf(error) }];
    }
  }
}

function listLookFiles(directory: string): string[] {
  try {
    const names = fs.readdirSync(directory).filter((name) => name.toLowerCase().endsWith(LOOK_ENDING));
    return names.map((name) => path.join(directory, name));
  } catch {
    // The directory does not exist before the first save, or its drive is not connected.
    return [];
  }
}

/** Empty for a file that has been deleted, or is too large to be a look. */
function statLookFile(file: string): { file: string; realPath: string; modifiedMs: number }[] {
  try {
    const stats = fs.statSync(file);
    if (!stats.isFile() || stats.size > MAX_LOOK_BYTES) return [];
    return [{ file, realPath: fs.realpathSync(file), modifiedMs: stats.mtimeMs }];
  } catch {
    return [];
  }
}
