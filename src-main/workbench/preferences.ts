import fs from 'node:fs';
import path from 'node:path';
import { decodeTextFile, encodeUtf8 } from '../../src-shared/bytes/code-pages.js';
import { messageOf } from '../../src-shared/bytes/format-error.js';
import { preferences, type Preferences } from '../../src-shared/requests.js';
import { fileError } from '../catalog/system-errors.js';
import { prepareDirectory } from '../write-plan/temporary-files.js';
import { replaceOwnFiles } from '../write-plan/write-output.js';
import { whileLocked } from './file-lock.js';

const FILE_NAME = 'settings.json';
const VERSION = 1;

interface Stored {
  readonly values: Preferences;
  readonly problem?: string;
  /** The content of a file that may be replaced once this is set aside. With any other problem, it is left alone. */
  readonly damaged?: Uint8Array;
}

/** The settings file. It is read afresh for each change, as a second window may share it. */
export class PreferenceFile {
  private readonly file: string;

  constructor(private readonly folder: string) {
    this.file = path.join(folder, FILE_NAME);
  }

  read(): Stored {
    if (!fs.existsSync(this.file)) return { values: {} };
    try {
      return this.parse(fs.readFileSync(this.file));
    } catch (error) {
      return { values: {}, problem: `${fileError(this.file, error).message}, so settings are not kept` };
    }
  }

  /** Never loses a file that it could not read. */
  update(changes: Preferences): void {
    try {
      prepareDirectory(this.folder);
    } catch (error) {
      throw fileError(this.folder, error);
    }
    whileLocked(this.file, () => {
      const { values, problem, damaged } = this.read();
      if (problem !== undefined && !damaged) return;
      const text = JSON.stringify({ version: VERSION, ...values, ...changes }, undefined, 2);
      const aside = damaged ? [{ name: `${FILE_NAME}.damaged-${Date.now()}`, bytes: damaged }] : [];
      replaceOwnFiles(this.folder, [{ name: FILE_NAME, bytes: encodeUtf8(`${text}\n`) }, ...aside]);
    });
  }

  private parse(bytes: Uint8Array): Stored {
    const damage = (cause: string, values: Preferences = {}): Stored => {
      return { values, problem: `${this.file} is damaged, and will be set aside: ${cause}`, damaged: bytes };
    };
    let json: unknown;
    try {
      json = JSON.parse(decodeTextFile(bytes, 'utf-8'));
    } catch (error) {
      return damage(messageOf(error));
    }
    if (typeof json !== 'object' || !json || Array.isArray(json)) return damage('it holds no settings');
    const { version, ...values } = json as { version?: unknown };
    if (typeof version === 'number' && version > VERSION) {
      return { values: {}, problem: `${this.file} is from a newer release, so settings are not kept` };
    }
    const { data, error } = preferences.loose().safeParse(values);
    if (data) return { values: data };
    const sound = Object.entries(values).filter(([key]) => !error.issues.some((issue) => issue.path[0] === key));
    return damage(
      `"${error.issues[0]?.path.join('.')}" is not valid`,
      preferences.loose().parse(Object.fromEntries(sound)),
    );
  }
}
