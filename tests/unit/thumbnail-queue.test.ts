import { setImmediate as settled } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { thumbnailKey, ThumbnailQueue } from '../../src-renderer/thumbnails/queue.js';
import type { Scene } from '../../src-shared/scene/scene.js';

const picture = (url: string) => ({ kind: 'picture', url }) as const;

/** A queue whose assemblies finish only when the test says so. A picture is its subject's name and the version. */
function setUp(cached: string[] = []) {
  const disk = { version: 1 };
  const prepared: string[] = [];
  const drawn: string[] = [];
  const assembling: (() => void)[] = [];
  const queue = new ThumbnailQueue({
    find: async (subjects) => subjects.map(({ name }) => (cached.includes(name) ? picture('cached') : null)),
    async prepare({ name }) {
      const scene = { name: `${name}${disk.version}` } as Scene;
      prepared.push(name);
      await new Promise<void>((resolve) => assembling.push(resolve));
      if (name === 'broken') throw new Error('broken: it is cut short');
      return { kind: 'sitter', scene, ticket: 0 };
    },
    async draw({ scene }) {
      drawn.push(scene.name);
      return picture(scene.name);
    },
    keep: () => Promise.reject(new Error('The disk is full')),
    lull: async () => undefined,
  });
  return {
    queue,
    disk,
    prepared,
    drawn,
    want: (name: string, rank = 0) => queue.want(thumbnailKey({ name }), rank, () => undefined),
    shown: (name: string) => queue.resultFor(thumbnailKey({ name })),
    finishAll: async () => {
      for (await settled(); assembling.length > 0; await settled()) assembling.shift()!();
    },
  };
}

test('the highest ranks are made first, and a subject wanted twice is made once', async () => {
  const { want, drawn, finishAll } = setUp();
  for (const [rank, name] of ['a', 'b', 'c', 'a'].entries()) want(name, rank);
  await finishAll();
  expect(drawn).toEqual(['a1', 'c1', 'b1']);
});

test('what has scrolled away is neither assembled nor drawn', async () => {
  const { want, prepared, drawn, finishAll } = setUp();
  const [leaveA, , leaveC] = [want('a', 3), want('b', 2), want('c', 1)];
  await settled();
  leaveA();
  leaveC();
  await finishAll();
  expect({ prepared, drawn }).toEqual({ prepared: ['a', 'b'], drawn: ['b1'] });
});

test('a cached picture does not wait for those being made', async () => {
  const { want, shown, prepared } = setUp(['c']);
  for (const name of 'ab') want(name, 9);
  await settled();
  want('c');
  await settled();
  expect(shown('c')).toEqual(picture('cached'));
  expect(prepared).toEqual(['a', 'b']);
});

test('a failure gives its reason, and the others go on', async () => {
  const { want, shown, finishAll } = setUp();
  for (const name of ['broken', 'a', 'b']) want(name);
  await finishAll();
  expect(shown('broken')).toEqual({ kind: 'failure', reason: 'broken: it is cut short' });
  expect(shown('b')).toEqual(picture('b1'));
});

test('after a change the old picture stays until the new one comes, and work from before it is dropped', async () => {
  const { queue, disk, want, shown, drawn, finishAll } = setUp();
  want('a');
  await finishAll();
  want('b');
  await settled();
  disk.version = 2;
  queue.revise();
  await settled();
  expect(shown('a')).toEqual(picture('a1'));
  await finishAll();
  expect(drawn).toEqual(['a1', 'a2', 'b2']);
});

test('a picture that was off screen during a change is made again on its return', async () => {
  const { queue, disk, want, shown, finishAll } = setUp();
  const leave = want('a');
  await finishAll();
  leave();
  disk.version = 2;
  queue.revise();
  want('a');
  await finishAll();
  expect(shown('a')).toEqual(picture('a2'));
});
