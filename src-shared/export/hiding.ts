import { UniqueNames } from '../names.js';
import { Performance } from '../scene/motion/performance.js';
import { Poser } from '../scene/pose.js';
import type { Clip, Mesh, Scene, SceneNode, Track } from '../scene/scene.js';
import type { Moment } from './exported.js';

// Some games keep a corpse or a spare weapon in the model, and hide it. No export format can key that.

/** A mesh that has faded further than this counts as hidden. */
const FAINTEST = 0.1;
const FRAME = 1 / 30;
const MOST_SAMPLES = 2000;
const INSTANT = 1e-3;

const canHide = ({ materials }: Scene, { material }: Mesh): boolean => materials[material]!.visibility !== undefined;

/** For a format that holds one moment. */
export function withoutHidden(scene: Scene, { clip, time = 0 }: Moment): Scene {
  const performance = new Performance(new Poser(scene), clip);
  const meshes = scene.meshes.filter(
    (mesh, index) => !canHide(scene, mesh) || performance.opacityAt(index, time) > FAINTEST,
  );
  return { ...scene, meshes };
}

/** Whether a mesh shows at a clip's start, and when that changes. */
interface Showing {
  readonly atStart: boolean;
  readonly changes: readonly number[];
}

function showingOf(performance: Performance, mesh: number): Showing {
  const { duration = 0, effects } = performance.clip ?? {};
  const shows = (time: number): boolean => performance.opacityAt(mesh, time) > FAINTEST;
  const isKeyed = effects?.curves.some(({ of, index }) => of === 'mesh' && index === mesh);
  const count = isKeyed ? Math.min(MOST_SAMPLES, Math.ceil(duration / FRAME)) : 0;
  const times = Array.from({ length: count }, (_, step) => (duration * step) / count);
  const states = times.map(shows);
  return { atStart: shows(0), changes: times.filter((_, step) => step > 0 && states[step] !== states[step - 1]) };
}

function switchTrack(node: number, { atStart, changes }: Showing): Track {
  const times = [0, ...changes.flatMap((time) => [time - INSTANT, time])];
  const isOn = (key: number): boolean => atStart === (Math.floor(key / 2) % 2 === 0);
  const values = Float32Array.from({ length: times.length * 3 }, (_, at) => Number(isOn(Math.floor(at / 3))));
  return { node, path: 'scale', times: Float32Array.from(times), values };
}

/**
 * Hides meshes in the one way that every importer knows: their bones hang from a switch, a joint that shrinks to
 * nothing. Meshes that come and go together share one. Where they share bones with others, they get copies of those.
 */
export function withSwitches(scene: Scene, clips: readonly Clip[]): { scene: Scene; clips: readonly Clip[] } {
  if (!scene.meshes.some((mesh) => canHide(scene, mesh))) return { scene, clips };
  const poser = new Poser(scene);
  const performances = [undefined, ...clips].map((clip) => new Performance(poser, clip));
  const groups = new Map<string, { showings: Showing[]; meshes: number[]; size: number }>();
  for (const [index, mesh] of scene.meshes.entries()) {
    const showings = performances.map((each) =>
      canHide(scene, mesh) ? showingOf(each, index) : { atStart: true, changes: [] },
    );
    const key = JSON.stringify(showings);
    const group = groups.get(key) ?? { showings, meshes: [], size: 0 };
    groups.set(key, { showings, meshes: [...group.meshes, index], size: group.size + mesh.geometry.indices.length });
  }
  const isAlwaysOn = (showings: Showing[]): boolean =>
    showings.every(({ atStart, changes }) => atStart && changes.length === 0);
  if ([...groups.values()].every(({ showings }) => isAlwaysOn(showings))) return { scene, clips };

  const root = scene.nodes[0]!;
  const nodes: SceneNode[] = [root];
  const names = new UniqueNames();
  /** For each old node, the new ones that move as it does. */
  const copies = scene.nodes.map((_, node): number[] => (node === 0 ? [0] : []));
  const meshes = [...scene.meshes];
  const switches: { node: number; showings: Showing[] }[] = [];
  // The largest of those that show at rest is the body. It keeps the whole skeleton, with the bones' own names.
  const weightOf = ({ showings, size }: { showings: Showing[]; size: number }): number =>
    showings[0]!.atStart ? size : -1 / size;
  for (const [rank, group] of [...groups.values()].toSorted((a, b) => weightOf(b) - weightOf(a)).entries()) {
    const { showings } = group;
    const size = Number(showings[0]!.atStart);
    const made = new Map([[0, isAlwaysOn(showings) ? 0 : nodes.length]]);
    if (!isAlwaysOn(showings)) {
      const name = names.claim(`show_${scene.nodes[meshes[group.meshes[0]!]!.node]!.slot}`);
      switches.push({ node: nodes.length, showings });
      nodes.push({
        ...root,
        name,
        parent: 0,
        translation: [0, 0, 0],
        rotation: [0, 0, 0, 1],
        scale: [size, size, size],
      });
    }
    const copyOf = (old: number): number => {
      const chain: number[] = [];
      for (let node = old; !made.has(node); node = Math.max(0, scene.nodes[node]!.parent)) chain.unshift(node);
      for (const node of chain) {
        const parent = made.get(Math.max(0, scene.nodes[node]!.parent))!;
        made.set(node, nodes.push({ ...scene.nodes[node]!, parent }) - 1);
        copies[node]!.push(nodes.length - 1);
      }
      return made.get(old)!;
    };
    if (rank === 0) for (const node of scene.nodes.keys()) copyOf(node);
    for (const index of group.meshes) {
      const { node, skin } = meshes[index]!;
      meshes[index] = {
        ...meshes[index]!,
        node: copyOf(node),
        skin: skin && { ...skin, bones: skin.bones.map(copyOf) },
      };
    }
  }

  const switched = clips.map((clip, index) => ({
    ...clip,
    tracks: [
      ...clip.tracks.flatMap((track) => copies[track.node]!.map((node) => ({ ...track, node }))),
      ...switches.map(({ node, showings }) => switchTrack(node, showings[index + 1]!)),
    ],
  }));
  return { scene: { ...scene, nodes, meshes }, clips: switched };
}
