import { FormatError } from '../../../bytes/format-error.js';
import { stemOf, withoutExtension } from '../../../names.js';
import type { Choice, ChoiceControl, ControlGroup } from '../../controls.js';
import type { Assembly } from '../../game.js';
import { createOptionError } from '../../option-error.js';
import { resolve, resourceName } from '../paths.js';
import { ITEMS, loadTable, Look, PLAYER_LOOKS, PLAYER_PARTS, textAt } from '../tables.js';
import type { Build } from './build.js';
import { assembleFigure, type Piece } from './figure.js';
import { ARMOUR, findItem, HANDS, itemsFor, type Place, type Wearable } from './items.js';
import { openRow, recipeOfRow, type LookRow } from './looks.js';

const NONE: Choice = { value: 'none', label: 'None' };
const FEATURES = { face: 'Face', hair: 'Hair' } as const;
type Feature = keyof typeof FEATURES;

export function assemblePlayer(build: Build, id: string): Assembly {
  const player = new Player(build, openRow(build, PLAYER_LOOKS, build.options['race'] || id));
  const { row } = player;
  const recipe = recipeOfRow(build, row);
  const naming = { title: textAt(row.cells, Look.name) || row.asker, name: `${PLAYER_LOOKS}_${row.id}` };
  const dressed = { ...recipe, parts: player.parts(recipe.parts), plugs: player.plugs() };
  return assembleFigure(build, dressed, naming, () => player.controls());
}

/** A race's row, with what the options put on it. */
class Player {
  private readonly worn = new Map<string, Wearable>();

  constructor(
    private readonly build: Build,
    readonly row: LookRow,
  ) {
    for (const place of [...ARMOUR, ...HANDS]) {
      const wanted = build.options[place.id]?.trim();
      if (!wanted || wanted.toLowerCase() === NONE.value) continue;
      const items = loadTable(build.resources, ITEMS);
      if (!items) throw createOptionError(place.id, 'this source has no data/item_org_us.tbl');
      this.worn.set(
        place.id,
        findItem(items, place, row.id, wanted, (item) => this.find(item.reference) !== undefined),
      );
    }
  }

  /** An item whose model is missing is reported, and leaves the body's own part in place. */
  parts(bare: readonly Piece[]): Piece[] {
    const isOn = (item: Wearable | undefined): boolean => item !== undefined && this.find(item.reference) !== undefined;
    const upper = this.worn.get('upper');
    return bare.flatMap((part, column): Piece[] => {
      const slot = PLAYER_PARTS[column];
      if (!slot) return [part];
      if (slot === 'lower' && upper?.isRobe && isOn(upper)) return [];
      const own = { slot, reference: slot === 'face' || slot === 'hair' ? this.featureFile(slot) : part.reference };
      const place = slot === 'hair' ? 'helmet' : slot;
      const item = this.worn.get(place);
      return [...(item ? [{ slot: place, reference: item.reference }] : []), ...(isOn(item) ? [] : [own])];
    });
  }

  plugs(): Piece[] {
    const { cells } = this.row;
    return HANDS.flatMap(({ id }) => {
      const item = this.worn.get(id);
      if (!item) return [];
      const column = item.isShield ? Look.leftForearm : id === 'left' ? Look.leftHand : Look.rightHand;
      return {
        reference: item.reference,
        slot: item.isShield ? 'shield' : `${id}_hand`,
        joint: column < cells.length ? Number(cells[column]) : undefined,
      };
    });
  }

  controls(): ControlGroup[] {
    const { id, table } = this.row;
    const races = Array.from(table.rows, ([race, cells]) => ({
      value: String(race),
      label: `${race} ${textAt(cells, Look.name)} (${stemOf(textAt(cells, Look.firstPart)).replace(/_upper$/i, '')})`,
    }));
    const race: ChoiceControl = {
      kind: 'choice',
      id: 'race',
      label: 'Race',
      value: String(id),
      choices: races,
      resets: Object.keys(FEATURES),
    };
    return [
      { title: 'Body', controls: [race, this.featureControl('face'), this.featureControl('hair')] },
      { title: 'Armour', controls: ARMOUR.map((place) => this.itemControl(place)) },
      { title: 'Weapons and shield', controls: HANDS.map((place) => this.itemControl(place)) },
    ];
  }

  private find(reference: string): string | undefined {
    return resolve(this.build.resources, reference, this.row.file);
  }

  private featureNumber(feature: Feature): number {
    const text = this.build.options[feature] || '0';
    if (/^\d{1,2}$/.test(text)) return Number(text);
    throw createOptionError(feature, `"${text}" is not a number from 0 to 99`);
  }

  /** The table's name, with two digits before the extension. Empty for a race that has none. */
  private featureFile(feature: Feature, number = this.featureNumber(feature)): string {
    const stem = withoutExtension(resourceName(textAt(this.row.cells, Look.firstPart + PLAYER_PARTS.indexOf(feature))));
    return stem && `${stem}${String(number).padStart(2, '0')}.n3cpart`;
  }

  private featureControl(feature: Feature): ChoiceControl {
    const chosen = this.featureNumber(feature);
    const choices = Array.from({ length: 100 }, (_, number): Choice[] => {
      const name = this.find(this.featureFile(feature, number));
      return name || number === chosen
        ? [{ value: String(number), label: String(number), picture: name ? { name } : undefined }]
        : [];
    }).flat();
    const file = this.featureFile(feature);
    const isCovered = feature === 'hair' && this.worn.has('helmet');
    const idle = !file ? 'This race has none' : isCovered ? 'The helmet takes its place' : undefined;
    const missing = file !== '' && !this.find(file);
    return {
      kind: 'choice',
      id: feature,
      label: FEATURES[feature],
      value: String(chosen),
      choices,
      idle,
      missing,
      pictureOptions: {},
    };
  }

  private itemControl(place: Place): ChoiceControl {
    const chosen = this.worn.get(place.id);
    const { items, problem } = this.itemsFor(place);
    const choices = items.flatMap(({ id, name: label, reference }): Choice[] => {
      const name = this.find(reference);
      return name || id === chosen?.id ? [{ value: String(id), label, picture: name ? { name } : undefined }] : [];
    });
    const isCovered = place.id === 'lower' && this.worn.get('upper')?.isRobe;
    return {
      kind: 'choice',
      id: place.id,
      label: place.label,
      value: chosen ? String(chosen.id) : NONE.value,
      choices: [NONE, ...choices.toSorted((a, b) => a.label.localeCompare(b.label, 'en'))],
      idle: problem ?? (isCovered ? 'The robe covers it' : undefined),
      missing: chosen !== undefined && !this.find(chosen.reference),
      pictureOptions: {},
    };
  }

  /** A bare player is still worth showing when the item table is not to be had. */
  private itemsFor(place: Place): { items: Wearable[]; problem?: string } {
    try {
      const table = loadTable(this.build.resources, ITEMS);
      return table
        ? { items: itemsFor(table, place, this.row.id) }
        : { items: [], problem: 'This source has no item table' };
    } catch (error) {
      if (error instanceof FormatError) return { items: [], problem: error.message };
      throw error;
    }
  }
}
