import { expect, test } from 'vitest';
import { factsOf } from '../../src-main/toolkit/uses/facts.js';
import { assemble } from '../../src-main/workbench/assemble.js';
import { view } from '../../src-main/workbench/inspect.js';
import { RED_BLOCK } from '../support/art.js';
import { bgsm, bsa, flatDds, laterNif, squareNif } from '../support/bethesda.js';
import { findingsOf } from '../support/checking.js';
import { openFiles, type Files } from '../support/workspace.js';

const DDS = flatDds(RED_BLOCK);

async function faultsOf(files: Files) {
  return (await findingsOf(await openFiles(files))).map(({ rule, resource }) => `${rule} ${resource}`).toSorted();
}

test('a NIF of version 20.0.0.4, user 11, takes its textures from the open install, which decides the game', async () => {
  for (const [program, title, archive] of [
    ['Oblivion.exe', 'Oblivion', 'Oblivion - Textures.bsa'],
    ['Fallout3.exe', 'Fallout 3', 'Fallout - Textures.bsa'],
  ]) {
    const session = await openFiles({
      [program!]: '',
      [`Data/${archive}`]: bsa({ 'textures\\a.dds': DDS }, { version: 103 }),
      'Data/meshes/a.nif': squareNif('textures\\a.dds', 'oblivion'),
    });
    const { scene } = assemble(session, { name: 'meshes/a.nif' });
    expect([session.mount.title, scene.missing, scene.images.length, await findingsOf(session)]).toEqual([
      title,
      [],
      1,
      [],
    ]);
  }
});

test('a material that names .dds finds a file that is .DDS', async () => {
  const session = await openFiles({ 'Materials/a.BGSM': bgsm('Walls/a.dds'), 'Textures/walls/A.DDS': DDS });
  expect(await findingsOf(session)).toEqual([]);
  expect(factsOf(session, { name: 'materials/a.bgsm' }).uses).toMatchObject([
    { name: 'textures/walls/a.dds', role: 'texture' },
  ]);
  expect(JSON.stringify(view(session, { name: 'materials/a.bgsm' }))).toContain('"link":"textures/walls/a.dds"');
});

test('missing textures, absolute paths and damaged files are found', async () => {
  const faults = await faultsOf({
    'meshes/lacking.nif': squareNif('textures\\gone.dds', 'oblivion'),
    'meshes/absolute.nif': squareNif('C:\\Work\\Data\\Textures\\a.dds', 'oblivion'),
    'meshes/cut.nif': squareNif('a.dds').subarray(0, -30),
    'materials/a.bgsm': bgsm('lost.dds'),
    'textures/a.dds': DDS,
    'textures/cut.dds': DDS.subarray(0, -1),
  });
  expect(faults).toEqual([
    'absolute-path meshes/absolute.nif',
    'damaged-file meshes/cut.nif',
    'damaged-file textures/cut.dds',
    'missing-texture textures/gone.dds',
    'missing-texture textures/lost.dds',
  ]);
});

test.each([
  ['SkyrimSE.exe', [130, 172, 34]],
  ['TESV.exe', [100, 130, 172, 34]],
  ['FalloutNV.exe', [100, 130, 172, 83]],
  ['Fallout4.exe', [100, 172, 34, 83]],
  ['no game.txt', []],
])('with %s, the meshes for other games are those of BS %j', async (program, foreign) => {
  const meshes = [34, 83, 100, 130, 172].map((version) => [`Data/meshes/${version}.nif`, laterNif(version)]);
  const faults = await faultsOf({ [program]: '', ...Object.fromEntries(meshes) });
  expect(faults.filter((fault) => fault.startsWith('wrong-game'))).toEqual(
    foreign.map((version) => `wrong-game meshes/${version}.nif`),
  );
});

test('a texture in a slot that is not drawn still counts as used', async () => {
  const session = await openFiles({
    'meshes/a.nif': laterNif(100, '', '', '', 'textures\\a_p.dds'),
    'textures/a_p.dds': DDS,
  });
  expect(factsOf(session, { name: 'meshes/a.nif' }).uses).toMatchObject([{ name: 'textures/a_p.dds' }]);
});

test('an LE mesh in SE is reported only if it has strips', async () => {
  // What its one block holds does not matter here.
  const strips = Buffer.from(
    laterNif(83).toString('latin1').replace('\x12\0\0\0BSShaderTextureSet', '\x0b\0\0\0NiTriStrips'),
    'latin1',
  );
  const faults = await faultsOf({ 'SkyrimSE.exe': '', 'Data/meshes/a.nif': laterNif(83), 'Data/meshes/b.nif': strips });
  expect(faults.filter((fault) => !fault.startsWith('damaged'))).toEqual(['unconverted-mesh meshes/b.nif']);
});
