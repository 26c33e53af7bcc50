import type { Track, TrackPath } from '../../../scene/scene.js';
import { takeShortArcs } from '../../../scene/tracks.js';
import type { Mdl, MdlAnimation, MdlNode } from '../formats/mdl/model.js';
import { toSceneValues } from './space.js';
import type { InheritedAnimation } from './supermodels.js';

const PATHS: Record<string, TrackPath> = { position: 'translation', orientation: 'rotation', scale: 'scale' };

/** The tracks that an animation gives a model whose root is Scene node `firstNode`. */
export function bindTracks(model: Mdl, firstNode: number, { animation, scale }: InheritedAnimation): Track[] {
  return partnersOf(model, animation).flatMap((partner, node) =>
    partner ? tracksOf(partner, firstNode + node, scale) : [],
  );
}

/** For each model node, the animation's node that drives it, if it lies under the animation's root. */
export function partnersOf(model: Mdl, animation: MdlAnimation): (MdlNode | undefined)[] {
  const moves = subtreeOf(model.nodes, animation.root);
  return pairNodes(model, animation).map((partner, node) => (moves[node] ? partner : undefined));
}

/**
 * The roots pair whatever they are called, and children of
 * a pair go by name, or in compiled files by part number. A node with no partner stays still with all below it.
 */
export function pairNodes(model: Mdl, animation: MdlAnimation): (MdlNode | undefined)[] {
  const children = animation.nodes.map((): number[] => []);
  for (const [index, { parent }] of animation.nodes.entries()) children[parent]?.push(index);

  const partners: (number | undefined)[] = [];
  const taken = new Set<number | undefined>();
  for (const { name, parent, partNumber } of model.nodes) {
    const candidates = children[partners[parent] ?? -1] ?? [];
    const wanted = name.toLowerCase();
    const namesakes = candidates.filter((index) => animation.nodes[index]!.name.toLowerCase() === wanted);
    const byNumber = (index: number): boolean =>
      partNumber !== undefined && partNumber >= 0 && animation.nodes[index]!.partNumber === partNumber;
    const partner =
      parent < 0 ? 0 : (namesakes.find((index) => !taken.has(index)) ?? namesakes[0] ?? candidates.find(byNumber));
    partners.push(partner);
    taken.add(partner);
  }
  return partners.map((index) => animation.nodes[index ?? -1]);
}

/** Which nodes lie at or below the one named. A name that is not found means all. */
function subtreeOf(nodes: readonly MdlNode[], rootName: string | undefined): boolean[] {
  const root = Math.max(
    0,
    nodes.findIndex(({ name }) => name.toLowerCase() === rootName?.toLowerCase()),
  );
  const inside: boolean[] = [];
  for (const [index, { parent }] of nodes.entries()) inside.push(index === root || inside[parent] === true);
  return inside;
}

function tracksOf({ controllers }: MdlNode, node: number, positionScale: number): Track[] {
  return [...controllers].flatMap(([name, { times, values }]) => {
    const path = PATHS[name];
    if (!path) return [];
    if (path === 'translation') return { node, path, times, values: toSceneValues(values, 3, positionScale) };
    if (path === 'rotation') return { node, path, times, values: takeShortArcs(toSceneValues(values, 4)) };
    return {
      node,
      path,
      times,
      values: new Float32Array(values.length * 3).map((_, at) => values[Math.floor(at / 3)]!),
    };
  });
}
