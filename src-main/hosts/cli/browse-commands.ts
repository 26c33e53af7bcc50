import type { Inspection } from '../../../src-shared/api.js';
import { formatDiagnostic } from '../../../src-shared/diagnostics/diagnostic.js';
import { baseName, extensionOf, isPattern, parentOf, withForwardSlashes } from '../../../src-shared/names.js';
import { OUTSIDE, type Copy } from '../../../src-shared/games/resources.js';
import { didYouMean } from '../../../src-shared/suggest.js';
import { likenessOfCopies } from '../../toolkit/explain/layers.js';
import { failureOf } from '../../workbench/batch.js';
import { inspect, readBytes, toJson } from '../../workbench/inspect.js';
import type { Session } from '../../workbench/session.js';
import { similarNames } from '../../workbench/similar-names.js';
import { expandPattern, findOnDisk, rowListOf } from '../../workbench/targets.js';
import { isIdentical } from './layer-commands.js';
import { EXIT, printJson, printLines, printTable, report, writeStdout } from './terminal.js';

interface Flags {
  readonly json?: boolean;
}

const UNAVAILABLE_MARK = '(unavailable)';

type Entry = Pick<Copy, 'name' | 'size' | 'layer' | 'unavailable'> & { shadowed?: true };

/** Files in folders below the source, which no layer holds. */
function filesByPath(session: Session, pattern: string): Entry[] {
  return expandPattern(session, pattern).flatMap((name) => {
    const file = findOnDisk(session, name);
    const facts = file && session.disk.stat(file);
    return facts && !facts.isFolder ? [{ name, size: facts.size, layer: baseName(parentOf(file)) }] : [];
  });
}

export function ls(session: Session, pattern: string, { json, all }: Flags & { all?: boolean }): number {
  const rowList = rowListOf(session, pattern);
  if (rowList) {
    const known = new Set(rowList.names(session.resources()));
    const names = expandPattern(session, pattern.toLowerCase()).filter((name) => known.has(name));
    const rows = names.map((name) => rowList.describe(session.resources(), name));
    if (rows.length === 0) report('note', `No row matches ${pattern}`);
    if (json) printJson(rows.map(({ name, label, problem }) => ({ name, label, problem })));
    else printTable(rows.map(({ name, label, problem }) => [name, label, problem ? `(${problem})` : '']));
    return EXIT.done;
  }

  const { catalog } = session;
  const entries: Entry[] = Array.from(catalog.search.find({ pattern, includesShadowed: all }), (id) => {
    const { name, size, layer, unavailable } = catalog.copyOf(id);
    return { name, size, layer, shadowed: catalog.shadowed[id] === 1 || undefined, unavailable };
  });
  if (entries.length === 0 && /[/\\]/.test(pattern)) entries.push(...filesByPath(session, pattern));
  if (entries.length === 0) report('note', `Nothing matches ${pattern}${didYouMean(otherPatterns(session, pattern))}`);
  if (json) printJson(entries);
  else
    printTable(
      entries.map(({ name, size, layer, shadowed, unavailable }) => [
        name,
        size,
        layer,
        [shadowed && '(shadowed)', unavailable && UNAVAILABLE_MARK].filter(Boolean).join(' '),
      ]),
    );
  return EXIT.done;
}

/** A pattern must match a whole name, which surprises those who type a word to search for. */
function otherPatterns(session: Session, pattern: string): string[] {
  const loose = `*${pattern}*`;
  const isPart = !isPattern(pattern) && session.catalog.search.find({ pattern: loose }).length > 0;
  return isPart ? [`'${loose}'`] : similarNames(session, pattern);
}

export function which(session: Session, asked: string, { json }: Flags): number {
  const { name, rule, copies, rivals } = explainName(session, asked);
  const describe = ({ name: own, layer, kind, size, file }: Copy): object => ({ layer, kind, size, name: own, file });
  const likenesses = copies.length > 1 ? likenessOfCopies(session, copies[0]!.kind === OUTSIDE ? asked : name) : [];
  const compared = (copy: Copy, index: number): object =>
    likenesses[index] ? { ...describe(copy), identical: isIdentical(likenesses[index]) } : describe(copy);
  if (json) printJson({ name, rule, copies: copies.map(compared), rivals: rivals.map(describe) });
  if (copies.length === 0) {
    const advice = rivals[0] ? `, but there is ${rivals[0].name}` : didYouMean(similarNames(session, asked));
    report('error', `${asked}: there is no such resource${advice}`);
    return EXIT.subjectFailed;
  }
  if (json) return EXIT.done;
  const others = rivals.filter((rival) => !copies.some((copy) => copy.name === rival.name));
  const role = (index: number): string => (index === 0 ? 'wins' : index < copies.length ? 'hidden' : 'rival');
  printTable(
    [...copies, ...others].map((copy, index) => [
      role(index),
      copy.name,
      copy.size,
      copy.layer,
      copy.kind,
      copy.file,
      copy.unavailable ? UNAVAILABLE_MARK : (likenesses[index] ?? ''),
    ]),
  );
  printLines([rule]);
  return EXIT.done;
}

/** A name without extension stands for whichever resource the game would take for it. */
function explainName(session: Session, asked: string): Omit<Inspection, 'isSubject'> {
  const resources = session.resources();
  const name = withForwardSlashes(asked).toLowerCase();
  const explanation = session.mount.rules.explain(resources, name);
  if (!resources.has(name) && extensionOf(name) === '' && explanation.rivals[0]) {
    const copies = explanation.rivals.flatMap((rival) => resources.copies(rival.name));
    return { ...explanation, name: explanation.rivals[0].name, copies };
  }
  try {
    return inspect(session, { name: asked });
  } catch {
    return { ...explanation, name, copies: [] };
  }
}

export function cat(session: Session, name: string, { json, copy }: Flags & { copy?: number }): number {
  try {
    if (json) printJson(toJson(session, { name, copy }, (warning) => report('warning', formatDiagnostic(warning))));
    else writeStdout(readBytes(session, { name, copy }));
    return EXIT.done;
  } catch (error) {
    const failure = failureOf(name, error);
    if (json) printJson(failure);
    report('error', failure.error);
    return EXIT.subjectFailed;
  }
}
