import { createError } from '../../src-shared/diagnostics/diagnostic-error.js';
import { safeFileName, withoutExtension } from '../../src-shared/names.js';
import type { WritePlan } from './write-plan.js';

/** `stem`, then `stem_2`, `stem_3` and so on. */
export function numberStem(stem: string, number: number): string {
  return number === 1 ? stem : `${stem}_${number}`;
}

/** The first number from 1 at which all of `listNames` are available in `plan`. */
export function findAvailableNumber(plan: WritePlan, listNames: (number: number) => readonly string[]): number {
  let number = 1;
  while (!listNames(number).every((name) => plan.isAvailable(name))) number++;
  return number;
}

/** `name`, or its first numbered form that is available in `plan` and not in `reservedNames`. */
export function findAvailableName(plan: WritePlan, name: string, reservedNames?: ReadonlySet<string>): string {
  const stem = withoutExtension(name);
  for (let number = 1; ; number++) {
    const candidate = number === 1 ? name : numberStem(stem, number) + name.slice(stem.length);
    if (plan.isAvailable(candidate) && !reservedNames?.has(candidate)) return candidate;
  }
}

/** @throws If the user typed a `stem` that is not a valid file name on every system. */
export function checkOutputStem(stem: string): void {
  if (stem !== safeFileName(stem)) {
    throw createError('invalid-output', `"${stem}" is not a valid file name. Try "${safeFileName(stem)}"`);
  }
}
