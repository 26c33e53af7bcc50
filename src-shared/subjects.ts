import { nameAt, NameJoiner, type JoinedNames } from './joined-names.js';
import type { Subject, Target } from './request-parts.js';

/** A whole list of a large game, as objects, would take 20 MB in each thread that it passes through. */
export interface PackedSubjects extends JoinedNames {
  readonly copies: Uint16Array<ArrayBuffer>;
  /** Only of the names that have any. */
  readonly options: { name: string; options: Record<string, string> }[];
}

/** What a job works through. */
export type Subjects = Subject[] | PackedSubjects;

const LONGEST_NAME = 4096;

/** Without options. */
export function packSubjects(targets: Iterable<Target>): PackedSubjects {
  const names = new NameJoiner();
  const copies: number[] = [];
  for (const { name, copy = 0 } of targets) {
    names.add(name);
    copies.push(copy);
  }
  return { ...names.finish(), copies: new Uint16Array(copies), options: [] };
}

/** For those that a page sent. */
export function isWellPacked({ names, ends, copies }: PackedSubjects): boolean {
  const isEnd = (end: number, at: number): boolean => {
    const length = end - (ends[at - 1] ?? 0);
    return length > 0 && length <= LONGEST_NAME && end <= names.length;
  };
  return ends instanceof Uint32Array && copies.length >= ends.length && ends.every(isEnd);
}

/** As much of an array as a job needs. */
export interface Sequence<Item> {
  readonly length: number;
  at(index: number): Item | undefined;
}

/** Packed subjects are made one at a time, as they are asked for. */
export function sequenceOf(list: Subjects): Sequence<Subject> {
  if (Array.isArray(list)) return list;
  const optionsByName = new Map(list.options.map((each) => [each.name, each.options]));
  return {
    length: list.ends.length,
    at(index) {
      const name = nameAt(list, index);
      return { name, copy: list.copies[index], options: optionsByName.get(name) };
    },
  };
}
