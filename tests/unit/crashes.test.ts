import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { flatTga, RED, triangleModel } from '../support/art.js';
import { withFault } from '../support/faults.js';
import { run, serve } from '../support/processes.js';
import { makeFolder } from '../support/workspace.js';

const ART = { 'a.mdl': triangleModel('skin'), 'skin.tga': flatTga(RED), 'bomb.mdl': triangleModel() };
const art = makeFolder(ART);

describe('a thread that runs out of memory', () => {
  const [crash, cause] = ['memory', 'it ran out of memory'] as const;

  test('the workbench says so, and another takes over', async () => {
    const call = await serve(art, withFault({ crash, thread: 'workbench' }));
    await call('open', { source: art, game: 'nwn' });
    expect(await call('preview', { name: 'bomb.mdl' })).toEqual({ error: `The workbench stopped: ${cause}` });
    expect((await call('open', { source: art, game: 'nwn' })).value.id).toBe(2);
    expect((await call('preview', { name: 'a.mdl' })).value.scene.meshes).toHaveLength(1);
  });

  test('a job gives no file its name, and the next clears up after it', async () => {
    const call = await serve(art, withFault({ crash, thread: 'workbench' }));
    await call('open', { source: art, game: 'nwn' });
    const job = { kind: 'export', folder: makeFolder(), onConflict: 'ask', format: 'stl', animations: [] };
    const exportOf = (...names: string[]) => call('runJob', { ...job, subjects: names.map((name) => ({ name })) });
    expect(await exportOf('a.mdl', 'bomb.mdl')).toEqual({ error: `The workbench stopped: ${cause}` });
    expect(fs.readdirSync(job.folder)).toEqual([expect.stringMatching(/\.tmp$/)]);
    await call('open', { source: art, game: 'nwn' });
    expect((await exportOf('a.mdl')).value.results).toMatchObject([{ file: expect.any(String) }]);
    expect(fs.readdirSync(job.folder)).toEqual(['a.stl']);
  });

  test("the window's next check names the file that brought the last one down", async () => {
    const call = await serve(art, withFault({ crash, thread: '(workbench|survey)' }));
    const check = async () => {
      await call('open', { source: makeFolder({ ...ART, 'z.mdl': triangleModel('absent') }), game: 'nwn' });
      return call('check', undefined);
    };
    expect(await check()).toEqual({ error: `The workbench stopped: ${cause}` });
    expect((await check()).value.isCancelled).toBe(false);
    expect((await call('takeFindings', undefined)).value).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ subjects: ['bomb.mdl'], message: `bomb.mdl: ${cause}` }),
        expect.objectContaining({ subjects: ['z.mdl'], rule: 'missing-texture' }),
      ]),
    );
  });

  test('one thumbnail fails and is not cached, and the one behind it is made', async () => {
    const call = await serve(art, withFault({ crash, thread: 'workbench' }));
    const reopen = async () => ({ session: (await call('open', { source: art, game: 'nwn' })).value.id, size: 16 });
    const subjects = [{ name: 'bomb.mdl' }, { name: 'a.mdl' }];
    const first = await call('prepareThumbnail', { ...(await reopen()), subject: subjects[0] });
    expect(first).toEqual({ error: `The workbench stopped: ${cause}` });
    // The page now opens the source again, and its gallery asks anew.
    const order = await reopen();
    expect(await Promise.all(subjects.map((subject) => call('prepareThumbnail', { ...order, subject })))).toMatchObject(
      [{ value: { kind: 'failure', reason: `bomb.mdl: ${cause}` } }, { value: { kind: 'sitter' } }],
    );
    expect((await call('findThumbnails', { ...order, subjects })).value).toEqual([null, null]);
  });

  test('a survey names the file, and goes on to the rest', async () => {
    const source = makeFolder({ ...ART, 'z.mdl': triangleModel('absent') });
    const { status, stdout } = await run(['check', source, '--game', 'nwn'], withFault({ crash, thread: 'survey' }));
    expect([status, stdout]).toEqual([1, expect.stringContaining(cause)]);
    expect(stdout).toContain('absent');
  });
});

test('an export that loses a helper thread does its share as well', async () => {
  const names = Array.from({ length: 200 }, (_, number) => `${number}bomb.mdl`);
  const [source, out] = [makeFolder(Object.fromEntries(names.map((name) => [name, triangleModel()]))), makeFolder()];
  const environment = { ...withFault({ crash: 'exit', thread: 'export' }), MENAGERIE_WORKERS: '2' };
  expect((await run(['export', source, '*.mdl', '--game', 'nwn', '--out', out], environment)).status).toBe(0);
  expect(fs.readdirSync(out)).toHaveLength(200);
});
