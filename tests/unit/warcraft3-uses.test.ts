import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { runJson } from '../support/command-line.js';
import { watchDisk } from '../../src-main/catalog/watcher.js';
import { writeMap } from '../support/mpq.js';
import { BLUE, GREEN, MAP_MEMBERS, pyramid, smallMap } from '../support/warcraft3-map.js';
import { makeFolder, open } from '../support/workspace.js';

const folder = makeFolder({
  'old.w3x': smallMap(),
  'new.w3x': writeMap({
    ...MAP_MEMBERS,
    'war3map.w3u': '\x03\0\0\0war3mapImported\\Obelisk.mdl\0',
    'war3mapImported\\Obelisk_Portrait.mdx': pyramid(),
    'Textures\\Moss.blp': BLUE,
    'Spare.blp': GREEN,
  }),
});
const map = path.join(folder, 'new.w3x');
const namesOf = ({ json }: { json: { name: string }[] }) => json.map(({ name }) => name);

test("a map's object data uses its models, which use their textures", async () => {
  expect(namesOf(await runJson('uses', map, 'war3map.w3u'))).toEqual([
    'war3mapimported/obelisk.mdx',
    'textures/moss.blp',
  ]);
  expect(namesOf(await runJson('used-by', map, 'war3mapImported\\Obelisk.mdx'))).toEqual(['war3map.w3u']);
  expect(namesOf(await runJson('unused', map))).toEqual(['spare.blp', 'units/custom/cairn.mdx']);
});

test('two maps are compared member by member', async () => {
  const { json } = await runJson('diff', path.join(folder, 'old.w3x'), map);
  expect(json).toContainEqual(expect.objectContaining({ name: 'textures/moss.blp', change: 'changed' }));
  expect(json).toContainEqual(expect.objectContaining({ name: 'spare.blp', change: 'added' }));
});

test('a file that appears deep in a folder is noticed', async () => {
  const source = makeFolder({ 'a.mdx': pyramid('deep/er/a.blp'), 'deep/er/b.blp': GREEN });
  const { disk } = await open({ source });
  let changes = 0;
  const stop = watchDisk(disk, () => changes++);
  fs.writeFileSync(path.join(source, 'deep/er/a.blp'), GREEN);
  await expect.poll(() => changes, { timeout: 10_000 }).toBe(1);
  stop();
});
