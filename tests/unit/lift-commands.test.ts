import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { BLUE, flatTga, RED, triangleModel } from '../support/art.js';
import { run, runJson } from '../support/command-line.js';
import { table } from '../support/game-files.js';
import { liftInto, twoModules } from '../support/lifts.js';
import { makeFolder } from '../support/workspace.js';

const { install, source } = await twoModules(
  { 'appearance.2da': table('LABEL RACE', 'Ogre ogre'), 'ogre.mdl': triangleModel('skin'), 'skin.tga': flatTga(RED) },
  { 'appearance.2da': table('LABEL RACE', 'Troll c_beast'), 'skin.tga': flatTga(BLUE) },
);
const SOURCE = [install.source, '--user', install.user, '--module', 'from'];

test('lift shows its plan, writes it, and replaces only when forced', async () => {
  const file = path.join(makeFolder(), 'new.hak');
  const call = ['lift', ...SOURCE, 'appearance:0', '--into', 'to', '--out', file];
  const plan = await runJson(...call, '--dry-run');
  expect(plan.json).toMatchObject({
    file,
    rows: [{ table: 'appearance.2da', from: 0, to: 7 }],
    renamed: [{ from: 'skin.tga', to: 'skin_2.tga' }],
    files: ['appearance.2da', 'ogre.mdl', 'skin_2.tga'],
  });
  expect([plan.status, fs.existsSync(file)]).toEqual([0, false]);

  fs.writeFileSync(file, 'mine');
  expect(await run(...call)).toMatchObject({ status: 1, stderr: expect.stringContaining('--force') });
  expect(fs.readFileSync(file, 'latin1')).toBe('mine');
  const forced = await runJson(...call, 'gone.utc', '--force');
  expect(forced).toMatchObject({
    status: 1,
    json: { files: plan.json.files, subjects: [{ to: 'appearance:7' }, { subject: 'gone.utc' }] },
  });
  expect(fs.readFileSync(file, 'latin1')).toMatch(/^HAK V1\.0/);
});

test('a layer of either side is never the output, even when forced', async () => {
  const out = path.join(install.user, 'hak/to.hak');
  const { status, stderr } = await run('lift', ...SOURCE, 'appearance:0', '--into', 'to', '--out', out, '--force');
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining("part of the target's load order") });
  await expect(liftInto(source, ['ogre.mdl'], 'to', path.join(install.user, 'hak/from.hak'))).rejects.toThrow(
    "the source's",
  );
});

test('a wrong target or output is refused, and nothing is written when no subject can be lifted', async () => {
  await expect(liftInto(source, ['ogre.mdl'], 'nowhere')).rejects.toThrow('nowhere: there is no such module');
  await expect(liftInto(source, ['ogre.mdl'], 'gone.hak')).rejects.toThrow('gone.hak: there is no such file');
  await expect(liftInto(source, ['ogre.mdl'], 'to', 'new.zip')).rejects.toThrow('must end in .hak');
  const { outcome, failed } = await liftInto(source, ['skin.tga', 'appearance:99', 'x*.mdl'], 'to');
  expect([outcome, failed.length]).toEqual(['unwritten', 3]);
});

test('merge fails while a conflict is left, and writes once it is settled', async () => {
  const file = path.join(makeFolder(), 'appearance.2da');
  const call = ['merge', ...SOURCE, '--add', path.join(install.user, 'hak/to.hak'), 'appearance.2da', '--out', file];
  expect(await runJson(...call)).toMatchObject({ status: 1, json: { file: null, conflicts: [{ row: 0 }] } });
  expect(await run(...call, '--take', '0=from')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('took from.hak'),
  });
  expect(fs.readFileSync(file, 'latin1')).toMatch(/^0 +Ogre/m);
});
