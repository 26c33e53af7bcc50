import { quat, vec3 } from 'gl-matrix';
import type { Marker, Quat, SceneNode, Vec3 } from '../../../scene/scene.js';
import { describeDamage } from '../../damage.js';
import type { Findings } from '../../findings.js';
import type { Model, Place } from '../formats/model.js';
import { isSane, placeOf, turnOf } from './space.js';

export interface Skeleton {
  readonly nodes: SceneNode[];
  readonly markers: Marker[];
  /** The Scene's index for the model's first node. */
  readonly first: number;
}

export function plainNode(name: string, kind: string, resource: string): SceneNode {
  const still = { translation: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] } as const;
  return { name, kind, parent: -1, ...still, joint: true, slot: kind, resource };
}

function placed({ position, rotation }: Place): Pick<SceneNode, 'translation' | 'rotation'> {
  return { translation: placeOf(position), rotation: turnOf(rotation) };
}

/** The file has each node in model space, and a Scene has it relative to its parent. */
function relativeTo(parent: Place, place: Place): Pick<SceneNode, 'translation' | 'rotation'> {
  const [outer, inner] = [placed(parent), placed(place)];
  const back = quat.conjugate([0, 0, 0, 1], outer.rotation);
  const offset = vec3.subtract([0, 0, 0], inner.translation, outer.translation);
  return {
    translation: [...vec3.transformQuat(offset, offset, back)] as unknown as Vec3,
    rotation: [...quat.multiply(back, back, inner.rotation)] as unknown as Quat,
  };
}

export function skeletonOf(model: Model, file: string, findings: Findings): Skeleton {
  // A skin needs one root.
  const hasRoot = model.nodes.filter(({ parent }) => parent < 0).length === 1;
  const nodes = hasRoot ? [] : [plainNode('root', 'node', file)];
  const first = nodes.length;
  for (const node of model.nodes) {
    const parent = model.nodes[node.parent];
    if (!isSane([...node.position, ...node.rotation])) {
      const problem = `the position or rotation of the node "${node.name}" is not a sensible number`;
      findings.report(describeDamage(problem, { resource: file }));
    }
    const place = parent ? relativeTo(parent, node) : placed(node);
    nodes.push({ ...plainNode(node.name, 'node', file), parent: node.parent + first, ...place });
  }
  const markers: Marker[] = [];
  for (const socket of model.sockets) {
    if (socket.node >= model.nodes.length) {
      findings.report(
        describeDamage(`the socket "${socket.name}" is on a node that does not exist`, { resource: file }),
      );
      continue;
    }
    const scale = isSane(socket.scale) && socket.scale.every((size) => size > 0) ? socket.scale : ([1, 1, 1] as const);
    markers.push({ node: nodes.length, kind: 'attachment' });
    nodes.push({ ...plainNode(socket.name, 'socket', file), parent: socket.node + first, ...placed(socket), scale });
  }
  return { nodes, markers, first };
}
