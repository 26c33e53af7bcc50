import type { Content } from '../../games/content.js';
import type { Assembly } from '../../games/game.js';
import { someOf } from '../../names.js';
import { countTriangles, countVertices } from '../../scene/scene.js';
import { diffImages } from './diff-images.js';
import { diffTables } from './diff-tables.js';
import { diffTexts } from './diff-texts.js';
import { diffTrees } from './diff-trees.js';
import type { ContentDifference, Fact } from './difference.js';

/** Undefined where the two are not of one kind that can be compared. `ignoresCase` is for a table's cells. */
export function diffContents(
  from: Content | undefined,
  to: Content | undefined,
  ignoresCase: boolean,
): ContentDifference | undefined {
  if (from?.kind === 'table' && to?.kind === 'table') return diffTables(from, to, ignoresCase);
  if (from?.kind === 'tree' && to?.kind === 'tree') return diffTrees(from, to);
  if (from?.kind === 'text' && to?.kind === 'text') return diffTexts(from, to);
  return from?.kind === 'image' && to?.kind === 'image' ? diffImages(from, to) : undefined;
}

export function diffBytes(from: Uint8Array, to: Uint8Array): ContentDifference {
  let first = 0;
  while (first < from.length && from[first] === to[first]) first++;
  return { kind: 'bytes', changes: [], summary: `They first differ at byte ${first.toLocaleString('en')}`, facts: [] };
}

export function assemblyFacts(from: Assembly, to: Assembly): Fact[] {
  const measure = (label: string, count: (assembly: Assembly) => number): Fact => ({
    label,
    from: count(from),
    to: count(to),
  });
  const oneSided = (label: string, list: (assembly: Assembly) => readonly string[]): Fact[] => {
    const only = (own: Assembly, other: Assembly): string => {
      const others = new Set(list(other));
      return someOf([...new Set(list(own))].filter((name) => !others.has(name))) || 'none';
    };
    const fact = { label, from: only(from, to), to: only(to, from) };
    return fact.from === fact.to ? [] : [fact];
  };
  return [
    measure('Triangles', ({ scene }) => countTriangles(scene)),
    measure('Vertices', ({ scene }) => countVertices(scene)),
    measure('Nodes', ({ scene }) => scene.nodes.length),
    measure('Animations', ({ animations }) => animations.length),
    ...oneSided('Own animations', ({ animations }) => animations.map(({ name }) => name)),
    ...oneSided('Own textures', ({ scene }) => scene.images.map(({ name }) => name)),
    ...oneSided('Missing', ({ scene }) => scene.missing),
  ];
}
