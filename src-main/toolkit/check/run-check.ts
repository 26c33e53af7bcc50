import path from 'node:path';
import type { CheckReport } from '../../../src-shared/api/check.js';
import { formatDiagnostic, type Diagnostic } from '../../../src-shared/diagnostics/diagnostic.js';
import type { CheckRule } from '../../../src-shared/games/checks.js';
import type { SubjectList } from '../../../src-shared/games/game.js';
import { isPattern, someOf, withoutExtension } from '../../../src-shared/names.js';
import { concernsLayer, type Sighting } from '../../../src-shared/toolkit/check/findings.js';
import { Gatherer } from '../../../src-shared/toolkit/check/gatherer.js';
import { GENERAL_RULES } from '../../../src-shared/toolkit/check/general-rules.js';
import type { Sequence } from '../../../src-shared/subjects.js';
import { suggestOrList } from '../../../src-shared/suggest.js';
import type { JobControl } from '../../workbench/batch.js';
import type { Session } from '../../workbench/session.js';
import { Slices } from '../../workbench/slices.js';
import { expandPattern } from '../../workbench/targets.js';
import { runSurvey } from '../../workers/survey-pool.js';
import { groundworkOf } from './blame.js';
import { getSkippedSubdirectories, layerFaults, unopenedLayers } from './layer-faults.js';
import { describeUnopenedArchives, findUnopenedArchives } from './unopened-archives.js';

export interface CheckOrder {
  /** Names and patterns. Without any, everything is checked. */
  readonly subjects?: readonly string[];
  /** A label from `findLayer`. */
  readonly layer?: string;
  /** Whether the game's own faults keep their severity. Those of named subjects always do. */
  readonly countsBase?: boolean;
}

/** No rule reads these, so a source that has nothing else has not been checked. */
const DOCUMENT_NAME = /\.(txt|md|ini|xml)$/;
const MAX_NAMED_SUBDIRECTORIES = 20;
const WITHOUT_GAME =
  'The game itself is not mounted, so what it would supply counts as missing. Check this together with an installation.';

export function rulesOf(session: Session): Readonly<Record<string, CheckRule>> {
  return { ...GENERAL_RULES, ...session.mount.rules.checks?.rules };
}

/** The label of the layer that a user means: by its name, with or without extension, or by its path. */
export function findLayer(session: Session, wanted: string): string {
  const { layers } = session.catalog;
  const labels = [...layers, ...unopenedLayers(session)].map(({ label }) => label);
  const lower = wanted.toLowerCase();
  const found =
    labels.find((label) => label.toLowerCase() === lower) ??
    layers.find((layer) => layer.path === path.resolve(wanted))?.label;
  if (found) return found;
  // An archive may be mounted unpacked. Of two with one stem, such as a module and its archive, the higher is meant.
  const alike = labels.find(
    (label) => withoutExtension(label.toLowerCase()) === lower || label.toLowerCase() === withoutExtension(lower),
  );
  if (alike) return alike;
  throw new Error(`${wanted}: there is no such layer${suggestOrList(wanted, labels, 20)}`);
}

export async function runCheck(session: Session, order: CheckOrder, control: JobControl = {}): Promise<CheckReport> {
  const { subjects = [], layer, countsBase } = order;
  const isNamed = subjects.length > 0;
  const names = isNamed ? expandAll(session, subjects) : await namesToCheck(session, layer);
  const gatherer = new Gatherer();
  for (const sighting of isNamed ? [] : layerFaults(session)) gatherer.add(sighting);
  const hasGameFiles = !session.warnings.some(({ code }) => code === 'no-game-files');
  const unopenedArchives = isNamed ? new Set<string>() : findUnopenedArchives(session, layer);
  let nameCount = 0;
  let hasContent = isNamed;
  const isComplete = await runSurvey(
    session,
    { survey: isNamed ? 'checkWithFiles' : 'check', verb: 'Checking', names, groundwork: groundworkOf(session) },
    (reply) => {
      const isUnopened = unopenedArchives.has(reply.name);
      if (!isUnopened) nameCount++;
      const sightings = 'answer' in reply ? reply.answer : [failed(session, reply.name, reply.error)];
      hasContent ||= !isUnopened && (sightings.length > 0 || (hasGameFiles && !DOCUMENT_NAME.test(reply.name)));
      for (const sighting of sightings) {
        gatherer.add(countsBase ? { ...sighting, isBase: false } : sighting);
      }
    },
    control,
  );

  const checked = hasContent ? nameCount : 0;
  const rules = rulesOf(session);
  const findings = gatherer.takeFindings(rules).filter((each) => layer === undefined || concernsLayer(each, layer));
  const { checks } = session.mount.rules;
  const lacksGame =
    checks !== undefined && !(checks.hasGame ?? session.catalog.layers.some((each) => checks.isBase(each)));
  return {
    findings,
    titles: Object.fromEntries(Object.entries(rules).map(([id, { title }]) => [id, title])),
    checked,
    isCancelled: !isComplete,
    caveats: [
      ...(lacksGame && findings.some(({ rule }) => rule.startsWith('missing-')) ? [WITHOUT_GAME] : []),
      ...(checked > 0 && unopenedArchives.size > 0 ? [describeUnopenedArchives(unopenedArchives)] : []),
      ...(checked === 0 && isComplete ? [describeEmptyCheck(session, layer)] : []),
    ],
  };
}

/** Why a check of `layer`, or without one of the source, had no subject or file to look at. */
export function describeEmptyCheck(session: Session, layer: string | undefined): string {
  const skipped = getSkippedSubdirectories(session, layer);
  const problem = `Nothing was checked: ${layer ?? session.root} has no game content that would be loaded`;
  const archives = findUnopenedArchives(session, layer);
  const causes = [
    ...(archives.size > 0 ? [describeUnopenedArchives(archives)] : []),
    ...(skipped.length > 0
      ? [
          `These subdirectories were skipped: ${someOf(skipped, MAX_NAMED_SUBDIRECTORIES)}. Check each by its own path, or mount it with --add`,
        ]
      : []),
  ];
  return `${problem}. ${causes.join('. ') || 'Name a source or layer that has content'}`;
}

function failed(session: Session, subject: string, error: Diagnostic): Sighting {
  const resource = subject.toLowerCase();
  const layer = session.resources().copies(resource)[0]?.layer;
  const text = formatDiagnostic(error);
  const message = error.resource?.toLowerCase() === resource ? text : `${subject}: ${text}`;
  return { rule: 'subject-failed', subject, resource, layer, message };
}

/** A pattern that matches nothing stays as it is, and so fails like any unknown name. */
function expandAll(session: Session, patterns: readonly string[]): string[] {
  const expand = (pattern: string): string[] => {
    const matches = isPattern(pattern) ? expandPattern(session, pattern) : [];
    return matches.length > 0 ? matches : [pattern];
  };
  return [...new Set(patterns.flatMap(expand))];
}

/** A fault belongs to the layer of the file to mend, so one layer's are all among its own files and its tables' rows. */
export async function namesToCheck(session: Session, label?: string): Promise<Sequence<string>> {
  const { catalog, mount } = session;
  const { checks, rowLists } = mount.rules;
  const rows = [...new Set(rowLists.flatMap((list) => rowsOf(session, list, label)))];
  const ids = new Uint32Array(catalog.size);
  let count = 0;
  const shared = new Set<string>();
  const slices = new Slices();
  for (const [position, layer] of catalog.layers.entries()) {
    if (label !== undefined && layer.label !== label) continue;
    for (let id = catalog.firstIds[position]!; id < catalog.firstIds[position + 1]!; id++) {
      if (slices.isOver) await slices.next();
      const name = catalog.nameOf(id);
      // A hidden table may be the one whose rows are lost.
      const isShared = checks?.isShared?.(name);
      const isWanted = isShared ? !shared.has(name) : !catalog.shadowed[id];
      if (!isWanted || checks?.isExcused?.(catalog.copyOf(id, name))) continue;
      if (isShared) shared.add(name);
      ids[count++] = id;
    }
  }
  return { length: rows.length + count, at: (index) => rows[index] ?? catalog.nameOf(ids[index - rows.length]!) };
}

function rowsOf(session: Session, list: SubjectList, label: string | undefined): string[] {
  const resources = session.resources();
  try {
    const rows = list.names(resources);
    return label === undefined || resources.filesRead.some(({ layer }) => layer === label) ? rows : [];
  } catch {
    // The table's damage is reported when its own turn comes.
    return [];
  }
}
