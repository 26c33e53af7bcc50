import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { animation, flatTga, model, node, RED, TRIANGLE } from '../support/art.js';
import { run, runJson } from '../support/command-line.js';
import { jsonOfGlb, validatorComplaints } from '../support/glb.js';
import { hak, keyed, mod } from '../support/installs.js';
import { makeFolder } from '../support/workspace.js';

const BAT = model(
  node('trimesh', 'wing', 'root', 'bitmap Lost', TRIANGLE),
  node('trimesh', 'off', 'root', 'render 0', TRIANGLE),
  animation('cwalk', 1, node('dummy', 'wing', 'root', 'scale 2')),
  animation('cdead', 1),
);
const TEXTURE = flatTga(RED);
const game = makeFolder(
  keyed({
    'c_bat.mdl': BAT,
    'c_torn.mdl': '\0\0\0\0\x01',
    'red.tga': TEXTURE,
    'x.txt': 'stock',
    'appearance.2da': '2DA V2.0\n\nLABEL RACE\n0 **** ****\n1 Bat c_bat',
  }),
);
const user = makeFolder({ 'modules/m.mod': mod(['h']), 'hak/h.hak': hak({ 'x.txt': 'hak' }) });
const SOURCE = [game, '--user', user, '--module', 'm'];

describe('browsing', () => {
  test('ls lists the winners', async () => {
    expect(await runJson('ls', ...SOURCE, '*.t??')).toEqual({
      status: 0,
      stderr: '',
      json: [
        { name: 'red.tga', size: 22, layer: 'nwn_base.key' },
        { name: 'x.txt', size: 3, layer: 'h.hak' },
      ],
    });
  });

  test("ls lists a table's rows", async () => {
    expect((await runJson('ls', ...SOURCE, 'appearance:*')).json).toEqual([{ name: 'appearance:1', label: 'Bat' }]);
  });

  test('which gives every copy, the winner first, and the last folder added is highest', async () => {
    const [low, high] = [makeFolder({ 'x.txt': '1' }), makeFolder({ 'x.txt': '22' })];
    const { status, json } = await runJson('which', ...SOURCE, 'X.TXT', '--add', low, '--add', high);
    expect([status, json.name, json.rule]).toEqual([0, 'x.txt', expect.stringContaining('last one added')]);
    expect(json.copies).toMatchObject([
      { kind: 'added', size: 2 },
      { kind: 'added', size: 1 },
      { layer: 'h.hak', kind: 'hak', size: 3 },
      { layer: 'nwn_base.key', kind: 'key', size: 5 },
    ]);
  });

  test("cat gives the bytes as stored, or a table's columns and rows", async () => {
    expect([...(await run('cat', ...SOURCE, 'red.tga')).bytes]).toEqual([...TEXTURE]);
    expect((await runJson('cat', ...SOURCE, 'appearance.2da')).json).toEqual({
      columns: ['LABEL', 'RACE'],
      rows: [
        [null, null],
        ['Bat', 'c_bat'],
      ],
    });
  });

  test('extract writes the files as stored', async () => {
    const out = makeFolder();
    const { status, json } = await runJson('extract', ...SOURCE, '*.txt', 'red.tga', '--out', out);
    expect([status, json]).toEqual([0, ['x.txt', 'red.tga'].map((name) => ({ name, file: path.join(out, name) }))]);
    expect(fs.readFileSync(`${out}/x.txt`, 'utf8')).toBe('hak');
  });
});

describe('subjects', () => {
  test('info takes a name, a row and a file outside the source, each as it was typed', async () => {
    const subjects = ['C_Bat.mdl', 'appearance:1', path.join(makeFolder({ 'mine.mdl': BAT }), 'mine.mdl')];
    const { status, json } = await runJson('info', ...SOURCE, ...subjects);
    const facts = {
      triangles: 1,
      hiddenTriangles: 1,
      vertices: 3,
      animations: ['cwalk', 'cdead'],
      missing: ['lost'],
      warnings: [],
    };
    expect({ status, json }).toMatchObject({ status: 0, json: subjects.map((subject) => ({ subject, ...facts })) });
  });

  test("a file's path below the source works", async () => {
    const { json } = await runJson('info', makeFolder({ 'Deep/er/bat.mdl': BAT }), 'Deep/er/bat.mdl');
    expect(json).toMatchObject([{ subject: 'Deep/er/bat.mdl', triangles: 1 }]);
  });

  test('export goes on after a failure, reports it in the same array, and exits with 1', async () => {
    const out = makeFolder();
    const { status, json, stderr } = await runJson('export', ...SOURCE, 'absent.mdl', 'c_*.mdl', '--out', out);
    expect(json).toEqual([
      { subject: 'absent.mdl', error: expect.stringContaining('absent.mdl') },
      { subject: 'c_bat.mdl', file: path.join(out, 'c_bat.glb'), warnings: [expect.stringContaining('lost')] },
      { subject: 'c_torn.mdl', error: expect.stringContaining('c_torn.mdl') },
    ]);
    expect([status, stderr]).toEqual([1, expect.stringContaining('c_torn.mdl')]);
    expect(jsonOfGlb(json[1].file).animations).toHaveLength(2);
  });

  test.each([
    ['none', undefined],
    ['cdead', [{ name: 'cdead' }]],
  ])('--animations %s', async (choice, animations) => {
    const { stdout } = await run('export', ...SOURCE, 'c_bat.mdl', '--animations', choice, '--out', makeFolder());
    expect({ animations: jsonOfGlb(stdout.trim()).animations }).toMatchObject({ animations });
  });

  test('--animation and --time pose an OBJ', async () => {
    const pose = ['--format', 'obj', '--animation', 'cwalk', '--time', '0.5'];
    const { stdout } = await run('export', ...SOURCE, 'c_bat.mdl', ...pose, '--out', makeFolder());
    expect(fs.readFileSync(stdout.trim(), 'utf8')).toContain('\nv 0 2 0\n');
  });

  test('a file is replaced only with --force', async () => {
    const out = makeFolder({ 'knight.glb': 'mine' });
    const call = ['export', 'demo', 'knight.utc', '--animations', 'walk', '--out', out];
    expect(await run(...call)).toMatchObject({ status: 1, stderr: expect.stringContaining('--force') });
    expect(fs.readFileSync(`${out}/knight.glb`, 'utf8')).toBe('mine');
    expect((await run(...call, '--force')).status).toBe(0);
    expect(await validatorComplaints(`${out}/knight.glb`)).toEqual([]);
  });
});

describe('exit status', () => {
  test.each(['which', 'cat', 'info'])('%s of an unknown name is 1', async (command) => {
    const result = await run(command, ...SOURCE, 'absent.mdl');
    expect(result).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining('absent.mdl') });
  });

  test.each([
    ['an unknown command', ['frobnicate', 'demo'], 'frobnicate'],
    ['an unknown flag', ['ls', 'demo', '--loud'], '--loud'],
    ['no output folder', ['export', 'demo', 'knight.utc'], '--out'],
    ['an unknown format', ['export', 'demo', 'knight.utc', '--out', 'x', '--format', 'fbx'], 'fbx'],
    [
      'a height of nothing',
      ['export', 'demo', 'knight.utc', '--out', 'x', '--format', 'stl', '--height', '0'],
      '--height',
    ],
    ['a source that is not there', ['ls', 'nowhere'], 'nowhere'],
    ['a damaged source', ['ls', `${makeFolder({ 'torn.hak': 'HAK' })}/torn.hak`], 'torn.hak'],
    ['an unknown module', ['ls', 'demo', '--module', 'imagined'], 'imagined'],
    ['an unknown game', ['ls', 'demo', '--game', 'chess'], 'chess'],
  ])('%s is 2, with the cause on standard error', async (_, args, cause) => {
    expect(await run(...args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(cause) });
  });
});

test.each(['ls', 'which', 'cat', 'extract', 'info', 'export', 'serve'])('%s has help', async (command) => {
  const usage = new RegExp(`^Usage: menagerie ${command} [^]*--module[^]*--json`);
  expect(await run(command, '--help')).toMatchObject({ status: 0, stdout: expect.stringMatching(usage) });
});

test('the main help lists the commands', async () => {
  const commands = /\n {2}ls [^]*\n {2}export [^]*\n {2}serve /;
  expect(await run('--help')).toMatchObject({ status: 0, stdout: expect.stringMatching(commands) });
});
