import { Vector3, type Camera } from 'three';
import { clipTime } from '../../src-shared/scene/motion/clock.js';
import type { Performance } from '../../src-shared/scene/motion/performance.js';
import { matrixAt } from '../../src-shared/scene/pose.js';

/** Its place is in parts of the view, from the top left. */
export interface Label {
  readonly text: string;
  readonly x: number;
  readonly y: number;
}

/** The names of the markers and cameras in view. Those at one place share a label. */
export function labelsOf({ poser, clip }: Performance, clock: number, camera: Camera): Label[] {
  const { nodes, markers = [], cameras = [] } = poser.scene;
  const world = poser.world(clip, clipTime(clip, clock), { clock, camera: camera.matrixWorld.elements });
  const labels = new Map<string, Label>();
  for (const { node } of [...markers, ...cameras]) {
    const { x, y, z } = new Vector3().fromArray(matrixAt(world, node), 12).project(camera);
    if (Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) > 1) continue;
    const cell = `${Math.round(x * 12)} ${Math.round(y * 25)}`;
    const earlier = labels.get(cell);
    const text = nodes[node]!.name.trim();
    labels.set(
      cell,
      earlier ? { ...earlier, text: `${earlier.text}\n${text}` } : { text, x: (x + 1) / 2, y: (1 - y) / 2 },
    );
  }
  return [...labels.values()];
}
