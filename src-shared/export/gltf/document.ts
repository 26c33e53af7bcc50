import { Document, type Material, type Node } from '@gltf-transform/core';
import { mat3, vec3 } from 'gl-matrix';
import { UniqueNames } from '../../names.js';
import { boundGeometry, influencesOf } from '../../scene/deform.js';
import { matrixAt, Poser } from '../../scene/pose.js';
import type { Clip, Mesh, Scene } from '../../scene/scene.js';
import { addAccessor } from './accessors.js';
import { addAnimations, type Finish } from './animations.js';
import { addMaterials } from './materials.js';
import { addTargets, type Morphing, morphingsOf } from './morphs.js';
import { addPrimitive, type Piece } from './primitives.js';

/** What was made of a Scene's nodes, and the node of each mesh that morphs. */
interface Made {
  readonly nodes: ReadonlyMap<number, Node>;
  readonly morphed: ReadonlyMap<Node, Morphing>;
}

type Morphings = ReadonlyMap<number, Morphing>;

export function buildDocument(scene: Scene, clips: readonly Clip[]): { document: Document; finish: Finish } {
  const document = new Document();
  document.getRoot().getAsset().generator = 'Menagerie';
  document.getRoot().setDefaultScene(document.createScene(scene.name));
  const add = scene.rigged ? addFigure : addProp;
  const { nodes, morphed } = add(document, scene, addMaterials(document, scene), morphingsOf(scene, clips));
  for (const [node, { targets }] of morphed) addTargets(document, node, targets);
  return { document, finish: addAnimations(document, scene, clips, nodes, morphed) };
}

/** A prop keeps its tree of objects, each mesh on its own node. */
function addProp(document: Document, scene: Scene, materials: readonly Material[], morphings: Morphings): Made {
  const names = new UniqueNames();
  const nodes = addNodes(document, scene, [...scene.nodes.keys()], names);
  const morphed = new Map<Node, Morphing>();
  for (const [at, { node: index, geometry, material }] of scene.meshes.entries()) {
    const morphing = morphings.get(at);
    let node = nodes.get(index)!;
    // The primitives of one mesh would have to share its targets.
    if (morphing && scene.meshes.some((other, each) => each !== at && other.node === index)) {
      node = document.createNode(names.claim(node.getName()));
      nodes.get(index)!.addChild(node);
    }
    const mesh = node.getMesh() ?? document.createMesh(node.getName());
    node.setMesh(mesh.addPrimitive(addPrimitive(document, [{ geometry }], materials[material]!)));
    if (morphing) morphed.set(node, morphing);
  }
  return { nodes, morphed };
}

/** A figure is one skin over one skeleton, with a mesh for each slot, so that editors make one armature of it. */
function addFigure(document: Document, scene: Scene, materials: readonly Material[], morphings: Morphings): Made {
  const joints = [...scene.nodes.keys()].filter((node) => scene.nodes[node]!.joint);
  const names = new UniqueNames();
  const nodes = addNodes(document, scene, joints, names);

  const poser = new Poser(scene);
  const inverseBinds = Float32Array.from(joints.flatMap((node) => affine(matrixAt(poser.inverseBind, node))));
  const skin = document.createSkin(scene.name).setInverseBindMatrices(addAccessor(document, 'MAT4', inverseBinds));
  for (const node of nodes.values()) skin.addJoint(node);

  // What is not a joint moves with the nearest joint above it.
  const jointOf: number[] = [];
  let nextJoint = 0;
  for (const node of scene.nodes) jointOf.push(node.joint ? nextJoint++ : jointOf[node.parent]!);
  const toPiece = (mesh: Mesh): Piece => {
    const { nodes: bones, weights, width } = influencesOf(mesh);
    return {
      geometry: boundGeometry(poser, mesh),
      influences: { nodes: bones.map((bone) => jointOf[bone]!), weights, width },
    };
  };

  const addPart = (name: string, meshes: readonly Mesh[]): Node => {
    const mesh = document.createMesh(name);
    for (const [material, sharing] of Map.groupBy(meshes, (each) => each.material)) {
      mesh.addPrimitive(addPrimitive(document, sharing.map(toPiece), materials[material]!));
    }
    // The skeleton's names win a clash, since retargeting goes by them.
    const node = document.createNode(names.claim(names.has(name) ? `${name}_mesh` : name));
    document.getRoot().getDefaultScene()!.addChild(node.setMesh(mesh).setSkin(skin));
    return node;
  };

  const still = scene.meshes.filter((_, index) => !morphings.has(index));
  for (const [slot, meshes] of Map.groupBy(still, (mesh) => scene.nodes[mesh.node]!.slot)) addPart(slot, meshes);
  const morphed = new Map<Node, Morphing>();
  for (const [index, { targets, keys }] of morphings) {
    const mesh = scene.meshes[index]!;
    const turn = mat3.fromMat4(mat3.create(), matrixAt(poser.bind, mesh.node));
    const bound = targets.map((offsets) => turned(offsets, turn));
    morphed.set(addPart(scene.nodes[mesh.node]!.name, [mesh]), { targets: bound, keys });
  }
  return { nodes, morphed };
}

function turned(offsets: Float32Array, turn: mat3): Float32Array {
  const result = offsets.slice();
  for (let at = 0; at < result.length; at += 3) {
    const offset = result.subarray(at, at + 3);
    vec3.transformMat3(offset, offset, turn);
  }
  return result;
}

function addNodes(document: Document, scene: Scene, indices: readonly number[], names: UniqueNames): Map<number, Node> {
  const nodes = new Map<number, Node>();
  for (const index of indices) {
    const { name, slot, parent, translation, rotation, scale } = scene.nodes[index]!;
    const isAttachedNamesake = names.has(name) && slot !== scene.nodes[0]!.slot;
    const node = document
      .createNode(names.claim(isAttachedNamesake ? `${slot}_${name}` : name || 'node'))
      .setTranslation([...translation])
      .setRotation([...rotation])
      .setScale([...scale]);
    (nodes.get(parent) ?? document.getRoot().getDefaultScene()!).addChild(node);
    nodes.set(index, node);
  }
  return nodes;
}

/** Inverting leaves rounding noise in the bottom row, which glTF wants exact. */
function affine(matrix: Float32Array): number[] {
  return Array.from(matrix, (value, cell) => (cell % 4 < 3 ? value : Number(cell === 15)));
}
