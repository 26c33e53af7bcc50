import type { Inspection } from '../../src-shared/api.js';
import type { Content } from '../../src-shared/games/content.js';
import { FormatError } from '../../src-shared/bytes/format-error.js';
import { formatDiagnostics, type Diagnostic } from '../../src-shared/diagnostics/diagnostic.js';
import type { Subject, Target } from '../../src-shared/requests.js';
import { structureToJson } from '../../src-shared/toolkit/structure/json.js';
import type { Session } from './session.js';
import { isLook, resolveTarget, type Resolved } from './targets.js';

/** Every copy of a target, whichever of them it names, and why one wins. */
export function inspect(session: Session, { name: asked }: Target): Inspection {
  const { rules } = session.mount;
  const { name, isRow, resources } = resolveTarget(session, { name: asked });
  if (isRow) return { name, isSubject: true, copies: [], rule: '', rivals: [] };
  const isSubject = rules.isSubject(name) || isLook(session, asked);
  const hasStructure = rules.structures?.has(name);
  return { name, isSubject, hasStructure, copies: resources.copies(name), ...rules.explain(resources, name) };
}

export function readBytes(session: Session, target: Target): Uint8Array {
  const { name, resources } = resolveFile(session, target);
  return resources.bytes(name)!;
}

export function view(session: Session, subject: Subject): Content | undefined {
  const { name, resources } = resolveFile(session, subject);
  return session.mount.rules.view(resources, name, subject.options ?? {});
}

/** A resource's content for a script. */
export function toJson(session: Session, target: Target, onWarning?: (warning: Diagnostic) => void): unknown {
  const { name, resources } = resolveFile(session, target);
  const own = session.mount.rules.toJson(resources, name);
  if (own !== undefined) return own;
  const { structures } = session.mount.rules;
  if (structures?.has(name)) return structureToJson(structures.read(resources, name));
  const content = view(session, target);
  switch (content?.kind) {
    case 'table':
      for (const warning of content.warnings) onWarning?.(warning);
      return { columns: content.columns, rows: content.rows, ...getWarningsField(content.warnings) };
    case 'text':
      return { text: content.text };
    case 'tree':
      return { nodes: content.nodes };
    case 'image': {
      const { width, height, pixels } = content.levels[0]!;
      return {
        format: content.format,
        width,
        height,
        levels: content.levels.length,
        rgba: Buffer.from(pixels).toString('base64'),
      };
    }
    default:
      return { base64: Buffer.from(resources.bytes(name)!).toString('base64') };
  }
}

function getWarningsField(warnings: readonly Diagnostic[]): { warnings?: string[] } {
  return warnings.length > 0 ? { warnings: formatDiagnostics(warnings) } : {};
}

function resolveFile(session: Session, target: Target): Resolved {
  const resolved = resolveTarget(session, target);
  if (resolved.isRow) throw new FormatError(target.name, 'it is a row of a table, not a file');
  return resolved;
}
