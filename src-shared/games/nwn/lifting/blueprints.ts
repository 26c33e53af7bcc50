import { messageOf } from '../../../bytes/format-error.js';
import { Findings } from '../../findings.js';
import { Draft } from '../creature/blueprint/draft.js';
import { modelPrefixesOf } from '../creature/held-items.js';
import { ARMOUR_PART_LABELS, BODY_PART_LABELS, FIRST_CLOTHING, readItem, readLook } from '../creature/look.js';
import { Outfit } from '../creature/outfit.js';
import { isOptional, ROBE_ROW, SLOT_FIELDS } from '../creature/slots.js';
import { numberField, type Gff, type GffStruct } from '../formats/gff.js';
import { toResref } from '../formats/resource-types.js';
import type { Library } from '../library.js';
import { wornSlotOf } from '../objects/items.js';
import { list, resref } from '../writers/gff-builder.js';
import { writeGff } from '../writers/gff-writer.js';
import { ITEM_NAME_FIELDS } from './demands.js';
import { areEqual, bytesOf, FAMILIES } from './families.js';
import type { Move } from './move.js';
import { carryItemModel, carryPart } from './numbered.js';
import { carryBaseItem, carryRow } from './rows.js';
import { carryPortrait, numberedName, settle } from './settle.js';
import { embedText, isForeignText } from './texts.js';

export type BlueprintFamily = 'creature' | 'item' | 'placeable';

/** Carries a blueprint with all that it leads to, and gives its name in the target. */
export function carryBlueprint(move: Move, family: BlueprintFamily, reference: string): string {
  const from = toResref(reference);
  const file = `${from}.${FAMILIES[family][0]}`;
  return settle(move, {
    key: `${family}:${from}`,
    candidate: (attempt) => numberedName(from, attempt),
    groups: (to) => [{ family, from, to }],
    rewrite(bytes, { to }) {
      let gff: Gff;
      try {
        gff = move.sides.source.locale.readGff(bytes, file);
      } catch (error) {
        move.leave(file, `Whatever it names was not followed, since it is damaged: ${messageOf(error)}`);
        return bytes;
      }
      const root = rewritten(move, gff.root, file);
      if (family === 'placeable') setRow(move, root, 'Appearance', 'placeables', 'dword');
      if (to !== from) root.set('TemplateResRef', resref(to));
      return root.isChanged ? writeGff({ kind: gff.kind, root }) : bytes;
    },
  });
}

/** A creature's own body, without what it wears. */
export function bodyOf(library: Library, creature: GffStruct, file: string): Outfit {
  return new Outfit(library, new Findings(), { ...readLook(creature, () => undefined), equipment: {} }, {}, file);
}

function rewritten(move: Move, struct: GffStruct, file: string): Draft {
  const draft = new Draft(struct);
  if (struct.fields.has('Appearance_Type')) rewriteCreature(move, draft, file);
  if (struct.fields.has('BaseItem')) rewriteItem(move, draft);
  if (numberField(struct, 'PortraitId')) setRow(move, draft, 'PortraitId', 'portraits', 'word');

  for (const [label, field] of struct.fields) {
    if (field.type === 'list') {
      const entries = field.value.map((entry) => rewritten(move, entry, file));
      if (entries.some(({ isChanged }) => isChanged)) draft.set(label, list(entries));
    } else if (field.type === 'locstring' && isForeignText(move, field.value.reference, file)) {
      draft.set(label, embedText(move, field.value, file, label));
    } else if (field.type === 'resref' && field.value) {
      const name = followResref(move, label, field.value, file);
      if (name !== toResref(field.value)) draft.set(label, resref(name));
    }
  }
  return draft;
}

function followResref(move: Move, label: string, value: string, file: string): string {
  if (ITEM_NAME_FIELDS.includes(label)) return carryBlueprint(move, 'item', value);
  if (label === 'Portrait') return carryPortrait(move, value);
  const type = label === 'Conversation' ? 'dlg' : /^(Script|On)[A-Z]/.test(label) ? 'ncs' : undefined;
  const name = `${toResref(value)}.${type}`;
  const own = type && bytesOf(move.sides.source.resources, name);
  if (own && !areEqual(own, bytesOf(move.sides.target.resources, name))) {
    move.leave(name, `Scripts and conversations are not carried, and ${file} uses this one`);
  }
  return toResref(value);
}

function setRow(move: Move, draft: Draft, label: string, table: string, type: 'word' | 'dword'): void {
  const row = numberField(draft, label);
  if (row !== undefined) draft.setNumber(label, type, carryRow(move, table, row));
}

function rewriteCreature(move: Move, draft: Draft, file: string): void {
  const { look, bodyType, slots } = bodyOf(move.sides.source, draft, file);
  setRow(move, draft, 'Appearance_Type', 'appearance', 'word');
  setRow(move, draft, 'SoundSetFile', 'soundset', 'word');
  if (look.wings > 0) draft.setAppendage('Wings', carryRow(move, 'wingmodel', look.wings));
  if (look.tail > 0) draft.setAppendage('Tail', carryRow(move, 'tailmodel', look.tail));
  if (!bodyType) return;

  const parts = slots.map(({ name, row, number }) => [BODY_PART_LABELS[row]!, name, number] as const);
  for (const [label, slot, number] of [...parts, ['Appearance_Head', 'head', look.head] as const]) {
    setPart(draft, label, number, carryPart(move, slot, number, [bodyType]));
  }
  const fallbackOf = (side: Library): number =>
    side.tableIfSound('phenotype')?.number(look.phenotype, 'DefaultPhenoType') ?? 0;
  if (fallbackOf(move.sides.source) !== fallbackOf(move.sides.target)) {
    move.leave(
      `phenotype:${look.phenotype}`,
      `Phenotypes are not carried, and the target's differs from the one that ${file} has`,
    );
  }
}

function rewriteItem(move: Move, draft: Draft): void {
  const { source, wearers } = move.sides;
  const { baseItem, modelParts, armourParts } = readItem(draft);
  const baseItems = source.tableIfSound('baseitems');
  if (!baseItems) return;
  draft.setNumber('BaseItem', 'int', carryBaseItem(move, baseItem));

  const slot = wornSlotOf(baseItems, baseItem);
  if (slot === 'cloak') {
    if (modelParts[0]) setPart(draft, 'ModelPart1', modelParts[0], carryRow(move, 'cloakmodel', modelParts[0]));
  } else if (slot === 'armour') {
    for (const [row, number] of armourParts.entries()) {
      const name = source.tableIfSound('capart')?.text(row, 'MDLNAME')?.toLowerCase();
      // The lowest numbers show the wearer's own part, where a body has one.
      const isOwn = number >= FIRST_CLOTHING || row === ROBE_ROW || isOptional(SLOT_FIELDS[row]!.field);
      if (name && isOwn) setPart(draft, ARMOUR_PART_LABELS[row]!, number, carryPart(move, name, number, wearers));
    }
  } else {
    for (const [part, prefix] of modelPrefixesOf(baseItems, baseItem).entries()) {
      setPart(draft, `ModelPart${part + 1}`, modelParts[part]!, carryItemModel(move, prefix, modelParts[part]!));
    }
  }
}

/** A field that is absent stays so, unless its number changes. */
function setPart(draft: Draft, label: string, from: number, to: number): void {
  if (to !== from) draft.setPart(label, to);
}
