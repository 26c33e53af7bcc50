import { FormatError } from '../../../../bytes/format-error.js';
import { numberField, type GffField, type GffStruct } from '../../formats/gff.js';
import { byte, word } from '../../writers/gff-builder.js';
import { partField, wideLabel } from '../look.js';

const LARGEST = { byte: 0xff, word: 0xffff, int: 0x7fffffff, dword: 0xffffffff };

/** A copy of a struct that is being edited. Fields keep their order, and new ones go last. */
export class Draft implements GffStruct {
  readonly id: number;
  readonly fields: Map<string, GffField>;
  isChanged = false;

  constructor({ id, fields }: GffStruct) {
    this.id = id;
    this.fields = new Map(fields);
  }

  set(label: string, field: GffField): void {
    this.fields.set(label, field);
    this.isChanged = true;
  }

  remove(label: string): void {
    if (this.fields.delete(label)) this.isChanged = true;
  }

  /** Adds those of the fields that it lacks. */
  complete(fields: Readonly<Record<string, GffField>>): void {
    for (const [label, field] of Object.entries(fields)) if (!this.fields.has(label)) this.set(label, field);
  }

  setNumber(label: string, type: keyof typeof LARGEST, value: number): void {
    if (numberField(this, label) !== value) this.set(label, { type, value: fitting(label, type, value) });
  }

  /** The wide twin is written only where it is present or needed, so that the game before EE reads the same. */
  setPart(label: string, number: number): void {
    if (partField(this, label) === number) return;
    fitting(label, 'word', number);
    this.set(label, byte(number & LARGEST.byte));
    if (number > LARGEST.byte || this.fields.has(wideLabel(label))) this.set(wideLabel(label), word(number));
  }

  /** For wings and tails, whose byte was succeeded by a wider field. */
  setAppendage(label: string, row: number): void {
    const hasOld = this.fields.has(label);
    const newer = `${label}_New`;
    if ((numberField(this, newer) ?? numberField(this, label)) === row) return;
    if (hasOld) this.setNumber(label, 'byte', row > LARGEST.byte ? 0 : row);
    if (!hasOld || row > LARGEST.byte || this.fields.has(newer)) this.setNumber(newer, 'dword', row);
  }
}

function fitting(label: string, type: keyof typeof LARGEST, value: number): number {
  if (value > LARGEST[type]) throw new FormatError(`field ${label}`, `it holds at most ${LARGEST[type]}, not ${value}`);
  return value;
}
