import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { assemble } from '../../src-main/workbench/assemble.js';
import { toJson, view } from '../../src-main/workbench/inspect.js';
import type { CodePage } from '../../src-shared/bytes/code-pages.js';
import { formatDiagnostics } from '../../src-shared/diagnostics/diagnostic.js';
import { readModel, writeBinaryModel, writeTextModel } from '../../src-shared/games/warcraft3/formats/mdx/mdx.js';
import { morrowindBsa, squareNif } from '../support/bethesda.js';
import { runJson } from '../support/command-line.js';
import { clientFiles } from '../support/knight-online-client.js';
import { partFile, tableFile } from '../support/knight-online.js';
import { archive, flatDds, material } from '../support/lithtech.js';
import { BSA, filesIn, orderOf } from '../support/load-orders.js';
import { writeMap } from '../support/mpq.js';
import { sentryMdl, sentryMdx } from '../support/warcraft-model.js';
import { makeFolder, open, type Files } from '../support/workspace.js';

// In code page 1251, one character for each byte.
const WOLF = '\xc2\xee\xeb\xea';
const BOAR = '\xd5\xf0\xff\xea';
const toBytes = (text: string) => Buffer.from(text, 'latin1');

/** Replaces an ASCII placeholder with a name of the same length. */
function patchName(bytes: Uint8Array, placeholder: string, name: string) {
  return toBytes(Buffer.from(bytes).toString('latin1').replaceAll(placeholder, name));
}

function openWith(codePage: CodePage | undefined, files: Files, source = '.') {
  return open({ source: path.join(makeFolder(files), source), codePage });
}

async function listTextures(name: string, ...source: Parameters<typeof openWith>) {
  const { scene } = assemble(await openWith(...source), { name });
  return scene.images.flatMap(({ resource }) => resource || []);
}

describe('Knight Online', () => {
  const files = {
    ...clientFiles(),
    'Data/names.tbl': tableFile([[1, toBytes(WOLF)]]),
    'Data/notes.txt': toBytes(WOLF),
    'Item/wolf.n3cpart': partFile('item\\body.n3cskins', toBytes(`item\\${WOLF}.dxt`)),
    'Item/Волк.dxt': clientFiles()['Item/red.dxt']!,
  };

  test('reads tables, text and names in the stated code page', async () => {
    const session = await openWith(1251, files);
    expect(toJson(session, { name: 'data/names.tbl' })).toMatchObject({ rows: [[1, 'Волк']] });
    expect(view(session, { name: 'data/names.tbl' })).toMatchObject({ rows: [['1', 'Волк']] });
    expect(view(session, { name: 'data/notes.txt' })).toMatchObject({ text: 'Волк' });
    expect(await listTextures('item/wolf.n3cpart', 1251, files)).toEqual(['item/волк.dxt']);
  });

  test('reads Korean by default', async () => {
    expect(assemble(await openWith(undefined, files), { name: 'npc_looks:100' }).title).toBe('케쿤똠');
  });

  test("does not answer from another code page's cache", async () => {
    const source = makeFolder(files);
    const listUnused = async (...flags: string[]) => JSON.stringify((await runJson('unused', source, ...flags)).json);
    expect(await listUnused()).toContain('item/волк.dxt');
    expect(await listUnused('--code-page', '1251')).not.toContain('item/волк.dxt');
  });
});

describe('Warcraft III', () => {
  const model = patchName(sentryMdx({ texture: 'XXXX.dds' }), 'XXXX', WOLF);
  const members = { 'a.mdx': model, [`${BOAR}.dds`]: flatDds(), [`${WOLF}.dds`]: flatDds() };

  test.each([undefined, false as const])(
    "a map's legacy names resolve and stay distinct (listfile: %s)",
    async (listed) => {
      const files = { 'a.w3x': writeMap(members, { encoding: 'latin1', listed }) };
      expect(await listTextures('a.mdx', 1251, files, 'a.w3x')).toContain('волк.dds');
      expect(await listTextures('a.mdx', undefined, files, 'a.w3x')).toContain('�c2�ee�eb�ea.dds');
    },
  );

  test('a loose texture with a legacy name needs --code-page, and the model says so', async () => {
    const files = { 'a.mdx': model, 'Волк.dds': flatDds() };
    expect(await listTextures('a.mdx', 1251, files)).toContain('волк.dds');
    const { scene } = assemble(await openWith(undefined, files), { name: 'a.mdx' });
    expect(formatDiagnostics(scene.warnings)).toEqual([expect.stringMatching(/^a\.mdx: .*--code-page/)]);
  });

  // 87 90 and 81 E0 are one character in code page 932.
  test.each([
    [undefined, WOLF],
    [1251, WOLF],
    [932, '\x87\x90ab'],
    [949, 'a\xff\xffb'],
  ] as const)('a name keeps its bytes through MDL and MDX in code page %s', (codePage, name) => {
    const stored = patchName(sentryMdx({ texture: 'XXXX.dds' }), 'XXXX', name);
    const text = writeTextModel(readModel(stored, 'a.mdx', codePage));
    expect(Buffer.from(text).includes(toBytes(`"${name}.dds"`))).toBe(true);
    expect(Buffer.from(writeBinaryModel(readModel(text, 'a.mdl', codePage)))).toEqual(stored);
  });

  test('a byte order mark overrules the code page', () => {
    const bytes = Buffer.concat([Buffer.from('\ufeff'), sentryMdl({ texture: 'Волк.dds' })]);
    expect(readModel(bytes, 'a.mdl', 1251).textures.map((texture) => texture.path)).toContain('Волк.dds');
  });
});

describe('Gamebryo', () => {
  test("reads a model's paths and an archive's names in the stated code page", async () => {
    const files = {
      'meshes/a.nif': patchName(squareNif('XXXX.dds'), 'XXXX', WOLF),
      'a.bsa': patchName(morrowindBsa({ 'textures\\XXXX.dds': flatDds() }), 'XXXX', WOLF),
    };
    expect(await listTextures('meshes/a.nif', 1251, files)).toEqual(['textures/волк.dds']);
    expect(await listTextures('meshes/a.nif', undefined, files)).toEqual(['textures/âîëê.dds']);
  });

  test('reads plugins.txt in the stated code page, and names --code-page without it', async () => {
    const files = {
      ...filesIn('Data', '', 'Skyrim.esm', 'Волк.esp'),
      'SkyrimSE.exe': '',
      'Data/Волк.bsa': BSA,
      'plugins.txt': toBytes(`# Active\n*${WOLF}.esp`),
    };
    expect(orderOf(await openWith(1251, files))).toContain('Волк.bsa');
    expect(formatDiagnostics((await openWith(undefined, files)).warnings)).toEqual([
      expect.stringMatching(/^plugins\.txt, line 2: .*--code-page/),
    ]);
  });
});

test('LithTech reads its archcfg, archives, materials and text in the stated code page', async () => {
  const files = {
    'Default.archcfg': toBytes(WOLF),
    'Волк.Arch00': archive(
      { [`${WOLF}.dds`]: flatDds(), 'a.txt': toBytes(WOLF), 'a.Mat00': material({ tDiffuseMap: `${WOLF}.dds` }) },
      'none',
    ),
  };
  const session = await openWith(1251, files);
  expect(view(session, { name: 'a.txt' })).toMatchObject({ text: 'Волк' });
  expect(JSON.stringify(view(session, { name: 'a.mat00' }))).toContain('"value":"Волк.dds","link":"волк.dds"');
  expect(formatDiagnostics((await openWith(undefined, files)).warnings)).toContainEqual(
    expect.stringMatching(/^Default\.archcfg, line 1: .*--code-page/),
  );
});
