import { encodeUtf8 } from '../bytes/code-pages.js';
import { UniqueNames } from '../names.js';
import { posedGeometries } from '../scene/deform.js';
import { Poser } from '../scene/pose.js';
import type { Scene } from '../scene/scene.js';
import { companionName, createCompanionName, type Exported, type Moment } from './exported.js';
import { approximationsOf, encodePicture, mapColour, pictureUseOf, surfaceColour } from './surface.js';

const numbers = (values: ArrayLike<number>): string =>
  Array.from(values, (value) => Number(value.toFixed(6))).join(' ');

/** Y up, in metres, with a material file and PNGs beside it. */
export function exportObj(scene: Scene, moment: Moment, stem: string): Exported {
  const names = new UniqueNames();
  const materialNames = scene.materials.map((material) => names.claim(companionName(material.name)));
  const library = `${companionName(stem)}.mtl`;
  const { text, pictures } = describeMaterials(scene, materialNames, stem);
  return {
    files: [
      { name: `${stem}.obj`, bytes: encodeUtf8(`mtllib ${library}\n${describeMeshes(scene, moment, materialNames)}`) },
      { name: library, bytes: encodeUtf8(text) },
      ...pictures,
    ],
    warnings: approximationsOf(scene, 'OBJ', 'left out'),
  };
}

function describeMeshes(scene: Scene, { clip, time }: Moment, materialNames: readonly string[]): string {
  const lines: string[] = [];
  let firstVertex = 1;
  let object = '';
  for (const [index, { positions, normals, uvs, indices }] of posedGeometries(new Poser(scene), clip, time).entries()) {
    const mesh = scene.meshes[index]!;
    const { name, slot } = scene.nodes[mesh.node]!;
    const owner = companionName(scene.rigged ? slot : name);
    if (owner !== object) lines.push(`o ${(object = owner)}`);
    for (let vertex = 0; vertex < positions.length / 3; vertex++) {
      lines.push(
        `v ${numbers(positions.subarray(vertex * 3, vertex * 3 + 3))}`,
        `vt ${numbers([uvs[vertex * 2]!, 1 - uvs[vertex * 2 + 1]!])}`,
        `vn ${numbers(normals.subarray(vertex * 3, vertex * 3 + 3))}`,
      );
    }
    lines.push(`usemtl ${materialNames[mesh.material]}`);
    for (let at = 0; at < indices.length; at += 3) {
      const corners = Array.from(indices.subarray(at, at + 3), (vertex) => vertex + firstVertex);
      lines.push(`f ${corners.map((corner) => `${corner}/${corner}/${corner}`).join(' ')}`);
    }
    firstVertex += positions.length / 3;
  }
  return `${lines.join('\n')}\n`;
}

function describeMaterials(
  scene: Scene,
  materialNames: readonly string[],
  stem: string,
): { text: string; pictures: Exported['files'] } {
  const names = new UniqueNames();
  const pictures = new Map<string, Exported['files'][number]>();
  const lines = scene.materials.flatMap((material, index) => {
    // Few readers of MTL know a glow, so it brightens the colour.
    const colour = mapColour(surfaceColour(material), (value, channel) => Math.max(value, material.emissive[channel]!));
    const own = [
      `newmtl ${materialNames[index]}`,
      `Kd ${numbers(colour)}`,
      'Ks 0 0 0',
      `d ${numbers([material.opacity])}`,
      'illum 1',
    ];
    const image = scene.images[material.image ?? -1];
    if (!image) return own;
    const use = pictureUseOf(material);
    const key = `${material.image} ${use}`;
    const picture = pictures.get(key) ?? {
      name: names.claim(createCompanionName(stem, image.name), '.png'),
      bytes: encodePicture(image, use),
    };
    pictures.set(key, picture);
    return [...own, `map_Kd ${picture.name}`, ...(use === 'solid' ? [] : [`map_d ${picture.name}`])];
  });
  return { text: `${lines.join('\n')}\n`, pictures: [...pictures.values()] };
}
