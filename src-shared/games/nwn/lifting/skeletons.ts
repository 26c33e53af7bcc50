import { readMdl } from '../formats/mdl/mdl.js';
import { toResref } from '../formats/resource-types.js';
import { areEqual, bytesOf } from './families.js';
import type { Move } from './move.js';
import { modelGroups, settle } from './settle.js';

/** The game works out a skeleton's name, so it can be carried only where the target has none. */
export function carrySkeleton(move: Move, name: string): void {
  const { source, target } = move.sides;
  if (target.resources.has(`${name}.mdl`)) {
    for (const file of sharedChain(move, name).map((each) => `${each}.mdl`)) {
      const theirs = bytesOf(target.resources, file);
      if (!areEqual(bytesOf(source.resources, file), theirs)) move.leaveShared(file, theirs !== undefined);
    }
  } else if (source.resources.has(`${name}.mdl`)) {
    settle(move, {
      key: `model:${name}`,
      candidate: (attempt) => (attempt === 0 ? name : undefined),
      groups: (to) => modelGroups(name, to),
    });
  }
}

/** A skeleton of the source and its supermodels, if the target has a skeleton of that name. Its bodies will use that. */
export function sharedChain(move: Move, skeleton: string): string[] {
  const { source, target, chains } = move.sides;
  const known = chains.get(skeleton);
  if (known) return known;
  const chain: string[] = [];
  chains.set(skeleton, chain);
  let name = target.resources.has(`${skeleton}.mdl`) ? skeleton : undefined;
  while (name && !chain.includes(name) && source.resources.has(`${name}.mdl`)) {
    chain.push(name);
    name = supermodelOf(move, name);
  }
  return chain;
}

function supermodelOf(move: Move, name: string): string | undefined {
  try {
    const { supermodel } = move.sides.source.resources.load(`${name}.mdl`, readMdl)!;
    return supermodel && toResref(supermodel);
  } catch {
    // The game's chain ends at a damaged model too.
    return undefined;
  }
}
