import type { Origin } from '../../../../diagnostics/diagnostic.js';
import { Blocks } from './binary-blocks.js';
import { readBinaryMesh, readBinarySamples } from './binary-mesh.js';
import { findControllerType, normaliseOrientations } from './controllers.js';
import { MESH_KINDS, unlessNull } from './model.js';
import type { Controller, Mdl, MdlAnimation, MdlNode, NodeKind } from './model.js';
import { hasProperties, readBinaryProperties } from './properties.js';

/** Offsets from the start of each header. Models and animations both begin with GEOMETRY. */
const GEOMETRY = { name: 0x08, root: 0x48 };
const MODEL = { classification: 0x72, fog: 0x73, animations: 0x78, animationScale: 0xa4, supermodel: 0xa8 };
const ANIMATION = { length: 0x70, transitionTime: 0x74, root: 0x78, events: 0xb8 };
const NODE = { partNumber: 0x1c, name: 0x20, children: 0x48, controllers: 0x54, controllerData: 0x60, flags: 0x6c };
const EVENT_SIZE = 36;
const CONTROLLER_SIZE = 12;
const TIMES_ONLY = 0xff;
const BEZIER = 0x10;
/** Compilers disagree on the ids of an emitter's mid-life controllers, which all start here. */
const FIRST_MID_LIFE_ID = 448;

const CLASSIFICATIONS: Record<number, string> = { 1: 'effect', 2: 'tile', 4: 'character', 8: 'door' };

/** The most specific first, since special meshes carry the plain mesh's flag too. */
const KIND_FLAGS: readonly (readonly [number, NodeKind])[] = [
  [0x200, 'aabb'],
  [0x100, 'danglymesh'],
  [0x80, 'animmesh'],
  [0x40, 'skin'],
  [0x20, 'trimesh'],
  [0x10, 'reference'],
  [0x8, 'camera'],
  [0x4, 'emitter'],
  [0x2, 'light'],
];

export function readBinaryMdl(bytes: Uint8Array, source: Origin, keepsDetails = false): Mdl {
  const blocks = new Blocks(bytes, source, keepsDetails);
  const nodes = readTree(blocks, 0, false);
  if (nodes.length === 0) throw blocks.model.error('the model has no root node. Compile it again', GEOMETRY.root);
  const animations = Array.from(blocks.pointers(MODEL.animations, 'animations'), (at) => readAnimation(blocks, at));
  return {
    name: blocks.text(GEOMETRY.name, 64, 'name'),
    isBinary: true,
    classification: CLASSIFICATIONS[blocks.model.seek(MODEL.classification).u8('classification')] ?? 'other',
    supermodel: unlessNull(blocks.text(MODEL.supermodel, 64, 'supermodel')),
    animationScale: blocks.f32(MODEL.animationScale, 'animation scale') || 1,
    ignoresFog: blocks.model.seek(MODEL.fog).u8('fog') === 0,
    nodes,
    animations,
    warnings: blocks.repairs.warnings,
  };
}

function readAnimation(blocks: Blocks, at: number): MdlAnimation {
  const events = blocks.items(at + ANIMATION.events, EVENT_SIZE, 'events');
  return {
    name: blocks.text(at + GEOMETRY.name, 64, 'animation name'),
    length: Math.max(0, blocks.f32(at + ANIMATION.length, 'length')),
    transitionTime: blocks.f32(at + ANIMATION.transitionTime, 'transition time'),
    root: unlessNull(blocks.text(at + ANIMATION.root, 64, 'animation root')),
    events: Array.from({ length: events.remaining / EVENT_SIZE }, () => ({
      time: events.f32('event time'),
      name: events.chars(32, 'event name'),
    })),
    nodes: readTree(blocks, at, true),
  };
}

/** Parents come from the child lists: the nodes' own parent fields are garbage in the newest files. */
function readTree(blocks: Blocks, headerAt: number, inAnimation: boolean): MdlNode[] {
  const nodes: MdlNode[] = [];
  const visited = new Set<number>();
  const waiting = [{ at: blocks.u32(headerAt + GEOMETRY.root, 'root node'), parent: -1 }];
  for (let next; (next = waiting.pop());) {
    const { at, parent } = next;
    if (at === 0) continue;
    if (visited.has(at))
      throw blocks.model.error('the node tree has a cycle: this node is reached twice. Compile the model again', at);
    visited.add(at);
    const index = nodes.push(readNode(blocks, at, parent, inAnimation)) - 1;
    const children = blocks.pointers(at + NODE.children, `children of ${nodes[index]!.name}`);
    for (const child of children.toReversed()) waiting.push({ at: child, parent: index });
  }
  return nodes;
}

function readNode(blocks: Blocks, at: number, parent: number, inAnimation: boolean): MdlNode {
  const header = blocks.region(at, NODE.flags + 4, 'node');
  const name = header.seek(NODE.name).chars(32, 'node name');
  const flags = header.seek(NODE.flags).u32('node flags');
  const partNumber = header.seek(NODE.partNumber).i32('part number');
  const kind = KIND_FLAGS.find(([flag]) => flags & flag)?.[1] ?? 'dummy';
  const node = { name, kind, parent, partNumber, controllers: readControllers(blocks, at, kind, name) };
  // Inside an animation, the rest of a node is uninitialised memory, but for an animmesh's samples.
  if (inAnimation) {
    if (kind !== 'animmesh') return node;
    return { ...node, samples: blocks.optional('vertex samples', name, () => readBinarySamples(blocks, at, name)) };
  }
  if (MESH_KINDS.has(kind)) return { ...node, mesh: readBinaryMesh(blocks, at, kind, name) };
  if (!hasProperties(kind)) return node;
  return {
    ...node,
    properties: blocks.optional(`${kind} settings`, name, () => readBinaryProperties(blocks, at, kind)),
  };
}

function readControllers(blocks: Blocks, at: number, kind: NodeKind, node: string): Map<string, Controller> {
  const controllers = new Map<string, Controller>();
  const records = blocks.items(at + NODE.controllers, CONTROLLER_SIZE, `controllers of ${node}`);
  if (records.remaining === 0) return controllers;
  const data = blocks.floats(at + NODE.controllerData, `controller values of ${node}`);

  while (records.remaining > 0) {
    const id = records.u32('controller type');
    const type = findControllerType(kind, id);
    if (blocks.keepsDetails && kind === 'emitter' && id >= FIRST_MID_LIFE_ID) {
      blocks.repairs.note('omitted-content', "emitters' mid-life values, such as colorMid, were left out", node);
    }
    const count = records.u16('key count');
    const timesAt = records.u16('first time');
    const valuesAt = records.u16('first value');
    const columns = records.u16('columns') & 0xff;
    const width = columns === TIMES_ONLY ? 0 : columns & 0x0f;
    if (!type || count === 0 || width < type.width || controllers.has(type.name)) continue;

    const stride = columns !== TIMES_ONLY && columns & BEZIER ? width * 3 : width;
    if (timesAt + count > data.length || (type.width > 0 && valuesAt + count * stride > data.length)) {
      blocks.repairs.note('invalid-offset', 'keys that lie outside their data were dropped', node);
      continue;
    }
    const values = new Float32Array(count * type.width);
    for (let to = 0; to < values.length; to++) {
      values[to] = data[valuesAt + Math.floor(to / type.width) * stride + (to % type.width)]!;
    }
    const times = data.slice(timesAt, timesAt + count);
    const controller = { times: blocks.repairs.finite(times, node), values: blocks.repairs.finite(values, node) };
    if (type.name === 'orientation') normaliseOrientations(controller);
    const hasHandles =
      stride === type.width * 3 && type.width > 0 && type.name !== 'orientation' && (columns & BEZIER) !== 0;
    const bezier = hasHandles ? data.slice(valuesAt, valuesAt + count * stride) : undefined;
    controllers.set(type.name, bezier ? { ...controller, bezier } : controller);
  }
  return controllers;
}
