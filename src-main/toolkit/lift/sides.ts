import fs from 'node:fs';
import type { Diagnostic } from '../../../src-shared/diagnostics/diagnostic.js';
import type { Lifting, StoredCopy } from '../../../src-shared/games/lifting.js';
import { extensionOf } from '../../../src-shared/names.js';
import { resolveTyped } from '../../places.js';
import { readBytes } from '../../workbench/inspect.js';
import type { Session } from '../../workbench/session.js';

/** What was asked for cannot be done, whatever the subjects hold. */
export class Refusal extends Error {}

export function liftingOf({ mount, game }: Session): Lifting {
  if (!mount.rules.lifting) throw new Refusal(`Lifting and merging are not supported for ${game.name}`);
  return mount.rules.lifting;
}

/** The warnings that a part of the load order is missing or unreadable. */
export function findIncompleteLayers(session: Session): Diagnostic[] {
  const codes = new Set(['unreadable-layer', 'truncated-layer', ...liftingOf(session).incompleteLoadOrderCodes]);
  return session.warnings.filter(({ code }) => codes.has(code));
}

/** The copies that can be read, the winner first. */
export function storedCopies(session: Session, name: string): StoredCopy[] {
  return session
    .resources()
    .copies(name)
    .flatMap((copy, at) => (copy.unavailable ? [] : [{ copy, bytes: readBytes(session, { name, copy: at }) }]));
}

/** The absolute path of an output, which must be of this type. */
export function outputPath(out: string, extension: string): string {
  if (extensionOf(out) !== extension)
    throw new Refusal(`${out}: the name of the file to write must end in .${extension}`);
  return resolveTyped(out);
}

/** Also through links, and where the system ignores letter case. */
export function isSameFile(a: string, b: string): boolean {
  const [first, second] = [a, b].map((file) => (fs.existsSync(file) ? fs.realpathSync.native(file) : undefined));
  return first !== undefined && first === second;
}
