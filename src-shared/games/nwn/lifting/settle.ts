import { messageOf } from '../../../bytes/format-error.js';
import type { Resources } from '../../resources.js';
import { toTextModel } from '../conversions/text-model.js';
import { readKeywords } from '../formats/keywords.js';
import { isCompiled } from '../formats/mdl/mdl.js';
import { MAX_RESREF_LENGTH, toResref } from '../formats/resource-types.js';
import { editableBytes, mentionsIn } from './demands.js';
import { areEqual, bytesOf, extensionsToCarry, FAMILIES, hasAny, winningImage } from './families.js';
import type { Family, Group } from './families.js';
import { applyEdits, soundSetEntries, type Edit } from './mentions.js';
import { ownNamePlaces } from './model-mentions.js';
import type { Move } from './move.js';
import { isForeignText, NO_TEXT } from './texts.js';

/** Files that go by one name or number, which is kept if it can be, and else changed for all of them. */
export interface Unit {
  readonly key: string;
  /** The names or numbers to try. The first is its own. */
  candidate(attempt: number): string | undefined;
  groups(candidate: string): Group[];
  /** A further test. `isCopied` is false where the target has all of the files already. */
  accepts?(candidate: string, isCopied: boolean): boolean;
  /** Whether a model that its files name is to be the target's own, whatever the source's holds. */
  keeps?(model: string): boolean;
  /** A supermodel lends only its animations, so nothing that its nodes name is carried. */
  readonly isSupermodel?: boolean;
  /** For files that are not mended by changing the names in them. */
  rewrite?(bytes: Uint8Array, group: Group): Uint8Array;
}

interface Carried {
  readonly from: string;
  readonly to: string;
  readonly bytes: Uint8Array;
  /** Whether the target has it already. */
  readonly isThere: boolean;
}

const CUBE_FACES = ['0', '1', '2', '3', '4', '5'];
const PORTRAIT_SIZES = ['h', 'l', 'm', 's', 't'];

/**
 * Gives the unit's name in the target, and adds the files that it needs there. What a file names is settled first, so
 * a file that had to change is compared in its changed form, and a clash spreads to all that leads to it.
 */
export function settle(move: Move, unit: Unit): string {
  const { key } = unit;
  const { rejected } = move.sides;
  const open = move.open.get(key);
  if (open) open.isRelied = true;
  const known = open?.name ?? move.settled.get(key);
  if (known !== undefined) return known;

  const own = unit.candidate(0)!;
  let settled = own;
  for (let attempt = rejected.get(key) ?? 0; ; rejected.set(key, ++attempt)) {
    const name = unit.candidate(attempt);
    if (name === undefined) {
      const file = unit.groups(own).find((group) => extensionsToCarry(move.sides.source.resources, group).length > 0);
      move.leave(
        file?.from ?? own,
        'It clashes with what the target has or uses, and has no other name or number to take',
      );
      break;
    }
    const trial = { name, isRelied: false };
    move.open.set(key, trial);
    const groups = unit.groups(name);
    const outcomes = groups.map((group) => tryGroup(move, unit, group, groups));
    const files = outcomes.flatMap((each) => each ?? []);
    if (
      outcomes.every(Boolean) &&
      (unit.accepts?.(
        name,
        files.some(({ isThere }) => !isThere),
      ) ??
        true)
    ) {
      commit(move, files);
      settled = name;
      break;
    }
    move.isStale ||= trial.isRelied;
  }
  move.open.delete(key);
  move.settled.set(key, settled);
  return settled;
}

function commit(move: Move, files: readonly Carried[]): void {
  for (const { from, to, bytes, isThere } of files) {
    move.covered.add(from);
    if (from !== to) move.renamed.set(to, from);
    if (isThere) continue;
    if (bytes.length > 0 || /\.(txi|mtr)$/.test(from)) move.files.set(to, bytes);
    else move.leave(from, "It is empty or cannot be read in the source, as in a server's install");
  }
}

/** Undefined for a clash. */
function tryGroup(move: Move, unit: Unit, group: Group, siblings: readonly Group[]): Carried[] | undefined {
  const { source, target, demands } = move.sides;
  const { family, from, to } = group;
  const extensions = extensionsToCarry(source.resources, group);
  if (extensions.length === 0) {
    const probed = `${to}.${family === 'texture' ? 'plt' : 'mdl'}`;
    return group.isProbe && (target.resources.has(probed) || move.files.has(probed)) ? undefined : [];
  }

  const content = new Map(extensions.map((each) => [each, contentOf(move, unit, group, each, siblings)]));
  const files = (isThere: boolean): Carried[] =>
    Array.from(content, ([each, bytes]) => ({ from: `${from}.${each}`, to: `${to}.${each}`, bytes, isThere }));
  if (hasAny(target.resources, family, to)) return isSameInTarget(move, group, content) ? files(true) : undefined;
  if (hasAny(move.files, family, to)) {
    const isShared = FAMILIES[family].every((each) => areEqual(move.files.get(`${to}.${each}`), content.get(each)));
    return isShared ? files(false) : undefined;
  }
  if (to !== from && hasAny(source.resources, family, to)) return undefined;
  return extensions.some((each) => demands.wouldChange(`${to}.${each}`)) ? undefined : files(false);
}

/** Of a texture's images only the one that the game takes counts, and it must take the same type on both sides. */
function isSameInTarget(move: Move, group: Group, content: ReadonlyMap<string, Uint8Array>): boolean {
  const { source, target } = move.sides;
  const isSame = (each: string): boolean =>
    areEqual(content.get(each), bytesOf(target.resources, `${group.to}.${each}`));
  // A working copy that was not edited is the text form of the target's compiled model.
  const isTextForm = (each: string): boolean =>
    each === 'mdl' &&
    content.has(each) &&
    !isCompiled(content.get(each)!) &&
    areEqual(content.get(each), tryDecompile(target.resources, `${group.to}.mdl`));
  if (group.family !== 'texture') return FAMILIES[group.family].every((each) => isSame(each) || isTextForm(each));
  const image = group.isDressing ? 'plt' : winningImage(source.resources, group.from);
  if (!group.isDressing && image !== winningImage(target.resources, group.to)) return false;
  return [...(image ? [image] : []), ...(content.has('plt') && image !== 'plt' ? ['plt'] : []), 'txi', 'mtr'].every(
    isSame,
  );
}

function tryDecompile(resources: Resources, name: string): Uint8Array | undefined {
  try {
    return toTextModel(resources, name)?.bytes;
  } catch {
    // A corrupt model equals no text.
    return undefined;
  }
}

function contentOf(move: Move, unit: Unit, group: Group, extension: string, siblings: readonly Group[]): Uint8Array {
  const { resources } = move.sides.source;
  const file = `${group.from}.${extension}`;
  const bytes = editableBytes(file, bytesOf(resources, file)!);
  if (bytes.length === 0) return bytes;
  if (unit.rewrite) return unit.rewrite(bytes, group);

  let mentions, ownNames;
  try {
    mentions = mentionsIn(file, bytes).filter(({ isSupermodel }) => isSupermodel || !unit.isSupermodel);
    ownNames = extension === 'mdl' && group.to !== group.from ? ownNamePlaces(bytes, file, group.from) : [];
  } catch (error) {
    move.leave(file, `Whatever it names was not followed, since it is damaged: ${messageOf(error)}`);
    return bytes;
  }
  const edits = mentions.map((mention): Edit => {
    const name = toResref(mention.name);
    if (mention.family === 'model' && unit.keeps?.(name)) return [mention, name];
    const sibling = siblings.find(
      (each) => each.family === mention.family && each.from === name && extensionsToCarry(resources, each).length > 0,
    );
    if (sibling) return [mention, sibling.to];
    return [mention, mention.isSupermodel ? carrySupermodel(move, name) : carry(move, mention.family, name)];
  });
  const edited = applyEdits(bytes, [...edits, ...ownNames.map((place): Edit => [place, group.to])]);
  return extension === 'ssf' ? withoutForeignTexts(move, file, edited) : edited;
}

function withoutForeignTexts(move: Move, file: string, bytes: Uint8Array): Uint8Array {
  const copy = Uint8Array.from(bytes);
  for (const { text, textAt } of soundSetEntries(bytes, file)) {
    if (!isForeignText(move, text, file)) continue;
    new DataView(copy.buffer).setUint32(textAt, NO_TEXT, true);
    move.leave(file, "Its lines' texts are in the source's talk table, so only their sounds are carried");
  }
  return copy;
}

/** The name itself, then the name with `_2`, `_3` and so on, cut to fit. */
export function numberedName(name: string, attempt: number, longest = MAX_RESREF_LENGTH): string {
  const ending = `_${attempt + 1}`;
  return attempt === 0 ? name : name.slice(0, longest - ending.length).replace(/_$/, '') + ending;
}

/** A model, with the PLT of its name that the creature code would put on it. */
export function modelGroups(from: string, to: string): Group[] {
  return [
    { family: 'model', from, to },
    { family: 'texture', from, to, isDressing: true, isProbe: true },
  ];
}

/** Carries what a reference names, and gives the name to write in its place. One that the source lacks stays. */
export function carry(move: Move, family: Family, reference: string): string {
  const { resources } = move.sides.source;
  const from = toResref(reference);
  const faces = family === 'texture' && isCubeMap(move, from) ? CUBE_FACES : [];
  if (faces.length === 0 && !hasAny(resources, family, from)) return from;
  // An emitter's field for a model has 16 bytes, and should keep one for its end mark.
  const longest = MAX_RESREF_LENGTH - (family === 'model' || faces.length > 0 ? 1 : 0);
  return settle(move, {
    key: `${family}:${from}`,
    candidate: (attempt) => numberedName(from, attempt, longest),
    groups: (to) =>
      family === 'model'
        ? modelGroups(from, to)
        : ['', ...faces].map((face) => ({ family, from: from + face, to: to + face })),
  });
}

function carrySupermodel(move: Move, name: string): string {
  if (!move.sides.source.resources.has(`${name}.mdl`)) return name;
  // A model that was also copied to be drawn has the same animations.
  const drawnName = move.settled.get(`model:${name}`);
  if (drawnName !== undefined && move.files.has(`${drawnName}.mdl`)) return drawnName;
  if (move.open.has(`model:${name}`)) return carry(move, 'model', name);
  return settle(move, {
    key: `supermodel:${name}`,
    isSupermodel: true,
    candidate: (attempt) => numberedName(name, attempt, MAX_RESREF_LENGTH - 1),
    groups: (to) => [{ family: 'model', from: name, to }],
  });
}

function isCubeMap(move: Move, name: string): boolean {
  const { resources } = move.sides.source;
  if (!winningImage(resources, `${name}0`)) return false;
  const txi = bytesOf(resources, `${name}.txi`);
  if (txi && readKeywords(txi, name).get('cube') === '1') return true;
  return !winningImage(resources, name) && CUBE_FACES.every((face) => winningImage(resources, name + face));
}

export function hasPortrait(move: Move, base: string): boolean {
  return PORTRAIT_SIZES.some((size) => winningImage(move.sides.source.resources, base + size));
}

/** `base` is all of the files' names but the letter of the size. */
export function carryPortrait(move: Move, base: string): string {
  const from = base.toLowerCase();
  const end = from.endsWith('_') ? '_' : '';
  return settle(move, {
    key: `portrait:${from}`,
    candidate: (attempt) => (attempt === 0 ? from : numberedName(from, attempt, MAX_RESREF_LENGTH - 2) + end),
    groups: (to) => PORTRAIT_SIZES.map((size) => ({ family: 'texture', from: from + size, to: to + size })),
  });
}
