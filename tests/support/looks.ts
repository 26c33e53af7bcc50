import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { assemble } from '../../src-main/workbench/assemble.js';
import { createLookPlan, draftLook } from '../../src-main/workbench/looks.js';
import type { Session } from '../../src-main/workbench/session.js';
import { commitOutputs } from '../../src-main/write-plan/write-output.js';
import type { WrittenOutput } from '../../src-shared/api/write-plan.js';
import { formatDiagnostics } from '../../src-shared/diagnostics/diagnostic.js';
import { readGff, type GffStruct } from '../../src-shared/games/nwn/formats/gff.js';
import type { Subject } from '../../src-shared/requests.js';
import { makeFolder } from './workspace.js';

/** Saves a subject, by default into a new folder. `gff` reads one of the files back. */
export function save(session: Session, subject: Subject, format: string, name = 'saved', folder = makeFolder()) {
  using plan = createLookPlan(session, folder, format, 'refuse');
  const { files, warnings } = draftLook(session, assemble(session, subject), plan, format, name);
  const saved = { ...(commitOutputs(plan, files) as WrittenOutput), warnings: formatDiagnostics(warnings) };
  const gff = (file: string) => readGff(fs.readFileSync(path.join(folder, file)), file).root;
  return { ...saved, folder, names: saved.files.map((file) => path.basename(file)), gff };
}

/** All that a subject's Scene holds but its name, with large arrays as their hashes. */
export function sceneOf(session: Session, subject: Subject): unknown {
  const hashed = (_key: string, value: unknown) =>
    ArrayBuffer.isView(value)
      ? createHash('sha1')
          .update(value as Uint8Array)
          .digest('hex')
      : value;
  return JSON.parse(JSON.stringify({ ...assemble(session, subject).scene, name: undefined }, hashed));
}

/** A struct's values by label. Lists become arrays of the same. */
export function valuesOf({ fields }: GffStruct): Record<string, unknown> {
  return Object.fromEntries(
    Array.from(fields, ([label, field]) => [label, field.type === 'list' ? field.value.map(valuesOf) : field.value]),
  );
}
