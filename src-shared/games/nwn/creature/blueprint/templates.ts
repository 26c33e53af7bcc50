import type { GffField } from '../../formats/gff.js';
import type { Library } from '../../library.js';
import {
  byte,
  dword,
  float,
  int,
  list,
  locstring,
  resref,
  short,
  string,
  struct,
  word,
} from '../../writers/gff-builder.js';

// The fields that the toolset writes in every blueprint, with values for where the subject has none.

type Fields = Record<string, GffField>;

const HUMAN = 6;
const FIGHTER = 4;
const COMMONER_FACTION = 2;
/** Rows of feat.2da: every armour, shields and every weapon, so that it may use what it is given. */
const PROFICIENCIES = [2, 3, 4, 32, 44, 45, 46];
const STOCK_SKILL_COUNT = 28;
const DEFAULT_SPEED = 7;
const DEFAULT_PERCEPTION = 11;
const DECAY_MILLISECONDS = 5000;
const NO_ROW = 0xffff;
const FEAT_ID = 1;
const CLASS_ID = 2;

/** The ends of the names of the game's default scripts. */
const SCRIPTS = {
  ScriptHeartbeat: '1',
  ScriptOnNotice: '2',
  ScriptEndRound: '3',
  ScriptDialogue: '4',
  ScriptAttacked: '5',
  ScriptDamaged: '6',
  ScriptDeath: '7',
  ScriptDisturbed: '8',
  ScriptSpawn: '9',
  ScriptRested: 'a',
  ScriptSpellAt: 'b',
  ScriptUserDefine: 'd',
  ScriptOnBlocked: 'e',
};

function each(labels: string, field: GffField): Fields {
  return Object.fromEntries(labels.split(' ').map((label) => [label, field]));
}

/** A commoner with one level of fighter. */
export function creatureTemplate(library: Library, name: string, appearance: number, hasOwnPortrait: boolean): Fields {
  const races = library.tableIfSound('racialtypes');
  const race = races?.rowsWith('Appearance').find((row) => races.number(row, 'Appearance') === appearance);
  const skillCount = library.tableIfSound('skills')?.rowCount ?? STOCK_SKILL_COUNT;
  return {
    TemplateResRef: resref(name),
    Race: byte(race ?? HUMAN),
    FirstName: locstring(name),
    ...each('LastName Description', locstring('')),
    Appearance_Type: word(appearance),
    Phenotype: int(0),
    PortraitId: word(hasOwnPortrait ? NO_ROW : portraitOf(library, appearance)),
    Tag: string(name),
    Conversation: resref(''),
    FactionID: word(COMMONER_FACTION),
    SoundSetFile: word(NO_ROW),
    ...each('Gender IsPC Disarmable Plot NoPermDeath BodyBag NaturalAC PaletteID', byte(0)),
    ...each('Subrace Deity Comment', string('')),
    Interruptable: byte(1),
    ...each('Str Dex Con Int Wis Cha', byte(10)),
    ...each('HitPoints CurrentHitPoints MaxHitPoints', short(10)),
    ...each('refbonus willbonus fortbonus', short(0)),
    ...each('GoodEvil LawfulChaotic', byte(50)),
    WalkRate: int(DEFAULT_SPEED),
    ChallengeRating: float(1),
    CRAdjust: int(0),
    PerceptionRange: byte(DEFAULT_PERCEPTION),
    ...Object.fromEntries(Object.entries(SCRIPTS).map(([label, end]) => [label, resref(`nw_c2_default${end}`)])),
    SkillList: list(Array.from({ length: skillCount }, () => struct({ Rank: byte(0) }, 0))),
    FeatList: list(PROFICIENCIES.map((feat) => struct({ Feat: word(feat) }, FEAT_ID))),
    ClassList: list([struct({ Class: int(FIGHTER), ClassLevel: short(1) }, CLASS_ID)]),
    ...each('TemplateList SpecAbilityList Equip_ItemList', list([])),
  };
}

/** The first toolsets did without these, so a blueprint that lacks them is left so. */
export const LATER_CREATURE_FIELDS: Fields = {
  ...each('IsImmortal Lootable', byte(0)),
  StartingPackage: byte(FIGHTER),
  DecayTime: dword(DECAY_MILLISECONDS),
};

/** What a player's character has otherwise than a creature of a module. */
export const NOT_A_PLAYER: Fields = { IsPC: byte(0), FactionID: word(COMMONER_FACTION) };

export function itemTemplate(name: string): Fields {
  return {
    TemplateResRef: resref(name),
    LocalizedName: locstring(name),
    ...each('Description DescIdentified', locstring('')),
    Tag: string(name),
    ...each('Charges Stolen Plot Cursed PaletteID', byte(0)),
    ...each('Cost AddCost', dword(0)),
    StackSize: word(1),
    Identified: byte(1),
    PropertiesList: list([]),
    Comment: string(''),
  };
}

function portraitOf(library: Library, appearance: number): number {
  const wanted = library.table('appearance')?.text(appearance, 'PORTRAIT')?.toLowerCase();
  const portraits = library.tableIfSound('portraits');
  const rows = portraits?.rowsWith('BaseResRef') ?? [];
  return rows.find((row) => `po_${portraits!.text(row, 'BaseResRef')!.toLowerCase()}` === wanted) ?? 0;
}
