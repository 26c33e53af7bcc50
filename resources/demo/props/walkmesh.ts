import type { NamedBytes } from '../../../src-shared/games/nwn/writers/erf-writer.js';
import { cos, sin, times, type Vec3 } from '../toolkit/maths.js';
import { nodeText } from '../toolkit/node-text.js';
import type { ModelNode } from '../toolkit/nodes.js';
import { textFile } from '../toolkit/text-file.js';

/** A convex outline on the ground, anticlockwise. */
export type Footprint = readonly Vec3[];

const NOT_WALKABLE = 7;

export const roundFootprint = (reach: number): Footprint =>
  times(8, (corner) => [reach * cos(corner * 45), reach * sin(corner * 45), 0]);

export function squareFootprint(left: number, back: number, right: number, front: number): Footprint {
  return [
    [left, back, 0],
    [right, back, 0],
    [right, front, 0],
    [left, front, 0],
  ];
}

function obstacle(name: string, outline: Footprint): ModelNode {
  const faces = times(
    outline.length - 2,
    (index) => ({ positions: [0, index + 1, index + 2], uvs: [0, 0, 0] }) as const,
  );
  const mesh = { texture: 'NULL', positions: [...outline], uvs: [], faces, weights: [], constraints: [] };
  return { kind: 'trimesh', name, properties: { bitmap: 'NULL' }, mesh: { ...mesh, surface: NOT_WALKABLE } };
}

/** Where a creature stands to use the thing. */
const standAt = (name: string, position: Vec3): ModelNode => ({ kind: 'dummy', name, properties: { position } });

/** A walkmesh is a bare list of nodes, whose parent is not in the file. */
function walkmeshFile(model: string, extension: string, nodes: readonly ModelNode[]): NamedBytes {
  const lines = nodes.flatMap((node) => nodeText(node, `${model}_${extension}`).split('\n'));
  return textFile(`${model}.${extension}`, '# Part of the Menagerie demo', ...lines);
}

export function pwkFile(model: string, footprint: Footprint): NamedBytes {
  const front = Math.min(...footprint.map(([, y]) => y));
  const use = standAt(`${model.replace('plc_', '')}_pwk_use01`, [0, front - 0.4, 0]);
  return walkmeshFile(model, 'pwk', [obstacle(`${model}_wg`, footprint), use]);
}

export function dwkFile(model: string, states: Record<'closed' | 'open1' | 'open2', Footprint>): NamedBytes {
  // The game's doors begin these names with the last two characters of their own.
  const prefix = `${model.slice(-2)}_DWK`;
  return walkmeshFile(model, 'dwk', [
    ...Object.entries(states).map(([state, footprint]) => obstacle(`${prefix}_wg_${state}`, footprint)),
    standAt(`${prefix}_dp_closed_01`, [0, -0.7, 0]),
    standAt(`${prefix}_dp_closed_02`, [0, 0.7, 0]),
    standAt(`${prefix}_dp_open1_01`, [0, -1.8, 0]),
    standAt(`${prefix}_dp_open2_01`, [0, 1.8, 0]),
  ]);
}
