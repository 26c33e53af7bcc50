import { listField, numberField, type GffStruct } from '../../formats/gff.js';
import { byte, list, struct, word } from '../../writers/gff-builder.js';
import { Draft } from './draft.js';
import { PLACE_FIELDS } from './item-files.js';
import { NOT_A_PLAYER } from './templates.js';

/** What ties a character to its player, or to the objects of a running game. */
const PLAYER_FIELDS = [
  ...PLACE_FIELDS,
  ...'AreaId MasterID BodyBagId SitObject IsDM QBList LvlStatList CombatInfo CombatRoundData'.split(' '),
  ...'ActionList EffectList PerceptionList PersonalRepList'.split(' '),
];
const SPELL_LIST = /^(Known|Memorized)List\d$/;
const SPELL_IS_READY = 1;

/** Turns a player's character into a creature of a module. Its items are left as they are. */
export function retirePlayer(creature: Draft): void {
  for (const label of PLAYER_FIELDS) creature.remove(label);
  for (const [label, field] of Object.entries(NOT_A_PLAYER)) creature.set(label, field);
  const classes = listField(creature, 'ClassList');
  if (classes) creature.set('ClassList', list(classes.map(withToolsetSpells)));
}

/** The game and the toolset store a spell in different fields. */
function withToolsetSpells(playerClass: GffStruct): GffStruct {
  const draft = new Draft(playerClass);
  for (const [label, field] of playerClass.fields) {
    if (field.type === 'list' && SPELL_LIST.test(label)) draft.set(label, list(field.value.map(toolsetSpell)));
  }
  return draft;
}

function toolsetSpell(spell: GffStruct): GffStruct {
  const number = (label: string): number => numberField(spell, label) ?? 0;
  const fields = {
    Spell: word(number('Spell')),
    SpellMetaMagic: byte(number('SpellMetaMagic')),
    SpellFlags: byte(SPELL_IS_READY),
  };
  return struct(fields, spell.id);
}
