import path from 'node:path';
import { toDiagnostic } from '../../../src-shared/diagnostics/diagnostic-error.js';
import { deduplicateDiagnostics, type Diagnostic } from '../../../src-shared/diagnostics/diagnostic.js';
import type { Target } from '../../../src-shared/requests.js';
import { assemblyFacts, diffBytes, diffContents } from '../../../src-shared/toolkit/explain/diff-contents.js';
import type { ComparedCopy, ContentDifference, Difference } from '../../../src-shared/toolkit/explain/difference.js';
import { getDistinctLabels, type LabelledPath } from '../../../src-shared/toolkit/explain/distinct-labels.js';
import { assemble } from '../../workbench/assemble.js';
import { readBytes, view } from '../../workbench/inspect.js';
import type { Session } from '../../workbench/session.js';
import { isSubject, resolveTarget } from '../../workbench/targets.js';

/** One copy, with the load order that it is read in. */
export interface Side {
  readonly session: Session;
  readonly target: Target;
}

const IDENTICAL: ContentDifference = { kind: 'bytes', changes: [], summary: 'The files are identical', facts: [] };

function copyOf({ session, target }: Side): ComparedCopy {
  const { name, resources } = resolveTarget(session, target);
  const { layer, size } = resources.copies(name)[0]!;
  return { name, layer, size };
}

function getLayerPath({ session, target }: Side): LabelledPath {
  const { name, resources } = resolveTarget(session, target);
  const { layer, file, storage } = resources.copies(name)[0]!;
  return { label: layer, path: storage === 'folder' ? path.dirname(file) : file };
}

function getLayerLabels(from: Side, to: Side): Difference['layerLabels'] {
  const [fromCopy, toCopy] = [copyOf(from), copyOf(to)];
  if (fromCopy.name !== toCopy.name) return { from: fromCopy.layer, to: toCopy.layer };
  const [fromLabel, toLabel] = getDistinctLabels(getLayerPath(from), getLayerPath(to));
  return { from: fromLabel, to: toLabel };
}

export function isWinner({ session, target }: Side): boolean {
  const { name, resources } = resolveTarget(session, target);
  const [own, winner] = [resources, session.resources()].map((each) => each.copies(name)[0]);
  return own?.file === winner?.file && own?.layer === winner?.layer;
}

function findWinner(from: Side, to: Side): Difference['winner'] {
  if (from.session !== to.session || copyOf(from).name !== copyOf(to).name) return undefined;
  const [isFromWinner, isToWinner] = [isWinner(from), isWinner(to)];
  if (isFromWinner === isToWinner) return undefined;
  return isFromWinner ? 'from' : 'to';
}

/** A file that cannot be decoded is a warning, and is compared by its bytes. */
export function diffFiles(from: Side, to: Side, ignoresCase = false): Difference {
  const [a, b] = [readBytes(from.session, from.target), readBytes(to.session, to.target)];
  const identical = Buffer.compare(a, b) === 0;
  const warnings: Diagnostic[] = [];
  const onBoth = <Result>(read: (session: Session, target: Target) => Result): (Result | undefined)[] =>
    [from, to].map(({ session, target }) => {
      try {
        return read(session, target);
      } catch (error) {
        warnings.push(toDiagnostic(error));
        return undefined;
      }
    });

  const [before, after] = identical ? [] : onBoth(view);
  // A table that was read only in part is compared only in part.
  for (const side of [before, after]) if (side?.kind === 'table') warnings.push(...side.warnings);
  const content = identical ? IDENTICAL : (diffContents(before, after, ignoresCase) ?? diffBytes(a, b));
  const [first, second] = [from, to].every(({ session, target }) => isSubject(session, target.name))
    ? onBoth(assemble)
    : [];
  const facts = first && second && assemblyFacts(first, second);
  return {
    from: copyOf(from),
    to: copyOf(to),
    layerLabels: getLayerLabels(from, to),
    identical,
    winner: findWinner(from, to),
    ...content,
    facts: [...(facts ?? []), ...content.facts],
    areSubjects: facts !== undefined,
    warnings: deduplicateDiagnostics(warnings),
  };
}
