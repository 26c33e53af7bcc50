import fs from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { draftExport } from '../../src-main/workbench/export-draft.js';
import { runJob } from '../../src-main/workbench/jobs.js';
import { ExportPool } from '../../src-main/workers/export-pool.js';
import type { ExportJob } from '../../src-shared/requests.js';
import { triangleModel } from '../support/art.js';
import { makeFolder, open } from '../support/workspace.js';

const names = ['a.mdl', 'b.mdl', 'torn.mdl', 'c.mdl', 'a.mdl', 'd.mdl'];
const files = { ...Object.fromEntries(names.map((name) => [name, triangleModel()])), 'torn.mdl': '\0\0\0\0\x01' };

function jobIn(folder: string): ExportJob {
  const subjects = names.map((name) => ({ name }));
  return { kind: 'export', folder, onConflict: 'refuse', format: 'obj', animations: 'all', subjects };
}

afterEach(() => void vi.unstubAllEnvs());

test("another thread's drafts are the same as this one's, and come in order", async () => {
  vi.stubEnv('MENAGERIE_WORKERS', '2');
  const session = await open({ source: makeFolder(files) });
  const job = jobIn(makeFolder());
  const pool = new ExportPool(session, job);
  // This thread takes a subject only when it is asked for the next, so until then all go to the other.
  await vi.waitFor(() => expect(pool['drafts'].size).toBe(names.length), { timeout: 100_000 });
  for (const name of names) expect(await pool.next()).toEqual(await draftExport(session, job, { name }));
  pool.close();
});

test('a namesake is numbered, and refers to its own companions', async () => {
  const folder = makeFolder();
  await runJob(await open({ source: makeFolder(files) }), jobIn(folder));
  expect(fs.readFileSync(`${folder}/a_2.obj`, 'utf8')).toContain('mtllib a_2.mtl');
});

test('when another thread cannot open the source, this one does all the work', async () => {
  vi.stubEnv('MENAGERIE_WORKERS', '2');
  const session = await open({ source: makeFolder(files) });
  Object.assign(session.request, { source: `${makeFolder()}/gone` });
  const pool = new ExportPool(session, jobIn(makeFolder()));
  await vi.waitFor(() => expect(pool['hasLostWorker']).toBe(true), { timeout: 100_000 });
  const stems = [];
  for (const _ of names) stems.push(((await pool.next()) as { stem?: string }).stem);
  expect(stems).toEqual(['a', 'b', undefined, 'c', 'a', 'd']);
});
