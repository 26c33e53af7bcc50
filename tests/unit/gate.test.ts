import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { Gate } from '../../src-main/hosts/access/gate.js';
import { packSubjects } from '../../src-shared/subjects.js';
import { makeFolder } from '../support/workspace.js';

const root = makeFolder({
  'game/a.mdl': '',
  'game-2/b.mdl': '',
  'other/c.mdl': '',
  'other/d.tga': '',
  'other/sub/e.mdl': '',
});
const [game, other, out] = ['game', 'other', 'out'].map((name) => path.join(root, name)) as [string, string, string];
const secret = path.join(other, 'c.mdl');

/** A gate with `game` opened and `out` chosen, before a workbench that gives `answers`. */
function makeGate({ agrees = false, answers = {} }: { agrees?: boolean; answers?: Record<string, unknown> } = {}) {
  const passed: [unknown, unknown][] = [];
  const asked: string[] = [];
  const gate = new Gate(
    async (method, input) => {
      passed.push([method, input]);
      return String(method) in answers ? { value: answers[String(method)] } : { error: 'passed' };
    },
    async (place, access) => asked.push(`${access} ${place}`) > 0 && agrees,
  );
  gate.trustSource({ source: game });
  gate.chosen.add(out, 'write');
  const passes = async (method: string, input?: unknown) => {
    const reply = await gate.call(method, input);
    return 'value' in reply || reply.error === 'passed';
  };
  return { gate, passed, asked, passes };
}

const REQUESTS: Record<string, (file: string, folder: string) => [string, unknown]> = {
  source: (source) => ['open', { source }],
  user: (user) => ['open', { source: 'demo', user }],
  module: (module) => ['open', { source: 'demo', module }],
  added: (file) => ['open', { source: 'demo', added: [game, file] }],
  identify: (file) => ['identify', { path: file }],
  preview: (name) => ['preview', { name }],
  bytes: (name) => ['readBytes', { target: { name } }],
  thumbnails: (name) => ['findThumbnails', { subjects: [{ name: 'a.mdl' }, { name }] }],
  container: (to) => ['diffContainers', { from: 0, to }],
  side: (within) => ['diffFiles', { from: { name: 'a.mdl' }, to: { name: 'a.mdl', within } }],
  exported: (name) => ['runJob', { kind: 'export', folder: out, subjects: [{ name }] }],
  extracted: (name) => ['runJob', { kind: 'extract', folder: out, targets: [{ name }] }],
  packedNames: (name) => [
    'runJob',
    { kind: 'extract', folder: out, targets: packSubjects([{ name: 'a.mdl' }, { name }]) },
  ],
  liftTarget: (into) => ['lift', { subjects: ['a.mdl'], into }],
  liftPattern: (file) => ['lift', { subjects: [path.join(path.dirname(file), '*.mdl')], into: 'meadow' }],
  packed: (file) => ['pack', { folder: path.dirname(file), file: path.join(out, 'a.hak') }],
  exportFolder: (_, folder) => ['runJob', { kind: 'export', folder, subjects: [] }],
  lookFolder: (_, folder) => ['saveLook', { subject: { name: 'a.mdl' }, folder }],
  pictureFolder: (_, folder) => ['savePicture', { folder }],
  portraitFolder: (_, folder) => ['savePortraits', { folder }],
  liftOut: (_, folder) => ['lift', { subjects: [], into: 'meadow', out: `${folder}/a.hak` }],
  mergeOut: (_, folder) => ['merge', { table: 'a', out: `${folder}/a.2da` }],
  archive: (_, folder) => ['pack', { folder: game, file: `${folder}/a.hak` }],
  editFolder: (_, folder) => ['editCopy', { subjects: [], folder }],
  siteFolder: (_, folder) => ['makeSite', { folder }],
};

test.each(Object.entries(REQUESTS))('%s passes within what was chosen, and not outside it', async (_, request) => {
  const { passes, passed } = makeGate();
  expect(await passes(...request(secret, other))).toBe(false);
  expect(await passes(...request(`${game}/../other/c.mdl`, `${out}/../other`))).toBe(false);
  expect(await passes(...request(path.join(root, 'game-2/b.mdl'), `${out}-2`))).toBe(false);
  expect(await passes(...request(path.relative('.', secret), path.relative('.', other)))).toBe(false);
  expect(passed).toEqual([]);
  expect(await passes(...request(path.join(game, 'a.mdl'), path.join(out, 'new')))).toBe(true);
});

test('what was opened is not thereby writable', async () => {
  const { passes, asked } = makeGate();
  expect([await passes('makeSite', { folder: game }), asked]).toEqual([false, [`write ${game}`]]);
});

test('names of resources pass, however odd', async () => {
  const { passes } = makeGate();
  for (const name of ['appearance:1', 'units/a..b.mdx', '..\\..\\up.txt', 'c:/not/here.blp'])
    expect(await passes('inspect', { name }), name).toBe(true);
});

test('a file brings its neighbours, and not the folders among them', async () => {
  const { gate, passes } = makeGate();
  gate.chosen.addOpened(secret);
  const verdicts = ['d.tga', 'sub', 'sub/e.mdl'].map((name) => passes('identify', { path: path.join(other, name) }));
  expect(await Promise.all(verdicts)).toEqual([true, false, false]);
});

test('a typed folder is asked about once, and only then remembered', async () => {
  const { gate, passes, asked, passed } = makeGate({ agrees: true });
  await gate.call('savePreferences', { exportFolder: other, theme: 'dark' });
  expect(passed).toEqual([['savePreferences', { theme: 'dark' }]]);
  expect([await passes('makeSite', { folder: other }), await passes('makeSite', { folder: other })]).toEqual([
    true,
    true,
  ]);
  expect([asked, passed[1]]).toEqual([[`write ${other}`], ['savePreferences', { exportFolder: other }]]);
});

test('the page cannot plant a path in the settings for the next run to trust', async () => {
  const { gate, passed } = makeGate();
  const [ours, planted] = [{ source: game }, { source: 'demo', module: path.join(other, 'not yet there') }];
  await gate.call('savePreferences', {
    recent: [ours, planted].map((request) => ({ title: '', request })),
    lastSource: planted,
    lastSelection: { name: secret },
    toolFolders: { site: out, edit: game },
    lookFolder: other,
  });
  expect(passed[0]![1]).toEqual({
    recent: [{ title: '', request: ours }],
    lastSource: null,
    lastSelection: null,
    toolFolders: { site: out },
  });
});

test.each([
  ['startUp', { defaultFolder: out, preferences: { recent: [{ title: '', request: { source: other } }] } }],
  ['findInstallations', [{ path: other }]],
  ['open', { userFolder: other, modules: [], layers: [], sideFiles: [] }],
])('what %s finds may be read', async (method, answer) => {
  const { passes } = makeGate({ answers: { [method]: answer } });
  await passes(method, { source: 'demo' });
  expect([await passes('inspect', { name: secret }), await passes('makeSite', { folder: other })]).toEqual([
    true,
    false,
  ]);
});

test('unknown and misshapen requests go no further', async () => {
  const { gate, passed } = makeGate();
  expect(await gate.call('constructor', {})).toEqual({ error: 'There is no such request' });
  const targets = { ...packSubjects([{ name: 'a.mdl' }, { name: 'b.mdl' }]), ends: Uint32Array.of(10, 0) };
  expect(await gate.call('runJob', { kind: 'extract', folder: out, targets })).toEqual({
    error: 'The request runJob is not valid',
  });
  expect(await gate.call('runJob', null)).toEqual({ error: 'The request runJob is not valid' });
  expect([passed, fs.existsSync(out)]).toEqual([[], false]);
});
