import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import type { JobControl } from '../../src-main/workbench/batch.js';
import { runJob } from '../../src-main/workbench/jobs.js';
import type { ExportJob } from '../../src-shared/requests.js';
import { packSubjects, sequenceOf } from '../../src-shared/subjects.js';
import { triangleModel } from '../support/art.js';
import { hak } from '../support/installs.js';
import { makeFolder, open, openFiles } from '../support/workspace.js';

const session = await openFiles({ 'a.mdl': triangleModel(), 'b.mdl': triangleModel(), 'torn.mdl': '\0\0\0\0\x01' });
const filesIn = (folder: string) => fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).toSorted();

function exportTo(folder: string, names: string[], settings: Partial<ExportJob> = {}, control?: JobControl) {
  const subjects = names.map((name) => ({ name }));
  const job: ExportJob = { kind: 'export', folder, onConflict: 'refuse', format: 'glb', animations: 'all', subjects };
  return runJob(session, { ...job, ...settings }, control);
}

test('a batch goes on after a failure, and each failure names its file', async () => {
  const folder = makeFolder();
  const { results } = await exportTo(folder, ['a.mdl', 'torn.mdl', 'absent.mdl', 'b.mdl']);
  expect(results).toEqual([
    { subject: 'a.mdl', file: path.join(folder, 'a.glb'), warnings: [] },
    { subject: 'torn.mdl', error: expect.stringContaining('torn.mdl') },
    { subject: 'absent.mdl', error: expect.stringContaining('absent.mdl') },
    { subject: 'b.mdl', file: path.join(folder, 'b.glb'), warnings: [] },
  ]);
  expect(filesIn(folder)).toEqual(['a.glb', 'b.glb']);
});

test('a batch for a window lists the first files and failures, and counts the rest', async () => {
  const folder = makeFolder({ 'b.glb': 'mine' });
  const names = ['a.mdl', 'torn.mdl', 'a.mdl', 'b.mdl', 'absent.mdl'];
  expect(await exportTo(folder, names, {}, { mostListed: 1 })).toMatchObject({
    results: [{ subject: 'a.mdl' }, { subject: 'torn.mdl' }],
    unlisted: { written: 1, failed: 2 },
    isCancelled: false,
  });
  expect(filesIn(folder)).toEqual(['a.glb', 'a_2.glb', 'b.glb']);
});

test('packed subjects keep their names, copies and options', () => {
  const targets = Array.from({ length: 2500 }, (_, at) => ({ name: `modèle\n${at}.mdl`, copy: at % 3 }));
  const packed = { ...packSubjects(targets), options: [{ name: 'modèle\n1001.mdl', options: { skin: '4' } }] };
  const list = sequenceOf(packed);
  expect(Array.from({ length: list.length }, (_, at) => list.at(at))).toEqual(
    targets.with(1001, { name: 'modèle\n1001.mdl', copy: 2, options: { skin: '4' } } as never),
  );
});

test('a cancelled batch keeps what was finished, and writes nothing more', async () => {
  const folder = makeFolder();
  const controller = new AbortController();
  const onProgress = ({ done }: { done: number }) => done === 1 && controller.abort();
  const report = await exportTo(folder, ['a.mdl', 'b.mdl'], {}, { signal: controller.signal, onProgress });
  expect(report).toMatchObject({ isCancelled: true, results: [{ subject: 'a.mdl' }] });
  expect(filesIn(folder)).toEqual(['a.glb']);
});

test('a file in the way, even a companion, stops that export until replacing is asked for', async () => {
  const folder = makeFolder({ 'a.mtl': 'mine' });
  const { results } = await exportTo(folder, ['a.mdl'], { format: 'obj' });
  expect(results).toMatchObject([{ exists: true, error: expect.stringContaining('a.mtl') }]);
  expect([filesIn(folder), fs.readFileSync(`${folder}/a.mtl`, 'utf8')]).toEqual([['a.mtl'], 'mine']);

  await exportTo(folder, ['a.mdl'], { format: 'obj', onConflict: 'replace' });
  expect(fs.readFileSync(`${folder}/a.mtl`, 'utf8')).toContain('newmtl');
});

test('two subjects of one name get a file each', async () => {
  const folder = makeFolder();
  await exportTo(folder, ['a.mdl', `${makeFolder({ 'A.mdl': triangleModel() })}/A.mdl`], { onConflict: 'replace' });
  expect(filesIn(folder)).toEqual(['a.glb', 'a_2.glb']);
});

test('a write that fails is named, and leaves no temporary file', async () => {
  const folder = makeFolder({ 'a.glb/kept.txt': '' });
  const { results } = await exportTo(folder, ['a.mdl'], { onConflict: 'replace' });
  expect(results).toMatchObject([{ error: expect.stringContaining('a.glb') }]);
  expect(fs.readdirSync(folder)).toEqual(['a.glb']);
});

const HOSTILE = ['../x', '..\\x', '../../x', 'a/b', 'a_b', 'c:x', '..', 'con', 'NUL', 'lpt1.a', 'a\tb', 'a|b?'];

test.each(['extract', 'export'])("%s writes an archive's odd names as plain files inside the folder", async (kind) => {
  const archive = hak(Object.fromEntries(HOSTILE.map((name) => [`${name}.mdl`, triangleModel()])));
  const opened = await open({ source: `${makeFolder({ 'odd.hak': archive })}/odd.hak` });
  const targets = HOSTILE.map((_, id) => ({ name: opened.catalog.nameOf(id) }));
  const outer = makeFolder();
  const output = { folder: path.join(outer, 'deep', 'out'), onConflict: 'replace' as const };
  await runJob(
    opened,
    kind === 'extract'
      ? { kind, ...output, targets }
      : { kind: 'export', ...output, subjects: targets, format: 'glb', animations: 'all' },
  );

  const written = filesIn(output.folder);
  expect(written).toHaveLength(HOSTILE.length);
  expect(filesIn(outer)).toHaveLength(HOSTILE.length + ['deep', 'out'].length);
  expect(written.filter((name) => /^(con|nul|lpt1)?\.|[\\/:|?\t]/i.test(name))).toEqual([]);
});
