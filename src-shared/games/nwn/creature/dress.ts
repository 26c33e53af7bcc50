import type { Resources } from '../../resources.js';
import { Figure, loadModel, type Attachment } from '../assembly/figure.js';
import type { Findings } from '../../findings.js';
import { DEFAULT_ENVIRONMENT, type Finish } from '../assembly/materials.js';
import { requireModel } from '../assembly/supermodels.js';
import { toResref } from '../formats/resource-types.js';
import type { TwoDa } from '../formats/two-da.js';
import { rankTextures } from '../texture-choice.js';
import type { BodyType } from './body-type.js';
import { modelPrefixesOf, placeOf, type Hand } from './held-items.js';
import type { Outfit } from './outfit.js';
import { ROBE_ROW, threeDigits } from './slots.js';

const APPENDAGE_TABLES = { wings: 'wingmodel', tail: 'tailmodel' } as const;
/** Columns of cloakmodel.2da, and the slots that they hide. */
const CLOAK_HIDES = { HIDESHOL: 'shol', HIDESHOR: 'shor', HIDEWING: 'wings', HIDETAIL: 'tail' };

/** Many rows of cloakmodel.2da share one model, and each gives it a texture of its own. */
export function cloakFinish(
  resources: Resources,
  findings: Findings,
  cloaks: TwoDa,
  row: number,
): Pick<Finish, 'texture' | 'textureAsker' | 'environment'> {
  const name = `cloak_${threeDigits(cloaks.number(row, 'TEXTURE') ?? cloaks.number(row, 'MODEL') ?? 0)}`;
  const wanted = resources.useRow('cloakmodel', row).wantedAs('texture');
  const texture = wanted.has(`${name}.plt`) ? `${name}.plt` : rankTextures(wanted, name)[0]?.name;
  if (!texture) findings.miss(name, wanted);
  return { texture, textureAsker: `cloakmodel:${row}`, environment: () => cloaks.text(row, 'ENVMAP') };
}

/** Puts an outfit's models on its body. */
export class Dresser {
  readonly figure: Figure;
  /** The slots that are covered, each with what covers it. */
  readonly hidden = new Map<string, string>();
  /** The texture that the creature code gave each slot's model, if it gave one. */
  readonly textures = new Map<string, string>();

  constructor(
    private readonly outfit: Outfit,
    private readonly findings: Findings,
    subject: string,
  ) {
    const { appearance, bodyType, library } = outfit;
    // A skeleton follows from the sex and phenotype too, so the row alone does not name it.
    const body = bodyType
      ? requireModel(library.resources, bodyType.skeleton, subject, 'skeleton')
      : requireModel(library.resources.useRow('appearance', outfit.appearanceRow), appearance.race, subject);
    const finish = { dyes: outfit.bodyDyes(), environment: () => appearance.environment };
    this.figure = new Figure(library.resources, findings, body, finish);

    if (bodyType) {
      // Garments first, as they decide what else shows.
      this.addRobe(bodyType);
      this.addCloak(bodyType);
      this.addHelmet(bodyType);
      this.addPart(bodyType, 'head', outfit.head, { hook: 'head_g', role: 'item' });
      for (const { name, number, hook, row } of outfit.slots)
        this.addPart(bodyType, name, number, { hook, role: 'part' }, row);
    }
    this.addHeld('right');
    this.addHeld('left');
    this.addAppendage('wings');
    this.addAppendage('tail');
  }

  private addPart(
    bodyType: BodyType,
    slot: string,
    number: number,
    place: Pick<Attachment, 'hook' | 'role'>,
    row?: number,
  ): boolean {
    if (number === 0 || this.hidden.has(slot)) return false;
    const name = bodyType.model(slot + threeDigits(number));
    return this.add(name, 'part', () => ({
      ...place,
      slot,
      texture: bodyType.plt(name),
      dyes: this.outfit.bodyDyes(row),
      environment: () => this.outfit.appearance.environment,
    }));
  }

  /** A robe whose model is missing hides nothing. */
  private addRobe(bodyType: BodyType): void {
    const { outfit } = this;
    if (!this.addPart(bodyType, 'robe', outfit.robe, { role: 'garment' }, ROBE_ROW)) return;
    const robes = outfit.table('parts_robe');
    for (const slot of ['head', ...outfit.slots.map(({ name }) => name)]) {
      if (robes?.number(outfit.robe, `HIDE${slot}`) === 1) this.hidden.set(slot, 'robe');
    }
  }

  private addCloak(bodyType: BodyType): void {
    const row = this.outfit.worn('cloak');
    const cloaks = row > 0 ? this.outfit.table('cloakmodel') : undefined;
    if (!cloaks) return;
    this.outfit.library.resources.useRow('cloakmodel', row);
    const number = cloaks.number(row, 'MODEL');
    if (number === undefined) return this.warnOfEmptyRow('cloakmodel', row);
    const isWorn = this.add(bodyType.model(`cloak_${threeDigits(number)}`), 'part', () => {
      const finish = cloakFinish(this.outfit.library.resources, this.findings, cloaks, row);
      return { ...finish, slot: 'cloak', role: 'garment', dyes: this.outfit.itemDyes('cloak') };
    });
    for (const [column, slot] of Object.entries(CLOAK_HIDES)) {
      if (isWorn && cloaks.number(row, column) === 1) this.hidden.set(slot, 'cloak');
    }
  }

  private addHelmet({ sex }: BodyType): void {
    const number = this.outfit.worn('helmet');
    const scale = this.outfit.appearance.helmetScales[sex];
    const isWorn =
      number > 0 && this.addItem(`helm_${threeDigits(number)}`, 'helmet', { slot: 'helmet', hook: 'head_g', scale });
    if (isWorn) this.hidden.set('head', 'helmet');
  }

  private addHeld(hand: Hand): void {
    const item = this.outfit.held(hand);
    const baseItems = item && this.outfit.table('baseitems');
    if (!item || !baseItems) return;
    this.outfit.library.resources.useRow('baseitems', item.baseItem);
    const prefixes = modelPrefixesOf(baseItems, item.baseItem);
    if (prefixes.length === 0) this.warnOfEmptyRow('baseitems', item.baseItem);
    const place = { ...placeOf(baseItems, item.baseItem, hand), scale: this.outfit.appearance.weaponScale };
    for (const [part, prefix] of prefixes.entries())
      this.addItem(prefix + threeDigits(item.modelParts[part]!), hand, place);
  }

  private addItem(name: string, owner: 'helmet' | Hand, place: Pick<Attachment, 'slot' | 'hook' | 'scale'>): boolean {
    return this.add(name, 'model', () => ({
      ...place,
      role: 'item',
      texture: this.pltNamed(name),
      dyes: this.outfit.itemDyes(owner),
      environment: () => DEFAULT_ENVIRONMENT,
    }));
  }

  private addAppendage(slot: 'wings' | 'tail'): void {
    const { outfit } = this;
    const row = outfit.appendage(slot);
    const table = row > 0 && !this.hidden.has(slot) ? outfit.table(APPENDAGE_TABLES[slot]) : undefined;
    if (!table) return;
    const fromRow = outfit.library.resources.useRow(APPENDAGE_TABLES[slot], row);
    const name = table.text(row, 'MODEL');
    if (!name) return this.warnOfEmptyRow(APPENDAGE_TABLES[slot], row);
    const attach = (): Attachment => ({
      slot,
      hook: slot,
      role: 'appendage',
      scale: outfit.appearance.appendageScale,
      texture: this.pltNamed(name),
      prefersPlt: true,
      dyes: outfit.bodyDyes(),
      environment: () => table.text(row, 'ENVMAP'),
    });
    this.add(name, 'model', attach, fromRow);
  }

  /** Whether the model could be had. Its attachment is worked out only then, so that no texture is missed in vain. */
  private add(
    name: string,
    role: string,
    attach: () => Attachment,
    resources = this.outfit.library.resources,
  ): boolean {
    const model = loadModel(resources, this.findings, name, role);
    if (!model) return false;
    const attachment = attach();
    if (attachment.texture) this.textures.set(attachment.slot, attachment.texture);
    this.figure.attach(model, attachment);
    return true;
  }

  /** The diagnostic has no `resource`: the fault is the creature's choice of the row. */
  private warnOfEmptyRow(table: string, row: number): void {
    const message = `Row ${row} of ${table}.2da names no model. Fill in the row, or choose another`;
    this.findings.warn('empty-row', message, { data: { table, row } });
  }

  private pltNamed(name: string): string | undefined {
    const resource = `${toResref(name)}.plt`;
    return this.outfit.library.resources.has(resource) ? resource : undefined;
  }
}
