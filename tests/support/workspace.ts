import fs from 'node:fs';
import path from 'node:path';
import { inject } from 'vitest';
import { TableCache } from '../../src-main/catalog/table-cache.js';
import { runJob } from '../../src-main/workbench/jobs.js';
import { openSession, type Session } from '../../src-main/workbench/session.js';
import type { Machine } from '../../src-shared/games/disk.js';
import type { ExportJob, SourceRequest } from '../../src-shared/requests.js';

export type Files = Record<string, string | Uint8Array>;

let made: { scratch: string; tables: TableCache } | undefined;

/** Made when first needed, since the fuzzer imports the builders of files with no test run around it. */
function workspace() {
  if (made) return made;
  const scratch = fs.realpathSync(fs.mkdtempSync(path.join(inject('scratch'), 'worker')));
  return (made = { scratch, tables: new TableCache(path.join(scratch, 'cache')) });
}

export function writeTree(folder: string, files: Files) {
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), content);
  }
  return folder;
}

/** A new folder that holds these files, and goes when the run ends. */
export function makeFolder(files: Files = {}) {
  return writeTree(fs.mkdtempSync(path.join(workspace().scratch, 'f')), files);
}

/** A computer with nothing on it, so that no test finds the developer's own game. */
export function bareMachine(changes: Partial<Machine> = {}): Machine {
  const { scratch } = workspace();
  return {
    platform: 'linux',
    home: scratch,
    documents: scratch,
    environment: {},
    readRegistry: () => undefined,
    ...changes,
  };
}

export function open(request: SourceRequest, machine = bareMachine()) {
  return openSession(request, { tables: workspace().tables, machine });
}

export function openFiles(files: Files) {
  return open({ source: makeFolder(files) });
}

/** Exports one subject to a new folder. Throws if that fails. */
export async function exportOne(session: Session, name: string, settings: Partial<ExportJob> = {}) {
  const defaults = {
    kind: 'export',
    folder: makeFolder(),
    onConflict: 'refuse',
    format: 'glb',
    animations: 'all',
  } as const;
  const { results } = await runJob(session, { ...defaults, subjects: [{ name }], ...settings });
  const result = results[0]!;
  if ('error' in result) throw new Error(result.error);
  return result;
}
