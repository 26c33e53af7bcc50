import { UniqueNames } from '../../../../names.js';
import { unlessNull, type MdlNode } from '../../formats/mdl/model.js';
import { toWord } from './lines.js';

/** Leaves room for a number within the 31 characters that a compiled name holds. */
const LONGEST_STEM = 27;

/**
 * A text model refers to parents and bones by name, where a compiled one has positions. Names stay as they are, since
 * supermodels move nodes by name, except where a reference would reach the wrong namesake.
 */
export function nameNodes(nodes: readonly MdlNode[], wanted = nodes.map(({ name }) => name)): string[] {
  const names = wanted.map((name) => unlessNull(toWord(name)) ?? 'unnamed');
  const keys = names.map((name) => name.toLowerCase());
  const taken = new UniqueNames();
  for (const key of new Set(keys)) taken.claim(key);
  const rename = (index: number): void => {
    names[index] = taken.claim(names[index]!.slice(0, LONGEST_STEM));
    keys[index] = names[index].toLowerCase();
  };

  // A bone is the first node of its name.
  for (const { mesh } of nodes) {
    if ((mesh?.skin?.treeSize ?? 0) > nodes.length) continue;
    for (const bone of mesh?.skin?.bones ?? []) {
      if (typeof bone === 'number' && keys.indexOf(keys[bone]!) < bone) rename(bone);
    }
  }
  // So is a parent. `nodes` are in depth-first order.
  for (const { parent } of nodes) {
    if (parent >= 0 && keys.indexOf(keys[parent]!) < parent) rename(parent);
  }
  return names;
}
