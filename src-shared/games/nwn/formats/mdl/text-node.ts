import type { ArrayPool } from '../../../../bytes/array-pool.js';
import { LIMITS } from '../../../../limits.js';
import { controllerTypesOf, normaliseOrientations, type ControllerType } from './controllers.js';
import type { LineScanner } from './line-scanner.js';
import { MESH_KINDS, NODE_KINDS } from './model.js';
import type { Controller, MdlNode, NodeKind, Property } from './model.js';
import { hasProperties, propertyForm } from './properties.js';
import type { Repairs } from './repairs.js';
import { readKeyRow, readNameRows, readNumberRows, type Numbers } from './text-lists.js';
import { TextMesh } from './text-mesh.js';

/** A node as the file has it, before its parent is found. */
export interface LooseNode {
  readonly node: { -readonly [Field in keyof MdlNode]: MdlNode[Field] };
  /** Its name and its parent's, in lower case. */
  readonly key: string;
  readonly parentKey: string | undefined;
  /** The `LineScanner.lineOffset` of its `parent` line, or without one of its `node` line. */
  readonly offset: number;
}

/** What all the nodes of one file are read with. */
export interface Reading {
  readonly scanner: LineScanner;
  readonly repairs: Repairs;
  /** For the arrays that the model keeps. */
  readonly pool: ArrayPool;
}

interface ControllerKeyword {
  readonly type: ControllerType;
  readonly isList: boolean;
}

type Meaning = 'parent' | 'end' | 'outer' | 'nothing' | ControllerKeyword;

/** Each of these ends a node whose `endnode` is missing. */
const OUTER_KEYWORDS = ['node', 'endmodelgeom', 'newanim', 'doneanim', 'donemodel'];
const NO_CONTROLLERS: MdlNode['controllers'] = new Map();

interface Grammar {
  readonly kind: NodeKind;
  readonly hasMesh: boolean;
  readonly meanings: ReadonlyMap<string, Meaning>;
}

function grammarOf(kind: NodeKind): Grammar {
  const meanings = new Map<string, Meaning>(OUTER_KEYWORDS.map((keyword) => [keyword, 'outer']));
  meanings.set('parent', 'parent').set('endnode', 'end').set('endlist', 'nothing');
  for (const type of controllerTypesOf(kind)) {
    meanings.set(type.name, { type, isList: false });
    for (const ending of ['key', 'bezierkey']) meanings.set(type.name + ending, { type, isList: true });
  }
  return { kind, hasMesh: MESH_KINDS.has(kind), meanings };
}

const GRAMMARS = new Map<string, Grammar>(NODE_KINDS.map((kind) => [kind, grammarOf(kind)]));
const DUMMY = GRAMMARS.get('dummy')!;
const TRIMESH = GRAMMARS.get('trimesh')!;

/** Reads from after the word `node` to the node's end. Lines that mean nothing here are skipped, as the game does. */
export function readTextNode(reading: Reading, inAnimation: boolean): LooseNode {
  const { scanner, repairs } = reading;
  const nodeOffset = scanner.lineOffset;
  const kindWord = scanner.keyword();
  const { text: name, lower: key } = scanner.nextWord();
  const known = GRAMMARS.get(kindWord);
  if (!known && !inAnimation) {
    const problem = `nodes of the unknown kind "${kindWord}" were read as dummies`;
    repairs.note('unknown-node-kind', problem, name, { offset: nodeOffset });
  }
  const grammar = known ?? DUMMY;
  const { kind } = grammar;
  // An animation may call any node a dummy and still key what only a mesh has.
  const { meanings } = inAnimation && grammar === DUMMY ? TRIMESH : grammar;

  let controllers: Map<string, Controller> | undefined;
  let mesh: TextMesh | undefined;
  let properties: Record<string, Property> | undefined;
  let parentKey: string | undefined;
  let offset = nodeOffset;
  let isClosed = false;

  while (!isClosed && scanner.nextLine()) {
    if (scanner.atNumber()) continue;
    const keyword = scanner.keyword();
    const meaning = meanings.get(keyword);
    if (meaning === 'nothing') continue;
    if (meaning === undefined) {
      if (grammar.hasMesh) (mesh ??= new TextMesh(kind, name, reading)).read(keyword, scanner);
      else readProperty(scanner, kind, keyword === 'isdynamic' ? 'ndynamictype' : keyword, (properties ??= {}));
    } else if (typeof meaning === 'object') {
      const { type, isList } = meaning;
      const { lineOffset } = scanner;
      const rows = isList
        ? readNumberRows(scanner, 1 + type.width)
        : readKeyRow(scanner, type.width, type.name === 'scale' ? 1 : 0);
      if (rows.length > 0)
        (controllers ??= new Map()).set(type.name, toController(rows, meaning, name, reading, lineOffset));
    } else if (meaning === 'parent') {
      offset = scanner.lineOffset;
      const parent = scanner.keyword();
      parentKey = parent === '' || parent === 'null' ? undefined : parent;
    } else if (meaning === 'end') isClosed = true;
    else {
      scanner.holdLine();
      break;
    }
  }
  if (!isClosed) repairs.note('unclosed-node', 'nodes with no "endnode" were closed', name, { offset: nodeOffset });

  const node: LooseNode['node'] = { name, kind, controllers: controllers ?? NO_CONTROLLERS, parent: -1 };
  if (inAnimation) {
    if (kind === 'animmesh') node.samples = (mesh ?? new TextMesh(kind, name, reading)).buildSamples();
  } else if (hasProperties(kind)) node.properties = properties ?? {};
  else if (grammar.hasMesh) node.mesh = (mesh ?? new TextMesh(kind, name, reading)).build(nodeOffset);
  return { node, key, parentKey, offset };
}

function readProperty(scanner: LineScanner, kind: NodeKind, name: string, properties: Record<string, Property>): void {
  const form = propertyForm(kind, name);
  if (form === 'word') properties[name] = scanner.word();
  else if (form === 'number') properties[name] = scanner.number() || 0;
  else if (form === 'names') properties[name] = readNameRows(scanner);
  else if (form) {
    const { values, length } = readNumberRows(scanner, form === 'colours' ? 3 : 1);
    properties[name] = Array.from(values.subarray(0, length));
  }
}

/** Each row is a time and its values. `offset` is that of the keyword's line. */
function toController(
  rows: Numbers,
  { type, isList }: ControllerKeyword,
  node: string,
  reading: Reading,
  offset: number,
): Controller {
  const { name, width } = type;
  const { pool, repairs } = reading;
  const count = rows.length / (1 + width);
  const times = pool.floats(count);
  const values = pool.floats(count * width);
  const numbers = rows.values;
  let total = 0;
  for (let key = 0, from = 0, to = 0; key < count; key++) {
    total += Math.abs((times[key] = numbers[from++]!));
    for (let column = 0; column < width; column++) total += Math.abs((values[to++] = numbers[from++]!));
  }
  const controller = { times, values };
  // The sum clears nearly all of them without another pass.
  if (!(total < LIMITS.measurement / 2)) {
    repairs.finite(times, node, { offset, rowWidth: isList ? 1 : undefined });
    repairs.finite(values, node, { offset, rowWidth: isList ? width : undefined });
  }
  if (name === 'orientation') {
    axisAnglesToQuaternions(values);
    normaliseOrientations(controller);
  }
  return controller;
}

function axisAnglesToQuaternions(values: Float32Array): void {
  for (let at = 0; at < values.length; at += 4) {
    const x = values[at]!;
    const y = values[at + 1]!;
    const z = values[at + 2]!;
    const half = values[at + 3]! / 2;
    const length = Math.sqrt(x * x + y * y + z * z);
    const sine = Math.sin(half);
    // The game takes an axis of zeros as +X.
    if (length === 0) values[at] = sine;
    else {
      const factor = sine / length;
      values[at] = x * factor;
      values[at + 1] = y * factor;
      values[at + 2] = z * factor;
    }
    values[at + 3] = Math.cos(half);
  }
}
