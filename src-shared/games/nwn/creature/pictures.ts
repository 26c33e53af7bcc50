import type { Options, Picture } from '../../controls.js';
import type { Resources } from '../../resources.js';
import { toResref } from '../formats/resource-types.js';
import type { Dyes } from '../palettes.js';
import { numbersAfter } from './body-type.js';
import { threeDigits } from './slots.js';

// The subjects that show a choice alone. Their options are read by assemble-model.ts.

const FROM_BEHIND = '180';
/** A weapon points ahead, and would be seen nearly end on. */
const FROM_THE_SIDE = '305';

/** Colour 0 is left out, so that equal pictures have equal options and share a thumbnail. */
export function optionsOfDyes(dyes: Dyes): Options {
  const set = Object.entries(dyes).filter(([, colour]) => colour);
  return Object.fromEntries(set.map(([id, colour]) => [id, String(colour)]));
}

export function modelPicture(model: string): Picture {
  return { name: `${toResref(model)}.mdl` };
}

export function cloakPicture(model: string, row: number): Picture {
  return { ...modelPicture(model), options: { cloak: String(row), turn: FROM_BEHIND } };
}

/** `others` are the rest of its models, to show with it. */
export function heldPicture(model: string, others: readonly string[] = []): Picture {
  return {
    ...modelPicture(model),
    options: { turn: FROM_THE_SIDE, ...(others.length > 0 && { with: others.join() }) },
  };
}

/** A base item as it first comes to hand: the lowest number of each of its models. */
export function wholeItemPicture(resources: Resources, prefixes: readonly string[]): Picture | undefined {
  const [first, ...others] = prefixes.flatMap((prefix) =>
    numbersAfter(resources, prefix)
      .slice(0, 1)
      .map((number) => prefix + threeDigits(number)),
  );
  return first === undefined ? undefined : heldPicture(first, others);
}
