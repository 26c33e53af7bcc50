import { shortestFloat } from '../../bytes/floats.js';
import { readTextFile } from '../../bytes/text-file.js';
import { counted, extensionOf } from '../../names.js';
import { playableWav } from '../../sound/wav.js';
import type { Content, TreeNode } from '../content.js';
import type { Resources } from '../resources.js';
import { findChild } from './assembly/clips.js';
import { trianglesOf } from './formats/compiled/meshes.js';
import { readCompiledModel } from './formats/compiled/read.js';
import { MATERIAL_EXTENSION, readMaterial, type Parameter } from './formats/material.js';
import type { Animation, Model, Place } from './formats/model.js';
import { COMPILED_EXTENSIONS, TEXT_EXTENSIONS } from './formats/read-model.js';
import { readTexture } from './formats/texture.js';
import { resolve } from './paths.js';

const TEXTS = [...TEXT_EXTENSIONS, 'archcfg', 'cfg', 'txt', 'ini', 'xml', 'fx', 'fxh', 'fxi'];

type Linker = (path: string) => string | undefined;

export function view(resources: Resources, name: string): Content | undefined {
  const extension = extensionOf(name);
  return resources.read(name, (bytes, source, codePage = 1252): Content | undefined => {
    if (TEXTS.includes(extension))
      return { kind: 'text', text: readTextFile(bytes, source, extension === 'xml' ? 'utf-8' : codePage) };
    if (extension === 'wav') return { kind: 'sound', mediaType: 'audio/wav', ...playableWav(bytes, source) };
    if (extension === 'dds') {
      const { format, levelCount, ...image } = readTexture(bytes, source);
      return {
        kind: 'image',
        format,
        levels: Array.from({ length: levelCount }, (_, at) => image.level(at)),
        controls: [],
      };
    }
    if (extension === MATERIAL_EXTENSION) {
      const linkOf: Linker = (path) => resolve(resources, path, name);
      const nodes = readMaterial(bytes, source, codePage).shaders.flatMap(({ path, parameters }) => [
        { label: 'Shader', type: 'text', value: path, link: linkOf(path) },
        ...parameters.map((parameter) => parameterNode(parameter, linkOf)),
      ]);
      return { kind: 'tree', nodes };
    }
    if (!COMPILED_EXTENSIONS.includes(extension)) return undefined;
    const model = readCompiledModel(bytes, source, codePage);
    return { kind: 'tree', nodes: modelNodes(model, (path) => findChild(resources, path, name, model)) };
  });
}

const spelt = (values: readonly number[]): string => values.map(shortestFloat).join(', ');
const field = (
  label: string,
  value: string | number,
  type = typeof value === 'string' ? 'text' : 'number',
): TreeNode => ({
  label,
  type,
  value: typeof value === 'string' ? value : spelt([value]),
});
const placeNodes = ({ position, rotation }: Place): TreeNode[] => [
  field('Position', spelt(position), 'numbers'),
  field('Rotation', spelt(rotation), 'numbers'),
];

function parameterNode({ name, value }: Parameter, linkOf: Linker): TreeNode {
  if (typeof value === 'string') return { ...field(name, value), link: linkOf(value) };
  return typeof value === 'number' ? field(name, value) : field(name, spelt(value), 'numbers');
}

function list<Item>(label: string, items: readonly Item[], toNode: (item: Item, index: number) => TreeNode): TreeNode {
  return { label, type: 'list', value: String(items.length), children: items.map(toNode) };
}

function record(label: string, value: string | undefined, children: readonly TreeNode[]): TreeNode {
  return { label, type: 'record', value, children };
}

function modelNodes(model: Model, linkOf: Linker): TreeNode[] {
  const nameOf = (node: number): string => model.nodes[node]?.name ?? 'none';
  const traits = [model.layout === 'district187' && 'District 187', model.isBigEndian && 'big-endian'];
  return [
    field('Version', [model.version, ...traits].filter(Boolean).join(', ')),
    list('Nodes', model.nodes, (node) =>
      record(node.name, undefined, [
        field('Parent', nameOf(node.parent)),
        field('Flags', node.flags),
        ...placeNodes(node),
      ]),
    ),
    list('Pieces', model.pieces, ({ name, lods }) =>
      list(name, lods, (lod, level) =>
        record(`Level ${level}`, counted(trianglesOf(lod.sections), 'triangle'), [
          field('Distance', lod.distance),
          field('Material slot', lod.slot),
          field('Translucent', String(lod.isTranslucent), 'flag'),
          field('Sections', lod.sections.length),
        ]),
      ),
    ),
    list('Sockets', model.sockets, (socket) =>
      record(socket.name, `on ${nameOf(socket.node)}`, [...placeNodes(socket), field('Scale', socket.scale[0])]),
    ),
    list('Animations', model.animations, animationNode),
    list('Weight sets', model.weightSets, ({ name, weights }) =>
      list(name, weights, (weight, node) => field(nameOf(node), weight)),
    ),
    list('Child models', model.childModels, (path, index) => ({ ...field(String(index), path), link: linkOf(path) })),
    list('Physics bodies', model.bodies, (body) => record(nameOf(body.node), body.shape.kind, placeNodes(body))),
    field('Constraints', model.constraintCount),
    field('Shadow triangles', model.shadowTriangles),
  ];
}

function animationNode({ name, times, commands, blendIn }: Animation): TreeNode {
  return record(name, `${times.at(-1) ?? 0} ms`, [
    field('Keys', times.length),
    field('Blend-in (ms)', blendIn),
    ...commands.flatMap((command, key) => (command ? field(`At ${times[key]} ms`, command) : [])),
  ]);
}
