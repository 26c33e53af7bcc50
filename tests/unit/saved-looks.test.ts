import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { assemble } from '../../src-main/workbench/assemble.js';
import { inspect } from '../../src-main/workbench/inspect.js';
import { word } from '../../src-shared/games/nwn/writers/gff-builder.js';
import { run, runJson } from '../support/command-line.js';
import { BASE_ITEM, bytes, drawn, item, openGame, pieces } from '../support/creatures.js';
import { gff } from '../support/installs.js';
import { save } from '../support/looks.js';
import { makeFolder, open } from '../support/workspace.js';

const creature = (head: number) => gff('UTC', { Appearance_Type: word(0), ...bytes({ Appearance_Head: head }) });
const session = await openGame({
  ...pieces('pmh0_head002', 'pmh0_head003', 'pmh0_chest004', 'pmh0_chest005'),
  'a.utc': creature(2),
  'plate.uti': gff('UTI', item(BASE_ITEM.armour, { ArmorPart_Torso: 5 })),
});
const LOOK = { format: 'menagerie-look', version: 1, game: 'nwn', base: { name: 'a.utc' }, options: { chest: '4' } };
const fileOf = (content: string | Uint8Array, name = 'x.look.json') => path.join(makeFolder({ [name]: content }), name);
const lookWith = (changes: object) => JSON.stringify({ ...LOOK, ...changes });
const shown = (name: string, options = {}) => drawn(assemble(session, { name, options }));

test('a look is versioned JSON, and further options lie over it', () => {
  const { file } = save(session, { name: 'A.utc', options: { chest: '4' } }, 'json', 'hero');
  expect(path.basename(file)).toBe('hero.look.json');
  expect(JSON.parse(fs.readFileSync(file, 'utf8'))).toMatchObject(LOOK);
  expect(shown(file)).toEqual(['pmh0_chest004', 'pmh0_head002']);
  expect(shown(file, { head: '3' })).toEqual(['pmh0_chest004', 'pmh0_head003']);
  const { scene, files } = assemble(session, { name: file });
  expect([scene.name, files[0]?.file]).toEqual(['hero', file]);
});

test("another armour takes the place of the look's own parts, and a look of a look stands alone", () => {
  const name = fileOf(lookWith({ options: { chest: '4', head: '3' } }));
  const { file } = save(session, { name, options: { armour: 'plate' } }, 'json');
  fs.rmSync(name);
  expect(shown(file)).toEqual(['pmh0_chest005', 'pmh0_head003']);
});

test('a base outside the source is found after both have moved, or beside the look', () => {
  const tree = makeFolder({ 'vault/b.utc': creature(3) });
  const { file } = save(session, { name: path.join(tree, 'vault/b.utc') }, 'json', 'b', path.join(tree, 'looks'));
  expect(JSON.parse(fs.readFileSync(file, 'utf8')).base).toEqual({ name: 'b.utc', paths: ['../vault/b.utc'] });
  const alone = fileOf(fs.readFileSync(file));

  const moved = path.join(makeFolder(), 'moved');
  fs.renameSync(tree, moved);
  expect(shown(path.join(moved, 'looks/b.look.json'))).toEqual(['pmh0_head003']);
  expect(() => shown(alone)).toThrow('x.look.json: its base b.utc is missing. Put it beside the look');
  fs.writeFileSync(path.join(path.dirname(alone), 'b.utc'), creature(2));
  expect(shown(alone)).toEqual(['pmh0_head002']);
});

test('a hidden copy is remembered by its layer, and not by its place in the order', async () => {
  const higher = [makeFolder({ 'a.utc': creature(3) }), makeFolder({ 'a.utc': creature(3) })];
  const { file } = save(await open({ source: session.root, added: higher }), { name: 'a.utc', copy: 2 }, 'json');
  const later = await open({ source: session.root, added: higher.slice(1) });
  expect(drawn(assemble(later, { name: file }))).toEqual(['pmh0_head002']);
});

test.each([
  ['UTF-8 with a mark', Buffer.from(`\ufeff${lookWith({})}`)],
  ['UTF-16', Buffer.from(`\ufeff${lookWith({})}`, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\ufeff${lookWith({})}`, 'utf16le').swap16()],
  ['numbers for text', lookWith({ options: { chest: 4 } })],
])('%s is read, under any name', (_, content) => {
  const name = fileOf(content, 'renamed.json');
  expect(inspect(session, { name }).isSubject).toBe(true);
  expect(shown(name)).toContain('pmh0_chest004');
});

test('other JSON is not a subject', () => {
  expect(inspect(session, { name: fileOf('{"name": "x"}', 'package.json') }).isSubject).toBe(false);
});

test.each([
  [lookWith({ version: 2, base: 7 }), 'a look of version 2'],
  [lookWith({ version: undefined }), '"version" should be 1'],
  [lookWith({}).slice(0, 40), 'not valid JSON'],
  ['', 'not valid JSON'],
  ['[]', 'not a saved look'],
  [lookWith({ base: {} }), 'damaged at "base.name"'],
  [lookWith({ options: { head: null } }), 'damaged at "options.head"'],
  [lookWith({ game: 'other' }), 'for the game "other"'],
  [
    lookWith({ base: { name: 'z.utc' }, savedWith: 'Demo, module meadow' }),
    'its base z.utc is not in this source. The look was saved with Demo, module meadow',
  ],
  [lookWith({ base: { name: 'x.look.json', paths: ['x.look.json'] } }), 'it is not a model'],
])('%s is refused', (content, message) => {
  expect(() => shown(fileOf(content))).toThrow(new RegExp(`^x\\.look\\.json: .*${message.replace('(', '\\(')}`));
});

test('the command line saves looks, takes them by pattern, and replaces none unasked', async () => {
  const out = makeFolder();
  const saving = ['look', session.root, 'a.utc', 'appearance:0', '--set', 'chest=4', '--out', out];
  expect((await run(...saving)).stdout.trim().split(/\r?\n/)).toEqual(
    ['a.look.json', 'appearance_0_human.look.json'].map((name) => path.join(out, name)),
  );
  expect(await run(...saving)).toMatchObject({ status: 1, stderr: expect.stringContaining('Use --force') });
  expect(await run(...saving, '--name', 'one')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('for one subject'),
  });
  expect((await run(...saving, '--format', 'zip')).stderr).toContain('only as json, utc, erf');

  const { json } = await runJson('info', session.root, path.join(out, '*.json'));
  expect(json).toMatchObject([{ triangles: 2 }, { triangles: 1 }]);
  const exported = await runJson('export', session.root, path.join(out, 'a.look.json'), '--out', out);
  expect(exported.json).toMatchObject([{ file: path.join(out, 'a.glb') }]);
  const blueprint = await runJson(
    'look',
    session.root,
    path.join(out, 'a.look.json'),
    '--set',
    'robe=3',
    '--format',
    'utc',
    '--out',
    out,
  );
  expect(blueprint.json[0].files).toEqual([path.join(out, 'a_2.utc'), path.join(out, 'a_2_arm.uti')]);
}, 60_000);

test('the command line lists the bodies that a part fits', async () => {
  const { status, json } = await runJson('fits', session.root, 'pmh0_chest004.mdl', 'c_beast.mdl');
  expect(status).toBe(1);
  expect(json[0].fits[1]).toMatchObject({
    body: 'Human, male',
    build: '2 Large',
    status: 'fallback',
    model: 'pmh0_chest004.mdl',
  });
  expect(json[1].error).toMatch(/^c_beast\.mdl: /);
  expect((await run('fits', session.root, 'pmh0_chest004.mdl')).stdout).toMatch(/Human, male +own +fallback +missing/);
}, 60_000);
