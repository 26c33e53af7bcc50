import { mat4, quat, vec3 } from 'gl-matrix';
import type { CodePage } from '../../../../bytes/code-pages.js';
import { FormatError } from '../../../../bytes/format-error.js';
import { readTextFile } from '../../../../bytes/text-file.js';
import { deduplicateDiagnostics, type Origin, type Diagnostic } from '../../../../diagnostics/diagnostic.js';
import { extensionOf } from '../../../../names.js';
import type { Quat, Vec3 } from '../../../../scene/scene.js';
import { checkNodeCount } from '../../../../scene/size.js';
import { describeDamage } from '../../../damage.js';
import type { Animation, Model, ModelNode, NodeKeys, Place, Socket } from '../model.js';
import { readPieces, type Context } from './shapes.js';
import { entries, entry, isList, numbersIn, parseLists, textOf, valuesOf, type List } from './syntax.js';

/** Reads LTA, and Model00a, which adds to it. */
export function readTextModel(bytes: Uint8Array, source: Origin, codePage: CodePage = 1252): Model {
  const lines = new Map<List, number>();
  const top = parseLists(readTextFile(bytes, source, codePage), source, lines);
  // Many files close `lt-model-0` too early, and the oldest have none.
  const body = [...entries(top, 'lt-model-0').flat(), ...top];
  const [hierarchies, shapes] = [entries(body, 'hierarchy'), entries(body, 'shape')];
  if (hierarchies.length + shapes.length === 0) {
    throw new FormatError(
      source,
      `it is not a model: it ${entry(top, 'world') ? 'is a level' : 'has no hierarchy and no shape'}`,
    );
  }
  const commands = entries(body, 'on-load-cmds').flatMap((each) => entries(each, /./));
  const all = (group: string, word: string): List[] => entries(commands, group).flatMap((each) => entries(each, word));
  const nodes = readNodes(hierarchies[0], commands, source);
  const indexOf = new Map(nodes.map(({ name }, index) => [name.toLowerCase(), index] as const).toReversed());
  const exactly = new Map(nodes.map(({ name }, index) => [name, index] as const).toReversed());
  const damage: Diagnostic[] = [];
  const reportDamage = (problem: string, list: List): void => {
    damage.push(describeDamage(problem, { origin: source, location: { line: lines.get(list) } }));
  };
  const nodeNamed = (name: string, user: string, list: List): number | undefined => {
    const node = exactly.get(name) ?? indexOf.get(name.toLowerCase());
    if (node === undefined) reportDamage(`${user} names the node "${name}", which does not exist`, list);
    return node;
  };
  const context: Context = { commands, nodeNamed, reportDamage };
  const bindings = new Map(all('anim-bindings', 'anim-binding').map((each) => [textOf(entry(each, 'name')), each]));
  const isNewer =
    entry(top, 'resource-database') !== undefined ||
    extensionOf(typeof source === 'string' ? source : source.resource) === 'model00a';
  return {
    form: isNewer ? 'Model00a' : 'LTA',
    nodes,
    pieces: readPieces(shapes, context),
    sockets: all('add-sockets', 'socket').flatMap((socket) => readSocket(socket, context) ?? []),
    animations: entries(body, 'animset').map((set) => readAnimation(set, bindings.get(textOf(set)), nodes, context)),
    weightSets: all('anim-weightsets', 'anim-weightset').map((set) => ({
      name: textOf(entry(set, 'name')) ?? '',
      weights: numbersIn(valuesOf(entry(set, 'weights'))),
    })),
    childModels: all('add-childmodels', 'child-model').flatMap((child) => textOf(entry(child, 'filename')) ?? []),
    bodies: [],
    constraintCount: 0,
    shadowTriangles: 0,
    externalMeshes: [],
    damage: deduplicateDiagnostics(damage),
  };
}

function readNodes(hierarchy: List | undefined, commands: List, source: Origin): ModelNode[] {
  const flags = new Map(
    entries(entry(commands, 'set-node-flags'), /./).map(([name, value]) => [name, Number(value) || 0] as const),
  );
  const childrenOf = (list: List | undefined, parent: number): { transform: List; parent: number }[] =>
    entries(entry(list, 'children'), 'transform')
      .map((transform) => ({ transform, parent }))
      .toReversed();
  const nodes: ModelNode[] = [];
  const waiting = childrenOf(hierarchy, -1);
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    checkNodeCount(nodes.length + 1, source);
    const { transform, parent } = next;
    const name = textOf(transform) ?? `node${nodes.length}`;
    for (const child of childrenOf(transform, nodes.length)) waiting.push(child);
    nodes.push({ name, parent, flags: flags.get(name) ?? 0, ...placeOf(valuesOf(entry(transform, 'matrix'))) });
  }
  return nodes;
}

/** The matrix is written row by row, with the translation in the last column. */
function placeOf(rows: List): Place {
  const cells = isList(rows[0]) ? rows.flatMap(numbersIn) : numbersIn(rows);
  const matrix = cells.length === 16 ? mat4.transpose([], cells) : mat4.create();
  const scaling = vec3.inverse([0, 0, 0], mat4.getScaling([0, 0, 0], matrix));
  const rotation = mat4.getRotation(quat.create(), mat4.scale([], matrix, scaling));
  return { position: vectorOf(mat4.getTranslation([0, 0, 0], matrix)), rotation: turnOf(rotation) };
}

function vectorOf([x = 0, y = x, z = x]: Iterable<number>): Vec3 {
  return [x, y, z];
}

function turnOf([x = 0, y = 0, z = 0, w = 1]: Iterable<number>): Quat {
  return [x, y, z, w];
}

function readSocket(socket: List, context: Context): Socket | undefined {
  const name = textOf(socket) ?? 'socket';
  const node = context.nodeNamed(textOf(entry(socket, 'parent')) ?? '', `the socket "${name}"`, socket);
  const numbers = (word: string): number[] => numbersIn(valuesOf(entry(socket, word)));
  const scale = vectorOf(entry(socket, 'scale') ? numbers('scale') : [1]);
  if (node === undefined) return undefined;
  return { name, node, position: vectorOf(numbers('pos')), rotation: turnOf(numbers('quat')), scale };
}

function readAnimation(set: List, binding: List | undefined, nodes: readonly ModelNode[], context: Context): Animation {
  const name = textOf(set) ?? '';
  const outer = entry(set, 'keyframe');
  const keyframe = entry(outer, 'keyframe') ?? outer;
  const times = numbersIn(valuesOf(entry(keyframe, 'times')));
  const shift = vectorOf(numbersIn(valuesOf(entry(binding, 'translation'))));
  const keys: (NodeKeys | undefined)[] = [];
  for (const anim of entries(entry(set, 'anims'), 'anim')) {
    // An `anim` without these moves vertices, which only the earlier engine can do.
    const frames = valuesOf(entry(anim, 'frames', 'posquat'))
      .filter(isList)
      .slice(0, times.length);
    if (frames.length === 0) continue;
    const target = textOf(entry(anim, 'parent')) ?? textOf(entry(anim, 'target')) ?? textOf(anim) ?? '';
    const node = context.nodeNamed(target, `the animation "${name}"`, anim);
    if (node === undefined) continue;
    const offset = nodes[node]!.parent < 0 ? shift : [0, 0, 0];
    const positions = new Float32Array(frames.length * 3);
    const rotations = new Float32Array(frames.length * 4);
    for (const [key, [position, rotation]] of frames.entries()) {
      positions.set(vec3.add([0, 0, 0], vectorOf(numbersIn(position)), offset), key * 3);
      rotations.set(turnOf(numbersIn(rotation)), key * 4);
    }
    keys[node] = { positions, rotations };
  }
  return {
    name,
    times,
    commands: valuesOf(entry(keyframe, 'values')).map(String),
    blendIn: numbersIn(valuesOf(entry(binding, 'interp-time')))[0] ?? 0,
    keys: () => keys,
  };
}
