import {
  formatDiagnostic,
  type Diagnostic,
  type DiagnosticLocation,
} from '../../../src-shared/diagnostics/diagnostic.js';
import { toDiagnostic } from '../../../src-shared/diagnostics/diagnostic-error.js';
import type { CheckContext, CheckedOrder, Checks, Fault } from '../../../src-shared/games/checks.js';
import type { Copy, Link } from '../../../src-shared/games/resources.js';
import { stemOf, withoutExtension } from '../../../src-shared/names.js';
import type { Sighting } from '../../../src-shared/toolkit/check/findings.js';
import { RecordedResources } from '../../catalog/recorded-resources.js';
import type { Session } from '../../workbench/session.js';
import { isSubject, resolveTarget } from '../../workbench/targets.js';
import { dependenciesOf, type Dependencies } from '../uses/dependencies.js';

export interface Traced extends Sighting {
  /** The file or row in which the fault lies. */
  readonly origin: string;
}

type Found = Fault & { readonly origin?: string };

const LACK_RULES: Readonly<Record<string, string>> = { model: 'missing-model', texture: 'missing-texture' };

const inspectors = new WeakMap<Session, Inspector>();

export function inspectorOf(session: Session): Inspector {
  if (!inspectors.has(session)) inspectors.set(session, new Inspector(session));
  return inspectors.get(session)!;
}

/** Finds the faults of one name at a time. */
class Inspector {
  private readonly checks: Checks | undefined;
  private readonly order: CheckedOrder;
  private readonly faultsByCopy = new Map<string, Fault[]>();

  constructor(private readonly session: Session) {
    const { catalog, decoded } = session;
    this.checks = session.mount.rules.checks;
    this.order = {
      layers: catalog.layers,
      readCopy: (name, copy, decode) => new RecordedResources([catalog], decoded, { name, copy }).read(name, decode),
    };
  }

  groundwork(): Iterable<unknown> {
    return this.checks?.groundwork?.(this.contextOf(this.session.resources())) ?? [];
  }

  /** Takes a file, a subject or both in one. `withFiles` adds the faults of the files that it reads. */
  examine(subject: string, withFiles = false): Traced[] {
    const { name, isRow, resources } = resolveTarget(this.session, { name: subject });
    const own = isRow ? undefined : resources.copies(name)[0];
    const found: Found[] = own ? [...this.ofFile(resources, own)] : [];
    const isSound = !found.some(({ rule }) => rule === 'damaged-file');
    const assembled =
      isSound && isSubject(this.session, subject) ? dependenciesOf(this.session, { name: subject }) : undefined;
    const read = assembled?.resources.filesRead ?? [];
    if (assembled) found.push(...this.ofAssembly(assembled, read));

    const record = assembled?.resources ?? resources;
    for (const copy of withFiles ? [...(own ? [own] : []), ...read] : []) {
      if (this.checks?.isExcused?.(copy) && copy.unavailable) {
        found.push({ rule: 'not-checked', resource: copy.name, message: `${copy.name}: ${copy.unavailable}` });
      } else if (copy.name !== name && !this.checks?.isShared?.(copy.name))
        found.push(...this.ofFileOnce(record, copy));
    }

    return found.map((fault) => {
      const origin = fault.origin ?? fault.culprit ?? fault.resource;
      const file = fault.culprit ?? fault.resource;
      const layer = (resources.copies(file)[0] ?? record.copies(file)[0])?.layer;
      return { ...fault, subject, origin, layer, isDirect: origin === name };
    });
  }

  private contextOf(resources: RecordedResources): CheckContext {
    return { resources, order: this.order };
  }

  private ofFileOnce(resources: RecordedResources, copy: Copy): Fault[] {
    const key = `${copy.name} ${copy.file}`;
    if (!this.faultsByCopy.has(key)) this.faultsByCopy.set(key, this.ofFile(resources, copy));
    return this.faultsByCopy.get(key)!;
  }

  private ofFile(resources: RecordedResources, copy: Copy): Fault[] {
    const { checks } = this;
    if (checks?.isExcused?.(copy)) return [];
    const context = this.contextOf(resources);
    const faults = checks?.ofEntry?.(context, copy) ?? [];
    try {
      if (checks) return [...faults, ...checks.ofContent(context, copy)];
      this.session.mount.rules.view(resources, copy.name, {});
      return faults;
    } catch (error) {
      return [...faults, createDamageFault(copy, toDiagnostic(error))];
    }
  }

  private ofAssembly({ name, links, resources, assembly, error }: Dependencies, read: readonly Copy[]): Found[] {
    const { checks } = this;
    const context = this.contextOf(resources);
    // A row lies in the table that it is named after.
    const fileOf = (origin: string): string =>
      read.find((copy) => origin.startsWith(`${stemOf(copy.name)}:`))?.name ?? origin;
    const lacks = links.filter(({ kind }) => kind === 'missing');
    const isRecordedLack = ({ code, data }: Diagnostic): boolean => {
      const stem = withoutExtension(String(data?.['name']).toLowerCase());
      return code === 'missing-resource' && lacks.some((lack) => withoutExtension(lack.name) === stem);
    };
    const found = lacks.flatMap((link) => this.ofLack(context, name, link, fileOf));

    for (const diagnostic of [...(assembly?.scene.warnings ?? []), ...(error ? [error] : [])]) {
      const { severity, resource, layer } = diagnostic;
      if (severity === 'note') continue;
      const isError = diagnostic === error;
      const named = read.find((copy) => copy.name === resource);
      if (named && named.layer === layer) {
        // What a reader mended is for the file's own rules to tell.
        if (severity === 'error' && !checks?.isExcused?.(named)) found.push(createDamageFault(named, diagnostic));
      } else if (!(isError && isRecordedLack(diagnostic)) && (checks?.isFault?.(context, name, diagnostic) ?? true)) {
        const origin = (isError ? undefined : named?.name) ?? name;
        const file = fileOf(origin);
        const isAboutOrigin = resource?.toLowerCase() === origin;
        const text = formatDiagnostic(diagnostic);
        found.push({
          rule: isError ? 'subject-failed' : 'incomplete-subject',
          resource: origin,
          origin,
          culprit: file === origin ? undefined : file,
          location: file === origin ? (isAboutOrigin ? diagnostic.location : undefined) : getRowLocation(origin),
          message: isAboutOrigin ? text : `${origin}: ${text}`,
        });
      }
    }
    return found;
  }

  private ofLack(context: CheckContext, subject: string, link: Link, fileOf: (origin: string) => string): Found[] {
    const { askedBy: asker = subject, wantedAs: role = 'file', tried = [] } = link;
    const name = tried.length === 1 ? tried[0]! : link.name;
    const lack = { name, role, asker };
    if (this.checks?.matters?.(context, subject, lack) === false) return [];
    const rule = this.checks?.lackRules?.[role] ?? LACK_RULES[role] ?? 'missing-file';
    const line = this.checks?.findReferenceLine?.(context, lack);
    const position = line === undefined ? '' : ` on line ${line}`;
    const message = `The ${role} ${name} is missing. ${asker} ${link.askedBy ? 'names' : 'needs'} it${position}`;
    const culprit = fileOf(asker);
    const fault = { rule, resource: name, origin: asker, culprit, message };
    if (culprit !== asker) return [{ ...fault, cases: [asker], location: getRowLocation(asker) }];
    return [line === undefined ? fault : { ...fault, location: { line } }];
  }
}

/** @param rowName Such as `appearance:6`. */
function getRowLocation(rowName: string): DiagnosticLocation | undefined {
  const row = /:(\d+)$/.exec(rowName)?.[1];
  return row === undefined ? undefined : { row: Number(row) };
}

function createDamageFault({ name, layer }: Copy, diagnostic: Diagnostic): Fault {
  const message = formatDiagnostic(
    diagnostic.resource === undefined ? { ...diagnostic, resource: name, layer } : diagnostic,
  );
  // A rule may fail on another file that it reads.
  const location = diagnostic.resource === name ? diagnostic.location : undefined;
  return { rule: 'damaged-file', resource: name, location, message };
}
