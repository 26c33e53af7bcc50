import { useMemo, type ReactNode } from 'react';
import type { TreeNode } from '../../src-shared/games/content.js';
import { counted } from '../../src-shared/names.js';
import type { Target } from '../../src-shared/requests.js';
import type { Material, Scene, SceneImage } from '../../src-shared/scene/scene.js';
import { Link } from '../ui/link.js';
import { Picture } from '../viewers/picture.js';
import { TreeViewer } from '../viewers/tree-viewer.js';

const ALPHA_MEANINGS: Record<Material['alphaMode'], string> = {
  opaque: 'solid',
  cutout: 'cut out by alpha',
  blend: 'blended by alpha',
  add: 'added as light',
  multiply: 'darkens what is behind',
  multiply2: 'darkens and lightens what is behind',
  reflect: 'shiny by alpha',
};

function treeOf({ nodes, meshes }: Scene): TreeNode[] {
  const triangles = new Map(meshes.map(({ node, geometry }) => [node, geometry.indices.length / 3]));
  const branches = nodes.map(({ name, kind }, index) => {
    const value = triangles.has(index) ? counted(triangles.get(index)!, 'triangle') : undefined;
    return { label: name, type: kind, value, children: [] as TreeNode[] };
  });
  for (const [index, { parent }] of nodes.entries()) branches[parent]?.children.push(branches[index]!);
  return branches.filter((_, index) => nodes[index]!.parent < 0);
}

export function NodeTree({ target, scene }: { target: Target; scene: Scene }): ReactNode {
  return <TreeViewer target={target} nodes={useMemo(() => treeOf(scene), [scene])} isCompact />;
}

/** The colour first, then its other maps. */
export function imagesOf(
  { images }: Scene,
  { image, normalImage, gloss, glowImage, environment }: Material,
): SceneImage[] {
  const indices = new Set([image, normalImage, gloss?.specularImage, gloss?.roughnessImage, glowImage, environment]);
  return [...indices].flatMap((index) => images[index ?? -1] ?? []);
}

export function describeMaterial({ images }: Scene, material: Material): string[] {
  const image = images[material.image ?? -1];
  const { flipBook } = material;
  return [
    image ? `${image.width} × ${image.height}` : 'no texture',
    ALPHA_MEANINGS[material.alphaMode],
    material.opacity < 1 && `${Math.round(material.opacity * 100)} % opaque`,
    (material.emissive.some(Boolean) || material.glowImage !== undefined) && 'glows',
    material.normalImage !== undefined && 'normal map',
    material.gloss !== undefined && 'highlights',
    flipBook !== undefined && counted(flipBook.columns * flipBook.rows, 'frame'),
    material.doubleSided && 'two-sided',
  ].filter((fact) => fact !== false);
}

export function MaterialList({ scene }: { scene: Scene }): ReactNode {
  const { materials, images, emitters } = scene;
  const sprites = [...new Set(emitters.flatMap(({ image }) => images[image ?? -1] ?? []))];
  const entries = [
    ...materials.map((each) => ({
      name: each.name,
      image: images[each.image ?? -1],
      facts: describeMaterial(scene, each),
    })),
    ...sprites.map((image) => ({ name: image.name, image, facts: [`${image.width} × ${image.height}`, 'particles'] })),
  ];
  return (
    <ul className="scroll padded materials">
      {Array.from(entries.entries(), ([index, { name, image, facts }]) => (
        <li key={index}>
          {image ? <Picture image={image} channels="colour" /> : <span className="swatch" />}
          {image?.resource ? <Link name={image.resource} /> : <span>{name}</span>}
          <span className="hint">{facts.join(' · ')}</span>
        </li>
      ))}
      {entries.length === 0 && <li className="hint">Nothing is drawn, so there are no materials.</li>}
    </ul>
  );
}
