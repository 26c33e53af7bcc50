import { mat4 } from 'gl-matrix';
import { createWarning } from '../../../diagnostics/diagnostic.js';
import type { Exported } from '../../../export/exported.js';
import { withoutHidden } from '../../../export/hiding.js';
import { withLayersBaked } from '../../../export/layers.js';
import { withoutFlipBooks } from '../../../export/still.js';
import { withVerticesSettled } from '../../../export/vertices.js';
import { counted, someOf } from '../../../names.js';
import { boundsOf } from '../../../scene/bounds.js';
import { matrixAt } from '../../../scene/pose.js';
import type { Clip, Scene } from '../../../scene/scene.js';
import { METRES_PER_UNIT } from '../assembly/space.js';
import { describeUntestedPacker } from '../caveats.js';
import { MOST_COMPILED_INFLUENCES, MOST_NODES, MOST_SLOTS } from '../limits.js';
import { writeAnimation } from './animations.js';
import { materialFiles } from './materials.js';
import { relativeFrame, type Frame, type Rig } from './rig.js';
import { fitRig } from './scale.js';
import { MOST_INFLUENCES, shapeOf, writeDeformer, writeShape, type WrittenShape } from './shapes.js';
import { decimal, ListWriter, placeText, QuotedNames, tuple, turnText } from './text.js';

export type Form = 'Model00a' | 'LTA';

const DATABASE = '(resource-database (version 1) (resource-list (resource (name "%CurrentFile%") (type "Model"))))';
const BLEND_IN = 200;

/** The clips' tracks must have no periods. */
export function writeModel(form: Form, whole: Scene, clips: readonly Clip[], stem: string): Exported {
  const visible = withoutHidden(whole, {});
  const scene = withVerticesSettled(withoutFlipBooks(withLayersBaked(visible)));
  // The game's tools crash on a model without an animation.
  const played = clips.length > 0 ? clips : [undefined];
  const { rig, told } = fitRig(scene, played, form);
  const names = {
    nodes: new QuotedNames('root'),
    shapes: new QuotedNames('shape'),
    sockets: new QuotedNames('socket'),
    clips: new QuotedNames('animation'),
  };
  // The Scene's own nodes choose first, so that a root that was added takes no name of theirs.
  const own = rig.bones.map(({ node }) => scene.nodes[node] && names.nodes.claim(scene.nodes[node].name));
  const boneNames = own.map((name) => name ?? names.nodes.claim(''));
  const slots = slotsOf(visible, scene);
  const shapes = scene.meshes
    .filter(({ geometry }) => geometry.indices.length > 0)
    .map((mesh) => shapeOf(rig, mesh, names.shapes.claim(scene.nodes[mesh.node]!.name), slots[mesh.material]!));
  const animations = played.map((clip) => ({
    clip,
    name: names.clips.claim(clip?.name ?? 'base'),
  }));

  const writer = new ListWriter();
  if (form === 'Model00a') writer.lines([DATABASE]);
  writer.list('lt-model-0', () => {
    writer.list('on-load-cmds (', () => {
      const extents = extentsOf(shapes);
      const binding = `(dims ${tuple(extents)}) (translation ${tuple([0, 0, 0])}) (interp-time ${BLEND_IN})`;
      writer.list(
        'anim-bindings (',
        animations.map(({ name }) => `(anim-binding (name ${name}) ${binding})`),
      );
      writer.list(
        'set-node-flags (',
        boneNames.map((name) => `(${name} 0)`),
      );
      for (const shape of shapes) writeDeformer(writer, shape, boneNames);
      writer.lines(['(set-command-string "")', `(set-global-radius ${decimal(Math.hypot(...extents))})`]);
      const sockets = socketLines(scene, rig, boneNames, names.sockets);
      if (sockets.length > 0) writer.list('add-sockets (', sockets);
    });
    writeHierarchy(writer, rig, boneNames);
    for (const shape of shapes) writeShape(writer, shape, form === 'Model00a');
    for (const { name, clip } of animations) writeAnimation(writer, rig, boneNames, name, clip);
  });

  const materials = new Map(scene.materials.map((material, index) => [slots[index]!, material]));
  const renamed = [...names.nodes.changed, ...names.sockets.changed, ...names.clips.changed];
  const hidden = whole.meshes.length - visible.meshes.length;
  const losses: (readonly [boolean, string])[] = [
    [
      renamed.length > 0,
      `Names must differ and be plain text without quotation marks, so it has ${someOf(renamed, 3)}`,
    ],
    [
      hidden > 0,
      `${form} cannot hide a mesh in an animation: left out ${counted(hidden, 'mesh that is', 'meshes that are')} hidden at rest`,
    ],
    [
      scene.materials.some(({ doubleSided }) => doubleSided),
      `${form} has no two-sided surfaces: they show from the front only`,
    ],
    [
      whole.guides?.some(({ role }) => role === 'collision') ?? false,
      `Physics shapes are left out of the ${form} file`,
    ],
    [rig.bones.length > MOST_NODES, `It has ${rig.bones.length} nodes, and a compiled model holds ${MOST_NODES}`],
    [materials.size > MOST_SLOTS, `It has ${materials.size} materials, and a compiled model holds ${MOST_SLOTS}`],
  ];
  return {
    files: [
      { name: `${stem}.${form === 'LTA' ? 'lta' : form}`, bytes: writer.toBytes() },
      ...materialFiles(scene, materials, stem),
    ],
    warnings: [
      describeUntestedPacker(form),
      ...[...told, ...losses.flatMap(([applies, loss]) => (applies ? loss : [])), ...weightWarnings(shapes, form)].map(
        (message) => createWarning('omitted-content', message),
      ),
    ],
  };
}

/** For each baked material. The game assigns materials by slot, so a model's own numbers are kept where they can be. */
function slotsOf(before: Scene, baked: Scene): number[] {
  const own: number[] = [];
  for (const [mesh, { material }] of baked.meshes.entries()) own[material] = before.meshes[mesh]!.material;
  const canKeep = new Set(own).size === own.length && own.every((slot) => slot < MOST_SLOTS);
  return canKeep ? own : [...own.keys()];
}

/** Half the size of a box around the origin that holds the model, in the engine's units. Never zero. */
function extentsOf(shapes: readonly WrittenShape[]): number[] {
  const { min = [], max = [] } = boundsOf(shapes.map(({ geometry }) => geometry)) ?? {};
  return [0, 1, 2].map((axis) => Math.max(1, -(min[axis] ?? 0) / METRES_PER_UNIT, (max[axis] ?? 0) / METRES_PER_UNIT));
}

function socketLines(
  { nodes, markers = [] }: Scene,
  rig: Rig,
  boneNames: readonly string[],
  names: QuotedNames,
): string[] {
  return markers
    .filter(({ kind }) => kind === 'attachment')
    .map(({ node }) => {
      const bone = rig.boneOf[node]!;
      const { position, rotation } = relativeFrame(rig.boundFrame(rig.bones[bone]!.node), rig.boundFrame(node));
      const scale = mat4.getScaling([0, 0, 0], matrixAt(rig.places, node));
      const place = `(pos ${placeText(position)}) (quat ${turnText(rotation)}) (scale ${tuple(scale)})`;
      return `(socket ${names.claim(nodes[node]!.name)} (parent ${boneNames[bone]}) ${place})`;
    });
}

/** Row by row, in model space. */
function matrixText({ position, rotation }: Frame): string {
  const mirrored = [rotation[0], -rotation[1], -rotation[2], rotation[3]];
  const place = [-position[0], position[1], position[2]].map((value) => value / METRES_PER_UNIT);
  const matrix = mat4.fromRotationTranslation([], mirrored, place);
  return `(matrix (${[0, 1, 2, 3].map((row) => tuple([0, 4, 8, 12].map((column) => matrix[column + row]!))).join(' ')}))`;
}

function writeHierarchy(writer: ListWriter, rig: Rig, boneNames: readonly string[]): void {
  const children = rig.bones.map((): number[] => []);
  for (const [bone, { parent }] of rig.bones.entries()) children[parent]?.unshift(bone);
  // A bone to write, or a list to close.
  const waiting: (number | (() => void))[] = [writer.open('hierarchy (children ('), 0];
  for (let next = waiting.pop(); next !== undefined; next = waiting.pop()) {
    if (typeof next === 'function') next();
    else {
      waiting.push(writer.open(`transform ${boneNames[next]}`));
      writer.lines([matrixText(rig.boundFrame(rig.bones[next]!.node))]);
      if (children[next]!.length > 0) waiting.push(writer.open('children ('), ...children[next]!);
    }
  }
}

function weightWarnings(shapes: readonly WrittenShape[], form: Form): string[] {
  const over = (most: number): number =>
    shapes.reduce((sum, { weights }) => sum + weights.filter(({ length }) => length > most).length, 0);
  const [cut, uncompilable] = [over(MOST_INFLUENCES), form === 'Model00a' ? over(MOST_COMPILED_INFLUENCES) : 0];
  const following = (count: number): string => counted(count, 'vertex follows', 'vertices follow');
  return [
    ...(cut > 0 ? [`${following(cut)} more than ${MOST_INFLUENCES} nodes: the strongest are kept`] : []),
    ...(uncompilable > 0
      ? [
          `${following(uncompilable)} ${MOST_INFLUENCES} nodes, and a compiled model holds ${MOST_COMPILED_INFLUENCES} for each`,
        ]
      : []),
  ];
}
