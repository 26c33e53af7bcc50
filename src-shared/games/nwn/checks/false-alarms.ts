import type { Diagnostic } from '../../../diagnostics/diagnostic.js';
import { extensionOf, withoutExtension } from '../../../names.js';
import type { CheckedOrder, Lack } from '../../checks.js';
import { wordOf } from '../assembly/emitters.js';
import { FIRST_CLOTHING } from '../creature/look.js';
import { isNamedAsWearable } from '../creature/wearable.js';
import { readMdl } from '../formats/mdl/mdl.js';
import { restFactor, type Mdl } from '../formats/mdl/model.js';
import type { Library } from '../library.js';
import { parseRowSubject } from '../subjects.js';
import { isBase } from './layers.js';
import { onlyLendsAnimations } from './model-names.js';
import { isOnAnyBody } from './named-models.js';
import { isKeptFree } from './table-rows.js';

// Assembling notes whatever it cannot find. Much of that the game never looks for.

const CLOAK = /_cloak_\d+\.mdl$/;
const GARMENT = /_(cloak_|robe)\d+\.mdl$/;
/** In the column EquipableSlots: the head and the two hands. */
const SLOTS_THAT_SHOW = 0x31;
const HAND_HOOKS: ReadonlySet<string> = new Set(['rhand', 'lhand', 'lforearm']);

export function matters(library: Library, order: CheckedOrder, subject: string, lack: Lack): boolean {
  const { name, role, asker } = lack;
  if (isFreeRow(library, subject, name)) return false;
  switch (role) {
    case 'part':
      return partMatters(library, subject, withoutExtension(name));
    case 'model':
      return asker !== subject || !isItem(subject) || isShownWhenEquipped(library, name);
    case 'supermodel':
      return !isRigidPart(asker);
    case 'palette':
      // They come with the game, and a HAK that is checked alone is not to blame.
      return order.layers.some(isBase);
    case 'texture':
      // A cloak takes its texture from its row, which the table's own check follows.
      return !CLOAK.test(asker) && !isNeverSeen(library, asker, name) && !isLender(library, order, subject);
    default:
      return true;
  }
}

export function isFault(library: Library, order: CheckedOrder, subject: string, { code, data }: Diagnostic): boolean {
  if (code === 'missing-body') return false;
  // Many creatures have no hand to hold with, and carry weapons for their numbers alone.
  if (code === 'missing-hook') return !HAND_HOOKS.has(String(data?.['hook']));
  if (code !== 'unknown-bones') return true;
  // A part's skin may be bound to the skeleton, which the part alone does not have.
  return !isRigidPart(subject) && !isLender(library, order, subject);
}

const isItem = (subject: string): boolean => extensionOf(subject) === 'uti' || subject.startsWith('baseitems:');

const isRigidPart = (name: string): boolean => isNamedAsWearable(withoutExtension(name)) && !GARMENT.test(name);

function isFreeRow(library: Library, subject: string, model: string): boolean {
  const place = parseRowSubject(subject);
  if (!place) return false;
  return (
    isKeptFree(withoutExtension(model)) || isKeptFree(library.tableIfSound(place.tableName)?.text(place.row, 'LABEL'))
  );
}

/** Only a creature has a body of its own. A row's is made up, and an armour may be meant for another. */
function partMatters(library: Library, subject: string, model: string): boolean {
  if (parseRowSubject(subject)) return false;
  if (!isItem(subject)) return true;
  const part = model.slice(model.indexOf('_') + 1);
  const isClothing = part.startsWith('cloak') || Number(/\d+$/.exec(part)) >= FIRST_CLOTHING;
  return isClothing && !isOnAnyBody(library, part);
}

/** Other items need only an icon, and lie on the ground as a bag. */
function isShownWhenEquipped(library: Library, model: string): boolean {
  const itemClass = /^(.+?)(_[bmt])?_\d+\.mdl$/.exec(model)?.[1];
  const table = library.tableIfSound('baseitems');
  const rows = table?.rowsWith('ItemClass').filter((row) => table.text(row, 'ItemClass')!.toLowerCase() === itemClass);
  return !rows?.length || rows.some((row) => (table!.number(row, 'EquipableSlots') ?? 0) & SLOTS_THAT_SHOW);
}

function modelOf({ resources }: Library, name: string): Mdl | undefined {
  return extensionOf(name) === 'mdl' ? resources.load(name, readMdl) : undefined;
}

/** Invisible bodies often have a mesh with an alpha of 0, to be clicked on. */
function isNeverSeen(library: Library, asker: string, texture: string): boolean {
  const model = modelOf(library, asker);
  if (!model) return false;
  const users = model.nodes.filter(
    (node) => (node.mesh?.render ? node.mesh.bitmap : wordOf(node, 'texture'))?.toLowerCase() === texture,
  );
  const fadesIn = (name: string): boolean =>
    model.animations.some(({ nodes }) =>
      nodes.some((node) => node.name === name && node.controllers.get('alpha')?.values.some((alpha) => alpha > 0)),
    );
  return users.length > 0 && users.every((node) => restFactor(node, 'alpha') === 0 && !fadesIn(node.name));
}

function isLender(library: Library, order: CheckedOrder, subject: string): boolean {
  const model = modelOf(library, subject);
  return model !== undefined && onlyLendsAnimations(library, order, subject, model);
}
