import type { Document, GLTF, Node } from '@gltf-transform/core';
import type { Keys } from '../../scene/effects.js';
import type { Clip, Scene, Track } from '../../scene/scene.js';
import { TRACK_WIDTH } from '../../scene/tracks.js';
import { KeyStore } from './key-store.js';
import type { Morphing } from './morphs.js';

const OUTPUTS = { translation: 'VEC3', rotation: 'VEC4', scale: 'VEC3', weights: 'SCALAR' } as const;
const PATH_NUMBERS = { translation: 0, rotation: 1, scale: 2 };

/** Completes the JSON that the library made of a document. */
export type Finish = (json: GLTF.IGLTF) => void;

const channelOf = ({ node, path }: Pick<Track, 'node' | 'path'>): number => node * 3 + PATH_NUMBERS[path];

/**
 * The keys go into the document, and the rest straight into its JSON. A player's body has tens of thousands of
 * channels, and as the library's objects they would take half of an export's time and most of its memory.
 */
export function addAnimations(
  document: Document,
  scene: Scene,
  clips: readonly Clip[],
  nodes: ReadonlyMap<number, Node>,
  morphed: ReadonlyMap<Node, Morphing>,
): Finish {
  if (clips.length === 0) return () => undefined;
  const restTracks = restTracksOf(scene, clips);
  const allNodes = document.getRoot().listNodes();
  const indices = new Map(allNodes.map((node, index) => [node, index]));
  const targets = [
    ...Array.from(restTracks.values(), ({ node, path }) => ({ node: indices.get(nodes.get(node)!)!, path })),
    ...Array.from(morphed.keys(), (node) => ({ node: indices.get(node)!, path: 'weights' as const })),
  ];

  const store = new KeyStore();
  const runs = clips.map((clip) => {
    const own = new Map(clip.tracks.map((track) => [channelOf(track), track]));
    const tracks = Array.from(restTracks, ([channel, rest]) => own.get(channel) ?? rest);
    const all: Keys[] = [
      ...lasting(tracks, clip.duration),
      ...Array.from(morphed.values(), ({ keys }) => keys.get(clip)!),
    ];
    return {
      inputs: all.map(({ times }) => store.add('times', times)),
      outputs: all.map(({ values }, channel) => store.add(OUTPUTS[targets[channel]!.path], values)),
    };
  });
  store.addTo(document);

  return (json) => {
    const accessorOf = store.divide(json.accessors!);
    const channels = targets.map((target, sampler) => ({ sampler, target }));
    json.animations = runs.map(({ inputs, outputs }, clip) => ({
      name: clips[clip]!.name,
      samplers: inputs.map((input, channel) => ({
        input: accessorOf[input]!,
        output: accessorOf[outputs[channel]!]!,
        interpolation: 'LINEAR',
      })),
      channels,
    }));
  };
}

/**
 * One rest key for every channel that any clip moves. Blender and game engines leave a bone where the last clip put
 * it unless the next clip keys it too.
 */
function restTracksOf(scene: Scene, clips: readonly Clip[]): Map<number, Track> {
  const moved = clips.flatMap((clip): readonly Pick<Track, 'node' | 'path'>[] => clip.tracks);
  const tracks = new Map<number, Track>();
  // glTF allows no empty animation.
  for (const { node, path } of moved.length > 0 ? moved : [{ node: 0, path: 'translation' } as const]) {
    const channel = channelOf({ node, path });
    if (tracks.has(channel)) continue;
    tracks.set(channel, { node, path, times: Float32Array.of(0), values: Float32Array.from(scene.nodes[node]![path]) });
  }
  return tracks;
}

/** A glTF animation ends at its last key, so one track must hold until the clip's end. */
function lasting(tracks: Track[], duration: number): Track[] {
  const end = Math.fround(duration);
  if (tracks.some((track) => track.times.at(-1)! >= end)) return tracks;
  const first = tracks[0]!;
  return tracks.with(0, {
    ...first,
    times: Float32Array.from([...first.times, end]),
    values: Float32Array.from([...first.values, ...first.values.subarray(-TRACK_WIDTH[first.path])]),
  });
}
