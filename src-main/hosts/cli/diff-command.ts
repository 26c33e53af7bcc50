import path from 'node:path';
import { FormatError, messageOf } from '../../../src-shared/bytes/format-error.js';
import { deduplicateDiagnostics, formatDiagnostics } from '../../../src-shared/diagnostics/diagnostic.js';
import { OUTSIDE } from '../../../src-shared/games/resources.js';
import { counted } from '../../../src-shared/names.js';
import {
  describeCells,
  tallyOf,
  type Difference,
  type ResourceChange,
} from '../../../src-shared/toolkit/explain/difference.js';
import { getDistinctLabels } from '../../../src-shared/toolkit/explain/distinct-labels.js';
import {
  diffContainers,
  findContainer,
  getContainerPath,
  openContainer,
  reopen,
  targetIn,
  type Container,
} from '../../toolkit/explain/containers.js';
import { diffFiles, isWinner, type Side } from '../../toolkit/explain/diff-files.js';
import type { Session } from '../../workbench/session.js';
import { findOnDisk, resolveTarget } from '../../workbench/targets.js';
import { CallError, EXIT, printJson, printLines, printTable, report, showProgress } from './terminal.js';

interface Flags {
  readonly json?: boolean;
  readonly ignoreCase?: boolean;
  readonly exitCode?: boolean;
}

const NO_VALUE = '(none)';

export async function diff(session: Session, names: readonly string[], flags: Flags): Promise<number> {
  if (names.length > 3) throw new CallError('diff compares two things. See menagerie diff --help');
  const containers = await containersOf(session, names).catch((error: unknown) => {
    throw new CallError(messageOf(error));
  });
  const warnings = containers ? [...containers.from.session.warnings, ...containers.to.session.warnings] : [];
  for (const warning of formatDiagnostics(deduplicateDiagnostics(warnings, session.warnings)))
    report('warning', warning);
  try {
    const isSame =
      containers && containers.name === undefined
        ? await printContainers(containers.from, containers.to, flags)
        : printFiles(
            diffFiles(...(containers ? sidesIn(containers) : await sidesOf(session, names)), flags.ignoreCase),
            flags,
          );
    return flags.exitCode && !isSame ? EXIT.subjectFailed : EXIT.done;
  } catch (error) {
    const failure = { subject: names.join(' '), error: messageOf(error) };
    if (flags.json) printJson(failure);
    report('error', failure.error);
    return EXIT.subjectFailed;
  }
}

interface Containers {
  readonly from: Container;
  readonly to: Container;
  /** The one resource to compare in them. */
  readonly name?: string;
}

/** `A B [NAME]`, or `B [NAME]` with the source itself as the first. Undefined when the call is about files. */
async function containersOf(session: Session, names: readonly string[]): Promise<Containers | undefined> {
  const [first = '', second, third] = names.map((name) => pathFirst(session, name));
  const find = async (wanted: string | undefined): Promise<Container | undefined> =>
    wanted === undefined || session.catalog.idsOf(wanted).length > 0 ? undefined : findContainer(session, wanted);
  const [a, b] = [await find(first), await find(second)];
  if (a && b) return { from: a, to: b, name: names[2] };
  if (b || third !== undefined)
    throw new Error(`${a ? second : first}: there is no such module, layer, archive or folder`);
  if (!a) return undefined;
  if (names[1] !== undefined && a.session.catalog.idsOf(names[1]).length === 0)
    throw new Error(`${names[1]}: there is no such module, layer, archive or resource`);

  const isGame = session.kind === 'installation';
  const from = { label: isGame ? (session.mount.module?.name ?? session.mount.title) : session.mount.title, session };
  // Against a whole game, an archive is compared by what it would change.
  if (isGame && a.session === session && a.layer !== undefined) {
    const without = { label: `${from.label} without ${a.label}`, session, excludedLayer: a.layer };
    return { from: without, to: from, name: names[1] };
  }
  if (isGame) return { from, to: { ...a, layer: undefined }, name: names[1] };
  // Against any other source it stands alone, or it would seem to have the source's files.
  const source = findOnDisk(session, first);
  if (source === undefined) return { from, to: a, name: names[1] };
  const other = await reopen(session, { source, module: undefined });
  return { from, to: { label: other.mount.title, session: other }, name: names[1] };
}

/** In `diff old/a.hak a.hak`, the second is the one in the current folder, not the source again. */
function pathFirst({ kind, disk, root }: Session, name: string): string {
  const isSourceAFile = kind !== 'installation' && disk.stat(root)?.isFolder === false;
  const facts = disk.stat(path.resolve(name));
  return facts && (isSourceAFile || (facts.isFolder && kind !== 'installation')) ? path.resolve(name) : name;
}

function sidesIn({ from, to, name }: Containers): [Side, Side] {
  return [
    { session: from.session, target: targetIn(from, name!) },
    { session: to.session, target: targetIn(to, name!) },
  ];
}

async function sidesOf(session: Session, [first, second]: readonly string[]): Promise<[Side, Side]> {
  if (second !== undefined) return [await sideOf(session, first!), await sideOf(session, second)];
  if (session.kind === 'file')
    return [{ session, target: { name: session.root } }, await sideOf(session, pathFirst(session, first!))];
  const side = await sideOf(session, first!);
  const { name, isRow, resources } = resolveTarget(side.session, { name: side.target.name });
  if (isRow) throw new FormatError(first!, 'it is a row of a table, not a file');
  const copies = resources.copies(name);
  const winner = { session, target: { name } };
  // NAME@0 is the winner itself, which is compared with the next copy like a plain NAME.
  if (side.target.name !== first && !(side.session === session && isWinner(side))) return [side, winner];
  if (copies.length < 2) throw new FormatError(first!, `only ${copies[0]!.layer} has it, so there is no other copy`);
  return [copies[0]!.kind === OUTSIDE ? winner : { session, target: { name, copy: 1 } }, side];
}

/** A name or path; or NAME@NUMBER for a copy in the order of `which`; or NAME@WHERE for a layer's, module's or archive's. */
async function sideOf(session: Session, typed: string): Promise<Side> {
  const [, name, where] = /^([^@]+)@(.+)$/.exec(typed) ?? [];
  const isWhole = session.catalog.idsOf(typed).length > 0 || session.disk.stat(path.resolve(typed));
  if (name === undefined || where === undefined || isWhole) return { session, target: { name: typed } };
  if (/^\d+$/.test(where)) return { session, target: { name, copy: Number(where) } };
  const container = await openContainer(session, where);
  return { session: container.session, target: targetIn(container, name) };
}

async function printContainers(from: Container, to: Container, { json }: Flags): Promise<boolean> {
  const changes: ResourceChange[] = [];
  const identicalCount = (await diffContainers(from, to, (each) => changes.push(each), { onProgress: showProgress }))!;
  if (json) printJson(changes);
  else {
    const places = (...sides: ({ layer: string } | null)[]): string =>
      sides.flatMap((side) => side?.layer ?? []).join(' → ');
    printTable(changes.map((each) => [each.change, each.name, places(each.from, each.to)]));
    const [fromLabel, toLabel] = getDistinctLabels(
      { label: from.label, path: getContainerPath(from) },
      { label: to.label, path: getContainerPath(to) },
    );
    printLines([
      `From ${fromLabel} to ${toLabel}: ${tallyOf(changes) || 'no change'}; ${counted(identicalCount, 'file is', 'files are')} identical`,
    ]);
  }
  return changes.length === 0;
}

function printFiles(difference: Difference, { json }: Flags): boolean {
  const { from, to, identical, kind, summary, facts, changes } = difference;
  const warnings = formatDiagnostics(difference.warnings);
  for (const warning of warnings) report('warning', warning);
  if (json) printJson({ from, to, identical, kind, summary, facts, changes, warnings });
  else {
    const heads = (['from', 'to'] as const).map((side) => {
      const { name, size } = difference[side];
      return `${side === 'from' ? '---' : '+++'} ${name} in ${difference.layerLabels[side]}, ${counted(size, 'byte')}`;
    });
    const measures = facts.map((fact) => `${fact.label}: ${fact.from}${fact.from === fact.to ? '' : ` → ${fact.to}`}`);
    printLines([...heads, ...linesOf(difference), ...measures, summary]);
  }
  return identical;
}

function linesOf(difference: Difference): string[] {
  const marks = { added: '+', removed: '-', changed: '~' };
  switch (difference.kind) {
    case 'table':
      return difference.changes.map((each) => {
        const start = `${marks[each.change]} row ${each.row}`;
        if (each.change !== 'changed') return `${start}: ${describeCells(each.cells)}`;
        return `${start}${each.label ? ` (${each.label})` : ''}, ${each.column}: ${each.from ?? NO_VALUE} → ${each.to ?? NO_VALUE}`;
      });
    case 'tree':
      return difference.changes.map(({ change, field, from, to }) => {
        return `${marks[change]} ${field}: ${[from, to].flatMap((value) => (value === null ? [] : value || '""')).join(' → ')}`;
      });
    case 'text':
      return difference.changes.flatMap(({ fromLine, toLine, lines }) => {
        const without = (mark: string): number => lines.filter((line) => line[0] !== mark).length;
        return [`@@ -${fromLine},${without('+')} +${toLine},${without('-')} @@`, ...lines];
      });
    default:
      return [];
  }
}
