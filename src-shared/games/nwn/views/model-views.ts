import { shortestFloat } from '../../../bytes/floats.js';
import { counted } from '../../../names.js';
import type { TreeNode } from '../../content.js';
import type { Resources } from '../../resources.js';
import type { Mdl, MdlNode, Property } from '../formats/mdl/model.js';
import { toResref } from '../formats/resource-types.js';
import { rankTextures } from '../texture-choice.js';

const MODEL_PROPERTIES = new Set(['supermodel', 'refmodel', 'chunkname']);
const TEXTURE_PROPERTIES = new Set(['bitmap', 'texture']);

function propertiesOf({ controllers, properties, mesh }: MdlNode): Record<string, Property | undefined> {
  const rest = Array.from(controllers, ([name, { values }]) => [name, Array.from(values, shortestFloat)] as const);
  const drawn = mesh && {
    bitmap: mesh.bitmap,
    materialname: mesh.materialName,
    render: Number(mesh.render),
    diffuse: mesh.diffuse.map(shortestFloat),
    ambient: mesh.ambient.map(shortestFloat),
    vertices: mesh.positions.length / 3,
    triangles: mesh.indices.length / 3,
  };
  return { ...Object.fromEntries(rest), ...properties, ...drawn };
}

function headerOf({
  name,
  isBinary,
  classification,
  supermodel,
  animationScale,
}: Mdl): Record<string, Property | undefined> {
  const encoding = isBinary ? 'binary' : 'text';
  return { name, encoding, classification, supermodel, animationScale: shortestFloat(animationScale) };
}

/** A model's structure, without its vertices and keys. */
export function modelJson(model: Mdl): Record<string, unknown> {
  return {
    ...headerOf(model),
    nodes: model.nodes.map((node) => ({
      name: node.name,
      kind: node.kind,
      parent: node.parent,
      ...propertiesOf(node),
    })),
    animations: model.animations.map(({ name, length, transitionTime, root, events }) => {
      return { name, length: shortestFloat(length), transitionTime: shortestFloat(transitionTime), root, events };
    }),
  };
}

export function modelTree(resources: Resources, model: Mdl): TreeNode[] {
  const linkOf = (label: string, value: string): string | undefined => {
    if (TEXTURE_PROPERTIES.has(label)) return rankTextures(resources, toResref(value))[0]?.name;
    const name = `${toResref(value)}.${label === 'materialname' ? 'mtr' : 'mdl'}`;
    return (label === 'materialname' || MODEL_PROPERTIES.has(label)) && resources.has(name) ? name : undefined;
  };
  const leaves = (properties: Record<string, Property | undefined>): TreeNode[] =>
    Object.entries(properties).flatMap(([label, property]) => {
      const value = [property ?? []].flat().join(' ');
      return value ? [{ label, type: '', value, link: linkOf(label, value) }] : [];
    });

  const branches = model.nodes.map((node) => ({
    label: node.name,
    type: node.kind,
    children: leaves(propertiesOf(node)),
  }));
  for (const [index, { parent }] of model.nodes.entries()) branches[parent]?.children.push(branches[index]!);
  const animations = model.animations.map(({ name, length, transitionTime, root, events }) => ({
    label: name,
    type: 'animation',
    value: `${shortestFloat(length)} s`,
    children: [
      ...leaves({ transtime: shortestFloat(transitionTime), animroot: root }),
      ...events.map((event) => ({ label: event.name, type: 'event', value: `${shortestFloat(event.time)} s` })),
    ],
  }));
  const count = counted(animations.length, 'animation');
  return [
    ...leaves(headerOf(model)),
    branches[0]!,
    { label: 'animations', type: 'list', value: count, children: animations },
  ];
}
