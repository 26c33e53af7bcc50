import { encodeWindows1252 } from '../../../../bytes/byte-writer.js';
import { encodeUtf8 } from '../../../../bytes/code-pages.js';
import { createWarning, type Diagnostic } from '../../../../diagnostics/diagnostic.js';
import { someOf } from '../../../../names.js';
import { pairNodes } from '../../assembly/binding.js';
import { MESH_KINDS, type Controller, type Mdl, type MdlAnimation, type MdlNode } from '../../formats/mdl/model.js';
import { propertyForm } from '../../formats/mdl/properties.js';
import { listLines, numbersText, propertyLine, rowsOf, toWord } from './lines.js';
import { meshLines, sampleLines, type BoneNamer } from './mesh-text.js';
import { nameNodes } from './node-names.js';

/**
 * Writes a compiled model as text. Read it with its details first, or what drawing does not need is lost. A body part
 * may be skinned to its creature's `skeleton`, which is then the only place where its bones have names.
 */
export function writeTextMdl(
  model: Mdl,
  skeleton?: () => Mdl | undefined,
): { bytes: Uint8Array; warnings: Diagnostic[] } {
  const { nodes } = model;
  const names = nameNodes(nodes);
  const modelName = toWord(model.name) || names[0]!;
  const warnings: Diagnostic[] = [];
  let lacksSkeleton = false;
  const renamed = nodes.flatMap(({ name }, at) => (name === names[at] ? [] : `"${name}" to ${names[at]}`));
  if (renamed.length > 0) {
    const message = `Nodes that text could not tell apart or spell were renamed: ${someOf(renamed)}. A supermodel moves nodes by name, so check their animations`;
    warnings.push(createWarning('renamed-nodes', message));
  }

  const nameBone: BoneNamer = ({ bones, treeSize = 0 }, joint) => {
    const bone = bones[joint];
    if (typeof bone !== 'number') return bone;
    const name = treeSize > nodes.length ? skeleton?.()?.nodes[bone]?.name : names[bone];
    lacksSkeleton ||= name === undefined;
    return name && toWord(name);
  };

  const text = [
    '#MAXMODEL ASCII',
    `newmodel ${modelName}`,
    `setsupermodel ${modelName} ${toWord(model.supermodel ?? 'NULL')}`,
    `classification ${model.classification}`,
    `setanimationscale ${numbersText([model.animationScale])}`,
    ...(model.ignoresFog ? ['ignorefog 1'] : []),
    `beginmodelgeom ${modelName}`,
    ...nodes.map((node, at) => nodeText(node, names, at, restLines(node, names[at]!, nameBone))),
    `endmodelgeom ${modelName}`,
    ...model.animations.map((animation) => animationText(model, names, animation, modelName)),
    `donemodel ${modelName}\n`,
  ].join('\n');
  if (lacksSkeleton) {
    const message =
      'It is skinned to a skeleton that was not found, so those weights are lost. Open it together with the game';
    warnings.push(createWarning('missing-skeleton', message));
  }
  return { bytes: /\P{ASCII}/u.test(text) ? encodeWindows1252(text) : encodeUtf8(text), warnings };
}

function nodeText({ kind, parent }: MdlNode, names: readonly string[], at: number, lines: readonly string[]): string {
  return [`node ${kind} ${names[at]}`, `  parent ${names[parent] ?? 'NULL'}`, ...lines, 'endnode'].join('\n');
}

function restLines(node: MdlNode, name: string, nameBone: BoneNamer): string[] {
  const { kind, mesh, controllers, properties = {} } = node;
  return [
    ...[...controllers].flatMap(([key, controller]) =>
      controller.times.length === 1 && controller.values.length > 0
        ? [`  ${key} ${valueRows(key, controller)[0]}`]
        : keyLines(key, controller),
    ),
    ...Object.entries(properties).flatMap(([key, value]) => {
      if (typeof value !== 'object') return propertyLine(key, value);
      const form = propertyForm(kind, key);
      if (form === 'names')
        return listLines(
          key,
          value.map((each) => toWord(String(each)) || 'NULL'),
        );
      return listLines(key, rowsOf(Float32Array.from(value.map(Number)), form === 'colours' ? 3 : 1));
    }),
    ...(mesh ? meshLines(kind, name, mesh, nameBone) : MESH_KINDS.has(kind) ? ['  render 0'] : []),
  ];
}

function animationText(model: Mdl, modelNames: readonly string[], animation: MdlAnimation, modelName: string): string {
  // Text has no part numbers, so each node takes the name of the one that it moves.
  const partners = pairNodes(model, animation);
  const moved = animation.nodes.map((node) => partners.indexOf(node));
  const names = nameNodes(
    animation.nodes,
    animation.nodes.map(({ name }, at) => modelNames[moved[at]!] ?? name),
  );
  const name = toWord(animation.name) || 'unnamed';
  return [
    `newanim ${name} ${modelName}`,
    ...propertyLine('length', animation.length),
    ...propertyLine('transtime', animation.transitionTime),
    `  animroot ${toWord(animation.root ?? modelNames[0]!)}`,
    ...animation.events.map((event) => `  event ${numbersText([event.time])} ${toWord(event.name)}`),
    ...animation.nodes.map((node, at) =>
      nodeText(node, names, at, [
        ...[...node.controllers].flatMap(([key, controller]) => keyLines(key, controller)),
        ...(node.samples ? sampleLines(node.samples, model.nodes[moved[at]!]?.mesh) : []),
      ]),
    ),
    `doneanim ${name} ${modelName}`,
  ].join('\n');
}

function keyLines(name: string, controller: Controller): string[] {
  const { times, bezier } = controller;
  const rows = bezier ? rowsOf(bezier, bezier.length / times.length) : valueRows(name, controller);
  return [
    `  ${name}${bezier ? 'bezier' : ''}key`,
    Array.from(times, (time, key) => `    ${numbersText([time])} ${rows[key] ?? ''}`.trimEnd()).join('\n'),
    '  endlist',
  ];
}

function valueRows(name: string, { times, values }: Controller): string[] {
  if (values.length === 0) return [];
  return rowsOf(name === 'orientation' ? toAxesAndAngles(values) : values, values.length / times.length);
}

function toAxesAndAngles(quaternions: Float32Array): Float32Array {
  const turns = new Float32Array(quaternions.length);
  for (let at = 0; at < turns.length; at += 4) {
    const [x = 0, y = 0, z = 0, w = 1] = quaternions.subarray(at, at + 4);
    const sine = Math.hypot(x, y, z);
    if (sine > 0) turns.set([x / sine, y / sine, z / sine, 2 * Math.atan2(sine, w)], at);
  }
  return turns;
}
