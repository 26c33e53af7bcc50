import type { Mesh } from './mesh.js';
import type { ModelNode, Value } from './nodes.js';

export const rounded = (value: number): number => Math.round(value * 1e4) / 1e4;

export function valueText(value: Value): string {
  return typeof value === 'string' ? value : (typeof value === 'number' ? [value] : value).map(rounded).join(' ');
}

export const listText = (keyword: string, rows: readonly string[]): string =>
  [`${keyword} ${rows.length}`, ...rows].join('\n    ');

export const uvText = ([u, v]: readonly [number, number]): string => valueText([u, v, 0]);

/** `more` holds finished lines, such as an animation's keys. */
export function nodeText(node: ModelNode, root: string, more: readonly string[] = []): string {
  const { kind, name, parent = root, properties = {}, mesh } = node;
  const lines = [
    `node ${kind} ${name}`,
    `parent ${parent}`,
    ...Object.entries(properties).map(([keyword, value]) => `${keyword} ${valueText(value)}`),
    ...(mesh ? meshLists(mesh) : []),
    ...more,
  ];
  return `${lines.join('\n  ')}\nendnode`;
}

function meshLists({ positions, uvs, faces, weights, constraints, surface = 1 }: Mesh): string[] {
  const lists = {
    verts: positions.map(valueText),
    tverts: uvs.map(uvText),
    faces: faces.map((face) => `${face.positions.join(' ')} 1 ${face.uvs.join(' ')} ${surface}`),
    weights: weights.map((row) => row.map(([bone, weight]) => `${bone} ${rounded(weight)}`).join(' ')),
    constraints: constraints.map(valueText),
  };
  return Object.entries(lists).flatMap(([keyword, rows]) => (rows.length > 0 ? [listText(keyword, rows)] : []));
}
