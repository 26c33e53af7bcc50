import { extensionOf, withoutExtension } from '../../../names.js';
import type { Trail } from '../../references.js';
import { Findings } from '../../findings.js';
import { assembleLook } from '../creature/assemble-creature.js';
import { EQUIPMENT_SLOTS, readItem, readLook } from '../creature/look.js';
import { loadItem } from '../creature/outfit.js';
import { listField, numberField, textField, type GffStruct } from '../formats/gff.js';
import { Library, type Locale } from '../library.js';
import { assembleItem } from '../objects/items.js';
import { rowOfScenery } from '../objects/scenery.js';
import { followItem, hasMissingPart } from './items.js';
import { needFile, noteFile } from './naming.js';
import { ROLE } from './roles.js';
import { noteNumberedRow, notePortrait } from './tables.js';
import { followTiles } from './tilesets.js';

/** The lists that hold whole objects, or name their blueprints, each with the type of those. */
const OBJECT_LISTS = new Map([
  ['Creature List', 'utc'],
  ['Placeable List', 'utp'],
  ['Door List', 'utd'],
  ['List', 'uti'],
  ['ItemList', 'uti'],
  ['Equip_ItemList', 'uti'],
  ['StoreList', 'utm'],
  ['Encounter List', 'ute'],
  ['SoundList', 'uts'],
  ['TriggerList', 'utt'],
  ['WaypointList', 'utw'],
]);
/** For the types that have looks: the role of a blueprint, and a field that only a whole object has. */
const SHOWN_TYPES = new Map([
  ['utc', { role: 'creature', field: 'Appearance_Type' }],
  ['utp', { role: 'placeable', field: 'Appearance' }],
  ['utd', { role: 'door', field: 'Appearance' }],
  ['uti', { role: 'item', field: 'BaseItem' }],
]);
const SCRIPT_FIELD = /^(Mod_)?On[A-Z]|^Script|^Active$|^EndConver/;
/** Fields whose number is a row of a table, where 0 means none. */
const ROW_FIELDS = { PortraitId: 'portraits', LoadScreenID: 'loadscreens', SkyBox: 'skyboxes' };
const SHOWN_SLOTS: ReadonlySet<number> = new Set(Object.values(EQUIPMENT_SLOTS));

/** Follows a module, an area, a blueprint or a conversation, and all the objects in it. */
export class ObjectFollower {
  private readonly library: Library;
  /** An area may have hundreds of one guard. */
  private readonly seenLooks = new Set<string>();

  constructor(
    private readonly trail: Trail,
    locale: Locale,
    private readonly name: string,
  ) {
    this.library = new Library(trail.referred, locale);
  }

  follow(): void {
    const { library, name } = this;
    const { resources } = library;
    const root = library.gff(name)?.root;
    if (!root) return;
    const type = extensionOf(name);
    if (type === 'are') {
      this.trail.attempt(() => followTiles(resources, name, root));
      noteFile(resources, 'placed objects', withoutExtension(name), 'git');
      noteFile(resources, 'comments', withoutExtension(name), 'gic');
    }
    if (type === 'uti') this.trail.attempt(() => this.followItemBlueprint(root));
    this.followFields(root);
  }

  private followItemBlueprint(root: GffStruct): void {
    const { library, name } = this;
    const item = readItem(root);
    followItem(library, item, name);
    if (!hasMissingPart(library, item)) return;
    // The part is missed under the name that it has on the body that shows the item. `check` reports a failure.
    new Findings().attempt(() => assembleItem(new Library(this.trail.probed, library.locale), name, {}));
  }

  private followFields(struct: GffStruct): void {
    const { library } = this;
    const { resources } = library;
    for (const [label, field] of struct.fields) {
      if (field.type === 'struct') this.followFields(field.value);
      else if (field.type === 'list') for (const entry of field.value) this.followEntry(label, entry);
      else if (field.type !== 'resref') continue;
      else if (SCRIPT_FIELD.test(label)) noteFile(resources, 'script', field.value, 'ncs');
      else if (label === 'Conversation') noteFile(resources, 'conversation', field.value, 'dlg');
      else if (label === 'Sound') noteFile(resources, 'sound', field.value, 'wav');
      else if (label === 'Portrait') notePortrait(resources, field.value);
      else if (label === 'Area_Name' || label === 'Mod_Entry_Area') needFile(resources, 'area', field.value, 'are');
    }
    for (const [label, table] of Object.entries(ROW_FIELDS)) {
      noteNumberedRow(library, table, numberField(struct, label) || undefined);
    }
    noteNumberedRow(library, 'soundset', numberField(struct, 'SoundSetFile'));
    // What an encounter spawns.
    for (const entry of listField(struct, 'CreatureList') ?? []) {
      needFile(resources, 'creature', textField(entry, 'ResRef'), 'utc');
    }
  }

  private followEntry(list: string, entry: GffStruct): void {
    const { resources } = this.library;
    const type = OBJECT_LISTS.get(list);
    const shown = SHOWN_TYPES.get(type ?? '');
    const template = textField(entry, type === 'utm' ? 'ResRef' : 'TemplateResRef');
    if (!shown || entry.fields.has(shown.field)) {
      if (type) noteFile(resources, ROLE.template, template, type);
      // What a creature is seen to wear is assembled with it.
      if (shown && !(list === 'Equip_ItemList' && SHOWN_SLOTS.has(entry.id))) {
        this.trail.attempt(() => this.followLooks(type!, entry));
      }
    } else if (list !== 'Equip_ItemList' || !SHOWN_SLOTS.has(entry.id)) {
      const blueprint = textField(entry, 'InventoryRes') ?? textField(entry, 'EquippedRes') ?? template;
      needFile(resources, shown.role, blueprint, type!);
    }
    this.followFields(entry);
  }

  private followLooks(type: string, object: GffStruct): void {
    const { library, name } = this;
    if (type === 'uti') return followItem(library, readItem(object), name);
    if (type === 'utc') return this.assembleCreature(object);
    const { tableName, row } = rowOfScenery(object, type === 'utd');
    if (row < library.requireTable(tableName, name).rowCount) library.resources.useRow(tableName, row);
    else library.resources.wantedAs('row').miss(`${tableName}:${row}`);
  }

  private assembleCreature(creature: GffStruct): void {
    const library = new Library(this.trail.assembled, this.library.locale);
    const findings = new Findings();
    const look = readLook(creature, (resref) => loadItem(library, findings, resref));
    const key = JSON.stringify(look);
    if (this.seenLooks.has(key)) return;
    this.seenLooks.add(key);
    assembleLook(library, findings, look, {}, this.name);
  }
}
