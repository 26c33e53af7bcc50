import { expect, test } from 'vitest';
import { assemble } from '../../src-main/workbench/assemble.js';
import { readMdl } from '../../src-shared/games/nwn/formats/mdl/mdl.js';
import { model, node, TRIANGLE } from '../support/art.js';
import { findingsOf } from '../support/checking.js';
import { openFiles } from '../support/workspace.js';

test('a mesh hangs from the first of two nodes with one name, and check reports the name at its second line', async () => {
  const session = await openFiles({
    'a.mdl': model(
      node('dummy', 'joint', 'root', 'position 0 0 1'),
      node('dummy', 'joint', 'joint', 'position 0 0 10'),
      node('trimesh', 'face', 'joint', TRIANGLE),
    ),
  });
  const { nodes } = assemble(session, { name: 'a.mdl' }).scene;
  expect(nodes[nodes.find(({ name }) => name === 'face')!.parent]!.translation[1]).toBe(1);
  expect(await findingsOf(session)).toContainEqual(
    expect.objectContaining({ rule: 'repeated-node-name', cases: ['joint'], location: { line: 9 } }),
  );
});

interface ReferenceNode {
  readonly id: number;
  readonly name: string;
  readonly children: ReferenceNode[];
}

function walkDepthFirst(root: ReferenceNode): ReferenceNode[] {
  return [root, ...root.children.flatMap(walkDepthFirst)];
}

test.each([3, 12, 60])(
  'a random tree with %i names has the parents that a plain depth-first search finds',
  (nameCount) => {
    let seed = nameCount;
    const getRandomInteger = (limit: number): number => (seed = (seed * 48_271) % 2_147_483_647) % limit;
    const root: ReferenceNode = { id: 0, name: 'root', children: [] };
    const names = ['root'];
    const sections: string[] = [];
    for (let id = 1; id <= 300; id++) {
      const name = `n${getRandomInteger(nameCount)}`;
      const parent = names[getRandomInteger(4) === 0 ? getRandomInteger(names.length) : names.length - 1]!;
      walkDepthFirst(root)
        .find((each) => each.name === parent)!
        .children.push({ id, name, children: [] });
      names.push(name);
      sections.push(node('dummy', name, parent, `position ${id} 0 0`));
    }
    const { nodes } = readMdl(Buffer.from(model(...sections)), 'a.mdl');
    const ids = nodes.map(({ controllers }) => controllers.get('position')?.values[0] ?? 0);
    const expected = walkDepthFirst(root);
    expect(ids).toEqual(expected.map(({ id }) => id));
    expect(nodes.map(({ parent }) => parent)).toEqual(
      expected.map((child) => expected.findIndex(({ children }) => children.includes(child))),
    );
  },
);
