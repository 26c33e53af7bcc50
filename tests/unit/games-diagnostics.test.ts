import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { assemble } from '../../src-main/workbench/assemble.js';
import { formatDiagnostics } from '../../src-shared/diagnostics/diagnostic.js';
import { exportScene } from '../../src-shared/export/export-scene.js';
import { squareNif } from '../support/bethesda.js';
import { run } from '../support/command-line.js';
import { clientFiles } from '../support/knight-online-client.js';
import { figure, flatDds, LTA_TEXT, material } from '../support/lithtech.js';
import { writeMpq } from '../support/mpq.js';
import { sentryMdx } from '../support/warcraft-model.js';
import { makeFolder, open, openFiles, type Files } from '../support/workspace.js';

test.each<[string, Uint8Array]>([
  ['a.mdx', sentryMdx()],
  ['a.nif', squareNif('a.dds')],
  ['a.n3cskins', clientFiles()['Item/body.n3cskins']!],
  ['a.model00p', figure()],
  ['a.lta', Buffer.from(LTA_TEXT)],
])('%s, cut to half its length, is reported as truncated, with what to do', async (name, bytes) => {
  const { stdout, stderr } = await run('info', makeFolder({ [name]: bytes.subarray(0, bytes.length >> 1) }), name);
  expect(stdout + stderr).toMatch(/(byte|line) \d+: .*truncated.*again/);
});

test.each<[string, Files, string]>([
  ['a.mdx', { 'a.mdx': sentryMdx({ texture: 'gone.blp' }) }, 'a.mdx: missing texture gone.blp'],
  ['a.nif', { 'a.nif': squareNif('gone.dds') }, 'a.nif: missing texture textures/gone.dds'],
  ['a.n3chr', { 'a.n3chr': clientFiles()['Chr/squire.n3chr']! }, 'a.n3chr: missing skeleton chr/squire.n3joint'],
  [
    'a.model00p',
    { 'a.model00p': figure(), 'a.mat00': material({ tDiffuseMap: 'gone.dds' }) },
    'a.mat00: missing texture gone.dds',
  ],
])('%s gives the role and the referrer of a missing file', async (name, files, expectedStart) => {
  const missing = assemble(await openFiles(files), { name }).missingResources();
  expect(formatDiagnostics(missing)).toContainEqual(expect.stringContaining(expectedStart));
});

describe('opening', () => {
  test.each<[string, Files]>([
    [
      'Warcraft III',
      { 'War3.mpq': writeMpq({ a: 'a' }), 'Extra/a.mdx': '', 'Maps/a.w3x/a.mdx': '', 'Movies/a.avi': '' },
    ],
    ['Gamebryo', { 'Data/Oblivion.esm': '', 'Extra/meshes/a.nif': '', 'Movies/a.bik': '' }],
    ['LithTech', { 'Default.archcfg': 'Game', 'Game/a.dds': '', 'Extra/a.Model00p': '', 'Movies/a.bik': '' }],
  ])('%s states a subdirectory with game files that is outside the load order', async (_game, files) => {
    expect((await openFiles(files)).warnings).toMatchObject([
      { code: 'skipped-subdirectories', data: { subdirectories: ['Extra'] } },
    ]);
  });

  test.each(['a.mdx', 'a.nif', 'a.n3chr', 'a.model00p'])(
    '%s by itself states what is skipped around it',
    async (name) => {
      const { warnings } = await open({ source: path.join(makeFolder({ [name]: '', '.old/b.dds': '' }), name) });
      expect(warnings).toMatchObject([{ code: 'skipped-subdirectories', data: { subdirectories: ['.old'] } }]);
    },
  );

  test.each<[string, Files, RegExp]>([
    ['a program without its game', { 'Oblivion.exe': '', 'Data/readme.txt': '' }, /neither Oblivion\.esm nor/],
    [
      "OpenMW's further configuration",
      { 'openmw.cfg': 'data=.\nconfig=gone' },
      /line 2: there is no config folder gone/,
    ],
    [
      "Mod Organizer's mod directory",
      { 'ModOrganizer.ini': '[Settings]\nmod_directory=gone', 'profiles/Default/modlist.txt': '' },
      /mod_directory is gone/,
    ],
  ])('%s is a missing path', async (_case, files, expectedMessage) => {
    const warnings = (await openFiles(files)).warnings.filter(({ code }) => code === 'missing-path');
    expect(formatDiagnostics(warnings)).toEqual([expect.stringMatching(expectedMessage)]);
  });

  test.each<[Files, string]>([
    [{ 'War3.mpq': writeMpq({ a: 'a' }) }, 'War3Preferences.txt'],
    [{ 'Data/Oblivion.esm': '' }, 'Oblivion.ini'],
  ])('a wrong user directory is reported (%#)', async (files, userFile) => {
    const source = makeFolder(files);
    expect((await open({ source, user: makeFolder({ [userFile]: '' }) })).warnings).toEqual([]);
    const { warnings } = await open({ source, user: makeFolder({ 'letter.doc': '' }) });
    expect(formatDiagnostics(warnings)).toEqual([expect.stringContaining('user')]);
  });
});

test.each(['model00a', 'lta'])('two %s exports have no file name in common', async (format) => {
  const listFiles = async (stem: string, texture: string) => {
    const files = {
      'a.model00p': figure(),
      'a.mat00': material({ tDiffuseMap: `${texture}.dds` }),
      [`${texture}.dds`]: flatDds(),
    };
    const { scene } = assemble(await openFiles(files), { name: 'a.model00p' });
    const exported = await exportScene(scene, { format, stem, clips: [], moment: {} });
    return exported.files.map(({ name }) => name);
  };
  const names = [...(await listFiles('wolf', 'big_fur')), ...(await listFiles('wolf_big', 'fur'))];
  expect(names).toEqual(expect.arrayContaining(['wolf.big_fur.dds', 'wolf_big.fur.dds']));
  expect(new Set(names).size).toBe(names.length);
});
