import { decodeTextFile } from '../../../bytes/code-pages.js';
import { DiagnosticError } from '../../../diagnostics/diagnostic-error.js';
import { formatDiagnostic } from '../../../diagnostics/diagnostic.js';
import { counted, someOf, withoutExtension } from '../../../names.js';
import type { CheckedOrder } from '../../checks.js';
import type { Copy } from '../../resources.js';
import { wordOf } from '../assembly/emitters.js';
import { readMdl } from '../formats/mdl/mdl.js';
import { unlessNull, type Mdl, type MdlNode } from '../formats/mdl/model.js';
import { MAX_RESREF_LENGTH } from '../formats/resource-types.js';
import type { Library } from '../library.js';
import { isBaseCopy, isOriginalEdition } from './layers.js';
import { isDoor, onlyLendsAnimations } from './model-names.js';
import type { GameFault } from './rules.js';
import { getNameKey, readLineIndex, type LineIndex, type NameKind } from './text-lines.js';

/** The sizes of a compiled model's fields, which a text model is read into as well. */
const LONGEST_NODE_NAME = 32;
const MOST_INDEXED = 0xffff;
const MOST_WEIGHTS = 4;
const MOST_BONES = { original: 18, enhanced: 64 };
/** Three corners each make 32,766, the most that a signed 16-bit count holds. */
const MOST_FACES_PER_TEXTURE = 10_922;

/** Collects one model's faults. A rule with no cases is not broken. */
class ModelFaults {
  readonly all: GameFault[] = [];

  /** @param getLines Undefined for a compiled model. */
  constructor(
    private readonly resource: string,
    private readonly getLines: () => LineIndex | undefined,
  ) {}

  /** @param findLine Gives the line of the first case. By default, a case is the name of a node. */
  add(
    rule: GameFault['rule'],
    found: readonly string[],
    describe: (cases: string) => string,
    findLine: LineFinder = byName('node'),
  ): void {
    const cases = [...new Set(found)];
    if (cases.length === 0) return;
    const { resource } = this;
    const lines = this.getLines();
    const line = lines && findLine(lines, cases[0]!);
    const location = line === undefined ? undefined : { line };
    const message = describe(someOf(cases));
    this.all.push({ rule, resource, cases, location, message: `${describePosition(resource, line)}: ${message}` });
  }
}

type LineFinder = (lines: LineIndex, name: string) => number | undefined;

function byName(...kinds: NameKind[]): LineFinder {
  return ({ names }, name) => kinds.map((kind) => names.get(getNameKey(kind, name))).find(Boolean);
}

function describePosition(resource: string, line: number | undefined): string {
  return line === undefined ? resource : `${resource}, line ${line}`;
}

const namesOf = (nodes: readonly MdlNode[], test: (node: MdlNode) => unknown): string[] =>
  nodes.filter(test).map(({ name }) => name);

const isAboutLooks = ({ rule }: GameFault): boolean =>
  rule === 'black-ambient' || rule === 'many-faces' || rule === 'misspelt-keyword';

export function checkModel(library: Library, order: CheckedOrder, copy: Copy): GameFault[] {
  const { resources } = library;
  const { name: resource } = copy;
  const model = resources.load(resource, readMdl)!;
  if (model.damage) throw new DiagnosticError(model.damage);
  const faults = new ModelFaults(resource, () =>
    model.isBinary ? undefined : resources.load(resource, readLineIndex),
  );
  checkNames(model, faults);
  checkSizes(model, isOriginalEdition(order) ? 'original' : 'enhanced', faults);
  if (!model.isBinary) resources.read(resource, (bytes) => checkText(decodeTextFile(bytes), faults));

  faults.add(
    'black-ambient',
    namesOf(model.nodes, ({ mesh }) => mesh?.render && mesh.ambient.every((value) => value === 0)),
    (meshes) => `the toolset draws meshes with "ambient 0 0 0" black: ${meshes}`,
  );
  const { classification } = model;
  const isMisclassified =
    (classification === 'tile' || classification === 'effect') &&
    (isDoor(library, order, resource) || resources.has(`${withoutExtension(resource)}.dwk`));
  if (isMisclassified) {
    faults.add(
      'door-classification',
      [classification],
      () => `it is a door, but its classification is ${classification}`,
      (lines, name) => byName('classification')(lines, name) ?? byName('classification')(lines, `${name}s`),
    );
  }
  // Exporters leave empty meshes behind as helpers, and they do no harm.
  const repairs = model.warnings.filter(({ code }) => code !== 'empty-mesh');
  if (repairs.length > 0) {
    const message = repairs.map((repair) => formatDiagnostic({ ...repair, resource, layer: undefined })).join('. ');
    faults.all.push({ rule: 'malformed-model', resource, location: repairs[0]!.location, message });
  }
  if (!model.isBinary && !isBaseCopy(copy)) {
    faults.all.push({ rule: 'uncompiled-model', resource, message: `${resource} is a text model, not compiled` });
  }
  const isUnseen = faults.all.some(isAboutLooks) && onlyLendsAnimations(library, order, resource, model);
  return isUnseen ? faults.all.filter((fault) => !isAboutLooks(fault)) : faults.all;
}

function checkNames({ nodes, animations, supermodel }: Mdl, faults: ModelFaults): void {
  faults.add(
    'long-node-name',
    [...nodes, ...animations.flatMap(({ events }) => events)]
      .map(({ name }) => name)
      .filter((name) => name.length > LONGEST_NODE_NAME),
    (names) => `game builds have crashed on names of more than ${LONGEST_NODE_NAME} characters: ${names}`,
    byName('node', 'event'),
  );
  const nodesByName = Map.groupBy(nodes, ({ name }) => name.toLowerCase());
  faults.add(
    'repeated-node-name',
    [...nodesByName].flatMap(([name, { length }]) => (length > 1 ? name : [])),
    (names) => `several nodes have one name, and the game takes the first wherever it is referred to: ${names}`,
    (lines, name) => lines.nodes.get(name)?.[1],
  );
  const references = nodes.flatMap((node) => [
    ...(node.mesh?.render ? [node.mesh.bitmap, node.mesh.materialName] : []),
    ...['texture', 'chunkname', 'refmodel'].map((property) => wordOf(node, property)),
  ]);
  faults.add(
    'long-reference',
    [supermodel, ...references].flatMap((name) => (name && name.length > MAX_RESREF_LENGTH ? [name] : [])),
    (names) => `the game cuts these names to ${MAX_RESREF_LENGTH} characters before it looks for them: ${names}`,
    byName('supermodel', 'texture', 'model'),
  );
}

function checkSizes({ nodes, animations }: Mdl, edition: keyof typeof MOST_BONES, faults: ModelFaults): void {
  faults.add(
    'too-many-bones',
    namesOf(nodes, (node) => boneCountOf(node) > MOST_BONES[edition]),
    (skins) =>
      `these skins use up to ${Math.max(...nodes.map(boneCountOf))} bones, and the game allows ${MOST_BONES[edition]}: ${skins}`,
  );
  faults.add(
    'too-many-vertices',
    namesOf(nodes, ({ mesh }) => mesh && mesh.positions.length / 3 > MOST_INDEXED),
    (meshes) => `a mesh holds at most 65,535 vertices, counting those split at seams, and these have more: ${meshes}`,
  );
  const valueCountOf = ({ controllers }: MdlNode): number =>
    [...controllers.values()].reduce((sum, { times, values }) => sum + times.length + values.length, 0);
  const hasTooManyKeys = (node: MdlNode): boolean => valueCountOf(node) > MOST_INDEXED;
  faults.add(
    'too-many-keys',
    animations.flatMap((animation) =>
      namesOf(animation.nodes, hasTooManyKeys).map((name) => `${name} in ${animation.name}`),
    ),
    (tracks) => `a compiled node can address 65,535 numbers of keys, and these have more: ${tracks}`,
    (lines) => byName('animation')(lines, animations.find((animation) => animation.nodes.some(hasTooManyKeys))!.name),
  );

  const faceCounts = new Map<string, number>();
  for (const { mesh } of nodes) {
    const bitmap = mesh?.render ? unlessNull(mesh.bitmap)?.toLowerCase() : undefined;
    if (bitmap) faceCounts.set(bitmap, (faceCounts.get(bitmap) ?? 0) + mesh!.indices.length / 3);
  }
  const crowded = [...faceCounts].filter(([, count]) => count > MOST_FACES_PER_TEXTURE);
  faults.add(
    'many-faces',
    crowded.map(([bitmap]) => bitmap),
    () =>
      `meshes with one texture together pass ${counted(MOST_FACES_PER_TEXTURE, 'face')}, which is suspected of making them vanish: ` +
      someOf(crowded.map(([bitmap, count]) => `${bitmap} has ${count.toLocaleString('en')}`)),
    byName('texture'),
  );
}

function boneCountOf({ mesh }: MdlNode): number {
  const skin = mesh?.skin;
  return skin ? new Set(skin.joints.filter((_, at) => skin.weights[at]! > 0)).size : 0;
}

/** For what the reader passes over without a word. */
function checkText(text: string, faults: ModelFaults): void {
  const [overweight, misspelt]: [string[], string[]] = [[], []];
  const lines =
    /^[ \t]*(?:node[ \t]+\S+[ \t]+(\S+)|setfillumcolor(.*)|weights\b.*((?:\s*\n[ \t]*\S+[ \t]+[\d.].*)*))/gim;
  let node = '';
  for (const [, name, colour, weights] of text.matchAll(lines)) {
    if (name) node = name;
    else if (colour && wordsOf(colour).some((word) => Number(word) > 0)) misspelt.push(node);
    else if (weights?.split('\n').some((row) => weightCountOf(row) > MOST_WEIGHTS)) overweight.push(node);
  }
  faults.add(
    'too-many-weights',
    overweight,
    (skins) => `these skins give a vertex more than the game's four bones: ${skins}`,
  );
  faults.add(
    'misspelt-keyword',
    misspelt,
    (meshes) => `the game ignores "setfillumcolor", so these do not glow: ${meshes}`,
  );
}

const wordsOf = (line: string): string[] => line.trim().split(/\s+/);

function weightCountOf(row: string): number {
  return wordsOf(row).filter((word, at) => at % 2 === 1 && Number(word) > 0).length;
}
