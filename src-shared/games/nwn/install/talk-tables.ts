import type { CodePage } from '../../../bytes/code-pages.js';
import { createWarning, ResourceOrigin, type Diagnostic } from '../../../diagnostics/diagnostic.js';
import { baseName } from '../../../names.js';
import { rangedFile } from '../../disk.js';
import type { NamedPath } from '../../game.js';
import { namesIn, type Layer } from '../../layer.js';
import { toRecoveredWarning } from '../../source-diagnostics.js';
import type { LocalisedString } from '../formats/gff.js';
import { stripColourTags } from '../formats/languages.js';
import { openTlk, type Tlk } from '../formats/tlk.js';
import type { Folders } from './folders.js';

const CUSTOM_TABLE_BIT = 0x01000000;
/** How many empty entries at the end of a table are passed to find its last text. */
const MAX_TRAILING_ENTRY_COUNT = 100;

/** The game's dialog.tlk and the module's own table, either of which may be absent. */
export class TalkTables {
  readonly files: NamedPath[] = [];
  readonly warnings: Diagnostic[] = [];
  private readonly dialog?: Tlk;
  private readonly custom?: Tlk;

  constructor(
    private readonly folders: Folders,
    customName: string | undefined,
    private readonly codePage: CodePage | undefined,
    /** Where a repository may keep the module's table. */
    surroundings: readonly string[] = [],
    /** NWSync's layers, the highest last. A server sends its table among its resources. */
    synced: readonly Layer[] = [],
  ) {
    const dialogPath = folders.inLanguage('dialog.tlk') ?? folders.inRoot('dialog.tlk');
    if (!dialogPath && folders.root !== undefined) this.warnings.push(createMissingDialogWarning(folders));
    this.dialog = this.open(dialogPath);
    this.custom = synced.map((layer) => this.openSynced(layer)).findLast(Boolean);
    if (this.custom || !customName) return;
    const file = `${customName.replace(/\.tlk$/i, '')}.tlk`;
    const path =
      folders.findIn([folders.aliased('tlk'), ...folders.inWorkshop('tlk'), folders.inRoot('data/tlk')], file) ??
      folders.findIn(surroundings, `tlk/${file}`) ??
      folders.findIn(surroundings, file);
    if (!path) this.warnings.push(createMissingTableWarning(folders, file));
    this.custom = this.open(path);
  }

  get language(): number {
    return this.dialog?.language ?? 0;
  }

  text(reference: number | undefined): string | undefined {
    if (reference === undefined || !Number.isInteger(reference) || reference < 0) return undefined;
    const table = reference & CUSTOM_TABLE_BIT ? this.custom : this.dialog;
    try {
      const text = table?.entry(reference & ~CUSTOM_TABLE_BIT & 0x7fffffff).text;
      return text && stripColourTags(text);
    } catch {
      // A damaged entry costs one name. Opening the table itself shows the error.
      return undefined;
    }
  }

  /** The embedded text in the user's language, else the talk table's, else any embedded text. */
  localise(string: LocalisedString | undefined): string | undefined {
    if (!string) return undefined;
    const { texts, reference } = string;
    const own = texts.get(this.language * 2) || texts.get(this.language * 2 + 1);
    const text = own || this.text(reference) || [...texts.values()].find(Boolean);
    return text && stripColourTags(text);
  }

  private openSynced(layer: Layer): Tlk | undefined {
    const names = namesIn(layer);
    // Of a table and its feminine twin, the shorter name is the table.
    const [name] = names.filter((each) => /^(?!dialogf?\.).*\.tlk$/.test(each)).toSorted((a, b) => a.length - b.length);
    if (name === undefined) return undefined;
    const source = new ResourceOrigin(name, layer.label);
    try {
      const bytes = layer.read(names.indexOf(name), source);
      const read = (offset: number, length: number): Uint8Array => bytes.subarray(offset, offset + length);
      return openTlk({ name: source, size: bytes.length, read }, this.codePage);
    } catch (error) {
      this.warnings.push(toRecoveredWarning(error, 'Labels stand in for its names'));
      return undefined;
    }
  }

  /** Texts are stored in the order of their entries, so a truncated table has lost its last one. */
  private checkLastText(table: Tlk): void {
    try {
      const firstIndex = Math.max(0, table.count - MAX_TRAILING_ENTRY_COUNT);
      for (let index = table.count - 1; index >= firstIndex; index--) if (table.entry(index).text) return;
    } catch (error) {
      this.warnings.push(toRecoveredWarning(error, 'Labels stand in for the lost names'));
    }
  }

  private open(path: string | undefined): Tlk | undefined {
    if (!path) return undefined;
    const name = baseName(path).toLowerCase();
    this.files.push({ name, path });
    try {
      const table = openTlk(rangedFile(this.folders.disk, path, name), this.codePage);
      this.checkLastText(table);
      return table;
    } catch (error) {
      this.warnings.push(toRecoveredWarning(error, 'Labels stand in for its names'));
      return undefined;
    }
  }
}

function createMissingDialogWarning(folders: Folders): Diagnostic {
  const searchedPaths = folders.getDialogPaths();
  const problem = "the game's talk table is missing, so labels stand in for its names";
  const message = `${problem}. Searched ${searchedPaths.join(' and ')}. Verify or reinstall the game`;
  return createWarning('missing-dialog-table', message, { resource: 'dialog.tlk', data: { searchedPaths } });
}

function createMissingTableWarning(folders: Folders, talkTable: string): Diagnostic {
  const directory = folders.getExpectedDirectory('tlk');
  const advice = directory === undefined ? 'Choose the user folder that has it' : `Copy it to ${directory}`;
  const message = `the module's talk table is missing, so labels stand in for its names. ${advice}`;
  return createWarning('missing-talk-table', message, { resource: talkTable, data: { talkTable, directory } });
}
