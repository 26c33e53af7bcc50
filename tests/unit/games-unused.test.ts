import { expect, test } from 'vitest';
import { squareNif } from '../support/bethesda.js';
import { runJson } from '../support/command-line.js';
import { clientFiles } from '../support/knight-online-client.js';
import { tableFile } from '../support/knight-online.js';
import { flatDds, material } from '../support/lithtech.js';
import { sentryMdx } from '../support/warcraft-model.js';
import { makeFolder, type Files } from '../support/workspace.js';

async function listUnused(files: Files) {
  const { json } = await runJson('unused', makeFolder(files));
  return (json as { name: string }[]).map(({ name }) => name);
}

const createCopies = (content: Uint8Array, ...names: string[]) =>
  Object.fromEntries(names.map((name) => [name, content]));

const CLIENT = {
  ...clientFiles(),
  ...createCopies(
    clientFiles()['Item/red.dxt']!,
    'Item/spare.dxt',
    'Object/spare.dxt',
    'Item/cloak_m_01.dxt',
    'UI/itemicon_1.dxt',
    'fx/particle/glow.dxt',
    'symbol_us/mark.dxt',
  ),
  'Chr/spare.n3joint': clientFiles()['Chr/squire.n3joint']!,
  'Data/Zones.tbl': tableFile([[1, 'Town']]),
  'Snd/step.wav': '',
  'Server.ini': '',
};

test('Knight Online lists only what a model or a looks table would name', async () => {
  expect(await listUnused(CLIENT)).toEqual(['chr/spare.n3joint', 'item/spare.dxt', 'object/spare.dxt']);
});

test('Knight Online does not judge what an unreadable zone or looks table may name', async () => {
  const files = { ...CLIENT, 'Zones/new.opd': Uint8Array.of(9, 0, 0, 0), 'Data/NPC_Looks.tbl': 'another cipher' };
  expect(await listUnused(files)).toEqual(['item/spare.dxt']);
});

test('Gamebryo does not judge textures when no model is mounted', async () => {
  const textures = createCopies(flatDds(), 'textures/a.dds', 'textures/spare.dds');
  expect(await listUnused(textures)).toEqual([]);
  expect(await listUnused({ ...textures, 'meshes/a.nif': squareNif('a.dds') })).toEqual(['textures/spare.dds']);
});

test('LithTech does not judge the textures of the interface', async () => {
  const textures = createCopies(flatDds(), 'a.dds', 'spare.dds', 'interface/menu.dds');
  expect(await listUnused({ ...textures, 'a.Mat00': material({ tDiffuseMap: 'a.dds' }) })).toEqual(['spare.dds']);
});

test('Warcraft III judges models only in a map, and never disabled icons or the variations of a doodad in use', async () => {
  const files = {
    ...createCopies(sentryMdx({ texture: 'a.dds' }), 'rock.mdx', 'rock1.mdx', 'spare.mdx'),
    ...createCopies(flatDds(), 'a.dds', 'spare.dds', 'ReplaceableTextures/CommandButtonsDisabled/DISBTNRock.dds'),
  };
  expect(await listUnused(files)).toEqual(['spare.dds']);
  expect(await listUnused({ ...files, 'war3map.j': 'call Add("rock.mdl")' })).toEqual(['spare.dds', 'spare.mdx']);
});
