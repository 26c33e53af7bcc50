import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import type { EditedCopy } from '../../src-shared/api/convert.js';
import { editCopy } from '../../src-main/toolkit/convert/edit-copy.js';
import { pack } from '../../src-main/toolkit/convert/pack.js';
import { assemble } from '../../src-main/workbench/assemble.js';
import { formatDiagnostics } from '../../src-shared/diagnostics/diagnostic.js';
import { writeErf } from '../../src-shared/games/nwn/writers/erf-writer.js';
import type { SourceRequest } from '../../src-shared/requests.js';
import {
  bioWareDds,
  imageOf,
  palette,
  pixelsOf,
  plt,
  RED,
  RED_BLOCK,
  tgaHeader,
  triangleModel,
} from '../support/art.js';
import { runJson } from '../support/command-line.js';
import { CompiledModel } from '../support/compiled-model.js';
import { makeFolder, open, type Files } from '../support/workspace.js';

const TINY = { 'tiny.mdl': new CompiledModel().bytes, 'hide.dds': bioWareDds(4, 4, 3, RED_BLOCK) };

function hakOf(files: Files) {
  const entries = Object.entries(files).map(([name, content]) => ({ name, bytes: Buffer.from(content) }));
  return path.join(makeFolder({ 'a.hak': writeErf('HAK', entries) }), 'a.hak');
}

async function edit(source: SourceRequest, name: string, folder = makeFolder(), replace = false) {
  const subject = { name, options: { hair: '5' } };
  const onConflict = replace ? 'replace' : 'keep';
  const [result] = (await editCopy(await open(source), { subjects: [subject], folder, onConflict })) as EditedCopy[];
  const { scene } = assemble(await open({ ...source, added: [folder] }), subject);
  return { ...result!, scene };
}

test('the copy is text and TGA, and is what the game then loads', async () => {
  const { folder, files, scene } = await edit({ source: hakOf({ ...TINY, 'hide.txi': 'clamp 3' }) }, 'tiny.mdl');
  expect(files).toEqual(['tiny.mdl', 'hide.tga', 'hide.txi']);
  expect(fs.readFileSync(path.join(folder, 'tiny.mdl'), 'utf8')).toContain('node trimesh face');
  expect(imageOf(scene).resource).toBe('hide.tga');
  expect(pixelsOf(imageOf(scene))[0]).toEqual(RED);
});

test('a loose DDS would beat a TGA, so it stays a DDS and the user is told', async () => {
  const { files, warnings } = await edit({ source: makeFolder(TINY) }, 'tiny.mdl');
  expect(files).toEqual(['tiny.mdl', 'hide.dds', 'baked/hide.tga']);
  expect(formatDiagnostics(warnings)).toContainEqual(expect.stringMatching(/hide.tga: .*prefers the loose hide.dds/));
});

test('a PLT is baked where neither the game nor pack picks it up', async () => {
  const source = hakOf({ 'wig.mdl': triangleModel('wig'), 'wig.plt': plt([1], 9), 'pal_hair01.tga': palette(77) });
  const { folder, files, scene } = await edit({ source }, 'wig.mdl');
  expect(files).toEqual(['wig.mdl', 'wig.plt', 'baked/wig.tga']);
  expect([...fs.readFileSync(path.join(folder, 'baked/wig.tga'))]).toEqual([...tgaHeader(2, 1, 1, 24), 77, 9, 5]);
  expect(imageOf(scene).resource).toBe('wig.plt');
  expect(await pack({ folder, file: path.join(makeFolder(), 'b.hak'), onConflict: 'refuse' })).toMatchObject({
    files: ['wig.mdl', 'wig.plt'],
  });
});

test('an edit is kept, in any letter case, until the originals are asked for', async () => {
  const [source, mine] = [hakOf(TINY), triangleModel('hide')];
  const folder = makeFolder({ 'Tiny.MDL': mine });
  const { status, json, stderr } = await runJson('edit', source, 'tiny.mdl', '--out', folder);
  expect([status, json]).toMatchObject([0, [{ files: ['hide.tga'], kept: ['Tiny.MDL'] }]]);
  expect(stderr).toMatch(/Kept.*Tiny.MDL.*--force/);
  expect(fs.readFileSync(path.join(folder, 'Tiny.MDL'), 'utf8')).toBe(mine);

  await edit({ source, added: [folder] }, 'tiny.mdl', folder, true);
  expect(fs.readFileSync(path.join(folder, 'Tiny.MDL'), 'utf8')).toContain('position 5 6 7');
});
