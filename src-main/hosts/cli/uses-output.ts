import path from 'node:path';
import { DiagnosticError } from '../../../src-shared/diagnostics/diagnostic-error.js';
import type { Options } from '../../../src-shared/games/controls.js';
import { counted, patternMatcher, someOf, withoutExtension } from '../../../src-shared/names.js';
import type { Dependency } from '../../../src-shared/toolkit/uses/dependency.js';
import { toLines } from '../../../src-shared/toolkit/uses/tree.js';
import { Answers, CANDIDATES_ONLY } from '../../toolkit/uses/answers.js';
import { labelOf } from '../../toolkit/uses/labels.js';
import { needsOf, type Needs } from '../../toolkit/uses/needs.js';
import { surveyUses } from '../../toolkit/uses/survey.js';
import { failureOf } from '../../workbench/batch.js';
import type { Session } from '../../workbench/session.js';
import { expandPattern } from '../../workbench/targets.js';
import { CallError, EXIT, printJson, printLines, printTable, report, showProgress } from './terminal.js';

export interface UsesFlags {
  readonly json?: boolean;
  readonly missing?: boolean;
  readonly set?: Options;
}

export interface UsedByFlags {
  readonly json?: boolean;
  readonly all?: boolean;
}

export interface UnusedFlags {
  readonly json?: boolean;
  readonly layer?: string[];
}

const MOST_UNREAD_SHOWN = 5;

export async function uses(session: Session, patterns: string[], flags: UsesFlags): Promise<number> {
  const subjects = patterns.flatMap((pattern) => {
    const matches = expandPattern(session, pattern);
    return matches.length > 0 ? matches : [pattern];
  });
  const entries: object[][] = [];
  let status: number = EXIT.done;
  let hasMissing = false;
  for (const subject of subjects) {
    try {
      const found = await needsOf(session, { name: subject, options: flags.set }, { onProgress: showProgress });
      const needs = found.needs.filter(({ kind }) => kind === 'missing' || !flags.missing);
      hasMissing ||= needs.some(({ kind }) => kind === 'missing');
      if (flags.json) entries.push(needs.filter(({ kind }) => kind !== 'row').map((need) => toEntry(subject, need)));
      else printNeeds({ ...found, needs }, flags.missing === true);
      for (const problem of found.problems) report('warning', problem);
      if (found.diagnostic) throw new DiagnosticError(found.diagnostic);
    } catch (error) {
      const failure = failureOf(subject, error);
      entries.push([{ name: subject, ...failure }]);
      report('error', failure.error);
      status = EXIT.subjectFailed;
    }
  }
  if (flags.json) printJson(entries.flat());
  else if (hasMissing)
    report('note', 'Add each missing file to the load order, or correct its name where it is asked for');
  return status;
}

function toEntry(subject: string, { name, kind, wantedAs, askedBy, copy }: Dependency): object {
  return { name, missing: kind === 'missing', wantedAs, askedBy, layer: copy?.layer, size: copy?.size, subject };
}

function printNeeds({ name, needs }: Needs, isFlat: boolean): void {
  printLines([name]);
  const getRole = ({ kind, wantedAs }: Dependency): string => (kind === 'missing' ? `missing ${wantedAs}` : wantedAs);
  printTable(
    isFlat
      ? needs.map((need) => [`  ${need.name}`, getRole(need), `asked for by ${someOf(need.askedBy)}`])
      : toLines(name, needs).map(({ item, depth }) => [
          '  '.repeat(depth + 1) + item.name,
          getRole(item),
          item.copy?.layer ?? '',
        ]),
  );
}

export async function usedBy(session: Session, asked: string, { json, all = false }: UsedByFlags): Promise<number> {
  const answers = await survey(session);
  try {
    const { users, note } = answers.usersOf(asked, all);
    const resources = session.resources();
    const entries = users.map((user) => ({
      ...user,
      label: labelOf(session, user.name),
      layer: resources.copies(user.name)[0]?.layer,
    }));
    if (note) report('note', note);
    if (users.length === 0) report('note', `Nothing is seen to use ${asked}. A script still may.`);
    if (json) printJson(entries);
    else
      printTable(entries.map((user) => [user.name, user.label ?? user.layer ?? '', `${user.wantedAs} ${user.uses}`]));
    return EXIT.done;
  } catch (error) {
    const failure = failureOf(asked, error);
    if (json) printJson([failure]);
    report('error', failure.error);
    return EXIT.subjectFailed;
  }
}

export async function unused(session: Session, pattern: string, { json, layer: wanted }: UnusedFlags): Promise<number> {
  const layers = wanted?.flatMap((name) => layersNamed(session, name));
  const matches = patternMatcher(pattern);
  const copies = (await survey(session)).unused(layers).filter(({ name }) => matches(name));
  if (json) printJson(copies.map(({ name, size, layer }) => ({ name, size, layer })));
  else printTable(copies.map(({ name, size, layer }) => [name, size, layer]));
  const passedOver = session.mount.rules.references?.unsuspected ?? '';
  const found =
    copies.length === 0
      ? 'No file is seen to be unused.'
      : `Nothing is seen to use ${counted(copies.length, 'file')}. ${CANDIDATES_ONLY}`;
  report('note', `${found} ${passedOver}`.trim());
  return EXIT.done;
}

async function survey(session: Session): Promise<Answers> {
  const result = (await surveyUses(session, { onProgress: showProgress }))!;
  const { unread } = result;
  for (const message of unread.slice(0, MOST_UNREAD_SHOWN)) report('warning', message);
  if (unread.length > 0)
    report('warning', `${counted(unread.length, 'file')} could not be read, so some users may not be seen`);
  return new Answers(session, result);
}

/** By label, with or without extension, or by path. */
function layersNamed({ catalog: { layers } }: Session, name: string): number[] {
  const lower = name.toLowerCase();
  const positions = [...layers.keys()].filter((position) => {
    const { label, path: place } = layers[position]!;
    return (
      [label, withoutExtension(label)].some((each) => each.toLowerCase() === lower) || place === path.resolve(name)
    );
  });
  if (positions.length > 0) return positions;
  throw new CallError(
    `${name}: there is no such layer. There are: ${someOf(
      layers.map(({ label }) => label),
      20,
    )}`,
  );
}
