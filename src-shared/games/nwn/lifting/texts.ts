import { ByteWriter } from '../../../bytes/byte-writer.js';
import { tryEncodeText } from '../../../bytes/code-pages.js';
import type { GffField, LocalisedString } from '../formats/gff.js';
import { getLanguageCodePage } from '../formats/languages.js';
import type { Library } from '../library.js';
import { areEqual, bytesOf } from './families.js';
import type { Move } from './move.js';
import type { Cells } from './table-edit.js';

export const NO_TEXT = 0xffffffff;
const CUSTOM_TEXT_BIT = 0x01000000;
/** Where one of these has no value, the toolset lists the row by its LABEL. */
const NAME_COLUMNS = ['string_ref', 'strref', 'name'];
const TEXT_COLUMNS = [...NAME_COLUMNS, 'description', 'baseitemstatref'];

function hasDialogTable({ locale }: Library): boolean {
  return locale.talk.files.some(({ name }) => name === 'dialog.tlk');
}

/**
 * Whether a string reference, stock or custom, would give another text in the target.
 * @param file The file that holds `reference`, unless a row does.
 */
export function isForeignText(move: Move, reference: number | undefined, file?: string): reference is number {
  const { source, target } = move.sides;
  if (reference === undefined || reference < 0 || reference === NO_TEXT) return false;
  if (source.locale.talk.text(reference) === target.locale.talk.text(reference)) return false;
  if (reference & CUSTOM_TEXT_BIT) return true;
  // Without the source's dialog.tlk there is no text to carry, and the reference is all that names the subject.
  if (!hasDialogTable(source)) return false;
  // A server or a translation has the same stock files, whose texts cannot be compared.
  const isComparable = hasDialogTable(target) && source.locale.talk.language === target.locale.talk.language;
  if (isComparable || file === undefined) return true;
  return !areEqual(bytesOf(source.resources, file), bytesOf(target.resources, file));
}

export function findForeignColumns(move: Move, cells: Cells): string[] {
  return TEXT_COLUMNS.filter((column) => isForeignText(move, Number(cells.get(column) ?? -1)));
}

/** Empties the `columns` of `cells`, and writes the text of the row's name into its LABEL. */
export function replaceRowTexts(move: Move, rowName: string, cells: Cells, columns: readonly string[]): void {
  const { source, target } = move.sides;
  for (const column of columns) {
    const text = source.locale.talk.text(Number(cells.get(column)));
    // A cell has no escapes for quotes or line breaks.
    const label = text?.replaceAll('"', "'").replaceAll(/\s+/g, ' ').trim();
    const isLabel =
      label && NAME_COLUMNS.includes(column) && cells.has('label') && tryEncodeText(label, target.locale.codePage);
    if (isLabel && cells.get('label')?.replaceAll('_', ' ') !== label) cells.set('label', label);
    const value = text === undefined ? `text ${cells.get(column)}` : `"${text}"`;
    const result = isLabel ? 'The cell is left empty, and LABEL has the text' : 'The cell is left empty';
    move.leave(rowName, `Its ${column.toUpperCase()}, ${value}, is not in the target's talk table. ${result}`);
    cells.set(column, null);
  }
}

/** `value` with the text of its reference written in, in the target's language and code page. */
export function embedText(move: Move, value: LocalisedString, file: string, label: string): GffField {
  const { talk, codePage } = move.sides.target.locale;
  const texts = new Map([...value.texts].filter(([, text]) => text));
  const displayedText = move.sides.source.locale.talk.localise(value);
  if (displayedText && !texts.has(talk.language * 2)) texts.set(talk.language * 2, displayedText);
  if (!displayedText) move.leave(file, `Its ${label} is text ${value.reference}, which the source's talk table lacks`);

  const entries = new ByteWriter();
  for (const [id, text] of texts) {
    const languageCodePage = getLanguageCodePage(id >> 1, codePage);
    const bytes = tryEncodeText(text, languageCodePage);
    if (bytes) entries.u32(id).u32(bytes.length).bytes(bytes);
    else {
      texts.delete(id);
      const advice = "Choose the game's code page with --code-page";
      move.leave(file, `Its ${label}, "${text}", cannot be written in code page ${languageCodePage}. ${advice}`);
    }
  }
  const stored = new ByteWriter().u32(NO_TEXT).u32(texts.size).bytes(entries.toBytes()).toBytes();
  return { type: 'locstring', value: { texts }, stored };
}
