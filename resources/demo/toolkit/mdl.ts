import { encodeUtf8 } from '../../../src-shared/bytes/code-pages.js';
import type { NamedBytes } from '../../../src-shared/games/nwn/writers/erf-writer.js';
import type { Clip } from './clip.js';
import { times } from './maths.js';
import type { Mesh } from './mesh.js';
import { listText, nodeText, rounded, uvText, valueText } from './node-text.js';
import { axisAngle, meshNode, under, type ModelNode, type Value } from './nodes.js';
import { Pose, Rig } from './rig.js';
import { NO_ROTATION } from './rotation.js';

export interface Model {
  readonly classification?: 'character' | 'door' | 'effect';
  readonly meshes?: readonly Mesh[];
  readonly rig?: Rig;
  /** Whatever hangs from a bone, or has properties of its own to set. Parents come before their children. */
  readonly nodes?: readonly ModelNode[];
  readonly clips?: readonly Clip[];
  /** The model that lends its animations. */
  readonly supermodel?: string;
  /** This model's height relative to its supermodel's. */
  readonly animationScale?: number;
  /** The game's placeables have their fronts at -Y, where everything else has its back. */
  readonly isTurned?: boolean;
}

const KEYS_PER_SECOND = 15;
const FEWEST_KEYS = 24;
const TURN: ModelNode = { kind: 'dummy', name: 'turn', properties: { orientation: [0, 0, 1, Math.PI] } };

/** Writes a model in the game's text form. */
export function mdlFile(name: string, model: Model): NamedBytes {
  const { meshes = [], rig = new Rig([]), nodes = [], clips = [] } = model;
  const { classification = 'character', supermodel = 'NULL', animationScale = 1 } = model;
  const top = model.isTurned ? TURN.name : name;
  const tree: ModelNode[] = [
    { kind: 'dummy', name, parent: 'NULL' },
    ...(model.isTurned ? [TURN] : []),
    ...rig.bones.map(([bone, parent]): ModelNode => ({
      kind: 'dummy',
      name: bone,
      parent: parent ?? top,
      properties: { position: rig.offset(bone) },
    })),
    ...under(top, ...nodes),
  ];
  const lines = [
    '# Part of the Menagerie demo',
    `newmodel ${name}`,
    `setsupermodel ${name} ${supermodel}`,
    `classification ${classification}`,
    `setanimationscale ${animationScale}`,
    `beginmodelgeom ${name}`,
    ...tree.map((node) => nodeText(node, name)),
    ...meshes.map((mesh, index) => nodeText(meshNode(`${name}_${index + 1}`, mesh), top)),
    `endmodelgeom ${name}`,
    ...clips.flatMap((clip) => animation(clip, rig, tree, name)),
    `donemodel ${name}`,
  ];
  return { name: `${name}.mdl`, bytes: encodeUtf8(`${lines.join('\n')}\n`) };
}

function animation(clip: Clip, rig: Rig, tree: readonly ModelNode[], model: string): string[] {
  const { name, seconds, transition = 0.25, animate, tracks = {}, reshapes = {}, events = [] } = clip;
  const stray = Object.keys({ ...tracks, ...reshapes }).find((key) => !tree.some((node) => node.name === key));
  if (stray) throw new RangeError(`${model} has no node named ${stray} for ${name} to animate`);

  const steps = Math.max(FEWEST_KEYS, Math.round(seconds * KEYS_PER_SECOND));
  const phases = times(steps + 1, (step) => step / steps);
  const poses = phases.map((phase) => {
    const pose = new Pose(rig);
    animate?.(pose, phase);
    return pose;
  });
  const keysOf = (node: string): string[] => {
    const keys = Object.entries(tracks[node] ?? {}).map(([keyword, at]) => keyList(keyword, seconds, phases.map(at)));
    if (poses.some((pose) => pose.positions.has(node))) {
      const positions = poses.map((pose) => pose.positions.get(node) ?? rig.offset(node));
      keys.push(keyList('position', seconds, positions));
    }
    if (poses.some((pose) => pose.rotations.has(node))) {
      const rotations = poses.map((pose) => axisAngle(pose.rotations.get(node) ?? NO_ROTATION));
      keys.push(keyList('orientation', seconds, rotations));
    }
    return keys;
  };
  return [
    `newanim ${name} ${model}`,
    `  length ${seconds}`,
    `  transtime ${transition}`,
    `  animroot ${model}`,
    ...events.map(([phase, event]) => `  event ${rounded(phase * seconds)} ${event}`),
    ...tree.map(({ kind, name: nodeName, parent = model, mesh }) => {
      const node = { kind, name: nodeName, parent };
      const samples = reshapes[node.name] ? phases.map(reshapes[node.name]!) : [];
      if (!mesh || samples.length === 0) return nodeText(node, model, keysOf(node.name));
      return nodeText({ ...node, mesh }, model, [...keysOf(node.name), ...sampleLists(seconds / steps, samples)]);
    }),
    `doneanim ${name} ${model}`,
  ];
}

/** `values` are spaced evenly. Within a run of equal ones, only the first and the last are needed. */
function keyList(keyword: string, seconds: number, values: readonly Value[]): string {
  const texts = values.map(valueText);
  const keys = texts.map((text, step) => `${rounded((step / (texts.length - 1)) * seconds)} ${text}`);
  const needed = keys.filter((_, step) => texts[step] !== texts[step - 1] || texts[step] !== texts[step + 1]);
  return listText(`${keyword}key`, needed);
}

function sampleLists(period: number, samples: readonly Mesh[]): string[] {
  const positions = samples.flatMap((sample) => sample.positions);
  const uvs = samples.flatMap((sample) => sample.uvs);
  return [
    `sampleperiod ${period.toFixed(7)}`,
    listText('animverts', positions.map(valueText)),
    listText('animtverts', uvs.map(uvText)),
  ];
}
