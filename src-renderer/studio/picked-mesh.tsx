import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Preview } from '../../src-shared/api.js';
import { counted } from '../../src-shared/names.js';
import { IconButton } from '../ui/icon-button.js';
import { Link, targetOf } from '../ui/link.js';
import { describeMaterial, imagesOf } from './structure.js';
import { useView } from './view-settings.js';

/** Says what the mesh that the user clicked is, and where it comes from. */
export function PickedMesh({ preview: { scene, files } }: { preview: Preview }): ReactNode {
  const mesh = scene.meshes[useView((state) => state.pickedMesh) ?? -1];
  if (!mesh) return undefined;
  const { name, kind, slot, resource } = scene.nodes[mesh.node]!;
  const material = scene.materials[mesh.material]!;
  const materials = [material, ...(mesh.layers ?? []).map((layer) => scene.materials[layer.material]!)];
  const source = (file: string): ReactNode => {
    const copy = files.find((each) => each.name === file);
    return (
      <dd key={file}>
        <Link {...(copy ? targetOf(copy) : { name: file })}>{file}</Link> <span className="detail">{copy?.layer}</span>
      </dd>
    );
  };

  return (
    <section className="picked selectable" aria-label="Picked mesh">
      <header>
        <strong className="clipped">{name}</strong>
        <IconButton
          icon={X}
          label="Unpick"
          shortcut="Esc"
          onClick={() => useView.setState({ pickedMesh: undefined })}
        />
      </header>
      <dl>
        <dt>Node</dt>
        <dd>{[kind, slot, counted(mesh.geometry.indices.length / 3, 'triangle')].join(' · ')}</dd>
        <dt>File</dt>
        {source(resource)}
        <dt>Material</dt>
        <dd>{[material.name, ...describeMaterial(scene, material)].join(' · ')}</dd>
        {[...new Set(materials.flatMap((each) => imagesOf(scene, each)).flatMap((image) => image.resource || []))].map(
          source,
        )}
      </dl>
    </section>
  );
}
